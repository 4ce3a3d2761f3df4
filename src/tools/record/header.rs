//! The first line of a record: everything that decides which games are played, and how.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::OpeningsLabel;
use super::{
    Difference, HeaderValue, OwnClock, PooledMatch, Schedule, ScheduledGame, Shard, TimeControl, rules_as_keys,
};
use crate::engine::game::Rules;
use crate::engine::text::{joined, quoted, shortened};
use crate::tools::stats::Sprt;

/// The newest format that this release reads, and the one that it writes.
pub(super) const FORMAT: u64 = 1;
const NAMES_LISTED: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub settings: Settings,
    /// For each pairing.
    pub games: u64,
    #[serde(default)]
    pub shard: Option<Shard>,
    /// Whether longer openings follow once all of these have been used.
    #[serde(default, skip_serializing_if = "is_false")]
    pub longer_openings: bool,
    /// Whether it takes the place of the header above it, which had no room for a change.
    #[serde(default, skip_serializing_if = "is_false")]
    pub resumed: bool,
    #[serde(skip)]
    pub source: Source,
}

/// Where the games come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    #[default]
    Match,
    /// Other tools' files, and so no schedule or clock of ours.
    Import,
    Pool(Vec<PooledMatch>),
}

/// What the parts of one match must agree on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten, with = "rules_as_keys")]
    pub rules: Rules,
    pub bots: Vec<Entrant>,
    pub seed: u64,
    #[serde(default)]
    pub gauntlet: bool,
    /// `none`, `random:N`, `balanced:N`, or `file:` and a digest of the moves.
    #[serde(default)]
    pub openings: OpeningsLabel,
    /// Only a match has one.
    #[serde(flatten, deserialize_with = "always_some")]
    pub time_control: Option<TimeControl>,
    #[serde(flatten)]
    pub resources: Resources,
    #[serde(default)]
    pub sprt: Option<Sprt>,
}

fn is_false(value: &bool) -> bool {
    !value
}

fn always_some<'a, D: serde::Deserializer<'a>>(input: D) -> Result<Option<TimeControl>, D::Error> {
    TimeControl::deserialize(input).map(Some)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(default)]
    pub command: String,
    #[serde(flatten)]
    pub clock: OwnClock,
    /// Why it could not start, if the match went on without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_out: Option<String>,
    /// Of its program's files. After reading, that of its first game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Whether it has played with another digest too.
    #[serde(skip)]
    pub has_changed: bool,
}

impl Entrant {
    pub fn note_digest(&mut self, digest: Option<&String>) {
        if let Some(digest) = digest {
            self.has_changed |= self.digest.get_or_insert_with(|| digest.clone()) != digest;
        }
    }
}

/// What a bot may take of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resources {
    /// Whether each job has a core of its own.
    #[serde(default, skip_serializing_if = "is_false")]
    pub fair: bool,
    /// Whether waiting bots may run. A record that does not say so agrees with both.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ponder: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("a match has 2 to {} bots, not {}", Header::MAX_BOTS, .0)]
    BotCount(usize),
    #[error("two bots are named {}", quoted(.0))]
    SameName(String),
    #[error("a match has at most {} games in all", Header::MAX_GAMES)]
    TooManyGames,
    #[error("an SPRT compares two bots, not {0}")]
    SprtBotCount(usize),
}

#[derive(Debug, thiserror::Error)]
#[error("no bot is named {}; there are {known}", quoted(.name))]
pub struct UnknownName {
    name: String,
    /// The most similar ones first.
    known: String,
}

pub fn place_of_name<'a>(names: impl Iterator<Item = &'a str>, name: &str) -> Result<usize, UnknownName> {
    let mut known = Vec::from_iter(names);
    known.iter().position(|&known| known == name).ok_or_else(|| {
        known.sort_by_cached_key(|known| strsim::levenshtein(known, name));
        let more = if known.len() > NAMES_LISTED { ", ..." } else { "" };
        let listed = joined(known.iter().take(NAMES_LISTED).map(|known| format!("`{}`", shortened(known, 100))), ", ");
        UnknownName { name: name.to_owned(), known: listed + more }
    })
}

