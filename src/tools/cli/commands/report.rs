//! `inarow report`: a match's summary from its records, and the page.

use std::path::PathBuf;

use clap::Args;

use super::super::exit::Exit;
use super::super::flags::{FILES_HELP, FileFlags, JudgingFlags, POOL_HELP, file_name, from_one_to};
use super::super::progress::Terminal;
use super::super::summary_flags::SummaryFlags;
use crate::tools::games::{GameFiles, GamesRead};
use crate::tools::job::Advice;
use crate::tools::judge::review_games;
use crate::tools::output::{OutputFile, OutputKind};
use crate::tools::record::GameSample;
use crate::tools::report::{Page, Summary};

const LARGEST_SAMPLE: usize = 20_000;
const EXAMPLES: &str = "Examples:
  inarow report shard-*.jsonl
  inarow report --pool v1.jsonl v2.jsonl --anchor random=0
  inarow report match.jsonl --html match.html";

/// Print the summary of a match from its records, or rate several matches together
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    #[arg(help = FILES_HELP, required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, help = POOL_HELP)]
    pool: bool,
    #[command(flatten)]
    summary: SummaryFlags,
    /// Also write one page with the standings and a viewer of the games and their mistakes
    #[arg(long, value_name = "OUT", value_parser = file_name())]
    html: Option<PathBuf>,
    /// Make the page for this bot's author, with all of its games and no others
    #[arg(long, value_name = "NAME", requires = "html")]
    bot: Option<String>,
    /// How many games the page reviews and shows [default: 200; with --bot, all]
    #[arg(long, value_name = "N", requires = "html", value_parser = from_one_to(LARGEST_SAMPLE))]
    sample: Option<usize>,
    #[command(flatten)]
    file_flags: FileFlags,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ReportArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let terminal = Terminal::default();
        let files =
            GameFiles { paths: &self.files, hints: self.file_flags.hints(), is_pool: self.pool, monitor: &terminal };
        let page = self.html.as_deref().map(|path| OutputFile::new(path, OutputKind::Page, &self.files)).transpose()?;
        let size = self.sample.unwrap_or(if self.bot.is_some() { LARGEST_SAMPLE } else { GameSample::DEFAULT_SIZE });
        let mut sample = GameSample::new(if page.is_some() { size } else { 0 });
        let (GamesRead { header, game_index }, scoreboard) =
            files.tally::<anyhow::Error>(self.bot.as_deref(), &mut sample)?;
        let summary = Summary::of(&header, &scoreboard, &game_index, &self.summary.anchors(&header)?, advice);
        if let Some(file) = page {
            let author = self.bot.as_ref().map(|name| header.bot_named(name)).transpose()?;
            let (limits, games) = (self.judging.limits(), sample.games(&scoreboard, author));
            let games = review_games(&limits.reviewer(header.settings.rules)?, games, limits.threads, &terminal)?;
            file.save(
                Page { header: &header, summary: &summary, games: &games, author, services: None }.html()?.as_bytes(),
            )?;
        }
        let exit = terminal.finish();
        self.summary.print(&summary).map(|()| exit)
    }
}
