//! A position as a request names it, and as the page is told of it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::RequestError;
use crate::game::{Game, Player, Rules};
use crate::judge::Review;
use crate::notation::{Notation, new_command, position_command, read_rules, rules_words};
use crate::record::{Entrant, Header, PlayedGame, Source};
use crate::report::{game_title, notation_shown, viewed};

#[derive(Deserialize)]
pub struct Position {
    rules: String,
    moves: Vec<usize>,
}

impl Position {
    pub fn game(&self) -> Result<Game, RequestError> {
        Ok(Game::from_moves(read_rules(&self.rules)?, self.moves.iter().copied())?)
    }

    pub fn unfinished_game(&self) -> Result<Game, RequestError> {
        Some(self.game()?).filter(|game| game.turn().is_some()).ok_or(RequestError::other("the game is over"))
    }
}

fn side_names(rules: Rules) -> [&'static str; 2] {
    if rules.has_gravity() { ["Yellow", "Red"] } else { ["X", "O"] }
}

/// As the viewer of a report gets it.
pub fn viewed_game(game: &Game, review: &Review) -> serde_json::Result<Value> {
    let sides = side_names(game.rules()).map(|name| Entrant { name: name.to_owned(), ..Entrant::default() });
    let header = Header::new(Source::Import, game.rules(), sides.into(), None);
    serde_json::to_value(viewed(&header, &PlayedGame::of(game, 0, [0, 1], 0, &[]), review))
}

/// The whole of `line`, and what can be done after `ply` of its moves.
pub fn view(line: &Game, ply: usize) -> Result<Value, RequestError> {
    let rules = line.rules();
    let game = Game::from_moves(rules, line.moves().iter().copied().take(ply))?;
    let option = |number: usize| {
        let (cell, notation) = (game.board().target(number).ok()?, notation_shown(rules, Notation::Moves));
        Some(json!({ "move": number, "cell": rules.index_of(cell), "name": notation.move_name(game.board(), number) }))
    };
    Ok(json!({
        "rules": rules_words(rules),
        "title": game_title(rules),
        "board": {
            "columns": rules.columns(),
            "rows": rules.rows(),
            "gravity": rules.has_gravity(),
            "bots": side_names(rules).map(|name| json!({ "name": name, "short": name })),
        },
        "game": viewed_game(line, &Review::default())?,
        "turn": game.turn().map(Player::index),
        "legal": Vec::from_iter(game.legal_moves().filter_map(option)),
        "commands": format!("{}\n{}\n", new_command(rules), position_command(game.moves())),
    }))
}
