//! What is said to a bot, and how its lines are read. Each dialect is one file, listed in `DIALECTS`.

mod connectx;
mod gomocup;
mod native;

use std::fmt::Display;

use super::Arena;
use crate::engine::game::{Reason, Rules};
use crate::engine::protocol::bots::{CommandError, Message, Move};
use crate::engine::text::Line;
use crate::tools::job::Remedy;
use crate::tools::process::{Program, SpecError, Stream};
use crate::tools::record::Info;

/// The native one comes last, as its empty prefix fits every argument.
const DIALECTS: [&dyn Dialect; 3] = [&connectx::ConnectX, &gomocup::Gomocup, NATIVE];
pub const NATIVE: &dyn Dialect = &native::Native;

pub trait Dialect: Sync {
    /// What a bot's argument starts with.
    fn prefix(&self) -> &'static str;

    /// How to start the bot that `argument` names, after the prefix. Fails for rules that the dialect cannot express.
    fn program(&self, argument: &str, rules: Rules) -> Result<Program, SpecError>;

    fn codec(&self, arena: &Arena<'_>) -> Box<dyn Codec>;

    /// How to fix a bot that fails `step` of the compliance check for `reason`.
    fn advice(&self, step: CheckStep, reason: Reason) -> Hint;

    /// The lines of `turn`, with additions that a bot must ignore.
    fn turn_with_unknown_input(&self, _turn: Message<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Whether the compliance check has anything to try in `step`.
    fn has_step(&self, _step: CheckStep) -> bool {
        true
    }

    /// What a bot says once it has started, as messages quote it.
    fn ready_word(&self) -> &'static str {
        "`ready`"
    }

    /// Such a bot gets a new process for each game. It gets no retries, as it has already placed a refused move.
    fn keeps_its_own_board(&self) -> bool {
        false
    }

    /// For a bot that timed out while it was computing if `was_busy`, and otherwise while it was waiting.
    fn timeout_hint(&self, was_busy: bool) -> Hint;

    /// If `program` seems written for this dialect, what such a bot is called, and how to name it.
    fn recognise(&self, _program: &Program) -> Option<String> {
        None
    }

    /// The name of the check's step that fails if the bot caused a warning.
    fn warning_step(&self) -> &'static str {
        "warnings"
    }
}

/// A dialect's state for one process.
pub trait Codec: Send {
    /// Passes each line of `message` to `send`.
    fn encode(&mut self, message: Message<'_>, send: &mut dyn FnMut(&dyn Display));

    /// Passes on what a bot is told before its input is closed.
    fn farewell(&mut self, _send: &mut dyn FnMut(&dyn Display)) {}

    fn decode(&mut self, stream: Stream, line: &Line<'_>) -> Decoded;

    /// What its lines since the last request show that it does wrong.
    fn mistake(&self) -> Option<&'static str> {
        None
    }
}

pub enum Decoded {
    Ready,
    /// Why it will not play.
    Refusal(String),
    Answer(Result<Move, CommandError>),
    /// What it says of the move that it is about to make.
    Info(Info),
    /// Something that the bot's author should be told.
    Warning(String),
    Other,
}

/// Words for a bot's author, and a setting that would help too.
#[derive(Clone, Copy)]
pub struct Hint {
    pub text: &'static str,
    pub remedy: Option<Remedy>,
}

impl Hint {
    pub const fn new(text: &'static str) -> Self {
        Self { text, remedy: None }
    }

    const fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

/// The kinds of step in the compliance check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckStep {
    Start,
    LegalMoves,
    OneAnswer,
    UnknownInput,
    ManyGames,
    Timing,
    Exit,
}

/// The dialect that a bot's argument asks for, and the argument without its prefix.
pub fn split_prefix(argument: &str) -> (&'static dyn Dialect, &str) {
    let split = |dialect: &'static dyn Dialect| Some((dialect, argument.strip_prefix(dialect.prefix())?));
    DIALECTS.into_iter().find_map(split).unwrap_or((NATIVE, argument))
}

/// For a native bot that cannot start, the advice to give it the prefix that it seems to need.
pub fn prefix_advice(dialect: &dyn Dialect, program: &Program) -> Option<String> {
    let advice =
        DIALECTS.into_iter().filter(|_| dialect.prefix().is_empty()).find_map(|other| other.recognise(program))?;
    Some(format!("it looks like {advice}"))
}
