//! The order in which a bot is asked, and in which the causes are considered.

use super::causes::{self, BlindSpot, Cause, Tally};
use super::defeat::try_to_beat;
use super::diagnosis::{Diagnosis, Example, Finding};
use super::proofs::Proofs;
use super::subject::{Halt, Observation, Process, Subject};
use super::trials::{Lines, Patterns, Tactics, Task, Trial};
use crate::engine::computer::SearchError;
use crate::engine::game::Rules;
use crate::engine::search::Rng;
use crate::tools::arena::{Arena, ArenaError, LogFolder, StartFailures, WorkerPool};
use crate::tools::job::{AccessError, Monitor};
use crate::tools::record::Info;

/// Each gives four positions. On the standard Connect Four board, this tries every line twice.
const LINES: usize = 72;
const FOLLOW_UP_LINES: usize = 10;
const MAX_FOLLOW_UPS: usize = 2;
/// These count the pairs of positions for each side.
const WIN_FIRST_PAIRS: usize = 12;
const SHALLOW_PAIRS: usize = 6;
const DEEP_PAIRS: usize = 4;
const QUIET_PAIRS: usize = 14;
const REPEATED: usize = 10;
const DEEPEST: usize = 8;
/// A depth for which fewer positions are found is not tried.
const MIN_TRIALS: usize = 4;

pub struct DiagnosisOptions<'a> {
    pub seed: u64,
    /// How many bots are examined at once.
    pub jobs: usize,
    pub logs: Option<&'a LogFolder>,
}

/// Several bots are at different stages, so only their positions are counted.
struct StepsOnly<'a>(&'a dyn Monitor);

impl Monitor for StepsOnly<'_> {
    fn step(&self) {
        self.0.step();
    }
}

struct Examination<'a, 'b> {
    rules: Rules,
    subject: &'a mut Subject<'b>,
    proofs: &'a Proofs,
    lines: &'a Lines,
    patterns: Patterns<'a>,
    tactics: Tactics<'a>,
    seen: Vec<Observation>,
}

/// Each bot is asked by one process, in one order, as its answers may depend on that. If the arena is stopped, only
/// the bots that were finished get a diagnosis.
pub fn diagnose_bots<E: From<ArenaError> + From<SearchError> + From<StartFailures> + From<AccessError> + Send>(
    arena: &Arena<'_>,
    &DiagnosisOptions { seed, jobs, logs }: &DiagnosisOptions<'_>,
    monitor: &dyn Monitor,
) -> Result<Vec<Diagnosis>, E> {
    let (count, mut diagnoses) = (arena.bots.len(), Vec::new());
    let of_positions: &dyn Monitor = if count > 1 { &StepsOnly(monitor) } else { monitor };
    monitor.begin(None, "positions asked");
    let examine = |bot: usize| {
        let (mut subject, proofs) =
            (Subject::new(arena, bot, seed, of_positions), Proofs::new(arena.rules, &arena.stop)?);
        let mut diagnosis = Diagnosis::new(&arena.bots[bot].name, arena.rules, seed);
        let start = subject.start()?;
        match &start {
            Ok(()) => diagnose(&mut subject, &proofs, &mut diagnosis)?,
            Err(forfeit) => diagnosis.findings.push(Finding::of(causes::no_start(forfeit), &proofs)),
        }
        Ok((bot, diagnosis, start, subject.log))
    };
    WorkerPool::new(arena, jobs.min(count)).run(
        0..count,
        |_, bot| examine(bot),
        |(bot, diagnosis, start, log)| {
            // Among several, one that cannot start must not cost the others their result.
            StartFailures(vec![(diagnosis.bot.clone(), start.err().filter(|_| count == 1))]).require_none()?;
            logs.iter().try_for_each(|folder| folder.save("diagnosis", &diagnosis.bot, &log))?;
            diagnoses.push((bot, diagnosis));
            Ok::<(), E>(())
        },
    )?;
    diagnoses.sort_by_key(|&(bot, _)| bot);
    Ok(diagnoses.into_iter().map(|(_, diagnosis)| diagnosis).collect())
}

