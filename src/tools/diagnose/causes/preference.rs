//! What the bot likes when nothing is at stake, which shows the sign of its evaluation.

use super::super::proofs::Proofs;
use super::super::subject::Observation;
use super::super::trials::{Lines, Task, mirrored_game, mirrored_move};
use super::Cause;
use super::region::{Feature, Region};
use super::tally::of_task;
use crate::engine::game::{Player, Rules};

const MIN_ANSWERS: usize = 16;

/// The answers to quiet positions, each of which is followed by its mirror image.
struct Taste<'a> {
    count: usize,
    poor: Vec<&'a Observation>,
}

impl<'a> Taste<'a> {
    fn of(seen: &'a [Observation], sides: &[Player], lines: &Lines) -> Self {
        let quiet = || of_task(seen, Task::Quiet).filter(|seen| sides.contains(&seen.trial.side()));
        Self { count: quiet().count(), poor: quiet().filter(|seen| is_poor(seen, lines)).collect() }
    }

    /// Random play is poor less than half of the time. A bot that takes the first of equal moves is poor more often,
    /// but always on one side of the board, so it never mirrors such a move in the mirror image.
    fn is_perverse(&self, rules: Rules) -> bool {
        let is_mirrored = |pair: &&[&Observation]| {
            mirrored_game(&pair[0].trial.game).as_ref() == Some(&pair[1].trial.game)
                && pair[0].chosen().map(|number| mirrored_move(rules, number)) == pair[1].chosen()
        };
        let mirrored = 2 * self.poor.windows(2).filter(is_mirrored).count();
        let early = self.poor.iter().filter(|seen| seen.chosen() < Some(rules.move_count() / 2)).count();
        let is_on_both_sides = 14 * early.min(self.poor.len() - early) >= self.count;
        self.count >= MIN_ANSWERS
            && (2 * mirrored > self.count || is_on_both_sides && 5 * self.poor.len() >= 4 * self.count)
    }

    fn describe(&self) -> String {
        let what = "it chose a move that builds and blocks fewer lines than most others";
        format!("In {} of {} quiet positions, {what}.", self.poor.len(), self.count)
    }
}

/// Whether more of the other moves have more potential than have less.
fn is_poor(seen: &Observation, lines: &Lines) -> bool {
    let (game, potential) = (&seen.trial.game, |number: usize| lines.potential(seen.trial.game.board(), number));
    let lead =
        |own: usize| game.legal_moves().map(|other| potential(own).cmp(&potential(other)) as isize).sum::<isize>();
    seen.chosen().is_some_and(|number| lead(number) < 0)
}

pub fn prefers_poor_moves(seen: &[Observation], lines: &Lines, proofs: &Proofs) -> Option<Cause> {
    let (rules, taste) = (seen.first()?.trial.game.rules(), |sides: &[Player]| Taste::of(seen, sides, lines));
    let shown_by = |taste: &Taste<'_>| taste.poor.iter().copied().cloned().collect();
    let of_one_side = |side: Player| {
        let (own, other) = (taste(&[side]), taste(&[side.opponent()]));
        let region = Region { feature: Feature::Side(side), along: None };
        // As the other side it must be clearly better than random play.
        (own.is_perverse(rules) && 4 * other.poor.len() <= other.count).then(|| Cause {
            kind: region.kind(),
            headline: format!("It prefers poor moves {}, and not as the other side.", region.phrase(rules)),
            seen: format!("{} As the other side, it did so in {} of {}.", own.describe(), other.poor.len(), other.count),
            advice: "Its evaluation is probably made for one fixed player. It must be for the bot's own side or, in negamax, for the side to move.".to_owned(),
            shown_by: shown_by(&own),
        })
    };
    let both = taste(&Player::BOTH);
    let of_both = both.is_perverse(rules).then(|| Cause {
        kind: "sign",
        headline: "It prefers poor moves when nothing is at stake.".to_owned(),
        seen: both.describe(),
        advice: "Its evaluation probably has the wrong sign. See whether it is made for the opponent, whether negamax turns it to the side to move, and whether the lowest score is taken for the best.".to_owned(),
        shown_by: shown_by(&both),
    });
    // Perfect play can look poor, but then none of its moves is a mistake.
    let is_sound = |seen: &Observation| {
        seen.chosen().and_then(|number| proofs.is_mistake(&seen.trial.game, number)) == Some(false)
    };
    Player::BOTH.into_iter().find_map(of_one_side).or(of_both).filter(|cause| !cause.shown_by.iter().all(is_sound))
}
