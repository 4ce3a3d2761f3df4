//! The levels `elo:N`. Each move is played with one of two neighbouring skills, the better one more often as N grows.
//! A better skill looks further ahead, so deep threats are missed before shallow ones.

use crate::engine::search::Rng;

pub const MAX_ELO: u16 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Random,
    SeesWins,
    SeesThreats,
    Shallow,
    Medium,
    Hard,
    Best,
}

const SKILLS: [Skill; 7] =
    [Skill::Random, Skill::SeesWins, Skill::SeesThreats, Skill::Shallow, Skill::Medium, Skill::Hard, Skill::Best];
const STEP: usize = 100;
/// For each `STEP` of Elo, a place among `SKILLS` in hundredths. They were fitted to matches on the standard Connect Four
/// board, and `scripts/bench/levels.py` checks them.
const PLACES: [usize; MAX_ELO as usize / STEP + 1] =
    [0, 15, 41, 85, 136, 179, 220, 261, 295, 340, 382, 419, 462, 508, 553, 587];

impl Skill {
    pub fn draw(elo: u16, rng: &mut Rng) -> Self {
        let elo = usize::from(elo.min(MAX_ELO));
        let [below, above] = [elo / STEP, elo.div_ceil(STEP)].map(|step| PLACES[step]);
        let place = below + (above - below) * (elo % STEP) / STEP;
        SKILLS[(place + rng.below(100)) / 100]
    }

    /// The best that `draw` may give.
    pub fn best_at(elo: u16) -> Self {
        SKILLS[PLACES[usize::from(elo.min(MAX_ELO)).div_ceil(STEP)].div_ceil(100)]
    }
}
