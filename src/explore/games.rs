//! The report of the files of games, made again whenever they change.

use std::collections::HashMap;
use std::path::PathBuf;

use super::error::RequestError;
use super::versions::version_of;
use crate::game::Rules;
use crate::import::{GameFiles, GamesRead};
use crate::judge::{Review, ReviewError, ReviewLimits, Reviewer, review_games};
use crate::notation::Hints;
use crate::record::{GameSample, Header, PlayedGame};
use crate::report::{Page, Services, Summary};
use crate::text::{Advice, Monitor};

pub struct Games {
    paths: Vec<PathBuf>,
    hints: Hints,
    is_pool: bool,
    threads: usize,
    reviewer: Reviewer,
    read: Read,
    /// Of the games in the last page, by their moves and the length of their opening.
    reviews: HashMap<(Vec<usize>, usize), Review>,
}

struct Read {
    /// Of the files, just before they were read.
    version: String,
    header: Header,
    summary: Summary,
    sample: Vec<PlayedGame>,
}

fn read(files: GameFiles<'_>) -> Result<Read, ReviewError> {
    let (version, mut sample) = (version_of(files.paths), GameSample::new(GameSample::DEFAULT_SIZE));
    let (GamesRead { header, game_index }, scoreboard) = files.tally::<ReviewError>(None, &mut sample)?;
    let summary = Summary::of(&header, &scoreboard, &game_index, &[], &Advice::default());
    Ok(Read { version, header, summary, sample: sample.games(&scoreboard, None) })
}

impl Games {
    pub fn new(files: GameFiles<'_>, limits: ReviewLimits) -> Result<Self, ReviewError> {
        let (GameFiles { paths, hints, is_pool, .. }, read) = (files, read(files)?);
        let (reviewer, threads) = (limits.reviewer(read.header.settings.rules)?, limits.threads);
        Ok(Self { paths: paths.to_vec(), hints, is_pool, threads, reviewer, read, reviews: HashMap::new() })
    }

    pub fn rules(&self) -> Rules {
        self.read.header.settings.rules
    }

    pub fn version(&self) -> String {
        version_of(&self.paths)
    }

    pub fn html(&mut self, has_suite: bool) -> Result<String, RequestError> {
        let (version, monitor): (_, &dyn Monitor) = (self.version(), &());
        if version != self.read.version {
            // A file that has become unreadable, or one of another game, leaves the page as it was.
            match read(GameFiles { paths: &self.paths, hints: self.hints, is_pool: self.is_pool, monitor }) {
                Ok(read) if read.header.settings.rules == self.rules() => self.read = read,
                _ => self.read.version = version,
            }
        }
        let (Read { version, header, summary, sample }, key) =
            (&self.read, |game: &PlayedGame| (game.numbers(), game.opening));
        let new = sample.iter().filter(|game| !self.reviews.contains_key(&key(game))).cloned().collect();
        let new = review_games(&self.reviewer, new, self.threads, monitor)?;
        self.reviews.extend(new.into_iter().map(|(game, review)| (key(&game), review)));
        let games = Vec::from_iter(sample.iter().map(|game| (game.clone(), self.reviews[&key(game)].clone())));
        self.reviews = games.iter().map(|(game, review)| (key(game), review.clone())).collect();
        let services = Some(Services { version: Some(version), has_suite });
        Ok(Page { header, summary, games: &games, author: None, services }.html()?)
    }
}
