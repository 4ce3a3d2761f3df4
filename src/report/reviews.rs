//! Reviewed games, written one at a time, and each bot's sums at the end.

use std::collections::HashMap;

use serde::Serialize;

use super::figures::{percent, shown};
use super::findings::game_text;
use super::table::Table;
use super::views::FailureNote;
use crate::computer::Wdl;
use crate::judge::{LostPosition, MissedWin, Mistake, Ply, Review};
use crate::output::csv_table;
use crate::record::{Header, PlayedGame};

const COLUMNS: &str =
    "name games forfeits moves chances mistakes wins_spoilt draws_spoilt deciding unknown missed_wins left_out";

/// Bounds the memory. Further different failures are shown in full each time.
const MAX_FAILURES: usize = 1000;

#[derive(Clone, Default, Serialize)]
struct Sums {
    name: String,
    games: u64,
    forfeits: u64,
    /// Those that were judged.
    moves: u64,
    /// Those of them where a mistake was possible.
    chances: u64,
    mistakes: u64,
    wins_spoilt: u64,
    draws_spoilt: u64,
    deciding: u64,
    unknown: u64,
    missed_wins: u64,
    left_out: Option<String>,
}

#[derive(Serialize)]
struct GameEntry<'a> {
    index: u64,
    bot1: &'a str,
    bot2: &'a str,
    status: &'a str,
    mistakes: &'a [Mistake],
    deciding: Option<Ply>,
    unknown: &'a [Ply],
    lost_from: &'a Option<LostPosition>,
    missed_wins: &'a [MissedWin],
}

pub struct Reviews {
    header: Header,
    sums: Vec<Sums>,
    games: u64,
    /// The bot that the review is for, if it is for one.
    author: Option<usize>,
    /// The first game of each different failure of that bot.
    failures: HashMap<String, u64>,
}

impl Reviews {
    pub fn new(header: &Header, author: Option<usize>) -> Self {
        let sums = header
            .settings
            .bots
            .iter()
            .map(|bot| Sums { name: bot.name.clone(), left_out: bot.left_out.clone(), ..Sums::default() })
            .collect();
        Self { header: header.clone(), sums, games: 0, author, failures: HashMap::new() }
    }

    pub fn add(&mut self, game: &PlayedGame, review: &Review) {
        self.games += 1;
        game.bots.iter().for_each(|&bot| self.sums[bot].games += 1);
        game.forfeiter().inspect(|&bot| self.sums[bot].forfeits += 1);
        if let Some(detail) = self.authors_failure(game).filter(|_| self.failures.len() < MAX_FAILURES) {
            self.failures.entry(detail.to_owned()).or_insert(game.index);
        }
        for ply in (game.opening..game.moves.len()).map(Ply) {
            let sums = &mut self.sums[game.bot(ply.mover())];
            *(if review.unknown.binary_search(&ply).is_ok() { &mut sums.unknown } else { &mut sums.moves }) += 1;
        }
        review.chances.iter().for_each(|ply| self.sums[game.bot(ply.mover())].chances += 1);
        review.missed_wins.iter().for_each(|missed| self.sums[game.bot(missed.ply.mover())].missed_wins += 1);
        for mistake in &review.mistakes {
            let sums = &mut self.sums[game.bot(mistake.ply.mover())];
            sums.mistakes += 1;
            *(if mistake.before == Wdl::Win { &mut sums.wins_spoilt } else { &mut sums.draws_spoilt }) += 1;
            sums.deciding += u64::from(review.deciding == Some(mistake.ply));
        }
    }

    /// The next piece of the JSON object, for the game that was added last.
    pub fn game_json(&self, game: &PlayedGame, review: &Review) -> serde_json::Result<String> {
        let [bot1, bot2] = game.bots.map(|bot| self.sums[bot].name.as_str());
        let Review { mistakes, unknown, deciding, lost_from, missed_wins, .. } = review;
        let entry = GameEntry {
            index: game.index,
            bot1,
            bot2,
            status: game.status().as_str(),
            mistakes,
            deciding: *deciding,
            unknown,
            lost_from,
            missed_wins,
        };
        Ok(format!("{}{}", if self.games == 1 { r#"{"games":["# } else { "," }, serde_json::to_string(&entry)?))
    }

    pub fn closing_json(&self) -> serde_json::Result<String> {
        let opening = if self.games == 0 { r#"{"games":["# } else { "" };
        Ok(format!("{opening}],\"bots\":{}}}\n", serde_json::to_string(&self.sums)?))
    }

    pub fn game_text(&self, game: &PlayedGame, review: &Review, lists_all: bool) -> String {
        let mut text = game_text(&self.header, game, review, lists_all, self.author);
        if let Some((bot, detail)) = self.author.zip(self.authors_failure(game)) {
            let heading = format!("{} forfeited", shown(&self.sums[bot].name));
            let note = match self.failures.get(detail).filter(|&&first| first != game.index) {
                Some(first) => format!("{heading}, as in game {first}"),
                None => FailureNote::new(heading, detail, None).to_string(),
            };
            text.extend(note.lines().map(|line| format!("  {line}\n")));
        }
        text
    }

    fn authors_failure<'a>(&self, game: &'a PlayedGame) -> Option<&'a str> {
        game.forfeiter().filter(|&bot| self.author == Some(bot)).map(|_| game.detail.as_deref().unwrap_or_default())
    }

    pub fn closing_text(&self) -> String {
        let left_out =
            self.wanted().filter_map(|sums| Some(FailureNote::left_out(&sums.name, sums.left_out.as_ref()?)));
        let table = self.wanted().any(|sums| sums.games > 0).then(|| format!("\n{}", self.table()));
        table.into_iter().chain(left_out.map(|note| format!("\n{note}\n"))).collect()
    }

    pub fn csv(&self) -> serde_json::Result<String> {
        csv_table(COLUMNS, self.wanted())
    }

    fn wanted(&self) -> impl Iterator<Item = &Sums> {
        self.sums
            .iter()
            .enumerate()
            .filter(|&(bot, _)| self.author.is_none_or(|author| author == bot))
            .map(|(_, sums)| sums)
    }

    pub(super) fn table(&self) -> Table {
        let has_missed_wins = self.wanted().any(|sums| sums.missed_wins > 0);
        let row = |sums: &Sums| {
            let rate = percent((sums.chances > 0).then(|| sums.mistakes as f64 / sums.chances as f64));
            let counts =
                [sums.wins_spoilt, sums.draws_spoilt, sums.deciding, sums.unknown].map(|count| count.to_string());
            [shown(&sums.name), sums.moves.to_string(), sums.chances.to_string(), sums.mistakes.to_string(), rate]
                .into_iter()
                .chain(counts)
                .chain(has_missed_wins.then(|| sums.missed_wins.to_string()))
                .collect()
        };
        let head = [
            "Bot",
            "Moves",
            "Chances",
            "Mistakes",
            "Rate",
            "In wins",
            "In draws",
            "Deciding",
            "Unknown",
            "Missed wins",
        ];
        Table::new(
            &head[..head.len() - usize::from(!has_missed_wins)],
            self.wanted().filter(|sums| sums.games > 0).map(row),
        )
    }
}
