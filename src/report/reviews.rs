//! Reviewed games, written one at a time, and each bot's sums at the end.

use serde::Serialize;

use super::figures::{name_of, percent, shown};
use super::replay::caption;
use super::table::Table;
use crate::game::{Board, Game};
use crate::judge::{Mistake, Ply, Review, Wdl};
use crate::notation::{Notation, position_command_in};
use crate::record::{Header, PlayedGame};
use crate::text::{any_of, counted};

#[derive(Clone, Default, Serialize)]
struct Sums {
    name: String,
    /// Those that were judged.
    moves: u64,
    /// Those of them where a mistake was possible.
    chances: u64,
    mistakes: u64,
    wins_spoilt: u64,
    draws_spoilt: u64,
    deciding: u64,
    unknown: u64,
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
}

pub struct Reviews {
    header: Header,
    sums: Vec<Sums>,
    games: u64,
}

impl Reviews {
    pub fn new(header: &Header) -> Self {
        let sums = header.settings.bots.iter().map(|bot| Sums { name: bot.name.clone(), ..Sums::default() }).collect();
        Self { header: header.clone(), sums, games: 0 }
    }

    pub fn add(&mut self, game: &PlayedGame, review: &Review) {
        self.games += 1;
        for ply in (game.opening..game.moves.len()).map(Ply) {
            let sums = &mut self.sums[game.bot(ply.mover())];
            *(if review.unknown.binary_search(&ply).is_ok() { &mut sums.unknown } else { &mut sums.moves }) += 1;
        }
        review.chances.iter().for_each(|ply| self.sums[game.bot(ply.mover())].chances += 1);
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
        let Review { mistakes, unknown, deciding, .. } = review;
        let entry = GameEntry {
            index: game.index,
            bot1,
            bot2,
            status: game.status().as_str(),
            mistakes,
            deciding: *deciding,
            unknown,
        };
        Ok(format!("{}{}", if self.games == 1 { r#"{"games":["# } else { "," }, serde_json::to_string(&entry)?))
    }

    pub fn closing_json(&self) -> serde_json::Result<String> {
        let opening = if self.games == 0 { r#"{"games":["# } else { "" };
        Ok(format!("{opening}],\"bots\":{}}}\n", serde_json::to_string(&self.sums)?))
    }

    /// The deciding mistake, or with `lists_all` each one and the command that sets it up.
    pub fn game_text(&self, game: &PlayedGame, review: &Review, lists_all: bool) -> String {
        let mut text = format!("{}; {}", caption(&self.header, game), counted(review.mistakes.len(), "mistake"));
        if !review.unknown.is_empty() {
            text += &format!(", {} unknown", counted(review.unknown.len(), "move"));
        }
        for mistake in review.mistakes.iter().filter(|mistake| lists_all || review.deciding == Some(mistake.ply)) {
            let (ply, notation) = (mistake.ply, game.notation());
            let Ok(before) = Game::from_moves(self.header.settings.rules, game.moves[..ply.0].iter().copied()) else {
                continue;
            };
            let (bot, what) =
                (name_of(&self.header, game.bot(ply.mover())), describe_mistake(mistake, before.board(), notation));
            let place = if review.deciding == Some(ply) { "Decided at move" } else { "At move" };
            text += &format!("\n  {place} {}: {bot} {what}", ply.ordinal());
            if lists_all {
                text += &format!("\n    {}", position_command_in(notation, &before));
            }
        }
        text + "\n"
    }

    pub fn closing_text(&self) -> String {
        format!("\n{}", self.table())
    }

    pub(super) fn table(&self) -> Table {
        let row = |sums: &Sums| {
            let rate = percent((sums.chances > 0).then(|| sums.mistakes as f64 / sums.chances as f64));
            let counts =
                [sums.wins_spoilt, sums.draws_spoilt, sums.deciding, sums.unknown].map(|count| count.to_string());
            [shown(&sums.name), sums.moves.to_string(), sums.chances.to_string(), sums.mistakes.to_string(), rate]
                .into_iter()
                .chain(counts)
                .collect()
        };
        let head = ["Bot", "Moves", "Chances", "Mistakes", "Rate", "In wins", "In draws", "Deciding", "Unknown"];
        Table::new(&head, self.sums.iter().filter(|sums| sums.moves + sums.unknown > 0).map(row))
    }
}

/// `board` is the one that the mistake was made on.
pub fn describe_mistake(mistake: &Mistake, board: &Board, notation: Notation) -> String {
    let (Mistake { number, best, before, after, .. }, name) =
        (mistake, |&number: &usize| notation.move_name(board, number));
    format!("played {}, from {before} to {after}; {} keeps the {before}", name(number), any_of(best.iter().map(name)))
}
