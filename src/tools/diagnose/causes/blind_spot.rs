//! A region in which the bot fails, while it does well outside.

use super::super::subject::Observation;
use super::super::trials::Task;
use super::region::{Feature, Region};
use super::tally::Tally;
use super::{Cause, misses};
use crate::engine::explain::Threat;
use crate::engine::game::{Cell, Rules};
use crate::engine::text::joined;

/// These are values of `Tally::excess_over`: enough to ask more, and enough to say so among some hundred regions.
const SUSPICIOUS: f64 = 12.0;
const CONVINCING: f64 = 30.0;
const INTRICACY_PENALTY: f64 = 4.0;
/// The bot must fail this many times as often inside as outside.
const MIN_CONTRAST: f64 = 6.0;
/// And at least this often. A weak bot that is sound still takes its wins, but may often fail at the rest.
const MIN_RATE_OF_WINS: f64 = 0.3;
const MIN_RATE_OF_OTHERS: f64 = 0.55;
const FAULTLESS: f64 = 0.015;
/// Deep positions are few, and a bot mostly answers a position and its mirror image alike.
const WEIGHT_OF_DEEP_TASKS: f64 = 0.6;
/// A bot "never plays" somewhere only if its moves, spread evenly, would have gone there this often.
const MIN_EXPECTED_USES: f64 = 18.0;

pub struct BlindSpot {
    region: Region,
    /// For each task: inside the region, and outside.
    tallies: Vec<(Task, [Tally; 2])>,
    evidence: f64,
}

/// The convincing ones, each sought outside those before it.
pub fn blind_spots(rules: Rules, seen: &[Observation]) -> Vec<Cause> {
    let (mut causes, mut known, mut rest) = (Vec::new(), Vec::new(), seen.to_vec());
    while let Some(spot) = BlindSpot::likeliest(rules, &rest)
        .filter(|spot| !spot.needs_more_trials())
        .or_else(|| BlindSpot::unused(rules, &rest).filter(|_| known.is_empty()))
    {
        let spot = spot.widened(&rest);
        let region = spot.region;
        // One wrong bound can hide lines of several shapes, which are then one bug.
        let is_related = |other: &Region| {
            other.kind() == region.kind() || other.features().any(|own| region.features().any(|new| own == new))
        };
        if !known.iter().any(is_related) {
            causes.push(spot.cause(rules, &rest));
        }
        known.push(region);
        rest.retain(|seen| is_inside(region, seen) == Some(false));
    }
    causes
}

/// Nothing if the region has no bearing on that position.
fn is_inside(region: Region, seen: &Observation) -> Option<bool> {
    match region.feature {
        _ if seen.trial.task == Task::Quiet => None,
        Feature::Side(side) => Some(seen.trial.side() == side),
        _ => seen.trial.threat.as_ref().map(|threat| region.has_line(threat)),
    }
}

/// Whether the bot has never put a piece in the region, though it has had ample chances.
fn is_never_played(region: Region, seen: &[Observation]) -> bool {
    let is_there = |cell: Cell| match region.feature {
        Feature::InColumn(column) => cell.column == column,
        Feature::InRow(row) => cell.row == row,
        feature => feature == Feature::OnCell(cell),
    };
    let leads_there = |seen: &Observation, number: usize| seen.trial.game.board().target(number).is_ok_and(is_there);
    let share = |seen: &Observation| {
        let moves = || seen.trial.game.legal_moves();
        moves().filter(|&number| leads_there(seen, number)).count() as f64 / moves().count() as f64
    };
    region.along.is_none()
        && seen.iter().all(|seen| seen.chosen().is_none_or(|number| !leads_there(seen, number)))
        && seen.iter().map(share).sum::<f64>() >= MIN_EXPECTED_USES
}

impl BlindSpot {
    /// The region that explains the misses best, if it is suspicious and the bot does well outside it.
    pub fn likeliest(rules: Rules, seen: &[Observation]) -> Option<Self> {
        let spots = Region::all(rules).into_iter().rev().map(|region| Self::of(region, seen));
        let best = spots.max_by(|one, other| one.evidence.total_cmp(&other.evidence))?;
        best.is_suspicious().then_some(best)
    }

    /// The only column or cell that a bot never plays in. This shows in one that fails everywhere, too.
    fn unused(rules: Rules, seen: &[Observation]) -> Option<Self> {
        let is_a_move = |region: &Region| match region.feature {
            Feature::InColumn(_) => rules.has_gravity(),
            feature => matches!(feature, Feature::OnCell(_)),
        };
        let unused =
            Region::all(rules).into_iter().filter(|region| is_a_move(region) && is_never_played(*region, seen));
        let [region] = Vec::from_iter(unused).try_into().ok()?;
        let uses = |number: usize| seen.iter().filter(|seen| seen.chosen() == Some(number)).count() as f64;
        let rare = (0..rules.move_count()).filter(|&number| uses(number) < MIN_EXPECTED_USES).count();
        (rare == 1).then(|| Self::of(region, seen))
    }

