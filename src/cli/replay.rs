//! `inarow replay`: a recorded game as a move script.

use std::path::PathBuf;
use std::slice;

use clap::Args;

use super::console::print;
use super::exit::Exit;
use super::records::find_game;
use crate::report::script;

/// Print a recorded game as a move script, ready to become a golden test
#[derive(Args)]
#[command(after_help = "Example:\n  inarow replay match.jsonl 12 | inarow")]
pub struct ReplayArgs {
    /// A match's record; `-` is stdin
    file: PathBuf,
    /// The game's index, from 0
    index: u64,
}

impl ReplayArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (header, game) = find_game(slice::from_ref(&self.file), self.index)?;
        print(script(&header, &game))?;
        Ok(Exit::Success)
    }
}
