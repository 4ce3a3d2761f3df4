//! What the bot likes when nothing is at stake, which shows the sign of its evaluation.

use super::super::proofs::Proofs;
use super::super::subject::Observation;
use super::super::trials::{Lines, Task, mirrored_game, mirrored_move};
use super::Cause;
use super::region::{Feature, Region};
use super::tally::of_task;
use crate::engine::game::Player;

/// A move is poor if no more than this share of the others is poorer.
const POOR: f64 = 0.34;
const MIN_PAIRS: usize = 8;

/// One side's answers to positions and their mirror images.
#[derive(Default)]
struct Pairs<'a> {
    count: usize,
    /// One answer of each pair in which both are poor.
    poor: Vec<&'a Observation>,
    /// Those among them whose answers mirror each other. A bot that takes the first of equal moves has none.
    chosen: usize,
}

impl<'a> Pairs<'a> {
    fn of(seen: &'a [Observation], side: Player, lines: &Lines) -> Self {
        let (quiet, mut pairs) =
            (Vec::from_iter(of_task(seen, Task::Quiet).filter(|seen| seen.trial.side() == side)), Self::default());
        for pair in quiet.windows(2) {
            let ([one, other], rules) = ([pair[0], pair[1]], pair[0].trial.game.rules());
            if mirrored_game(&one.trial.game).as_ref() == Some(&other.trial.game) {
                pairs.count += 1;
                if is_poor(one, lines) && is_poor(other, lines) {
                    pairs.poor.push(one);
                    pairs.chosen +=
                        usize::from(one.chosen().map(|number| mirrored_move(rules, number)) == other.chosen());
                }
            }
        }
        pairs
    }

    /// Random play gives poor moves in one pair of six, and mirrored ones in one of twenty.
    fn is_perverse(&self) -> bool {
        self.count >= MIN_PAIRS && 2 * self.poor.len() > self.count && 4 * self.chosen > self.count
    }
}

fn is_poor(seen: &Observation, lines: &Lines) -> bool {
    let potential = |number: usize| lines.potential(seen.trial.game.board(), number);
    let all = Vec::from_iter(seen.trial.game.legal_moves().map(potential));
    // Equal moves count as half poorer.
    let poorer =
        |own: usize| all.iter().map(|&other| usize::from(other < own) + usize::from(other <= own)).sum::<usize>() - 1;
    seen.chosen().is_some_and(|number| poorer(potential(number)) as f64 <= POOR * 2.0 * (all.len() - 1) as f64)
}

pub fn prefers_poor_moves(seen: &[Observation], lines: &Lines, proofs: &Proofs) -> Option<Cause> {
    let (rules, [first, second]) =
        (seen.first()?.trial.game.rules(), Player::BOTH.map(|side| Pairs::of(seen, side, lines)));
    let both = Pairs {
        count: first.count + second.count,
        poor: [&first.poor[..], &second.poor].concat(),
        chosen: first.chosen + second.chosen,
    };
    let is_fine = |pairs: &Pairs<'_>| 4 * pairs.poor.len() <= pairs.count;
    let counts = |pairs: &Pairs<'_>| {
        format!(
            "{} of {} quiet positions, and in their mirror images, it chose one of the moves that take part in the fewest open lines",
            pairs.poor.len(),
            pairs.count
        )
    };
    let one_side = [(Player::One, &first, &second), (Player::Two, &second, &first)];
    let (cause, pairs) = match one_side.into_iter().find(|(_, own, other)| own.is_perverse() && is_fine(other)) {
        Some((side, own, other)) => {
            let region = Region { feature: Feature::Side(side), along: None };
            let seen =
                format!("In {}. As the other side, it did so in {} of {}.", counts(own), other.poor.len(), other.count);
            let headline = format!("It prefers poor moves {}, and not as the other side.", region.phrase(rules));
            (
                (
                    region.kind(),
                    headline,
                    seen,
                    "Its evaluation is probably made for one fixed player. It must be for the bot's own side or, in negamax, for the side to move.",
                ),
                own,
            )
        }
        None if both.is_perverse() => {
            let headline = "It prefers poor moves when nothing is at stake.".to_owned();
            (
                (
                    "sign",
                    headline,
                    format!("In {}.", counts(&both)),
                    "Its evaluation probably has the wrong sign: it is made for the opponent, or negamax does not turn it to the side to move.",
                ),
                &both,
            )
        }
        None => return None,
    };
    // Perfect play can look poor, but then none of its moves is a mistake.
    let is_sound = |seen: &&Observation| {
        seen.chosen().and_then(|number| proofs.is_mistake(&seen.trial.game, number)) == Some(false)
    };
    let (kind, headline, seen, advice) = cause;
    let shown_by = pairs.poor.iter().copied().cloned().collect();
    (!pairs.poor.iter().all(is_sound)).then(|| Cause { kind, headline, seen, advice: advice.to_owned(), shown_by })
}
