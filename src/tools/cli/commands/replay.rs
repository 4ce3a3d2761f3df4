//! `inarow replay`: a recorded game as a move script.

use std::path::PathBuf;

use clap::Args;

use super::super::console::print;
use super::super::exit::Exit;
use super::super::flags::FileFlags;
use super::super::progress::Terminal;
use crate::tools::games::GameFiles;
use crate::tools::report::script;

/// Print a recorded game as a move script, ready to become a golden test
#[derive(Args)]
#[command(override_usage = "inarow replay [OPTIONS] <FILE>... [INDEX]")]
#[command(after_help = "Examples:\n  inarow replay match.jsonl 12 | inarow\n  inarow replay episode.json")]
pub struct ReplayArgs {
    /// Files as `review` reads them, and then the game's index, from 0, unless they hold only one game
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    file_flags: FileFlags,
}

impl ReplayArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let index = self.files[1..].last().and_then(|last| last.to_str()?.parse().ok());
        self.files.pop_if(|_| index.is_some());
        let terminal = Terminal::default();
        let files =
            GameFiles { paths: &self.files, hints: self.file_flags.hints(), is_pool: false, monitor: &terminal };
        let (header, game) = files.find_game::<anyhow::Error>(index)?;
        print(script(&header, &game))?;
        Ok(terminal.finish())
    }
}
