//! What the bot likes when nothing is at stake, which shows the sign of its evaluation.

use super::super::proofs::Proofs;
use super::super::subject::Observation;
use super::super::trials::{Lines, Task, mirrored_game, mirrored_move};
use super::Cause;
use super::region::{Feature, Region};
use super::tally::of_task;
use crate::engine::game::Player;

const MIN_PAIRS: usize = 8;

/// One side's answers to positions and their mirror images.
#[derive(Default)]
struct Pairs<'a> {
    count: usize,
    /// One answer of each pair in which they are poor, and mirror each other. So it is no accident, and not just the
    /// first of equal moves.
    poor: Vec<&'a Observation>,
}

impl<'a> Pairs<'a> {
    fn of(seen: &'a [Observation], side: Player, lines: &Lines) -> Self {
        let (quiet, mut pairs) =
            (Vec::from_iter(of_task(seen, Task::Quiet).filter(|seen| seen.trial.side() == side)), Self::default());
        for pair in quiet.windows(2) {
            let ([one, other], rules) = ([pair[0], pair[1]], pair[0].trial.game.rules());
            if mirrored_game(&one.trial.game).as_ref() == Some(&other.trial.game) {
                pairs.count += 1;
                let is_consistent = one.chosen().map(|number| mirrored_move(rules, number)) == other.chosen();
                pairs.poor.extend((is_consistent && is_poor(one, lines)).then_some(one));
            }
        }
        pairs
    }

    /// Random play gives fewer than one such pair in ten.
    fn is_perverse(&self) -> bool {
        self.count >= MIN_PAIRS && 2 * self.poor.len() > self.count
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
    let (rules, [first, second]) =
        (seen.first()?.trial.game.rules(), Player::BOTH.map(|side| Pairs::of(seen, side, lines)));
    let both = Pairs { count: first.count + second.count, poor: [&first.poor[..], &second.poor].concat() };
    let is_fine = |pairs: &Pairs<'_>| 4 * pairs.poor.len() <= pairs.count;
    let counts = |pairs: &Pairs<'_>| {
        format!(
            "{} of {} quiet positions, and in their mirror images, it chose a move that builds and blocks fewer lines than most others",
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
