//! The moves that games start from. A round's opening does not depend on how many rounds there are.

mod error;
pub(crate) mod file;
mod random;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::str::FromStr;

pub use error::OpeningsError;
use error::{GenerationError, MissingLength, TooMany};

use crate::game::{Game, IllegalMove, Player, Rules};

/// The most openings that are kept, and the most moves in all of them.
const MAX_OPENINGS: usize = 1_000_000;
const MAX_MOVES: usize = 20_000_000;

/// Where the openings come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningSource {
    None,
    Random(usize),
    Balanced(usize),
    File(PathBuf),
}

impl FromStr for OpeningSource {
    type Err = MissingLength;

    fn from_str(text: &str) -> Result<Self, MissingLength> {
        let (kind, length) = text.split_once(':').unwrap_or((text, ""));
        let length = || length.parse().map_err(|_| MissingLength(kind.to_owned()));
        match kind {
            _ if text == "none" => Ok(Self::None),
            "random" => length().map(Self::Random),
            "balanced" => length().map(Self::Balanced),
            _ => Ok(Self::File(text.into())),
        }
    }
}

/// Distinct positions, none of them finished; at least one.
#[derive(Default)]
pub struct Openings {
    /// What the record calls them.
    pub label: String,
    moves: Vec<u16>,
    /// Where each opening ends in `moves`.
    ends: Vec<u32>,
}

impl Openings {
    /// Enough for `rounds`, or all that there are.
    pub fn make(source: &OpeningSource, rules: Rules, seed: u64, rounds: u64) -> Result<Self, OpeningsError> {
        let wanted = usize::try_from(rounds).unwrap_or(usize::MAX);
        let labelled = |label: String, made: Result<Self, GenerationError>| match made {
            Ok(openings) => Ok(Self { label, ..openings }),
            Err(cause) => Err(OpeningsError::Generation { label, cause }),
        };
        match *source {
            OpeningSource::None => labelled("none".to_owned(), Ok(Self { ends: vec![0], ..Self::default() })),
            OpeningSource::Random(length) => {
                labelled(format!("random:{length}"), random::any(rules, length, seed, wanted))
            }
            OpeningSource::Balanced(length) => {
                labelled(format!("balanced:{length}"), random::balanced(rules, length, seed, wanted))
            }
            OpeningSource::File(ref path) => file::load(path, rules),
        }
    }

    pub fn game(&self, rules: Rules, round: u64) -> Result<Game, IllegalMove> {
        let place = (round % self.ends.len() as u64) as usize;
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        let moves = self.moves[start as usize..self.ends[place] as usize].iter().map(|&number| number.into());
        Game::from_moves(rules, moves)
    }

    fn count(&self) -> usize {
        self.ends.len()
    }

    fn add(&mut self, game: &Game) -> Result<(), TooMany> {
        self.moves.extend(game.moves().iter().map(|&number| number as u16));
        self.ends.push(self.moves.len() as u32);
        if self.count() > MAX_OPENINGS || self.moves.len() > MAX_MOVES {
            return Err(TooMany);
        }
        Ok(())
    }
}

/// Two orders of the same moves are one opening. A collision here would only skip one.
fn fingerprint(game: &Game) -> u64 {
    let (mut hasher, board) = (DefaultHasher::new(), game.board());
    for row in 0..game.rules().rows() {
        Player::BOTH.map(|side| board.row_of(side, row)).hash(&mut hasher);
    }
    hasher.finish()
}
