//! What a review has found of each bot. The fields are keys of its JSON.

use serde::Serialize;

use super::scores::ScoreTotals;
use crate::engine::game::Rules;
use crate::engine::review::{Ply, Review, Value};
use crate::tools::record::{Entrant, Header, PlayedGame};

#[derive(Clone, Default, Serialize)]
pub struct ReviewTotals {
    pub name: String,
    pub games: u64,
    pub forfeits: u64,
    /// Those that were judged.
    pub moves: u64,
    /// Those of them where a mistake was possible.
    pub chances: u64,
    pub mistakes: u64,
    pub wins_spoilt: u64,
    pub draws_spoilt: u64,
    pub deciding: u64,
    pub unknown: u64,
    pub missed_wins: u64,
    pub left_out: Option<String>,
    /// Only if it has given scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<ScoreTotals>,
}

impl ReviewTotals {
    pub fn of(header: &Header) -> Vec<Self> {
        let totals = |bot: &Entrant| Self { name: bot.name.clone(), left_out: bot.left_out.clone(), ..Self::default() };
        header.settings.bots.iter().map(totals).collect()
    }

    pub fn add(totals: &mut [Self], rules: Rules, game: &PlayedGame, review: &Review) {
        game.bots.iter().for_each(|&bot| totals[bot].games += 1);
        game.forfeiter().inspect(|&bot| totals[bot].forfeits += 1);
        for ply in (game.opening..game.moves.len()).map(Ply) {
            let sums = &mut totals[game.bot(ply.mover())];
            *(if review.unknown.binary_search(&ply).is_ok() { &mut sums.unknown } else { &mut sums.moves }) += 1;
            ScoreTotals::add(&mut sums.scores, rules, game, review, ply);
        }
        review.chances.iter().for_each(|ply| totals[game.bot(ply.mover())].chances += 1);
        review.missed_wins.iter().for_each(|missed| totals[game.bot(missed.ply.mover())].missed_wins += 1);
        for mistake in &review.mistakes {
            let sums = &mut totals[game.bot(mistake.ply.mover())];
            sums.mistakes += 1;
            sums.wins_spoilt += u64::from(mistake.before == Value::Win);
            sums.draws_spoilt += u64::from(mistake.before == Value::Draw);
            sums.deciding += u64::from(review.deciding == Some(mistake.ply));
        }
    }
}