impl Header {
    pub const MAX_BOTS: usize = 200;
    /// In the whole match. It keeps the bots' seeds apart, and the search for missing games short.
    pub const MAX_GAMES: u64 = 100_000_000;

    /// With no games, openings or test yet.
    pub fn new(source: Source, rules: Rules, bots: Vec<Entrant>, time_control: Option<TimeControl>) -> Self {
        let (openings, resources) = (OpeningsLabel::None, Resources::default());
        let settings =
            Settings { rules, bots, seed: 0, gauntlet: false, openings, time_control, resources, sprt: None };
        Self { settings, games: 0, shard: None, longer_openings: false, resumed: false, source }
    }

    /// None unless it is a pool.
    pub fn pooled(&self) -> &[PooledMatch] {
        if let Source::Pool(matches) = &self.source { matches } else { &[] }
    }

    pub fn bot_named(&self, name: &str) -> Result<usize, UnknownName> {
        place_of_name(self.settings.bots.iter().map(|bot| bot.name.as_str()), name)
    }

    /// What the `author` of a bot may see. Another bot's command may hold a secret, and so may its output.
    #[must_use]
    pub fn redacted_for(mut self, author: Option<&str>) -> Self {
        let pooled = if let Source::Pool(matches) = &mut self.source { &mut matches[..] } else { &mut [] };
        let pooled = pooled.iter_mut().flat_map(|pooled| &mut pooled.settings.bots);
        for bot in self.settings.bots.iter_mut().chain(pooled).filter(|bot| author.is_some_and(|name| bot.name != name))
        {
            bot.command.clear();
            bot.left_out = bot.left_out.as_ref().map(|_| "it cannot start".to_owned());
        }
        self
    }

    /// In a pool, the match that has this game.
    pub fn match_of(&self, index: u64) -> Option<&PooledMatch> {
        self.pooled()[..self.pooled().partition_point(|pooled| pooled.first_index <= index)].last()
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.settings.bots.len(), self.settings.gauntlet, self.games)
    }

    /// Whether neither of the game's bots was left out.
    pub fn is_playable(&self, scheduled: &ScheduledGame) -> bool {
        scheduled.bots.iter().all(|&bot| self.settings.bots[bot].left_out.is_none())
    }

    /// Takes in the bots of `earlier` that are no longer named and never `played`, as left out, so that each game keeps
    /// its index. Returns their places.
    pub fn keep_withdrawn(&mut self, earlier: &Self, played: impl Fn(usize) -> bool) -> Vec<usize> {
        let (bots, mut places) = (&mut self.settings.bots, Vec::new());
        for (place, bot) in earlier.settings.bots.iter().enumerate() {
            if !played(place) && place <= bots.len() && bots.iter().all(|named| named.name != bot.name) {
                bots.insert(place, bot.clone());
                places.push(place);
            }
        }
        places
    }

    /// Goes on from the record of `earlier`, or says why this match cannot.
    pub fn resume(&mut self, earlier: &Self) -> Result<(), Difference> {
        self.settings.check_same(&earlier.settings)?;
        let [expected, found] = if self.shard != earlier.shard {
            [&*self, earlier].map(|header| HeaderValue::Key("shard", header.shard.map(|shard| shard.to_string())))
        } else if self.games < earlier.games {
            [&*self, earlier].map(|header| HeaderValue::key("games", header.games))
        } else {
            self.longer_openings = earlier.longer_openings;
            self.settings.bots.clone_from(&earlier.settings.bots);
            return Ok(());
        };
        Err(Difference { found, expected })
    }

    pub fn check(&self) -> Result<(), HeaderError> {
        let bots = &self.settings.bots;
        let mut names = HashSet::new();
        if !(2..=Self::MAX_BOTS).contains(&bots.len()) {
            Err(HeaderError::BotCount(bots.len()))
        } else if let Some(bot) = bots.iter().find(|bot| !names.insert(&bot.name)) {
            Err(HeaderError::SameName(bot.name.clone()))
        } else if self.games.saturating_mul(self.schedule().pairings().len() as u64) > Self::MAX_GAMES {
            Err(HeaderError::TooManyGames)
        } else if self.settings.sprt.is_some() && bots.len() > 2 {
            Err(HeaderError::SprtBotCount(bots.len()))
        } else {
            Ok(())
        }
    }

    /// Takes in the header of another part of the same match, or says how the two differ.
    pub(super) fn merge(&mut self, other: &Self) -> Result<(), Difference> {
        self.settings.check_same(&other.settings)?;
        self.games = self.games.max(other.games);
        self.shard = self.shard.filter(|&shard| other.shard == Some(shard));
        for (bot, there) in self.settings.bots.iter_mut().zip(&other.settings.bots) {
            bot.left_out =
                bot.left_out.take().filter(|_| !other.resumed).into_iter().chain(there.left_out.clone()).min();
            bot.note_digest(there.digest.as_ref());
            bot.has_changed |= there.has_changed;
        }
        Ok(())
    }
}

