//! A bot's own scores, held against the truth. The fields are keys of JSON.

use serde::Serialize;

use crate::engine::computer::Wdl;
use crate::engine::game::{Game, Player, Rules};
use crate::engine::review::{Phase, Ply, Review};
use crate::tools::record::{Info, PlayedGame};

const MAX_LISTED: usize = 3;

#[derive(Clone, Serialize)]
pub struct ScoreTotals {
    pub by_phase: [SignCounts; 3],
    /// Different positions, the largest score first.
    pub surest_wrong: Vec<WrongScore>,
}

/// Of the scored positions that are proved won or lost. In a draw, no sign would be right.
#[derive(Clone, Serialize)]
pub struct SignCounts {
    pub phase: Phase,
    pub positions: u64,
    pub right: u64,
}

#[derive(Clone, Serialize)]
pub struct WrongScore {
    pub game: u64,
    pub ply: Ply,
    pub moves: Vec<usize>,
    pub score: f64,
    pub outcome: Wdl,
    pub info: Info,
}

impl Default for ScoreTotals {
    fn default() -> Self {
        Self {
            by_phase: Phase::ALL.map(|phase| SignCounts { phase, positions: 0, right: 0 }),
            surest_wrong: Vec::new(),
        }
    }
}

impl ScoreTotals {
    /// Adds the move `ply`, if it has a score and its position is proved.
    pub fn add(totals: &mut Option<Self>, rules: Rules, game: &PlayedGame, review: &Review, ply: Ply) -> Option<()> {
        let info = game.moves[ply.0].info.as_ref()?;
        let (score, for_bot_1) = (info.score()?, review.wdls[ply.0]?);
        let outcome = if ply.mover() == Player::One { for_bot_1 } else { for_bot_1.reversed() };
        let believed = Wdl::of_score(i32::from(score > 0.0) - i32::from(score < 0.0));
        let Self { by_phase, surest_wrong } = totals.get_or_insert_default();
        if outcome != Wdl::Draw {
            let counts = &mut by_phase[Phase::of(rules, ply.0) as usize];
            (counts.positions, counts.right) = (counts.positions + 1, counts.right + u64::from(believed == outcome));
        }
        let place = surest_wrong.partition_point(|known| known.score.abs() >= score.abs());
        if believed != outcome && believed != Wdl::Draw && place < MAX_LISTED {
            let position = game.position(rules, ply.0);
            let is_same = |known: &WrongScore| {
                Game::from_moves(rules, known.moves.iter().copied())
                    .is_ok_and(|other| other.board() == position.board())
            };
            if !surest_wrong[..place].iter().any(is_same) {
                surest_wrong.retain(|known| !is_same(known));
                let moves = position.moves().to_vec();
                surest_wrong
                    .insert(place, WrongScore { game: game.index, ply, moves, score, outcome, info: info.clone() });
                surest_wrong.truncate(MAX_LISTED);
            }
        }
        Some(())
    }
}
