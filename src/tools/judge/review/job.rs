//! Reviews the games of files, on all threads.

use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{io, thread};

use super::super::GrowingSuite;
use super::ReviewTotals;
use crate::engine::computer::SearchError;
use crate::engine::parallel::map_in_order;
use crate::engine::review::{Detail, Ply, Review, ReviewLimits, Reviewer, doubt};
use crate::tools::games::{GameFiles, GamesError};
use crate::tools::job::{AccessError, Monitor};
use crate::tools::record::{Header, PlayedGame, RecordError, Source, UnknownName};

/// Games held in memory, and put in order, at once.
const BATCH: usize = 20_000;
/// Reviewed games that may wait for their reader.
const MAX_WAITING: usize = 256;

pub struct ReviewJob<'a> {
    pub files: GameFiles<'a>,
    /// Only this game, and only this bot's games.
    pub game: Option<u64>,
    pub bot: Option<&'a str>,
    /// Where that bot's mistakes are saved.
    pub suite: Option<&'a Path>,
    pub limits: ReviewLimits,
    pub explained: Explained,
}

/// Which findings get their reasons, as those take a search too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Explained {
    None,
    /// Those that the text lists: what has decided a game, and the rest only for one game or one bot.
    Listed,
    All,
}

/// A review in progress. Its games come in order, and then its totals, unless it fails.
pub struct ReviewedGames {
    pub header: Header,
    pub author: Option<usize>,
    /// Whether there is only one game to look at.
    pub is_alone: bool,
    pub games: Receiver<(PlayedGame, Review)>,
    pub totals: Receiver<Vec<ReviewTotals>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Games(#[from] GamesError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Suite(#[from] AccessError),
    #[error("cannot start a thread")]
    Thread(#[from] io::Error),
    #[error("nobody reads the review")]
    Unread,
}

/// What is kept from one batch to the next.
struct Progress<'a> {
    reviewer: Reviewer,
    author: Option<usize>,
    is_alone: bool,
    suite: Option<GrowingSuite<'a>>,
    totals: Vec<ReviewTotals>,
    senders: (SyncSender<(PlayedGame, Review)>, SyncSender<Vec<ReviewTotals>>),
}

/// For the page.
pub fn review_games(
    reviewer: &Reviewer,
    games: Vec<PlayedGame>,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<(PlayedGame, Review)>, ReviewError> {
    let mut reviews = Vec::new();
    let review = |played: &PlayedGame| {
        reviewer.review_for_a_page(&played.position(reviewer.rules(), played.moves.len()), played.opening)
    };
    review_each(review, &games, threads, monitor, |_, review| {
        reviews.push(review);
        Ok(())
    })?;
    Ok(games.into_iter().zip(reviews).collect())
}

fn review_each<'a>(
    review: impl Fn(&PlayedGame) -> Result<Review, SearchError> + Sync,
    games: &'a [PlayedGame],
    threads: usize,
    monitor: &dyn Monitor,
    mut take: impl FnMut(&PlayedGame, Review) -> Result<(), ReviewError> + Send,
) -> Result<(), ReviewError> {
    monitor.begin(Some(games.len() as u64), "games");
    let review = |game: &'a PlayedGame| (game, review(game).inspect(|_| monitor.step()));
    map_in_order(games, threads, review, |(game, review)| take(game, review?)).inspect(|()| monitor.end())
}

impl<'a> ReviewJob<'a> {
    /// Runs `read` beside the review.
    pub fn run<T>(&self, read: impl FnOnce(ReviewedGames) -> T) -> Result<Option<T>, ReviewError> {
        let (sender, begun) = sync_channel(1);
        thread::scope(|scope| {
            let work = thread::Builder::new().spawn_scoped(scope, move || self.review_files(&sender))?;
            let result = begun.recv().ok().map(read);
            match work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(()) | Err(ReviewError::Unread) => Ok(result),
                Err(error) => Err(error),
            }
        })
    }