impl Settings {
    /// Fails with the first value in which `other` differs.
    fn check_same(&self, other: &Self) -> Result<(), Difference> {
        let different =
            self.values(other).into_iter().zip(other.values(self)).find(|(expected, found)| expected != found);
        different.map_or(Ok(()), |(expected, found)| Err(Difference { found, expected }))
    }

    fn values(&self, other: &Self) -> Vec<HeaderValue> {
        let Self { rules, bots, seed, gauntlet, openings, time_control, resources, sprt } = self;
        let TimeControl { move_ms, bank_ms, start_ms, retries } = time_control.unwrap_or_default();
        let is_extra = |bot: &&Entrant| other.bots.iter().all(|there| there.name != bot.name);
        let extra = bots.iter().find(is_extra).filter(|_| bots.len() > other.bots.len());
        let extra = extra.map(|bot| format!(" with {}", quoted(&bot.name))).unwrap_or_default();
        let mut values = vec![
            HeaderValue::Phrase(rules.kind().name().to_owned()),
            HeaderValue::key("columns", rules.columns()),
            HeaderValue::key("rows", rules.rows()),
            HeaderValue::key("connect", rules.connect()),
            HeaderValue::key("seed", seed),
            HeaderValue::Phrase(if *gauntlet { "a gauntlet" } else { "a round robin" }.to_owned()),
            HeaderValue::Key("sprt", sprt.map(|test| test.to_string())),
            HeaderValue::key("openings", openings),
            HeaderValue::key("move_ms", move_ms),
            HeaderValue::key("bank_ms", bank_ms),
            HeaderValue::key("start_ms", start_ms),
            HeaderValue::key("retries", retries),
            HeaderValue::Key("fair", resources.fair.then(String::new)),
            HeaderValue::Key("ponder", (resources.ponder.or(other.resources.ponder) == Some(true)).then(String::new)),
            HeaderValue::Key("memory_mb", resources.memory_mb.map(|limit| limit.to_string())),
            HeaderValue::Phrase(format!("{} bots{extra}", bots.len())),
        ];
        values.extend(bots.iter().map(|bot| HeaderValue::Phrase(format!("the bot `{}={}`", bot.name, bot.command))));
        let own = |key: &'static str, bot: &Entrant, ms: Option<u64>| {
            HeaderValue::Key(key, ms.map(|ms| format!("{}={ms}", bot.name)))
        };
        values.extend(
            bots.iter()
                .flat_map(|bot| [own("move_ms", bot, bot.clock.move_ms), own("bank_ms", bot, bot.clock.bank_ms)]),
        );
        values
    }
}
