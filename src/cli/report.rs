//! `inarow report`: a match's summary from its records, and the page.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;

use super::console::{cannot_write, print_as};
use super::exit::Exit;
use super::flags::{from_one_to, output_file};
use super::judging::JudgingFlags;
use super::records::read_records_with_progress;
use crate::files::save_atomically;
use crate::record::Scoreboard;
use crate::remedy::Advice;
use crate::report::{Sample, Summary, page};
use crate::text::path_name;

const LARGEST_SAMPLE: usize = 2000;

/// Print the summary of a match from its records, with shards merged
#[derive(Args)]
#[command(after_help = "Examples:\n  inarow report shard-*.jsonl\n  inarow report match.jsonl --html match.html")]
pub struct ReportArgs {
    /// The records of one match; `-` is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Also write one page with the standings and a viewer of the games and their mistakes
    #[arg(long, value_name = "OUT", value_parser = output_file())]
    html: Option<PathBuf>,
    /// How many games the page reviews and shows
    #[arg(long, value_name = "N", default_value_t = 200, requires = "html", value_parser = from_one_to(LARGEST_SAMPLE))]
    sample: usize,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ReportArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        if let Some(target) = self.html.as_ref().and_then(|path| fs::canonicalize(path).ok()) {
            let is_record = self.files.iter().any(|file| fs::canonicalize(file).is_ok_and(|file| file == target));
            ensure!(!is_record, "--html {} would replace a record; name another file", path_name(&target));
        }
        let (mut scoreboard, mut sample) =
            (Scoreboard::default(), self.html.is_some().then(|| Sample::new(self.sample)));
        let (header, records) = read_records_with_progress(&self.files, |header, game| {
            scoreboard.add(header, &game);
            if let Some(sample) = &mut sample {
                sample.offer(game);
            }
            Ok(())
        })?;
        let summary = Summary::of(&header, &scoreboard, &records.game_index, advice);
        if let (Some(path), Some(sample)) = (&self.html, sample) {
            let (reviewer, mut games) = (self.judging.reviewer(header.settings.rules)?, Vec::new());
            self.judging.review(&reviewer, &sample.games(&scoreboard), |game, review, _| {
                games.push((game.clone(), review));
                Ok(())
            })?;
            save_atomically(path, page(&header, &summary, &games)?.as_bytes()).with_context(|| cannot_write(path))?;
        }
        print_as(&summary, self.json)?;
        Ok(Exit::Success)
    }
}
