//! The explorer's requests, for a page that has no server.

use std::sync::{Arc, OnceLock};

use crate::engine::computer::{Computer, DEFAULT_MEGABYTES};
use crate::engine::explorer::{BotMove, Explorer, Host, Paste, Reply, Request, RequestError};
use crate::engine::game::Game;
use crate::engine::review::ReviewLimits;

pub fn may_use_book(json: &[u8]) -> bool {
    serde_json::from_slice::<Request>(json).is_ok_and(|request| request.may_use_book())
}

/// `seed` varies the levels' moves from one visit to the next.
pub fn answer(json: &[u8], seed: fn() -> u64, on_progress: &dyn Fn(&[u8])) -> Result<Vec<u8>, RequestError> {
    static EXPLORER: OnceLock<Explorer> = OnceLock::new();
    let computer = |_| {
        let mut computer = Computer::new();
        computer.seed(seed());
        computer
    };
    let limits = ReviewLimits { ms: None, megabytes: DEFAULT_MEGABYTES, threads: 1 };
    let to_json = |reply: Reply| serde_json::to_vec(&reply).unwrap_or_default();
    let explorer = EXPLORER.get_or_init(|| Explorer::new(computer, limits));
    explorer
        .answer(serde_json::from_slice(json)?, &Arc::default(), &NoServer, &mut |reply| on_progress(&to_json(reply)))
        .map(to_json)
}

struct NoServer;

fn needs_server<T>(what: &str) -> Result<T, RequestError> {
    Err(RequestError::Other(format!("{what} needs the program: run `inarow explore`")))
}

impl Host for NoServer {
    fn ask_bot(&self, _: Game) -> Result<BotMove, RequestError> {
        needs_server("a bot")
    }

    fn add_to_suite(&self, _: &Game) -> Result<String, RequestError> {
        needs_server("a suite")
    }

    fn games_version(&self) -> Option<String> {
        None
    }

    fn read_record(&self, _: &str) -> Result<Option<Paste>, RequestError> {
        needs_server("a match record")
    }
}
