//! A line of play as a request names it, and as the page is told of it.

use serde::Deserialize;

use super::error::RequestError;
use super::game_view::{GameView, explorer_notation, notation_shown};
use super::reply::{BoardView, LegalMove, PositionView, SideName};
use crate::engine::explain::{Names, side_names};
use crate::engine::game::{Game, IllegalMove, Player};
use crate::engine::notation::{Notation, position_command, read_rules_and_first, rules_words, with_history};
use crate::engine::review::{Review, truth};

#[derive(Deserialize)]
pub struct Line {
    rules: String,
    /// The board that the moves start from, unless that is the empty one.
    board: Option<String>,
    moves: Vec<usize>,
    #[serde(default)]
    opening: usize,
    /// In which the page names moves. `moves` are the protocol's numbers all the same.
    notation: Option<String>,
}

/// A line whose moves have been played.
pub struct ShownGame {
    pub game: Game,
    /// So many of the moves were given as an opening, and nobody chose them.
    pub opening: usize,
    /// Whether bot 1 is O or red.
    pub is_swapped: bool,
    pub notation: Notation,
}

impl Line {
    pub fn played(&self) -> Result<ShownGame, RequestError> {
        let (rules, first) = read_rules_and_first(&self.rules)?;
        let start = self.board.as_ref().map_or(Ok(Game::new(rules)), |word| Game::from_board(rules, word))?;
        let is_swapped = first.is_some_and(|first| first.as_str().eq_ignore_ascii_case(side_names(rules)[1]));
        let notation =
            notation_shown(rules, explorer_notation(notation_named(self.notation.as_deref())?.unwrap_or_default()));
        Ok(ShownGame {
            game: play_on(start, &self.moves)?,
            opening: self.opening.min(self.moves.len()),
            is_swapped,
            notation,
        })
    }

    /// Whether a search of it may look in the opening book, at a `level` if there is one.
    #[cfg(javascript)]
    pub fn may_use_book(&self, level: Option<&str>) -> bool {
        let proves =
            |rules, level: &str| level.parse::<crate::engine::computer::Level>().is_ok_and(|level| level.proves(rules));
        read_rules_and_first(&self.rules).is_ok_and(|(rules, _)| {
            rules.is_standard() && rules.has_gravity() && level.is_none_or(|level| proves(rules, level))
        })
    }

    pub fn unfinished_game(&self) -> Result<Game, RequestError> {
        Some(self.played()?.game).filter(|game| game.turn().is_some()).ok_or(RequestError::other("the game is over"))
    }

    /// Bots and suites need moves from the empty board. Those found for a board are the same each time, so that a
    /// bot's game can go on.
    pub fn game_with_history(&self) -> Result<Game, RequestError> {
        let game = self.unfinished_game()?;
        play_on(with_history(game.rewound(0))?, game.moves())
    }
}

impl ShownGame {
    fn side_names(&self) -> [&'static str; 2] {
        let [usual, other] = side_names(self.game.rules());
        if self.is_swapped { [other, usual] } else { [usual, other] }
    }

    pub fn names(&self) -> Names {
        Names::as_labelled(self.game.rules(), self.side_names(), self.notation)
    }

    /// As the command `new` takes them.
    pub fn rules_words(&self) -> String {
        let first = self.is_swapped.then(|| format!(" first={}", self.side_names()[0].to_lowercase()));
        rules_words(self.game.rules()) + &first.unwrap_or_default()
    }

    pub fn game_view(&self, review: &Review) -> GameView {
        GameView::new(&self.game, self.opening, self.notation, &self.side_names().map(str::to_owned), review)
    }

    /// The whole line, and what can be done after `ply` of its moves.
    pub fn view(&self, ply: usize) -> PositionView {
        let (rules, game) = (self.game.rules(), self.game.rewound(ply));
        let position = match game.setup() {
            Some(_) => format!("position board={}", game.board()),
            None => position_command(game.moves()),
        };
        let counting = match explorer_notation(self.notation) {
            Notation::Moves => "",
            _ => "# The page names moves in another way. These commands and inarow's replies count from 0.\n",
        };
        PositionView {
            rules: self.rules_words(),
            title: rules.title(),
            board: BoardView {
                columns: rules.columns(),
                rows: rules.rows(),
                connect: rules.connect(),
                gravity: rules.has_gravity(),
                is_swapped: self.is_swapped,
                bots: self.side_names().map(|name| SideName { name, short: name }),
                unknown_truth: truth(None, None),
            },
            game: self.game_view(&Review::default()),
            turn: game.turn().map(Player::index),
            legal: legal_moves(&game, self.notation),
            commands: format!("new {}\n{counting}{position}\n", self.rules_words()),
        }
    }
}

pub fn legal_moves(game: &Game, notation: Notation) -> Vec<LegalMove> {
    game.legal_moves()
        .map(|number| LegalMove { r#move: number, name: notation.move_name(game.board(), number) })
        .collect()
}

pub fn notation_named(name: Option<&str>) -> Result<Option<Notation>, RequestError> {
    name.map(|name| Notation::named(name).ok_or(RequestError::other("there is no such notation"))).transpose()
}

pub fn play_on(mut game: Game, moves: &[usize]) -> Result<Game, RequestError> {
    for (index, &number) in moves.iter().enumerate() {
        game.play(number).map_err(|refusal| IllegalMove { index, refusal })?;
    }
    Ok(game)
}