    fn of(region: Region, seen: &[Observation]) -> Self {
        let mut tallies = Vec::<(Task, [Tally; 2])>::new();
        for (seen, is_inside) in seen.iter().filter_map(|seen| Some((seen, is_inside(region, seen)?))) {
            let place = tallies.binary_search_by_key(&seen.trial.task, |&(task, _)| task).unwrap_or_else(|place| {
                tallies.insert(place, (seen.trial.task, Default::default()));
                place
            });
            tallies[place].1[usize::from(!is_inside)].add(seen.is_miss());
        }
        let weight = |task: &Task| if matches!(task, Task::LookAhead(3..)) { WEIGHT_OF_DEEP_TASKS } else { 1.0 };
        let excess: f64 =
            tallies.iter().map(|(task, [inside, outside])| weight(task) * inside.excess_over(*outside)).sum();
        Self { region, tallies, evidence: excess - if region.is_intricate() { INTRICACY_PENALTY } else { 0.0 } }
    }

    /// The whole direction, if the bot fails in the rest of it too. Its habits can make it right there by luck.
    fn widened(self, seen: &[Observation]) -> Self {
        let Some(feature) = self.region.along else { return self };
        let (whole, mut rest) = (Region { feature, along: None }, seen.to_vec());
        rest.retain(|seen| is_inside(self.region, seen) == Some(false));
        if Self::of(whole, &rest).is_suspicious() { Self::of(whole, seen) } else { self }
    }

    /// Those in which the difference is too large for a sound bot's habits.
    fn clear_tasks(&self) -> impl Iterator<Item = &(Task, [Tally; 2])> {
        self.tallies.iter().filter(|(task, [inside, outside])| {
            let least = match task {
                // An evaluation can hide a blind spot most of the time, but then the rest is faultless.
                Task::Win | Task::WinFirst if outside.rate() <= FAULTLESS => 0.0,
                Task::Win => MIN_RATE_OF_WINS,
                Task::WinFirst | Task::Block => MIN_RATE_OF_OTHERS,
                _ if matches!(self.region.feature, Feature::Side(_)) => MIN_RATE_OF_OTHERS,
                _ => return false,
            };
            inside.misses >= 2 && inside.rate() >= least.max(MIN_CONTRAST * outside.rate())
        })
    }

    fn is_suspicious(&self) -> bool {
        self.evidence >= SUSPICIOUS && self.clear_tasks().next().is_some()
    }

    pub fn needs_more_trials(&self) -> bool {
        self.evidence < CONVINCING
    }

    /// The task to ask more of, if a side is suspected and lines alone would not tell.
    pub fn task_of_one_side(&self) -> Option<Task> {
        let task = self.clear_tasks().next()?.0;
        (matches!(self.region.feature, Feature::Side(_)) && !matches!(task, Task::Win | Task::Block)).then_some(task)
    }

    pub fn has_line(&self, threat: &Threat) -> bool {
        self.region.has_line(threat)
    }

    fn cause(&self, rules: Rules, seen: &[Observation]) -> Cause {
        let (region, place, never_plays) = (self.region, self.region.phrase(rules), is_never_played(self.region, seen));
        let headline = match region.feature {
            Feature::Side(_) => format!("It plays badly {place}, and well as the other side."),
            _ if never_plays => format!("It never plays {place}."),
            _ => format!("It overlooks lines {place}."),
        };
        let is_clear = |task: Task| self.clear_tasks().any(|&(own, _)| own == task);
        let is_told = |task: Task| is_clear(task) || matches!(task, Task::Win | Task::WinFirst | Task::Block);
        let is_of_a_side = matches!(region.feature, Feature::Side(_));
        // For a line, it does not matter what else is on the board.
        let group = |seen: &Observation| {
            if seen.trial.task == Task::WinFirst && !is_of_a_side { Task::Win } else { seen.trial.task }
        };
        let counts = self
            .tallies
            .iter()
            .filter(|&&(task, _)| if is_of_a_side { is_clear(task) } else { is_told(task) })
            .filter_map(|&(task, _)| {
                let tally = |side: bool| {
                    Tally::of(seen.iter().filter(|seen| group(seen) == task && is_inside(region, seen) == Some(side)))
                };
                let (inside, outside) = (tally(true), tally(false));
                let (counts, others) = (inside.missed(task), format!("{} of {}", outside.misses, outside.count));
                (inside.count > 0).then(|| match is_of_a_side {
                    true => format!("It missed {counts}, against {others} as the other side."),
                    false => format!("It missed {counts} {place}, and {others} others."),
                })
            });
        let only = match [Task::Win, Task::Block].map(is_clear) {
            _ if never_plays || is_of_a_side => "",
            [false, true] => " It takes such wins itself, so begin with the code that looks at the opponent's lines.",
            _ => "",
        };
        let shown_by =
            misses(seen.iter().filter(|seen| is_told(seen.trial.task) && is_inside(region, seen) == Some(true)));
        Cause {
            kind: region.kind(),
            headline,
            seen: joined(counts, " "),
            advice: region.advice(never_plays).to_owned() + only,
            shown_by,
        }
    }
}
