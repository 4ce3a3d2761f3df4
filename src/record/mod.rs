//! Match records: JSON Lines, with the settings first and then a line for each game.
//! `PROTOCOL.md` specifies the format. What is written here must stay readable in every later release.

mod difference;
mod error;
mod game;
mod header;
mod index;
mod line;
mod reader;
pub mod rules_as_keys;
mod schedule;
mod scoreboard;
mod shard;
mod writer;

pub use difference::{Difference, HeaderValue};
pub use error::RecordError;
pub use game::{Forfeit, PlayedGame, Reason};
pub use header::{Entrant, Header, Settings, TimeControl};
pub use index::GameIndex;
pub use reader::Records;
pub use schedule::{Schedule, ScheduledGame};
pub use scoreboard::{Scoreboard, Tally, copies};
pub use shard::Shard;
pub use writer::{LockError, RecordLock};
