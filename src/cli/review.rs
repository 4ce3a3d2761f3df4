//! `inarow review`: every move of recorded games, judged.

use std::path::PathBuf;

use clap::Args;

use super::console::print;
use super::exit::Exit;
use super::judging::JudgingFlags;
use super::records::{find_game, read_records};
use crate::judge::Reviewer;
use crate::record::{Header, PlayedGame};
use crate::report::Reviews;

/// Games held in memory, and put in order, at once.
const BATCH: usize = 20_000;

/// Judge every move of recorded games by perfect play, and find what decided each
#[derive(Args)]
#[command(after_help = "Examples:\n  inarow review match.jsonl\n  inarow review match.jsonl --game 12")]
pub struct ReviewArgs {
    /// The records of one match; `-` is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Review only this game, and list all its mistakes
    #[arg(long, value_name = "INDEX")]
    game: Option<u64>,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ReviewArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (mut batch, mut state) = (Vec::new(), None);
        let header = match self.game {
            Some(index) => {
                let (header, game) = find_game(&self.files, index)?;
                batch.push(game);
                header
            }
            None => {
                let (header, _) = read_records(&self.files, |header, game| {
                    batch.push(game);
                    if batch.len() < BATCH {
                        Ok(())
                    } else {
                        self.review_batch(header, &mut batch, &mut state).map(drop)
                    }
                })?;
                header
            }
        };
        let reviews = self.review_batch(&header, &mut batch, &mut state)?;
        print(if self.json { reviews.closing_json()? } else { reviews.closing_text() })?;
        Ok(Exit::Success)
    }

    /// Prints and empties `batch`. The `state` keeps the proofs and the sums from one batch to the next.
    fn review_batch<'a>(
        &self,
        header: &Header,
        batch: &mut Vec<PlayedGame>,
        state: &'a mut Option<(Reviewer, Reviews)>,
    ) -> anyhow::Result<&'a Reviews> {
        let (reviewer, reviews) = match state {
            Some(state) => state,
            None => state.insert((self.judging.reviewer(header.settings.rules)?, Reviews::new(header))),
        };
        batch.sort_by_key(|game| game.index);
        self.judging.review(reviewer, batch, |game, review, progress| {
            reviews.add(game, &review);
            let text = match self.json {
                true => reviews.game_json(game, &review)?,
                false => reviews.game_text(game, &review, self.game.is_some()),
            };
            Ok(progress.suspend(|| print(text))?)
        })?;
        batch.clear();
        Ok(reviews)
    }
}
