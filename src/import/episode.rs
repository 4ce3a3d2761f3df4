//! Kaggle's ConnectX episodes, as `env.toJSON()` and the competition's downloads give them.

use std::io::{self, Read};

use serde_json::Value;

use super::{Flaw, ForeignGame, Found, Ruling};
use crate::game::{Game, Kind, Player, Rules, RulesError};
use crate::notation::Notation;
use crate::record::{Forfeit, Reason};
use crate::text::{LineReader, shortened};

/// An episode is parsed whole, which takes many times its size.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
enum EpisodeError {
    #[error("this is no ConnectX episode: it lacks `{0}`")]
    Missing(&'static str),
    #[error("its board cannot be played: {0}")]
    Rules(#[from] RulesError),
    #[error("in steps[{0}], the action {1} cannot be played")]
    Action(usize, String),
    #[error("in steps[{0}], the board is not the one that the actions lead to")]
    Board(usize),
}

/// A file may hold several, in a list or one after another.
pub fn read(input: impl Read) -> io::Result<Vec<Found>> {
    let (mut lines, mut text) =
        (LineReader::with_limit(input.take(2 * MAX_BYTES as u64 + 4), 2 * MAX_BYTES), Vec::new());
    while let Some(line) = lines.next_line()? {
        text.extend_from_slice(line.trimmed());
        text.push(b'\n');
    }
    if text.len() > MAX_BYTES {
        return Ok(vec![Err(Flaw::new(None, "a file of episodes has at most 16 MiB"))]);
    }
    let mut found = Vec::new();
    for value in serde_json::Deserializer::from_slice(text.trim_ascii_end()).into_iter::<Value>() {
        let game_of = |episode: &Value| game_of(episode).map_err(|cause| Flaw::new(None, cause));
        match value {
            Ok(Value::Array(episodes)) => found.extend(episodes.iter().map(game_of)),
            Ok(episode) => found.push(game_of(&episode)),
            Err(error) => {
                found.push(Err(Flaw::new(Some(error.line() as u64), format!("the JSON is damaged: {error}"))))
            }
        }
    }
    Ok(found)
}

fn game_of(episode: &Value) -> Result<ForeignGame, EpisodeError> {
    let size = |key: &'static str| whole(&episode["configuration"][key]).ok_or(EpisodeError::Missing(key));
    let mut game = Game::new(Rules::new(Kind::ConnectFour, size("columns")?, size("rows")?, size("inarow")?)?);
    let steps = episode["steps"].as_array().filter(|steps| !steps.is_empty()).ok_or(EpisodeError::Missing("steps"))?;
    let last = &steps[steps.len() - 1];
    let forfeit_of = |side: Player| {
        let status = episode["statuses"][side.index()].as_str().or(last[side.index()]["status"].as_str())?;
        let (reason, what) = match status.to_ascii_uppercase().as_str() {
            "DONE" | "ACTIVE" | "INACTIVE" => return None,
            "TIMEOUT" => (Reason::Timeout, "it ran out of time".to_owned()),
            "ERROR" => (Reason::Crash, "it raised an error".to_owned()),
            _ => (Reason::Illegal, "its action was invalid".to_owned()),
        };
        Some(Ruling::Forfeit(
            side,
            Forfeit { reason, detail: format!("{what} (Kaggle's status: {})", shortened(status, 40)) },
        ))
    };
    let last_mover = Player::after(steps.len());
    let forfeit = forfeit_of(last_mover).or_else(|| forfeit_of(last_mover.opponent()));
    for (index, step) in steps.iter().enumerate().take(steps.len() - usize::from(forfeit.is_some())) {
        if index > 0 {
            let action = &step[game.side_to_move().index()]["action"];
            // Kaggle plays column 0 for no action.
            let played = whole(action).or(action.is_null().then_some(0)).and_then(|column| game.play(column).ok());
            played.ok_or_else(|| EpisodeError::Action(index, shortened(&action.to_string(), 40)))?;
        }
        let ours = game
            .rules()
            .cells()
            .map(|cell| Some(game.board().piece(cell).map_or(0, |owner| usize::from(owner.number()))));
        if step[0]["observation"]["board"].as_array().is_some_and(|board| !board.iter().map(whole).eq(ours)) {
            return Err(EpisodeError::Board(index));
        }
    }
    let name =
        |side: usize| episode["info"]["TeamNames"][side].as_str().filter(|name| !name.is_empty()).map(str::to_owned);
    let (players, ruling) = (name(0).zip(name(1)).map(Into::into), forfeit.filter(|_| game.turn().is_some()));
    Ok(ForeignGame { players, ruling, ..ForeignGame::new(game, None, Notation::Moves) })
}

fn whole(number: &Value) -> Option<usize> {
    number.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
}
