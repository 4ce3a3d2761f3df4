//! Match records: JSON Lines, with the settings first and then a line for each game.
//! `PROTOCOL.md` specifies the format. What is written here must stay readable in every later release.

mod clock;
mod difference;
mod error;
mod forfeits;
mod game;
mod header;
mod index;
mod info;
mod line;
mod openings_label;
mod pairing;
mod pool;
mod reader;
pub mod rules_as_keys;
mod sample;
mod schedule;
mod scoreboard;
mod shard;
mod usage;
mod writer;

pub use clock::{OwnClock, TimeControl};
pub use difference::{Difference, HeaderValue};
pub use error::RecordError;
pub use forfeits::{ForfeitTotals, Occurrences};
pub use game::{Origin, PlayedGame};
pub use header::{Entrant, Header, Resources, Settings, Source, UnknownName, place_of_name};
pub use index::{GameIndex, Gaps};
pub use info::Info;
pub use openings_label::OpeningsLabel;
pub use pairing::PairingTotals;
pub use pool::{PoolError, PooledMatch, Survey};
pub use reader::Records;
pub use sample::GameSample;
pub use schedule::{Schedule, ScheduledGame};
pub use scoreboard::{Scoreboard, Tally};
pub use shard::Shard;
pub use usage::{Usage, UsageFigures, UsageTotals};
pub use writer::{LockError, RecordLock, Resumption, Writer};