    fn review_files(&self, reader: &SyncSender<ReviewedGames>) -> Result<(), ReviewError> {
        let (mut batch, mut progress) = (Vec::new(), None);
        let mut review = |header: &Header, batch: Vec<PlayedGame>| {
            let is_alone = self.game.is_some() || (header.source == Source::Import && batch.len() == 1);
            let state = progress.take().map_or_else(|| self.begin(header, is_alone, reader), Ok)?;
            self.review_batch(header, batch, progress.insert(state))
        };
        if self.game.is_some() {
            let (header, game) = self.files.find_game::<ReviewError>(self.game)?;
            review(&header, vec![game])?;
        } else {
            let read = self.files.read(&mut |header, game| {
                batch.push(game);
                if batch.len() < BATCH { Ok(()) } else { review(header, std::mem::take(&mut batch)) }
            })?;
            review(&read.header, batch)?;
        }
        let Some(Progress { suite, totals, senders, .. }) = progress else { return Ok(()) };
        suite.into_iter().try_for_each(|suite| suite.save(self.files.monitor))?;
        senders.1.send(totals).or(Err(ReviewError::Unread))
    }

    fn begin(
        &self,
        header: &Header,
        is_alone: bool,
        reader: &SyncSender<ReviewedGames>,
    ) -> Result<Progress<'a>, ReviewError> {
        let (rules, author) = (header.settings.rules, self.bot.map(|name| header.bot_named(name)).transpose()?);
        let suite = self.suite.map(|path| GrowingSuite::new(path, rules, None, self.files.paths)).transpose()?;
        let (header, games, totals) =
            (header.clone().redacted_for(self.bot), sync_channel(MAX_WAITING), sync_channel(1));
        let (reviewer, senders) = (self.limits.reviewer(rules)?, (games.0, totals.0));
        let progress = Progress { reviewer, author, is_alone, suite, totals: ReviewTotals::of(&header), senders };
        reader
            .send(ReviewedGames { header, author, is_alone, games: games.1, totals: totals.1 })
            .or(Err(ReviewError::Unread))?;
        Ok(progress)
    }

    fn review_batch(
        &self,
        header: &Header,
        mut batch: Vec<PlayedGame>,
        progress: &mut Progress<'_>,
    ) -> Result<(), ReviewError> {
        let Progress { reviewer, author, is_alone, suite, totals, senders } = progress;
        batch.retain(|game| author.is_none_or(|bot| game.bots.contains(&bot)));
        batch.sort_by_key(|game| game.index);
        let batch = Vec::from_iter(
            batch.into_iter().map(|game| game.redacted(|bot| author.is_none_or(|author| author == bot))),
        );
        let review = |played: &PlayedGame| {
            let game = played.position(reviewer.rules(), played.moves.len());
            let is_wanted = |review: &Review, ply: Ply| match self.explained {
                Explained::Listed => {
                    *is_alone || *author == Some(played.bot(ply.mover())) || review.deciding == Some(ply)
                }
                explained => explained == Explained::All,
            };
            reviewer.explain(&game, played.opening, reviewer.review_game(&game, played.opening)?, is_wanted)
        };
        review_each(review, &batch, self.limits.threads, self.files.monitor, |game, review| {
            ReviewTotals::add(totals, header.settings.rules, game, &review);
            suite.iter_mut().zip(*author).for_each(|(suite, bot)| add_mistakes(suite, header, bot, game, &review));
            // With nobody left to read the review, the suite is still wanted.
            if senders.0.send((game.clone(), review)).is_ok() || suite.is_some() {
                Ok(())
            } else {
                Err(ReviewError::Unread)
            }
        })
    }
}

fn add_mistakes(suite: &mut GrowingSuite<'_>, header: &Header, bot: usize, game: &PlayedGame, review: &Review) {
    let position = |ply: usize| game.position(header.settings.rules, ply);
    let who = format!("game {}: {}", game.index, header.settings.bots[bot].name);
    for mistake in review.mistakes.iter().filter(|mistake| game.bot(mistake.ply.mover()) == bot) {
        let before = position(mistake.ply.0);
        suite.add(&before, |notation| {
            format!("{who} {}", mistake.verdict().clause(mistake.number, before.board(), notation, Detail::Outcomes))
        });
    }
    for missed in review.missed_wins.iter().filter(|missed| game.bot(missed.ply.mover()) == bot) {
        let before = position(missed.ply.0);
        let doubt = doubt(missed.proved);
        suite.add(&before, |notation| {
            format!(
                "{who} {}{doubt}",
                missed.verdict().clause(missed.number, before.board(), notation, Detail::Outcomes)
            )
        });
    }
    let end = position(game.moves.len());
    if game.forfeiter() == Some(bot) && end.turn().is_some_and(|side| game.bot(side) == bot) {
        suite.add(&end, |_| format!("{who} failed ({})", game.reason.name()));
    }
}
