//! Runs the suite on one console game, and gives each area of the rules its own result.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::super::area::Area;
use super::super::results::{CheckResult, Conformance, Finding, Unknown, needs};
use super::Console;
use super::driver::Driver;
use super::evidence::finding;
use super::judging::{Judge, Mistake, Symptom, UNSTEADY, Verdict};
use super::keys::Keys;
use super::learning::Lesson;
use super::study::{study, unknown};
use super::suite::ConsoleSuite;
use crate::engine::game::Refusal;
use crate::engine::parallel::map_in_order;
use crate::tools::golden::Referee;
use crate::tools::job::Monitor;
use crate::tools::process::RunError;

/// A check is given up once so many of its games have failed for the bugs of other areas.
const MAX_FOREIGN_MISTAKES: usize = 4;
/// Before a mistake is reported, a plain game must end alike so many times.
const REPEATS: usize = 8;

/// It fails only if this machine cannot run programs.
pub fn check_console_game(
    referee: &Referee,
    console: &Console,
    suite: &ConsoleSuite,
    jobs: usize,
    monitor: &dyn Monitor,
) -> io::Result<Conformance> {
    let (runs, checks) = (AtomicUsize::new(0), suite.stages.iter().flatten());
    let results = checks.map(|(area, games)| CheckResult::new(*area, suite.rules, games.len())).collect();
    let mut trial = Trial { suite, results, findings: Vec::new(), unknown: None, jobs };
    let mut driver = Driver::new(referee, console.clone(), &runs);
    monitor.begin(Some(trial.results.len() as u64), "checks");
    let outcome = study(&mut driver, suite, jobs).and_then(|lesson| match lesson {
        Ok(lesson) => trial.run(&driver, &lesson, monitor).map(|()| Some(lesson.learnt)),
        Err(unknown) => {
            trial.give_up(unknown);
            Ok(None)
        }
    });
    monitor.end();
    let (learnt, error) = match outcome {
        Ok(learnt) => (learnt, None),
        Err(RunError::Start(cause)) => {
            trial.results.iter_mut().for_each(|result| result.skip("it cannot start"));
            (None, Some(cause))
        }
        Err(RunError::Host(error)) => return Err(error),
    };
    let Trial { results, findings, unknown, .. } = trial;
    let findings = findings.into_iter().map(|(_, finding)| finding).collect();
    Ok(Conformance { learnt, error, unknown, ..Conformance::new(referee, results, findings, runs.load(Relaxed)) })
}

struct Trial<'a> {
    suite: &'a ConsoleSuite,
    results: Vec<CheckResult>,
    findings: Vec<(Mistake, Finding)>,
    unknown: Option<Unknown>,
    jobs: usize,
}

/// What the games of one check have shown.
#[derive(Default)]
struct Tally {
    right: usize,
    /// Of any area.
    mistakes: Vec<Mistake>,
    unknown: Option<(Keys, &'static str)>,
    /// An area whose bug has kept games from being tried.
    obstacle: Option<Area>,
    is_given_up: bool,
}

/// The areas that a program must have right to play the game rightly.
fn areas_of(keys: &Keys) -> Vec<Area> {
    let of_refusal = |refusal: Refusal| match refusal {
        Refusal::GameOver => vec![Area::AfterTheEnd],
        Refusal::OutOfBounds => vec![Area::OffTheBoard, Area::TurnAfterRefusal],
        _ => vec![Area::Taken, Area::TurnAfterRefusal],
    };
    keys.refusals().into_iter().flatten().flat_map(of_refusal).chain(Area::of_ending(&keys.game())).collect()
}

impl Trial<'_> {
    fn run(&mut self, driver: &Driver<'_>, lesson: &Lesson, monitor: &dyn Monitor) -> Result<(), RunError> {
        let judge = Judge { driver, words: &lesson.words };
        let mut by_chance = Vec::new();
        for stage in &self.suite.stages {
            let broken = self.broken();
            let mut tallies = Vec::new();
            let check =
                |(area, games): &(Area, Vec<Keys>)| tally(&judge, *area, games, &broken).inspect(|_| monitor.step());
            map_in_order(stage, self.jobs, check, |tally| tally.map(|tally| tallies.push(tally)))?;
            if self.findings.is_empty()
                && tallies.iter().any(|tally| !tally.mistakes.is_empty())
                && !self.is_steady(&judge)?
            {
                self.give_up(Unknown {
                    remedy: None,
                    ..unknown(driver, judge.words, &self.suite.plain[0][0], UNSTEADY)?
                });
                return Ok(());
            }
            for ((area, _), tally) in stage.iter().zip(&tallies) {
                self.enter(&judge, *area, tally)?;
            }
            let mut mistakes = Vec::new();
            for ((own, _), tally) in stage.iter().zip(tallies) {
                for mistake in tally.mistakes {
                    let is_by_chance = mistake.area != *own && areas_of(&mistake.keys).contains(&mistake.area);
                    if is_by_chance && mistake.area != Area::TurnAfterRefusal { &mut by_chance } else { &mut mistakes }
                        .push(mistake);
                }
            }
            mistakes.sort_by_key(|mistake| {
                (mistake.area != Area::LegalMoves, mistake.symptom == Symptom::FalseWin, mistake.shown_by)
            });
            mistakes.into_iter().try_for_each(|mistake| self.report(&judge, mistake))?;
        }
        // A game that was meant for another check counts only if no known bug explains its mistake.
        for mistake in by_chance {
            if !areas_of(&mistake.keys).iter().any(|area| self.broken().contains(area)) {
                self.report(&judge, mistake)?;
            }
        }
        if let Some(cause) =
            lesson.doubt.filter(|_| self.result(Area::Winner).is_some_and(|result| result.passed == Some(true)))
        {
            self.result(Area::Winner).into_iter().for_each(|result| result.skip(cause));
            self.unknown = Some(unknown(driver, judge.words, &self.suite.plain[0][0], cause)?);
        }
        Ok(())
    }

