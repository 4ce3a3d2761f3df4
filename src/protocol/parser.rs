//! From a tidy line to a `Command`.

use std::time::Duration;

use super::Format;
use super::arguments::{Arguments, Checked, count, integer, integers, unexpected};
use super::command::{Command, Move, Query, SearchTask};
use super::error::CommandError;
use super::grammar::{self, Integer};
use super::signs::Signs;
use super::verb::{CommandSpec, Verb};
use crate::computer::Level;
use crate::game::{Cell, Kind, Player, Rules, RulesError};
use crate::text::quoted;

const DEFAULT_LIMIT: Duration = Duration::from_secs(30);

#[inline(always)]
pub fn parse(line: &str) -> Result<Command<'_>, CommandError> {
    let (word, rest) = grammar::split_verb(line);
    let spec = CommandSpec::named(word).ok_or_else(|| CommandError::UnknownCommand(not_a_command(word)))?;
    command(spec.verb, rest)
        .map_err(|cause| CommandError::BadArgument(format!("{}; usage: {}", cause.trim_end_matches('?'), spec.usage())))
}

#[inline(always)]
fn command(verb: Verb, rest: &str) -> Checked<Command<'_>> {
    let bare = |command| if rest.is_empty() { Ok(command) } else { Err(unexpected(rest)) };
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
        Verb::Solve => search(rest, |[]| SearchTask::Solve),
        Verb::Analyze => search(rest, |[]| SearchTask::Analyze),
        Verb::Seed => seed(rest),
        Verb::Format => format(rest),
        Verb::Help if rest.is_empty() => Ok(Command::Help(None)),
        Verb::Help => Ok(Command::Help(Some(CommandSpec::named(rest).ok_or_else(|| not_a_command(rest))?))),
        Verb::Version => bare(Command::Version),
        Verb::Quit => bare(Command::Quit),
    }
}

#[cold]
fn not_a_command(word: &str) -> String {
    let advice = if word.contains('\0') {
        "it holds NUL bytes; save text as UTF-8, or as UTF-16 with a byte-order mark".to_owned()
    } else if grammar::as_integer(word).is_some() {
        "to play a number, write `move N`".to_owned()
    } else if word.eq_ignore_ascii_case("inarow") {
        "that is typed in a shell, after `quit`".to_owned()
    } else if let Ok(kind) = word.parse::<Kind>() {
        format!("did you mean `new {}`?", kind.name())
    } else if let Some(name) = CommandSpec::nearest(word) {
        format!("did you mean `{name}`?")
    } else {
        "`help` lists the commands".to_owned()
    };
    format!("{} is not a command; {advice}", quoted(word))
}

fn place(rest: &str) -> Checked<Command<'_>> {
    match integers(rest)?[..] {
        [column, row] => Ok(Command::Play(Move::Place(Cell { column: column.index(), row: row.index() }))),
        ref numbers => Err(format!("two numbers are needed, not {}", numbers.len())),
    }
}

fn new_game(rest: &str) -> Checked<Command<'_>> {
    let Arguments { words, values: [columns, rows, connect, first] } =
        Arguments::read(rest, ["columns", "rows", "connect", "first"])?;
    let kind = game_named(&words)?;
    let size = |value: Option<&str>| value.map(|text| integer(text).map(Integer::index)).transpose();
    let rules = Rules::customised(kind, size(columns)?, size(rows)?, size(connect)?).map_err(|error| match error {
        RulesError::Connect { .. } if connect.is_none() => {
            format!("the board is too small for a line of {}; {error}", Rules::standard(kind).connect())
        }
        _ => error.to_string(),
    })?;
    let standard = Signs::standard(kind);
    let signs = first.map_or(Some(standard), |name| Signs::with_first(kind, name)).ok_or_else(|| {
        let [usual, other] = Player::BOTH.map(|player| standard.of(player).name.to_ascii_lowercase());
        format!("first must be {usual} or {other} in {}", kind.name())
    })?;
    Ok(Command::New(rules, signs))
}

fn game_named(words: &[&str]) -> Checked<Kind> {
    let name = words.join(" ");
    name.parse().map_err(|error| match words {
        [] => format!("the game is missing; {error}"),
        [game, extra, ..] if game.parse::<Kind>().is_ok() => unexpected(extra),
        _ => format!("{} is not a game; {error}", quoted(&name)),
    })
}

fn position(rest: &str) -> Checked<Command<'_>> {
    if rest.eq_ignore_ascii_case("none") {
        return Ok(Command::Replay(Vec::new()));
    }
    if !rest.contains('=') {
        return integers(rest).map(Command::Replay);
    }
    match Arguments::read(rest, ["board"])? {
        Arguments { words, values: [Some(word)] } if words.is_empty() => Ok(Command::SetUp(word)),
        _ => Err("give either moves or a board".to_owned()),
    }
}

/// Up to `N` levels, then perhaps a time limit.
fn search<const N: usize>(rest: &str, task: fn([Option<Level>; N]) -> SearchTask) -> Checked<Command<'_>> {
    let Arguments { words, values: [ms] } = Arguments::read(rest, ["ms"])?;
    let mut levels = [None; N];
    for (index, word) in words.into_iter().enumerate() {
        let slot = levels.get_mut(index).ok_or_else(|| unexpected(word))?;
        *slot = Some(word.parse().map_err(|error| format!("{} is not a level; {error}", quoted(word)))?);
    }
    let limit = ms.map(|ms| count(ms, "ms")).transpose()?.map_or(DEFAULT_LIMIT, |ms| Duration::from_millis(ms as u64));
    Ok(Command::Search(task(levels), limit))
}

fn seed(rest: &str) -> Checked<Command<'_>> {
    integer(rest)?.unsigned().map(Command::Seed).ok_or_else(|| format!("the seed must be from 0 to {}", u64::MAX))
}

fn format(rest: &str) -> Checked<Command<'_>> {
    Format::named(rest).map(Command::Format).map_err(|formats| match rest {
        "" => "the format is missing".to_owned(),
        _ => format!("{} is not a format; {formats}", quoted(rest)),
    })
}
