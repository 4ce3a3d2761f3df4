//! What to say of each move if the user's bot plays it, while an analysis goes on.

use super::position::legal_moves;
use super::reply::LegalMove;
use crate::engine::game::Game;
use crate::engine::notation::Notation;
use crate::engine::review::{Remark, Valuation, Value, truth};

pub struct Truths(Vec<ScoredMove>);

struct ScoredMove {
    legal: LegalMove,
    valuation: Option<Valuation>,
    /// As the page was last told it.
    truth: Remark,
}

impl Truths {
    pub fn new(game: &Game, notation: Notation) -> Self {
        Self(
            legal_moves(game, notation)
                .into_iter()
                .map(|legal| ScoredMove { legal, valuation: None, truth: truth(None, None) })
                .collect(),
        )
    }

    /// Takes what is proved of the move `number`, and returns the truths that this changes.
    pub fn update(&mut self, number: usize, own: Valuation) -> Vec<(usize, Remark)> {
        self.0
            .iter_mut()
            .filter(|scored| scored.legal.r#move == number)
            .for_each(|scored| scored.valuation = Some(own));
        let (best, mut truths) = (self.best(), Vec::new());
        for scored in &mut self.0 {
            let now = truth(scored.valuation, best.as_ref().map(|(name, best)| (name.as_str(), *best)));
            if now != scored.truth {
                truths.push((scored.legal.r#move, now.clone()));
                scored.truth = now;
            }
        }
        truths
    }

    /// The first of the best moves, if no move that is unknown could have a better outcome.
    fn best(&self) -> Option<(String, Valuation)> {
        let rank = |Valuation { value, plies }: Valuation| match value {
            Value::Win => (value, usize::MAX - plies.unwrap_or(usize::MAX)),
            _ => (value, plies.unwrap_or(0)),
        };
        let known = self.0.iter().rev().filter_map(|scored| Some((&scored.legal.name, scored.valuation?)));
        let (name, best) = known.max_by_key(|&(_, valuation)| rank(valuation))?;
        (best.value == Value::Win || self.0.iter().all(|scored| scored.valuation.is_some()))
            .then(|| (name.clone(), best))
    }
}