    fn broken(&self) -> Vec<Area> {
        self.results.iter().filter(|result| result.passed == Some(false)).map(|result| result.area).collect()
    }

    fn result(&mut self, area: Area) -> Option<&mut CheckResult> {
        self.results.iter_mut().find(|result| result.area == area)
    }

    fn give_up(&mut self, unknown: Unknown) {
        self.results.iter_mut().for_each(|result| result.skip("its words could not be learnt"));
        self.unknown = Some(unknown);
    }

    fn is_steady(&self, judge: &Judge<'_>) -> Result<bool, RunError> {
        for keys in self.suite.plain[..2].iter().flatten() {
            let results = judge.words.results(&judge.play(keys)?.lines);
            if !results.is_empty() {
                let repeats = judge.driver.play_all(&vec![keys.clone(); REPEATS], self.jobs)?;
                return Ok(repeats.iter().all(|played| judge.words.results(&played.lines) == results));
            }
        }
        Ok(true)
    }

    /// All but its failure, which comes with the mistake's finding.
    fn enter(&mut self, judge: &Judge<'_>, area: Area, tally: &Tally) -> Result<(), RunError> {
        if let Some((keys, cause)) = tally.unknown.as_ref().filter(|_| self.unknown.is_none()) {
            self.unknown = Some(unknown(judge.driver, judge.words, keys, cause)?);
        }
        let obstacle = tally.obstacle.map(|other| needs(&other.name(self.suite.rules)));
        match (self.result(area).filter(|result| result.failure.is_none()), obstacle) {
            (None, _) => {}
            (Some(result), _) if let Some((_, cause)) = tally.unknown => result.skip(cause),
            (Some(result), Some(reason)) if tally.right == 0 || tally.is_given_up => result.skip(reason),
            (Some(result), _) => result.pass(),
        }
        Ok(())
    }

    fn report(&mut self, judge: &Judge<'_>, mistake: Mistake) -> Result<(), RunError> {
        let area = mistake.area;
        if self.result(area).is_some_and(|result| result.failure.is_some()) {
            return Ok(());
        }
        let explains = |(other, _): &&(Mistake, Finding)| match mistake.symptom {
            Symptom::FalseWin => other.area == Area::NearMisses,
            symptom => symptom == Symptom::Fault && (other.area, other.symptom) == (Area::LegalMoves, symptom),
        };
        if let Some(reason) =
            self.findings.iter().find(explains).map(|(other, _)| needs(&other.area.name(self.suite.rules)))
        {
            self.result(area).into_iter().for_each(|result| result.skip(&reason));
            return Ok(());
        }
        // As in a referee, all missed wins count as one bug.
        let is_alike = |(other, _): &(Mistake, Finding)| {
            other.symptom == mistake.symptom
                && (other.area == area || matches!((other.area, area), (Area::Line(_), Area::Line(_))))
        };
        let place = self.findings.iter().position(is_alike).unwrap_or(self.findings.len());
        if place == self.findings.len() {
            self.findings.push((mistake.clone(), finding(judge, mistake)?));
        }
        self.result(area).into_iter().for_each(|result| result.fail(place));
        Ok(())
    }
}

fn tally(judge: &Judge<'_>, own: Area, games: &[Keys], broken: &[Area]) -> Result<Tally, RunError> {
    let (mut tally, mut foreign) = (Tally::default(), 0);
    for keys in games {
        if let Some(area) = areas_of(keys).into_iter().find(|area| broken.contains(area)) {
            tally.obstacle = Some(area);
            continue;
        }
        let mistake = match judge.judge(own, keys)? {
            Verdict::Right => {
                tally.right += 1;
                continue;
            }
            Verdict::Unknown(keys, cause) => return Ok(Tally { unknown: Some((keys, cause)), ..tally }),
            Verdict::Wrong(mistake) => mistake,
        };
        // All before the mistake has gone well, and that may be all that this check is about.
        let is_beside_the_point = match mistake.area {
            area if area == own => false,
            Area::Winner => keys.refusals().iter().all(Option::is_none),
            Area::TurnAfterRefusal => true,
            _ => mistake.symptom == Symptom::Result && [Area::NearMisses, Area::LegalMoves].contains(&own),
        };
        tally.right += usize::from(is_beside_the_point);
        foreign += usize::from(!is_beside_the_point);
        tally.obstacle = Some(mistake.area);
        tally.is_given_up = foreign == MAX_FOREIGN_MISTAKES;
        tally.mistakes.push(mistake);
        if tally.obstacle == Some(own) || tally.is_given_up {
            break;
        }
    }
    Ok(tally)
}
