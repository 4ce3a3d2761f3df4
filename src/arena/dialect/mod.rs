//! What is said to a bot, and how its lines are read. Each dialect is one file, listed in `DIALECTS`.

mod connectx;
mod native;

use std::fmt::Display;

use super::program::{Program, SpecError};
use super::transport::Stream;
use crate::game::Rules;
use crate::protocol::bots::{CommandError, Message, Move};
use crate::record::Reason;
use crate::remedy::Remedy;
use crate::text::{Line, path_name};

/// The native one comes last, as its empty prefix fits every argument.
const DIALECTS: [&dyn Dialect; 2] = [&connectx::ConnectX, NATIVE];
pub const NATIVE: &dyn Dialect = &native::Native;

pub trait Dialect: Sync {
    /// What a bot's argument starts with.
    fn prefix(&self) -> &'static str;

    /// How to start the bot that `argument` names, after the prefix. Fails for rules that the dialect cannot express.
    fn program(&self, argument: &str, rules: Rules) -> Result<Program, SpecError>;

    fn codec(&self) -> Box<dyn Codec>;

    /// How to fix a bot that fails `step` of the compliance check for `reason`.
    fn advice(&self, step: CheckStep, reason: Reason) -> Hint;

    /// The lines of `turn`, with additions that a bot must ignore.
    fn turn_with_unknown_input(&self, turn: Message<'_>) -> Vec<String>;

    /// For a bot that timed out while it was computing if `was_busy`, and otherwise while it was waiting.
    fn timeout_hint(&self, was_busy: bool) -> Hint;

    /// If `program` seems written for this dialect, what such a bot is called.
    fn recognise(&self, _program: &Program) -> Option<&'static str> {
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

    fn decode(&mut self, stream: Stream, line: &Line<'_>) -> Decoded;

    /// What its lines since the last request show that it does wrong.
    fn mistake(&self) -> Option<&'static str> {
        None
    }
}

pub enum Decoded {
    Ready,
    Answer(Result<Move, CommandError>),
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
    let advise = |other: &dyn Dialect| {
        let kind = other.recognise(program).filter(|_| dialect.prefix().is_empty())?;
        Some(format!("it looks like {kind}; write {}{}", other.prefix(), path_name(&program.source)))
    };
    DIALECTS.into_iter().find_map(advise)
}
