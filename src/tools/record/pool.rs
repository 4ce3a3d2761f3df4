//! Several matches of one set of rules as one, with their bots joined by name.
//!
//! The files are read twice: a `Survey` finds which parts belong to which match, and the `Pool` that it
//! makes then hands on each game once, under a new index.

use std::cell::Cell;
use std::io::Read;

use super::{Entrant, GameIndex, Header, PlayedGame, RecordError, Records, Settings, Source};
use crate::engine::game::Rules;
use crate::engine::notation::rules_words;

/// One of the matches of a pool.
#[derive(Clone, Debug, PartialEq)]
pub struct PooledMatch {
    /// The first file that holds a part of it.
    pub file: String,
    pub settings: Settings,
    /// The index that its game 0 has in the pool.
    pub first_index: u64,
    pub missing_games: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum PoolError {
    #[error("{} is of `{}` and {} of `{}`, so they cannot be rated together", .files[0], rules_words(.rules[0]), .files[1], rules_words(.rules[1]))]
    OtherRules { files: [String; 2], rules: [Rules; 2] },
    #[error("a pool has at most {} bots", Pool::MAX_BOTS)]
    TooManyBots,
    #[error(transparent)]
    Record(#[from] RecordError),
}

#[derive(Default)]
pub struct Survey {
    matches: Vec<SurveyedMatch>,
    /// For each header with its games, in the order of reading, the match that it belongs to.
    parts: Vec<usize>,
}

struct SurveyedMatch {
    file: String,
    header: Header,
    game_index: GameIndex,
}

pub struct Pool {
    pub header: Header,
    parts: std::vec::IntoIter<usize>,
    /// For each match, the places of its bots in the pool's header.
    places: Vec<Vec<usize>>,
    pub game_index: GameIndex,
}

impl Survey {
    /// Returns the number of a torn last line.
    pub fn read(
        &mut self,
        name: &str,
        mut input: impl Read,
        mut on_game: impl FnMut(),
    ) -> Result<Option<u64>, PoolError> {
        let (mut parts, mut last) = (Vec::new(), Records::default());
        let mut count = |_: &Header, _| {
            on_game();
            Ok::<(), RecordError>(())
        };
        let torn = last.read_parts(name, &mut input, &mut |part| parts.push(std::mem::take(part)), &mut count)?;
        for part in parts.into_iter().chain([last]) {
            if let Some(header) = part.header().cloned() {
                self.add(SurveyedMatch { file: name.to_owned(), header, game_index: part.game_index })?;
            }
        }
        Ok(torn)
    }

    /// A second run of the same call is the same match only as long as its games are the same.
    fn add(&mut self, part: SurveyedMatch) -> Result<(), PoolError> {
        if let Some(first) =
            self.matches.first().filter(|first| first.header.settings.rules != part.header.settings.rules)
        {
            let (files, rules) =
                ([first.file.clone(), part.file], [first.header.settings.rules, part.header.settings.rules]);
            return Err(PoolError::OtherRules { files, rules });
        }
        let takes_it = |known: &mut SurveyedMatch| {
            known.game_index.agrees_with(&part.game_index) && known.header.merge(&part.header).is_ok()
        };
        let place = self.matches.iter_mut().position(takes_it);
        self.parts.push(place.unwrap_or(self.matches.len()));
        match place {
            Some(place) => self.matches[place].game_index.absorb(part.game_index),
            None => self.matches.push(part),
        }
        Ok(())
    }

    /// Nothing if no record was read.
    pub fn into_pool(self) -> Result<Option<Pool>, PoolError> {
        let Some(first) = self.matches.first().map(|first| &first.header.settings) else { return Ok(None) };
        let mut header = Header::new(Source::Pool(Vec::new()), first.rules, Vec::new(), None);
        let (mut pooled, mut places, mut first_index) = (Vec::new(), Vec::new(), 0);
        for SurveyedMatch { file, header: own, game_index } in self.matches {
            places.push(own.settings.bots.iter().map(|bot| enter(&mut header.settings.bots, bot)).collect());
            if header.settings.bots.len() > Pool::MAX_BOTS {
                return Err(PoolError::TooManyBots);
            }
            if own.settings.openings != super::OpeningsLabel::None {
                header.settings.openings.clone_from(&own.settings.openings);
            }
            // An SPRT stops when it has decided.
            let due = if own.settings.sprt.is_some() { 0 } else { own.schedule().end() };
            let missing_games = game_index.gaps(&own, due).count;
            pooled.push(PooledMatch { file, settings: own.settings, first_index, missing_games });
            first_index += game_index.end().next_multiple_of(2);
        }
        header.source = Source::Pool(pooled);
        Ok(Some(Pool { header, parts: self.parts.into_iter(), places, game_index: GameIndex::default() }))
    }
}

/// A bot counts as left out only if no match could start it.
fn enter(bots: &mut Vec<Entrant>, bot: &Entrant) -> usize {
    let place = bots.iter().position(|known| known.name == bot.name).unwrap_or(bots.len());
    match bots.get_mut(place) {
        Some(known) if known.left_out.is_none() => known.has_changed |= bot.has_changed,
        Some(known) => known.clone_from(bot),
        None => bots.push(bot.clone()),
    }
    place
}

impl Pool {
    pub const MAX_BOTS: usize = 1000;

    /// Gives `take` each game that is new. The inputs must be those of the survey, in the same order.
    pub fn read<E: From<RecordError>>(
        &mut self,
        name: &str,
        mut input: impl Read,
        mut take: impl FnMut(&Header, PlayedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let (current, changed) = (Cell::new(None), || RecordError::Changed { name: name.to_owned() });
        let mut begin_part = |part: &mut Records| {
            *part = Records::default();
            current.set(self.parts.next());
        };
        let mut pass_on = |own: &Header, game: PlayedGame| {
            let place = current.get().filter(|&place| self.places[place].len() == own.settings.bots.len());
            let place = place.filter(|_| own.settings.rules == self.header.settings.rules).ok_or_else(changed)?;
            let (index, bots) =
                (self.header.pooled()[place].first_index + game.index, game.bots.map(|bot| self.places[place][bot]));
            let game = PlayedGame { index, bots, ..game };
            if self.game_index.enter(&game).map_err(|_| changed())? { take(&self.header, game) } else { Ok(()) }
        };
        Records::default().read_parts(name, &mut input, &mut begin_part, &mut pass_on).map(drop)
    }
}
