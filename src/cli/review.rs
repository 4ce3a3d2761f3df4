//! `inarow review`: every move of recorded games, judged.

use std::path::PathBuf;

use clap::Args;

use super::console::{print, print_regardless, warn};
use super::exit::Exit;
use super::flags::FileFlags;
use super::judging::JudgingFlags;
use super::output_file::file_name;
use super::position_files::GrowingSuite;
use super::records::{FILES_HELP, GameFiles, POOL_HELP};
use crate::game::Game;
use crate::judge::{Review, Reviewer};
use crate::record::{Header, PlayedGame};
use crate::report::{Reviews, pool_warnings};

const EXAMPLES: &str = "Examples:
  inarow review match.jsonl --game 12
  inarow review episode.json
  echo 44536627 | inarow review -";
/// Games held in memory, and put in order, at once.
const BATCH: usize = 20_000;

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

/// What is kept from one batch to the next.
struct Progress<'a> {
    reviewer: Reviewer,
    reviews: Reviews,
    bot: Option<usize>,
    suite: Option<GrowingSuite<'a>>,
}

impl ReviewArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let files = GameFiles { paths: &self.files, hints: self.file_flags.hints(), is_pool: self.pool };
        let (mut batch, mut state) = (Vec::new(), None);
        let read = match self.game {
            Some(_) => {
                let (read, game) = files.find_game(self.game)?;
                batch.push(game);
                read
            }
            None => files.read(|header, game| {
                batch.push(game);
                if batch.len() < BATCH { Ok(()) } else { self.review_batch(header, &mut batch, &mut state, false) }
            })?,
        };
        let is_alone = self.game.is_some() || (read.header.is_imported && state.is_none() && batch.len() == 1);
        self.review_batch(&read.header, &mut batch, &mut state, is_alone)?;
        if let Some(Progress { reviews, suite, .. }) = state {
            suite.into_iter().try_for_each(GrowingSuite::save)?;
            print(match self {
                Self { json: true, .. } => reviews.closing_json()?,
                Self { csv: true, .. } => reviews.csv()?,
                _ => reviews.closing_text(),
            })?;
        }
        Ok(read.exit)
    }

    /// Prints and empties `batch`.
    fn review_batch<'a>(
        &'a self,
        header: &Header,
        batch: &mut Vec<PlayedGame>,
        state: &mut Option<Progress<'a>>,
        lists_all: bool,
    ) -> anyhow::Result<()> {
        let Progress { reviewer, reviews, bot, suite } = match state {
            Some(state) => state,
            None => state.insert(self.begin(header)?),
        };
        batch.retain(|game| bot.is_none_or(|bot| game.bots.contains(&bot)));
        batch.sort_by_key(|game| game.index);
        self.judging.review(reviewer, batch, |game, review, progress| {
            reviews.add(game, &review);
            if let Some((suite, bot)) = suite.as_mut().zip(*bot) {
                add_mistakes(suite, header, bot, game, &review)?;
            }
            if self.csv {
                return Ok(());
            }
            let text =
                if self.json { reviews.game_json(game, &review)? } else { reviews.game_text(game, &review, lists_all) };
            // With nobody left to read the review, the suite is still wanted.
            Ok(progress.suspend(|| if suite.is_some() { print_regardless(text) } else { print(text) })?)
        })?;
        batch.clear();
        Ok(())
    }

    fn begin(&self, header: &Header) -> anyhow::Result<Progress<'_>> {
        let (rules, bot) = (header.settings.rules, self.bot.as_ref().map(|name| header.bot_named(name)).transpose()?);
        let header = &self.bot.iter().fold(header.clone(), |header, name| header.redacted_for(name));
        pool_warnings(header).iter().for_each(warn);
        Ok(Progress {
            bot,
            suite: self
                .save_mistakes
                .as_deref()
                .map(|path| GrowingSuite::new(path, rules, None, &self.files))
                .transpose()?,
            reviewer: self.judging.reviewer(rules)?,
            reviews: Reviews::new(header, bot),
        })
    }
}

fn add_mistakes(
    suite: &mut GrowingSuite<'_>,
    header: &Header,
    bot: usize,
    game: &PlayedGame,
    review: &Review,
) -> anyhow::Result<()> {
    let position = |ply: usize| Game::from_moves(header.settings.rules, game.moves[..ply].iter().copied());
    let who = format!("game {}: {}", game.index, header.settings.bots[bot].name);
    for mistake in review.mistakes.iter().filter(|mistake| game.bot(mistake.ply.mover()) == bot) {
        let before = position(mistake.ply.0)?;
        suite.add(&before, |notation| format!("{who} {}", mistake.describe(before.board(), notation)));
    }
    for missed in review.missed_wins.iter().filter(|missed| game.bot(missed.ply.mover()) == bot) {
        let before = position(missed.ply.0)?;
        let doubt = missed.doubt();
        suite.add(&before, |notation| format!("{who} {}{doubt}", missed.describe(before.board(), notation)));
    }
    let end = position(game.moves.len())?;
    if game.forfeiter() == Some(bot) && end.turn().is_some_and(|side| game.bot(side) == bot) {
        suite.add(&end, |_| format!("{who} failed ({})", game.reason.name()));
    }
    Ok(())
}
