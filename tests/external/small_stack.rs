//! Deep searches fit the stack that Windows gives a program, even in a build without optimisation.

use std::error::Error;
use std::thread;
use std::time::Duration;

use inarow::computer::{Computer, SearchError};
use inarow::game::{Game, Kind, Rules};

const STACK_BYTES: usize = 1 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    // The longest games of the solver's searches, and of the prover's.
    let boards = [
        (Kind::ConnectFour, 8, 7, 4),
        (Kind::ConnectFour, 4, 31, 4),
        (Kind::ConnectFour, 16, 7, 4),
        (Kind::TicTacToe, 15, 15, 5),
    ];
    for (kind, columns, rows, connect) in boards {
        let game = Game::new(Rules::new(kind, columns, rows, connect)?);
        let search = move || Computer::new().threads(1).solve(&game, Duration::from_secs(1));
        let result = thread::Builder::new().stack_size(STACK_BYTES).spawn(search)?.join();
        assert!(matches!(result, Ok(Err(SearchError::OutOfTime))), "{columns}x{rows}: {result:?}");
    }
    Ok(())
}
