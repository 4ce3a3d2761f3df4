//! `inarow review`: every move of recorded games, judged.

use std::path::PathBuf;

use clap::Args;

use super::super::console::OutputError;
use super::super::exit::Exit;
use super::super::flags::style_of;
use super::super::flags::{FILES_HELP, FileFlags, JudgingFlags, POOL_HELP, file_name};
use super::super::progress::Terminal;
use crate::tools::games::GameFiles;
use crate::tools::judge::{Explained, ReviewJob};
use crate::tools::report::{Style, write_reviews};

const EXAMPLES: &str = "Examples:
  inarow review match.jsonl --game 12
  inarow review episode.json
  echo 44536627 | inarow review -";

/// Judge every move of recorded games by perfect play, and find what decided each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReviewArgs {
    #[arg(help = FILES_HELP, required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, help = POOL_HELP)]
    pool: bool,
    /// Review only this game, and list all its mistakes
    #[arg(long, value_name = "INDEX")]
    game: Option<u64>,
    /// Review only this bot's games, and list all its mistakes and forfeits
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Add each position that it got wrong, or failed on, to this suite for `inarow grade`
    #[arg(long, value_name = "FILE", requires = "bot", value_parser = file_name())]
    save_mistakes: Option<PathBuf>,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each bot, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    file_flags: FileFlags,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ReviewArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let terminal = Terminal::default();
        let files =
            GameFiles { paths: &self.files, hints: self.file_flags.hints(), is_pool: self.pool, monitor: &terminal };
        let (bot, suite) = (self.bot.as_deref(), self.save_mistakes.as_deref());
        let style = style_of([(self.json, Style::Json), (self.csv, Style::Csv)]);
        let explained = match style {
            Style::Text => Explained::Listed,
            Style::Json => Explained::All,
            Style::Csv => Explained::None,
        };
        let job = ReviewJob { files, game: self.game, bot, suite, limits: self.judging.limits(), explained };
        let printed = job.run(|games| write_reviews(&games, style, &terminal, &terminal))?;
        printed.transpose().map_err(OutputError)?;
        Ok(terminal.finish())
    }
}
