//! Kaggle's ConnectX episodes, as `env.toJSON()` and the competition's downloads give them.

use std::io::Read;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Flaw, ForeignGame, ImportError, Ruling, Take};
use crate::engine::game::{Forfeit, Game, Kind, Player, Reason, Rules, RulesError};
use crate::engine::notation::Notation;
use crate::engine::text::{LineReader, shortened};

/// A file's text is held in memory.
const MAX_BYTES: usize = 16 << 20;

/// Only what is needed is parsed, a step at a time. A tree of the whole would take hundreds of times its size.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Episode<'a> {
    configuration: Configuration,
    #[serde(borrow)]
    steps: Vec<&'a RawValue>,
    statuses: Option<[Option<String>; 2]>,
    info: Option<Info>,
}

#[derive(Default, Deserialize)]
struct Configuration {
    columns: Option<f64>,
    rows: Option<f64>,
    inarow: Option<f64>,
}

#[derive(Deserialize)]
struct Info {
    #[serde(rename = "TeamNames")]
    names: Option<Vec<Option<String>>>,
}

/// One agent's part of a step.
#[derive(Deserialize)]
struct Agent<'a> {
    #[serde(borrow)]
    action: Option<&'a RawValue>,
    status: Option<String>,
    observation: Option<Observation>,
}

#[derive(Deserialize)]
struct Observation {
    board: Option<Vec<f64>>,
}

#[derive(Debug, thiserror::Error)]
enum EpisodeError {
    #[error("this is no ConnectX episode: it lacks `{0}`")]
    Missing(&'static str),
    #[error("this is no ConnectX episode: {}", shortened(&.0.to_string(), 200))]
    Shape(#[from] serde_json::Error),
    #[error("steps[{0}] is not a list of two agents")]
    Step(usize),
    #[error("its board cannot be played: {0}")]
    Rules(#[from] RulesError),
    #[error("in steps[{0}], the action {1} cannot be played")]
    Action(usize, String),
    #[error("in steps[{0}], the board is not the one that the actions lead to")]
    Board(usize),
}

/// A file may hold several, in a list or one after another. What is no episode at all ends it.
pub fn read(input: impl Read, take: Take<'_>) -> Result<(), ImportError> {
    let (mut lines, mut text) =
        (LineReader::with_limit(input.take(2 * MAX_BYTES as u64 + 4), 2 * MAX_BYTES), String::new());
    while let Some(line) = lines.next_line()? {
        text.extend([&*String::from_utf8_lossy(line.trimmed()), "\n"]);
    }
    if text.len() > MAX_BYTES {
        return take(Err(Flaw::new(None, "a file of episodes has at most 16 MiB")));
    }
    for value in serde_json::Deserializer::from_str(text.trim_end()).into_iter::<&RawValue>() {
        let episodes = match value {
            Ok(value) => serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]),
            Err(error) => {
                return take(Err(Flaw::new(Some(error.line() as u64), format!("the JSON is damaged: {error}"))));
            }
        };
        for episode in episodes {
            let found = serde_json::from_str(episode.get()).map_err(EpisodeError::from).and_then(game_of);
            let is_other_json = found.is_err() && !episode.get().contains("\"steps\"");
            take(found.map_err(|cause| Flaw::new(None, cause)))?;
            if is_other_json {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn game_of(Episode { configuration, steps, statuses, info }: Episode<'_>) -> Result<ForeignGame, EpisodeError> {
    let size = |size: Option<f64>, key: &'static str| size.and_then(whole).ok_or(EpisodeError::Missing(key));
    let Configuration { columns, rows, inarow } = configuration;
    let rules = Rules::new(Kind::ConnectFour, size(columns, "columns")?, size(rows, "rows")?, size(inarow, "inarow")?)?;
    let step =
        |index: usize| serde_json::from_str::<[Agent<'_>; 2]>(steps[index].get()).or(Err(EpisodeError::Step(index)));
    let last = step(steps.len().checked_sub(1).ok_or(EpisodeError::Missing("steps"))?)?;
    let forfeit_of = |side: Player| {
        let given = statuses.as_ref().and_then(|statuses| statuses[side.index()].as_deref());
        forfeit(given.or(last[side.index()].status.as_deref())?).map(|forfeit| Ruling::Forfeit(side, forfeit))
    };
    let (mut game, last_mover) = (Game::new(rules), Player::after(steps.len()));
    let ruling = forfeit_of(last_mover).or_else(|| forfeit_of(last_mover.opponent()));
    for index in 0..steps.len() - usize::from(ruling.is_some()) {
        let agents = step(index)?;
        if index > 0 {
            // Kaggle plays column 0 for no action.
            let action = agents[game.side_to_move().index()].action.map_or("0", RawValue::get);
            let played = action.parse().ok().and_then(whole).and_then(|column| game.play(column).ok());
            played.ok_or_else(|| EpisodeError::Action(index, shortened(action, 40)))?;
        }
        let ours = rules.cells().map(|cell| game.board().piece(cell).map_or(0.0, |owner| f64::from(owner.number())));
        let theirs = agents[0].observation.as_ref().and_then(|observation| observation.board.as_ref());
        if theirs.is_some_and(|board| !board.iter().copied().eq(ours)) {
            return Err(EpisodeError::Board(index));
        }
    }
    let names = info.and_then(|info| info.names).unwrap_or_default();
    let name = |side: usize| names.get(side)?.clone().filter(|name| !name.is_empty());
    let (players, ruling) = (name(0).zip(name(1)).map(Into::into), ruling.filter(|_| game.turn().is_some()));
    Ok(ForeignGame { players, ruling, ..ForeignGame::new(game, None, Notation::Moves) })
}

fn forfeit(status: &str) -> Option<Forfeit> {
    let (reason, what) = match status.to_ascii_uppercase().as_str() {
        "DONE" | "ACTIVE" | "INACTIVE" => return None,
        "TIMEOUT" => (Reason::Timeout, "it ran out of time"),
        "ERROR" => (Reason::Crash, "it raised an error"),
        _ => (Reason::Illegal, "its action was invalid"),
    };
    Some(Forfeit::new(reason, format!("{what} (Kaggle's status: {})", shortened(status, 40))))
}

fn whole(number: f64) -> Option<usize> {
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}