fn diagnose(subject: &mut Subject<'_>, proofs: &Proofs, diagnosis: &mut Diagnosis) -> Result<(), ArenaError> {
    let (rules, lines) = (diagnosis.rules, &Lines::of(diagnosis.rules));
    let patterns = Patterns::new(rules, lines, proofs, Rng::stream(diagnosis.seed, 0));
    let tactics = Tactics::new(rules, lines, proofs, Rng::stream(diagnosis.seed, 1));
    let mut found =
        match (Examination { rules, subject, proofs, lines, patterns, tactics, seen: Vec::new() }).run(diagnosis) {
            Ok(found) => found,
            Err(Halt::Arena(error)) => return Err(error),
            Err(Halt::KeepsFailing) => Vec::new(),
        };
    if !found.iter().any(Cause::explains_failures) {
        found.extend(causes::failures(&subject.failures, subject.asked));
    }
    diagnosis.findings = found.into_iter().map(|cause| Finding::of(cause, proofs)).collect();
    diagnosis.asked = subject.asked;
    Ok(())
}

impl Examination<'_, '_> {
    fn run(mut self, diagnosis: &mut Diagnosis) -> Result<Vec<Cause>, Halt> {
        let mut trials = self.patterns.covering(LINES);
        for (task, count) in
            [(Task::WinFirst, WIN_FIRST_PAIRS), (Task::LookAhead(2), SHALLOW_PAIRS), (Task::Quiet, QUIET_PAIRS)]
        {
            // Without gravity, no move opens a cell.
            if task != Task::LookAhead(2) || self.rules.has_gravity() {
                trials.extend(self.tactics.pairs(task, count));
            }
        }
        self.put_all(trials, "positions (step 1 of 3)")?;
        let varied = self.varied_answers()?;
        self.subject.monitor.begin(None, "deeper positions (step 2 of 3)");
        diagnosis.deepest_tried = self.look_deeper()?;
        self.subject.monitor.begin(None, "moves in games against it (step 3 of 3)");
        let attempts = try_to_beat(self.subject, self.rules, self.proofs, &self.seen)?;
        let found = self.causes(&attempts.in_games, varied.misses == 0)?;

        let first_missed =
            self.seen.iter().filter(|seen| seen.is_miss()).filter_map(|seen| seen.trial.task.depth()).min();
        let is_beyond =
            |seen: &&Observation| seen.is_miss() && first_missed.is_some() && seen.trial.task.depth() == first_missed;
        diagnosis.horizon = first_missed
            .map(|depth| (depth - 1).min(diagnosis.deepest_tried))
            .or(Some(diagnosis.deepest_tried).filter(|&depth| depth > 0));
        diagnosis.random = found.is_empty() && causes::is_random(&self.seen, varied);
        diagnosis.summary = causes::summary(&self.seen, diagnosis.random, first_missed, diagnosis.deepest_tried);
        if found.is_empty() && !diagnosis.random {
            diagnosis.beyond_horizon =
                Example::simplest(self.seen.iter().filter(is_beyond).cloned().collect(), 1, self.proofs).pop();
        }
        diagnosis.deterministic = Some(varied.misses == 0);
        (diagnosis.unbeatable, diagnosis.beaten_by) = (attempts.unbeatable, attempts.shortest);
        Ok(found)
    }

