//! From a tidy line to a `Command`.

use std::time::Duration;

use super::Format;
use super::arguments::{ArgumentError, Checked, count, unexpected};
use super::command::{Command, Move, Query, SearchTask};
use super::error::CommandError;
use super::signs::Signs;
use super::verb::{CommandSpec, UnknownCommand, Verb};
use crate::engine::computer::{Level, Strength};
use crate::engine::game::{Cell, Player, Rules, RulesError};
use crate::engine::notation::grammar::{self, Integer};
use crate::engine::notation::{Arguments, Notation, RULES_KEYS, integer, integers};

const DEFAULT_LIMIT: Duration = Duration::from_secs(30);
/// Shorter, as `explain` has something to say without a proof of the outcome.
const EXPLAIN_LIMIT: Duration = Duration::from_secs(5);

#[inline(always)]
pub fn parse(line: &str) -> Result<Command<'_>, CommandError> {
    let (word, rest) = grammar::split_verb(line);
    let spec = CommandSpec::named(word).ok_or_else(|| unknown_command(word))?;
    command(spec.verb, rest).map_err(|cause| bad_argument(&cause, spec))
}

#[inline(always)]
fn command(verb: Verb, rest: &str) -> Checked<Command<'_>> {
    let bare = |command| if rest.is_empty() { Ok(command) } else { Err(unexpected(rest)) };
    let strength = |is_weak: bool| if is_weak { Strength::Weak } else { Strength::Exact };
    match verb {
        Verb::Move => Ok(Command::Play(Move::Number(integer(rest)?.index()))),
        Verb::Place => place(rest),
        Verb::New => new_game(rest),
        Verb::Show => bare(Command::Query(Query::Drawing)),
        Verb::Status => bare(Command::Query(Query::Status)),
        Verb::Turn => bare(Command::Query(Query::Turn)),
        Verb::Legal => bare(Command::Query(Query::Legal)),
        Verb::History => bare(Command::Query(Query::History)),
        Verb::Board => bare(Command::Query(Query::Word)),
        Verb::Undo if rest.is_empty() => Ok(Command::Undo(1)),
        Verb::Undo => count(rest, "the number of moves").map(Command::Undo),
        Verb::Position => position(rest),
        Verb::Best => search(rest, |[level]| SearchTask::Best(level)),
        Verb::Go => search(rest, |[level]| SearchTask::Go(level)),
        Verb::Autoplay => search(rest, |[first, second]| SearchTask::Autoplay([first, second.or(first)])),
        Verb::Solve => {
            let ([is_weak], rest) = switches(rest, ["weak"]);
            search(rest, |[]| SearchTask::Solve(strength(is_weak)))
        }
        Verb::Analyze => {
            let ([is_weak, is_partial], rest) = switches(rest, ["weak", "partial"]);
            let task = if is_partial { SearchTask::AnalyzePartly } else { SearchTask::Analyze };
            search(rest, |[]| task(strength(is_weak)))
        }
        Verb::Pv => search(rest, |[]| SearchTask::PrincipalVariation),
        Verb::Explain => explain(rest),
        Verb::Stop => bare(Command::Stop),
        Verb::Seed => seed(rest),
        Verb::Format => format(rest),
        Verb::Help if rest.is_empty() => Ok(Command::Help(None)),
        Verb::Help => help(rest),
        Verb::Version => bare(Command::Version),
        Verb::Quit => bare(Command::Quit),
    }
}

#[cold]
fn unknown_command(word: &str) -> CommandError {
    CommandError::UnknownCommand(UnknownCommand(word.to_owned()).to_string())
}

#[cold]
fn bad_argument(cause: &ArgumentError, spec: &CommandSpec) -> CommandError {
    CommandError::BadArgument(format!("{}; usage: {}", cause.to_string().trim_end_matches('?'), spec.usage()))
}

fn help(topic: &str) -> Checked<Command<'_>> {
    let spec = CommandSpec::named(topic).ok_or_else(|| ArgumentError::HelpTopic(UnknownCommand(topic.to_owned())))?;
    Ok(Command::Help(Some(spec)))
}

fn place(rest: &str) -> Checked<Command<'_>> {
    match integers(rest)?[..] {
        [column, row] => Ok(Command::Play(Move::Place(Cell { column: column.index(), row: row.index() }))),
        ref numbers => Err(ArgumentError::NotACell(numbers.len())),
    }
}

