//! The moves that games start from. A round's opening does not depend on how many rounds there are.

mod central;
mod error;
pub(crate) mod file;
mod list;
mod random;

use std::path::PathBuf;
use std::str::FromStr;

use crate::engine::game::{Game, IllegalMove, Rules};
use crate::engine::notation::Notation;
use crate::tools::record::OpeningsLabel;
use error::{GenerationError, MissingLength};

pub use error::OpeningsError;
pub use list::Openings;

/// The most openings of each greater length.
const LONGER_COUNT: usize = 50_000;

/// Where the openings come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningSource {
    None,
    Random(usize),
    Balanced(usize),
    Central(usize),
    File { path: PathBuf, notation: Option<Notation>, is_shuffled: bool },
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
            "central" => length().map(Self::Central),
            _ => Ok(Self::File { path: text.into(), notation: None, is_shuffled: false }),
        }
    }
}

impl Openings {
    /// Enough for `rounds`, or all that there are.
    pub fn make(source: &OpeningSource, rules: Rules, seed: u64, rounds: u64) -> Result<Self, OpeningsError> {
        let wanted = usize::try_from(rounds).unwrap_or(usize::MAX);
        let labelled = |label: String, made: Result<Self, GenerationError>| match made {
            Ok(openings) => Ok(Self { label: OpeningsLabel::Named(label), ..openings }),
            Err(cause) => Err(OpeningsError::Generation { label, cause }),
        };
        match *source {
            OpeningSource::None => Ok(Self { ends: vec![0], ..Self::default() }),
            OpeningSource::Random(length) => {
                labelled(format!("random:{length}"), random::any(rules, length, seed, wanted))
            }
            OpeningSource::Balanced(length) => {
                labelled(format!("balanced:{length}"), random::balanced(rules, length, seed, wanted))
            }
            OpeningSource::Central(length) => {
                labelled(format!("central:{length}"), central::any(rules, length, seed, wanted))
            }
            OpeningSource::File { ref path, notation, is_shuffled } => file::load(path, rules, notation)
                .map(|openings| if is_shuffled { openings.shuffled(seed) } else { openings }),
        }
    }

    /// Once these have all been used, longer random ones follow.
    pub fn go_on_to_longer(&mut self, seed: u64) {
        self.longer_seed = Some(seed);
    }

    pub fn game(&self, rules: Rules, round: u64) -> Result<Game, IllegalMove> {
        let (mut openings, mut place) = (self, round as usize);
        while place >= openings.count() {
            place -= openings.count();
            let Some(longer) = openings.longer(rules) else {
                return self.game(rules, round % (round - place as u64));
            };
            openings = longer;
        }
        Game::from_moves(rules, openings.moves_of(place).iter().map(|&number| number.into()))
    }

    /// They are several moves longer, so that few of them are positions that the earlier games went through.
    fn longer(&self, rules: Rules) -> Option<&Self> {
        let make = || {
            let (seed, cells) = (self.longer_seed?, rules.cell_count());
            let length = *self.ends.first()? as usize + (cells / 10).clamp(1, 4);
            let made = (3 * length <= 2 * cells).then(|| random::any(rules, length, seed, LONGER_COUNT).ok())??;
            Some(Box::new(Self { longer_seed: Some(seed), ..made }))
        };
        self.longer.get_or_init(make).as_deref()
    }
}
