//! Who began, across the boards of a file. One board may show that what was assumed of another does not hold.

use super::super::{NotationError, Symbol};
use super::error::FileError;
use super::sides::{ReadPosition, Start};
use crate::engine::game::Rules;

/// The first line of each kind.
#[derive(Default)]
pub struct Starts {
    assumed: Option<(u64, [Symbol; 2])>,
    unusual: Option<u64>,
    stated_turn: Option<u64>,
    wrong_turn: Option<u64>,
}

impl Starts {
    pub fn assumed_first(&self) -> Option<Symbol> {
        self.assumed.map(|(_, [first, _])| first)
    }

    pub fn check(
        &mut self,
        position: &Result<ReadPosition, NotationError>,
        line: u64,
        rules: Rules,
    ) -> Result<(), FileError> {
        match *position {
            Ok(ReadPosition { start: Start::Certain, .. }) => return Ok(()),
            Ok(ReadPosition { start: Start::Assumed, signs, .. }) => {
                self.assumed = self.assumed.or(signs.map(|signs| (line, signs)))
            }
            Ok(ReadPosition { start, .. }) => {
                self.unusual.get_or_insert(line);
                self.stated_turn = self.stated_turn.or((start == Start::StatedUnusual).then_some(line));
            }
            Err(NotationError::Turn(_)) => self.wrong_turn = self.wrong_turn.or(Some(line)),
            Err(ref cause @ NotationError::WhoBegan(sides)) => {
                return Err(FileError::WhoBegan { line, cause: cause.to_string(), sides, rules });
            }
            Err(_) => {}
        }
        if let Some(((line, sides), other)) = self.assumed.zip(self.unusual) {
            let cause = format!("{}, as `{}` began on line {other}", NotationError::WhoBegan(sides), sides[1]);
            return Err(FileError::WhoBegan { line, cause, sides, rules });
        }
        self.stated_turn
            .zip(self.wrong_turn)
            .map_or(Ok(()), |(relied, doubted)| Err(FileError::Turns { relied, doubted }))
    }
}
