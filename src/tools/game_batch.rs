//! Many games that all step in one exchange, for the Python package's environments and matches.
//!
//! The format is private to that package, and binary so that NumPy reads and writes it whole. Numbers are little-endian.
//!
//! | Message | Holds |
//! |---|---|
//! | The first reply | the number of starting positions, as an `i64` |
//! | A request | `i64`s: a seed for the level, and then for each game the position to start from, a move, and the side that the level plays. Each is negative for "none" |
//! | Its reply | for each game, bytes: 0, 1 or 2 for each cell, 1 for each legal move, the side to move and the winner. Those two are 0 for "none" |

use std::io::{self, Read, Write};
use std::time::Duration;

use crate::engine::computer::{Computer, Level, SearchError};
use crate::engine::game::{Game, Player, Refusal, Rules};

const NUMBER_BYTES: usize = size_of::<i64>();
const NUMBERS_PER_GAME: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum GameBatchError {
    #[error("there is no starting position {0}")]
    NoStart(usize),
    #[error("a move cannot be played: {}", .0.cause())]
    Move(Refusal),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct GameBatch {
    pub rules: Rules,
    pub count: usize,
    pub starts: Vec<Game>,
    pub computer: Computer,
    pub level: Level,
    /// For each of the level's moves.
    pub limit: Duration,
}

impl GameBatch {
    /// Answers requests until the input ends.
    pub fn serve(mut self, mut input: impl Read, mut output: impl Write) -> Result<(), GameBatchError> {
        let mut games = vec![Game::new(self.rules); self.count];
        let mut request = vec![0; NUMBER_BYTES * (1 + NUMBERS_PER_GAME * self.count)];
        let mut reply = (self.starts.len() as i64).to_le_bytes().to_vec();
        loop {
            output.write_all(&reply).and_then(|()| output.flush())?;
            match input.read_exact(&mut request) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
                read => read?,
            }
            let numbers = request.as_chunks::<NUMBER_BYTES>().0;
            let given = |bytes: [u8; NUMBER_BYTES]| u64::try_from(i64::from_le_bytes(bytes)).ok();
            given(numbers[0]).inspect(|&seed| self.computer.seed(seed));
            reply.clear();
            for (game, step) in games.iter_mut().zip(numbers[1..].as_chunks::<NUMBERS_PER_GAME>().0) {
                self.step(game, step.map(|bytes| given(bytes).map(|number| number as usize)))?;
                describe(game, &mut reply);
            }
        }
    }

    fn step(&mut self, game: &mut Game, [start, number, level_side]: [Option<usize>; 3]) -> Result<(), GameBatchError> {
        if let Some(start) = start {
            game.clone_from(self.starts.get(start).ok_or(GameBatchError::NoStart(start))?);
        }
        if let Some(number) = number {
            game.play(number).map_err(GameBatchError::Move)?;
        }
        if game.turn().is_some_and(|side| Some(side.number().into()) == level_side) {
            self.computer.play(game, self.level, self.limit)?;
        }
        Ok(())
    }
}

fn describe(game: &Game, reply: &mut Vec<u8>) {
    let (rules, number) = (game.rules(), |side: Option<Player>| side.map_or(0, Player::number));
    reply.extend(rules.cells().map(|cell| number(game.board().piece(cell))));
    let mask = reply.len();
    reply.resize(mask + rules.move_count(), 0);
    game.legal_moves().for_each(|legal| reply[mask + legal] = 1);
    reply.extend([number(game.turn()), number(game.status().winner())]);
}