    /// One bug can look like several, so the more specific causes come first, and hide the others.
    fn causes(&mut self, in_games: &[Observation], is_deterministic: bool) -> Result<Vec<Cause>, Halt> {
        if let Some(cause) = causes::wrong_numbering(&self.seen) {
            return Ok(vec![cause]);
        }
        if let Some(cause) = causes::stale_state(self.subject, &self.seen, in_games, self.proofs, is_deterministic)? {
            return Ok(vec![cause]);
        }
        for _ in 0..MAX_FOLLOW_UPS {
            let Some(spot) = BlindSpot::likeliest(self.rules, &self.seen).filter(BlindSpot::needs_more_trials) else {
                break;
            };
            let trials = match spot.task_of_one_side() {
                Some(task) => self.tactics.pairs(task, SHALLOW_PAIRS),
                None => self.patterns.more(FOLLOW_UP_LINES, |threat| spot.has_line(threat)),
            };
            self.put_all(trials, "positions that test a suspicion")?;
        }
        let (spots, claims) =
            (causes::blind_spots(self.rules, &self.seen), causes::false_claims(&self.seen, self.proofs));
        // A bot that sees lines which are not there goes for those, and so misses real ones nearby.
        let is_misled = |spot: &Cause| {
            claims.is_some() && causes::mostly_claims_wins(&self.seen, &spot.shown_by) && spot.kind != "side"
        };
        if !spots.iter().all(is_misled) {
            return Ok(spots);
        }
        // A search that does not see its opponent's wins claims false ones of its own, but only beside a threat, and no loss.
        let is_calm = |seen: &&Observation| {
            !matches!(seen.trial.task, Task::Block | Task::LookAhead(_))
                || seen.info.as_ref().and_then(Info::score) < Some(0.0)
        };
        let stands_alone = claims.as_ref().is_some_and(|claims| claims.shown_by.iter().filter(is_calm).count() >= 2);
        // Failures are a finding of their own, and would pass for a wrong aim.
        self.seen.retain(|seen| seen.answer.is_ok());
        let general = causes::avoids_good_moves(&self.seen)
            .or_else(|| causes::prefers_poor_moves(&self.seen, self.lines, self.proofs))
            .or_else(|| causes::lacks_a_skill(&self.seen))
            .or_else(|| {
                causes::blocks_too_seldom(&self.seen, is_deterministic).filter(|_| !stands_alone && spots.is_empty())
            })
            .or(claims);
        let last_resort =
            if general.is_none() { causes::misses_the_same_wins(self.subject, &self.seen)? } else { None };
        Ok(general.into_iter().chain(last_resort).collect())
    }

    fn put_all(&mut self, trials: Vec<Trial>, unit: &str) -> Result<(), Halt> {
        let count: usize = trials.iter().map(|trial| 1 + trial.lead_in.len()).sum();
        self.subject.monitor.begin(Some(count as u64), unit);
        self.put(trials)
    }

    /// A bot that sees to the end may take a slow win for as good as a quick one. So the answers of a depth are wrong
    /// only if one of them may have changed the outcome.
    fn put(&mut self, trials: Vec<Trial>) -> Result<(), Halt> {
        let mut seen =
            trials.iter().map(|trial| self.subject.put(trial, Process::Main)).collect::<Result<Vec<_>, _>>()?;
        seen.retain(|seen| !seen.is_late());
        for depth in 1..=DEEPEST {
            let is_wrong = |seen: &Observation| seen.is_miss() && seen.trial.task.depth() == Some(depth);
            let is_harmless = |seen: &Observation| {
                seen.chosen().is_some_and(|number| self.proofs.is_mistake(&seen.trial.game, number) == Some(false))
            };
            if !self.seen.iter().any(is_wrong) && seen.iter().filter(|seen| is_wrong(seen)).all(is_harmless) {
                seen.retain(|seen| !is_wrong(seen));
            }
        }
        self.seen.extend(seen);
        Ok(())
    }

    /// Asks some positions again. Here a miss is another answer.
    fn varied_answers(&mut self) -> Result<Tally, Halt> {
        let mut varied = Tally::default();
        for earlier in self.seen.iter().rev().step_by(3).take(REPEATED) {
            varied.add(self.subject.ask(&earlier.trial.game, Process::Main)?.chosen() != earlier.chosen());
        }
        Ok(varied)
    }

    /// Goes one move deeper until the bot fails, and returns the last depth. Wins in three are asked of any bot that
    /// takes its wins, as they tell one that searches from one that does not.
    fn look_deeper(&mut self) -> Result<usize, Halt> {
        if let Some(depth) =
            [Task::Win, Task::Block].into_iter().position(|task| Tally::of_task(&self.seen, task).count < MIN_TRIALS)
        {
            return Ok(depth);
        }
        for depth in 3..=DEEPEST {
            let has_failed = match depth {
                3 => !Tally::of_task(&self.seen, Task::Win).is_reliable(),
                _ => self.seen.iter().any(Observation::is_miss),
            };
            let trials = match has_failed || depth > self.proofs.margin {
                true => Vec::new(),
                false => self.tactics.pairs(Task::LookAhead(depth), DEEP_PAIRS),
            };
            if trials.len() < MIN_TRIALS {
                return Ok(depth - 1);
            }
            self.put(trials)?;
        }
        Ok(DEEPEST)
    }
}
