//! Matches between bots, in layers: `tournament` runs a match, `referee` one game, `bot` one bot,
//! `dialect` knows what is said to it, and `transport` how that travels.

mod bot;
pub mod compliance;
mod config;
mod dialect;
mod error;
mod interactive;
pub mod openings;
mod probe;
mod program;
mod referee;
mod schedule;
mod suspension;
mod tournament;
mod transport;
mod workers;

pub use bot::{BotSpec, Builtin, name_bots};
pub use config::Arena;
pub use error::ArenaError;
pub use interactive::InteractiveBot;
pub use openings::{OpeningSource, Openings, OpeningsError};
pub use probe::Probe;
pub use program::Wrapper;
pub use tournament::{Observer, RecordTarget, Tournament, TournamentError};
pub use transport::{kill_all, measures_memory, supervise_if_asked, suspend_all_during};
pub use workers::{StartFailures, WorkerPool};
