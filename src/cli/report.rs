//! `inarow report`: a match's summary from its records, and the page.

use std::path::PathBuf;

use clap::Args;

use super::console::print_as;
use super::exit::Exit;
use super::flags::{FileFlags, OutputFile, from_one_to};
use super::judging::JudgingFlags;
use super::records::{FILES_HELP, GamesRead, read_games_with_progress};
use crate::record::Scoreboard;
use crate::remedy::Advice;
use crate::report::{Sample, Summary, page};

const LARGEST_SAMPLE: usize = 2000;

/// Print the summary of a match from its records, with shards merged
#[derive(Args)]
#[command(after_help = "Examples:\n  inarow report shard-*.jsonl\n  inarow report match.jsonl --html match.html")]
pub struct ReportArgs {
    #[arg(help = FILES_HELP, required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Also write one page with the standings and a viewer of the games and their mistakes
    #[arg(long, value_name = "OUT")]
    html: Option<OutputFile>,
    /// How many games the page reviews and shows
    #[arg(long, value_name = "N", default_value_t = 200, requires = "html", value_parser = from_one_to(LARGEST_SAMPLE))]
    sample: usize,
    #[command(flatten)]
    file_flags: FileFlags,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ReportArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let (mut scoreboard, mut sample) =
            (Scoreboard::default(), self.html.is_some().then(|| Sample::new(self.sample)));
        let GamesRead { header, game_index, exit } =
            read_games_with_progress(&self.files, self.file_flags.hints(), |header, game| {
                scoreboard.add(header, &game);
                if let Some(sample) = &mut sample {
                    sample.offer(game);
                }
                Ok(())
            })?;
        let summary = Summary::of(&header, &scoreboard, &game_index, advice);
        if let (Some(file), Some(sample)) = (&self.html, sample) {
            let (reviewer, mut games) = (self.judging.reviewer(header.settings.rules)?, Vec::new());
            self.judging.review(&reviewer, &sample.games(&scoreboard), |game, review, _| {
                games.push((game.clone(), review));
                Ok(())
            })?;
            file.save(page(&header, &summary, &games)?.as_bytes())?;
        }
        print_as(&summary, self.json)?;
        Ok(exit)
    }
}
