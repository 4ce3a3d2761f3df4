//! Matches between bots, in layers: `tournament` runs a match, `referee` one game, `bot` one bot,
//! and `dialect` knows what is said to it.

mod bot;
pub mod compliance;
mod config;
mod dialect;
mod error;
mod interactive;
mod logs;
pub mod openings;
mod probe;
mod referee;
mod schedule;
mod serving;
mod suspension;
mod tournament;
mod workers;

pub use bot::{BotSpec, Builtin, name_bots};
pub use config::Arena;
pub use error::ArenaError;
pub use interactive::InteractiveBot;
pub use logs::LogFolder;
pub use openings::{OpeningSource, Openings, OpeningsError};
pub use probe::{Probe, Probed};
pub use serving::{serve, serve_gomocup};
pub use tournament::{Observer, RecordTarget, Tournament, TournamentError};
pub use workers::{StartFailures, WorkerPool};
