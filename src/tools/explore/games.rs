//! The report of the files of games, made again whenever they change.

use std::collections::HashMap;
use std::path::PathBuf;

use super::versions::{Contents, version_of};
use crate::engine::explorer::RequestError;
use crate::engine::game::Rules;
use crate::engine::notation::Hints;
use crate::engine::review::{Review, ReviewLimits, Reviewer};
use crate::tools::games::{GameFiles, GamesRead};
use crate::tools::job::Advice;
use crate::tools::judge::{ReviewError, review_games};
use crate::tools::record::{GameSample, Header, PlayedGame};
use crate::tools::report::{Page, Summary};
use crate::tools::web::{Services, page_without_games};

pub struct Games {
    paths: Vec<PathBuf>,
    hints: Hints,
    is_pool: bool,
    limits: ReviewLimits,
    reviewer: Reviewer,
    /// The last reading that succeeded.
    read: Read,
    /// It counts the changes that did more than add to the files. An open page keeps no game across one.
    rewrites: u64,
    /// Of the games in the last page, by their moves and the length of their opening.
    reviews: HashMap<(Vec<usize>, usize), Review>,
}

struct Read {
    /// These two are of the files just before they were read.
    version: String,
    contents: Contents,
    header: Header,
    summary: Summary,
    sample: Vec<PlayedGame>,
}

fn read(files: GameFiles<'_>) -> Result<Read, ReviewError> {
    let (version, contents) = (version_of(files.paths), Contents::of(files.paths));
    let mut sample = GameSample::new(GameSample::DEFAULT_SIZE);
    let (GamesRead { header, game_index }, scoreboard) = files.tally::<ReviewError>(None, &mut sample)?;
    let summary = Summary::of(&header, &scoreboard, &game_index, &[], &Advice::default());
    Ok(Read { version, contents, header, summary, sample: sample.games(&scoreboard, None) })
}

impl Games {
    pub fn new(files: GameFiles<'_>, limits: ReviewLimits) -> Result<Self, ReviewError> {
        let (GameFiles { paths, hints, is_pool, .. }, read) = (files, read(files)?);
        let (paths, reviewer) = (paths.to_vec(), limits.reviewer(read.header.settings.rules)?);
        Ok(Self { paths, hints, is_pool, limits, reviewer, read, rewrites: 0, reviews: HashMap::new() })
    }

    pub fn rules(&self) -> Rules {
        self.read.header.settings.rules
    }

    pub fn version(&self) -> String {
        version_of(&self.paths)
    }

    pub fn html(&mut self, has_suite: bool) -> Result<String, RequestError> {
        let version = self.version();
        if version != self.read.version
            && let Err(error) = self.read_again()
        {
            return Ok(page_without_games(&version, &RequestError::caused_by(error).words()));
        }
        let (Read { version, header, summary, sample, .. }, key) =
            (&self.read, |game: &PlayedGame| (game.numbers(), game.opening));
        let new = sample.iter().filter(|game| !self.reviews.contains_key(&key(game))).cloned().collect();
        let new = review_games(&self.reviewer, new, self.limits.threads, &()).map_err(RequestError::caused_by)?;
        self.reviews.extend(new.into_iter().map(|(game, review)| (key(&game), review)));
        let games = Vec::from_iter(sample.iter().map(|game| (game.clone(), self.reviews[&key(game)].clone())));
        self.reviews = games.iter().map(|(game, review)| (key(game), review.clone())).collect();
        let services = Some(Services { version: Some(version), rewrites: self.rewrites, has_suite });
        Ok(Page { header, summary, games: &games, author: None, services }.html()?)
    }

    fn read_again(&mut self) -> Result<(), ReviewError> {
        let read = read(GameFiles { paths: &self.paths, hints: self.hints, is_pool: self.is_pool, monitor: &() })?;
        if read.header.settings.rules != self.rules() {
            (self.reviewer, self.reviews) = (self.limits.reviewer(read.header.settings.rules)?, HashMap::new());
        }
        self.rewrites += u64::from(!self.read.contents.are_kept_in(&self.paths));
        self.read = read;
        Ok(())
    }
}
