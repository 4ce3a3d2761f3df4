//! The files of games that a user names: match records, or those of other tools.

mod files;
mod import;

pub use files::{GameFiles, GamesError, GamesRead, warn_of_torn_line};
pub use import::Import;
