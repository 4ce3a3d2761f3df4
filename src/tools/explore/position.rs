//! A position as a request names it, and as the page is told of it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::RequestError;
use crate::engine::game::{Game, IllegalMove, Player, Rules};
use crate::engine::notation::{
    Notation, position_command, read_rules, read_rules_and_first, rules_words, with_history,
};
use crate::tools::judge::Review;
use crate::tools::record::{Entrant, Header, PlayedGame, Source};
use crate::tools::report::{game_title, notation_shown, viewed};

#[derive(Deserialize)]
pub struct Position {
    rules: String,
    /// The board that the moves start from, unless that is the empty one.
    board: Option<String>,
    moves: Vec<usize>,
    /// So many of the moves were given as an opening, and nobody chose them.
    #[serde(default)]
    pub opening: usize,
}

impl Position {
    /// Whether bot 1 is O or red.
    pub fn is_swapped(&self) -> Result<bool, RequestError> {
        let (rules, first) = read_rules_and_first(&self.rules)?;
        Ok(first.is_some_and(|first| first.as_str().eq_ignore_ascii_case(side_names(rules, true)[0])))
    }

    pub fn game(&self) -> Result<Game, RequestError> {
        let rules = read_rules(&self.rules)?;
        let start = self.board.as_ref().map_or(Ok(Game::new(rules)), |word| Game::from_board(rules, word))?;
        play_on(start, &self.moves)
    }

    pub fn unfinished_game(&self) -> Result<Game, RequestError> {
        Some(self.game()?).filter(|game| game.turn().is_some()).ok_or(RequestError::other("the game is over"))
    }
}

pub fn play_on(mut game: Game, moves: &[usize]) -> Result<Game, RequestError> {
    for (index, &number) in moves.iter().enumerate() {
        game.play(number).map_err(|refusal| IllegalMove { index, refusal })?;
    }
    Ok(game)
}

/// `game` after only `ply` of its moves.
fn rewound(game: &Game, ply: usize) -> Game {
    let mut earlier = game.clone();
    // It has that many moves to take back.
    let _ = earlier.undo(game.moves().len().saturating_sub(ply));
    earlier
}

/// Bots and suites need moves from the empty board. Those found for a board are the same each time, so that a bot's
/// game can go on.
pub fn from_the_empty_board(game: &Game) -> Result<Game, RequestError> {
    play_on(with_history(rewound(game, 0))?, game.moves())
}

fn commands(game: &Game, is_swapped: bool) -> String {
    let position = match game.setup() {
        Some(_) => format!("position board={}", game.board()),
        None => position_command(game.moves()),
    };
    format!("new {}\n{position}\n", words(game.rules(), is_swapped))
}

fn side_names(rules: Rules, is_swapped: bool) -> [&'static str; 2] {
    let [usual, other] = if rules.has_gravity() { ["Yellow", "Red"] } else { ["X", "O"] };
    if is_swapped { [other, usual] } else { [usual, other] }
}

/// As the command `new` takes them.
pub fn words(rules: Rules, is_swapped: bool) -> String {
    let first = is_swapped.then(|| format!(" first={}", side_names(rules, true)[0].to_lowercase()));
    rules_words(rules) + &first.unwrap_or_default()
}

/// As the viewer of a report gets it.
pub fn viewed_game(game: &Game, opening: usize, is_swapped: bool, review: &Review) -> serde_json::Result<Value> {
    let sides =
        side_names(game.rules(), is_swapped).map(|name| Entrant { name: name.to_owned(), ..Entrant::default() });
    let header = Header::new(Source::Import, game.rules(), sides.into(), None);
    let played = PlayedGame::of(game, 0, [0, 1], opening.min(game.moves().len()), &[]);
    serde_json::to_value(viewed(&header, rewound(game, 0), &played, review))
}

/// The whole of `line`, and what can be done after `ply` of its moves.
pub fn view(line: &Game, opening: usize, is_swapped: bool, ply: usize) -> Result<Value, RequestError> {
    let (rules, game) = (line.rules(), rewound(line, ply));
    let option = |number: usize| {
        let (cell, notation) = (game.board().target(number).ok()?, notation_shown(rules, Notation::Moves));
        Some(json!({ "move": number, "cell": rules.index_of(cell), "name": notation.move_name(game.board(), number) }))
    };
    Ok(json!({
        "rules": words(rules, is_swapped),
        "title": game_title(rules),
        "board": {
            "columns": rules.columns(),
            "rows": rules.rows(),
            "gravity": rules.has_gravity(),
            "is_swapped": is_swapped,
            "bots": side_names(rules, is_swapped).map(|name| json!({ "name": name, "short": name })),
        },
        "game": viewed_game(line, opening, is_swapped, &Review::default())?,
        "turn": game.turn().map(Player::index),
        "legal": Vec::from_iter(game.legal_moves().filter_map(option)),
        "commands": commands(&game, is_swapped),
    }))
}