fn new_game(rest: &str) -> Checked<Command<'_>> {
    let Arguments { words, values: [columns, rows, connect, first] } = Arguments::read(rest, &RULES_KEYS)?;
    let named = game_named(&words)?;
    let size = |value: Option<&str>| value.map(|text| integer(text).map(Integer::index)).transpose();
    let rules = named.customised(size(columns)?, size(rows)?, size(connect)?).map_err(|error| match error {
        RulesError::Connect { .. } if connect.is_none() => ArgumentError::BoardTooSmall(named.connect(), error),
        _ => ArgumentError::Rules(error),
    })?;
    let kind = rules.kind();
    let standard = Signs::standard(kind);
    let signs = first
        .map_or(Some(standard), |name| Signs::with_first(kind, name))
        .ok_or_else(|| ArgumentError::First(Player::BOTH.map(|player| standard.of(player).name), kind))?;
    Ok(Command::New(rules, signs))
}

fn game_named(words: &[&str]) -> Checked<Rules> {
    let name = words.join(" ");
    Rules::named(&name).map_err(|_| match words {
        [] => ArgumentError::NoGame,
        [game, extra, ..] if Rules::named(game).is_ok() => unexpected(extra),
        _ => ArgumentError::Game(name),
    })
}

fn position(rest: &str) -> Checked<Command<'_>> {
    if rest.eq_ignore_ascii_case("none") {
        return Ok(Command::Replay(Vec::new()));
    }
    if !rest.contains('=') {
        return Ok(Command::Replay(integers(rest)?));
    }
    if let Some((key, moves)) = rest.split_once('=')
        && let Some(notation) = Notation::named(key.trim_end()).filter(|notation| notation.has_moves())
    {
        return Ok(Command::Translate(
            notation,
            Some(moves.trim_start()).filter(|moves| !moves.is_empty()).unwrap_or("-"),
        ));
    }
    match Arguments::read(rest, &["board", "digits", "digits0", "cells", "xy", "offsets"])? {
        Arguments { words, values: [Some(word), None, None, None, None, None] } if words.is_empty() => {
            Ok(Command::SetUp(word))
        }
        _ => Err(ArgumentError::MovesAndBoard),
    }
}

/// Which of the `names` the text begins with, in any order, and what follows them.
fn switches<'a, const N: usize>(mut text: &'a str, names: [&str; N]) -> ([bool; N], &'a str) {
    let mut given = [false; N];
    loop {
        let (word, rest) = grammar::split_verb(text);
        match (0..N).find(|&place| !given[place] && names[place].eq_ignore_ascii_case(word)) {
            Some(place) => (given[place], text) = (true, rest),
            None => return (given, text),
        }
    }
}

/// Up to `N` levels, then perhaps a time limit.
fn search<const N: usize>(rest: &str, task: impl Fn([Option<Level>; N]) -> SearchTask) -> Checked<Command<'_>> {
    let Arguments { words, values: [ms] } = Arguments::read(rest, &["ms"])?;
    let mut levels = [None; N];
    for (index, word) in words.into_iter().enumerate() {
        let slot = levels.get_mut(index).ok_or_else(|| unexpected(word))?;
        *slot = Some(word.parse().map_err(|_| ArgumentError::Level(word.to_owned()))?);
    }
    Ok(Command::Search(task(levels), limit(ms, DEFAULT_LIMIT)?))
}

fn explain(rest: &str) -> Checked<Command<'_>> {
    let Arguments { words, values: [ms] } = Arguments::read(rest, &["ms"])?;
    let number = match words[..] {
        [] => None,
        [number] => Some(integer(number)?.index()),
        [_, extra, ..] => return Err(unexpected(extra)),
    };
    Ok(Command::Search(SearchTask::Explain(number), limit(ms, EXPLAIN_LIMIT)?))
}

fn limit(ms: Option<&str>, default: Duration) -> Checked<Duration> {
    Ok(ms.map(|ms| count(ms, "ms")).transpose()?.map_or(default, |ms| Duration::from_millis(ms as u64)))
}

fn seed(rest: &str) -> Checked<Command<'_>> {
    integer(rest)?.unsigned().map(Command::Seed).ok_or(ArgumentError::Seed)
}

fn format(rest: &str) -> Checked<Command<'_>> {
    Format::named(rest).map(Command::Format).map_err(|_| match rest {
        "" => ArgumentError::NoFormat,
        _ => ArgumentError::Format(rest.to_owned()),
    })
}

pub fn is_command(line: &str) -> bool {
    parse(line).is_ok()
}
