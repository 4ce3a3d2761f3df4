//! Match records: JSON Lines, with the settings first and then a line for each game.
//! `PROTOCOL.md` specifies the format. What is written here must stay readable in every later release.

mod entry;
mod game;
mod header;
mod ledger;
mod numbering;
mod reader;
pub mod rules_as_keys;
mod shard;
mod writer;

pub use game::{Forfeit, PlayedGame, Reason};
pub use header::{Clock, Entrant, Header, Settings};
pub use ledger::Ledger;
pub use numbering::{Fixture, Numbering};
pub use reader::{RecordError, Records};
pub use shard::Shard;
pub use writer::Claim;
