//! Generates the positions that a bot is graded on. A seed gives the same ones on any number of threads.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Holdout;
use super::positions::{game_of, list_positions, play_plausibly};
use super::stored_gomoku::stored_gomoku_exam;
use super::tactical::questions_from_a_game;
use crate::engine::computer::{Computer, SearchError};
use crate::engine::game::{Game, Kind, Rules};
use crate::engine::notation::Notation;
use crate::engine::parallel::map_in_order;
use crate::engine::review::{Method, Phase, Policy, Question, SkipReason, TacticalSearch};
use crate::engine::search::Rng;
use crate::tools::job::Monitor;

/// The default exam as `inarow positions` prints it, since playing its games takes seconds. A test draws it again.
const CONNECT_FOUR_EXAM: &str = include_str!("default_exam.txt");
/// Candidates are drawn this many at a time, in each phase.
const BATCH: u64 = 8;
/// How often a game is begun again because it ended before the wanted move.
const TRIES: usize = 20;
/// A phase is given up after this many unusable candidates in a row.
const MAX_WASTE: usize = 1000;
const COST_OF_UNPROVED: usize = 60;
/// In gomoku, the drawing is given up after this many games in a row without a question.
const MAX_GAMES_WITHOUT_A_QUESTION: u64 = 40;
/// A board is small if it has at most this many positions. There, plausible games give at most
/// `PLAUSIBLE_ON_SMALL` questions, as they soon repeat, and a list of all positions gives the rest.
const MAX_LISTED: usize = 10_000;
const PLAUSIBLE_ON_SMALL: usize = 500;

#[derive(Clone)]
pub struct Exam {
    pub rules: Rules,
    pub method: Method,
    pub seed: u64,
    pub wanted: usize,
    /// Fewer than were asked for if the board has too few that can be proved.
    pub questions: Vec<Question>,
    /// Positions that were drawn, and passed over because the search could not prove them.
    pub unproved: usize,
}

/// An exam while its questions are found.
pub struct Drawing<'a> {
    exam: Exam,
    policy: &'a Policy,
    threads: usize,
    monitor: &'a dyn Monitor,
    /// The boards that have been candidates.
    seen: HashSet<String>,
}

/// What a phase has given so far.
#[derive(Clone, Copy, Default)]
struct Yield {
    drawn: u64,
    /// Since its last question.
    waste: usize,
}

impl Exam {
    pub const DEFAULT_SIZE: usize = 500;
}

impl<'a> Drawing<'a> {
    pub fn new(policy: &'a Policy, seed: u64, wanted: usize, threads: usize, monitor: &'a dyn Monitor) -> Self {
        monitor.begin(Some(wanted as u64), "positions proved");
        let exam =
            Exam { rules: policy.rules, method: policy.method, seed, wanted, questions: Vec::new(), unproved: 0 };
        Self { exam, policy, threads, monitor, seen: HashSet::new() }
    }

    /// An exam of exactly these positions, also those that cannot be proved.
    pub fn of_suite(mut self, games: &[Game]) -> Result<Exam, SearchError> {
        let policy = self.policy;
        let prove = |game: &Game| match (policy.method == Method::Tactical).then(|| TacticalSearch::new(game, policy)) {
            Some(Some(tactics)) => Ok(tactics.question()),
            _ => Question::about(game, policy),
        };
        let question = |game: &Game| prove(game).map(|question| question.unwrap_or_else(|_| Question::unproved(game)));
        map_in_order(games, self.threads, question, |question| question.map(|question| self.add(question)))?;
        Ok(self.exam)
    }

    /// Finds the questions, unless it is stopped first.
    pub fn draw(self) -> Result<Exam, SearchError> {
        let Exam { rules, wanted, seed, .. } = self.exam;
        // A smaller exam is the start of a larger one.
        if seed == 0
            && let Some(games) = default_positions(rules).filter(|games| wanted <= games.len())
        {
            return self.of_suite(&games[..wanted]);
        }
        let (games, lost): (Vec<_>, Vec<_>) = stored_gomoku_exam(rules).into_iter().take(wanted).unzip();
        if seed != 0 || games.len() < wanted {
            return self.draw_afresh();
        }
        let mut exam = self.of_suite(&games)?;
        exam.questions.iter_mut().zip(lost).for_each(|(question, lost)| question.lost_defences = Some(lost));
        Ok(exam)
    }

    pub(super) fn draw_afresh(mut self) -> Result<Exam, SearchError> {
        let Exam { rules, method, wanted, .. } = self.exam;
        if method == Method::Tactical {
            self.draw_tactical();
        } else if let Some(listed) = list_if_small(rules) {
            self.draw_plausible(wanted.min(PLAUSIBLE_ON_SMALL), |_| true)?;
            self.draw_listed(&listed)?;
        } else {
            self.draw_plausible(wanted, |game| rules.is_standard() || Holdout::Hashed.holds(game))?;
        }
        Ok(self.exam)
    }

    fn is_over(&self, count: usize) -> bool {
        self.exam.questions.len() >= count || self.policy.stop.load(Relaxed)
    }

    fn add(&mut self, question: Question) {
        if self.exam.questions.len() < self.exam.wanted {
            self.exam.questions.push(question);
            self.monitor.step();
        }
    }

    /// The phases that are behind draw, so that each gets its share while it has any to give.
    fn draw_plausible(&mut self, count: usize, is_allowed: impl Fn(&Game) -> bool + Sync) -> Result<(), SearchError> {
        let mut yields = [Yield::default(); 3];
        for batch in 0.. {
            let open = || Phase::ALL.into_iter().zip(yields).filter(|(_, given)| given.waste < MAX_WASTE);
            let Some(least) = open().map(|(_, given)| given.drawn).min().filter(|_| !self.is_over(count)) else {
                break;
            };
            let behind =
                Vec::from_iter(open().filter(|(_, given)| given.drawn < least + BATCH).map(|(phase, _)| phase));
            let candidates = self.candidates(&behind, batch, &is_allowed);
            self.examine(&candidates, &mut yields)?;
        }
        Ok(())
    }

    /// A batch for each of `phases`. A position that is not new, or not allowed, is nothing.
    fn candidates(
        &mut self,
        phases: &[Phase],
        batch: u64,
        is_allowed: &(impl Fn(&Game) -> bool + Sync),
    ) -> Vec<(Phase, Option<Game>)> {
        let (Exam { rules, seed, .. }, stop, mut candidates) = (&self.exam, &self.policy.stop, Vec::new());
        let streams =
            (batch * BATCH..(batch + 1) * BATCH).flat_map(|number| phases.iter().map(move |&phase| (phase, number)));
        let play = |&(phase, number): &(Phase, u64)| {
            (phase, plausible_position(*rules, phase, Rng::stream(*seed, 3 * number + phase as u64), stop))
        };
        let Ok(()) = map_in_order(&Vec::from_iter(streams), self.threads, play, |(phase, game)| {
            candidates
                .push((phase, game.filter(|game| is_allowed(game) && self.seen.insert(game.board().to_string()))));
            Ok::<(), Infallible>(())
        });
        candidates
    }

    fn examine(&mut self, candidates: &[(Phase, Option<Game>)], yields: &mut [Yield; 3]) -> Result<(), SearchError> {
        let policy = self.policy;
        let ask = |(phase, game): &(Phase, Option<Game>)| {
            (*phase, game.as_ref().map_or(Ok(Err(SkipReason::NoMistakePossible)), |game| Question::about(game, policy)))
        };
        map_in_order(candidates, self.threads, ask, |(phase, question)| {
            let given = &mut yields[phase as usize];
            match question?.and_then(Question::with_a_mistake) {
                _ if self.exam.questions.len() == self.exam.wanted => {}
                Ok(question) => {
                    *given = Yield { drawn: given.drawn + 1, waste: 0 };
                    self.add(question);
                }
                Err(SkipReason::NoMistakePossible) => given.waste += 1,
                Err(SkipReason::Unproved) => {
                    given.waste += COST_OF_UNPROVED;
                    self.exam.unproved += 1;
                }
            }
            Ok(())
        })
    }

    fn draw_listed(&mut self, listed: &[Vec<u16>]) -> Result<(), SearchError> {
        let (policy, mut rest) =
            (self.policy, Vec::from_iter(listed.iter().filter_map(|moves| game_of(self.exam.rules, moves))));
        rest.retain(|game| !self.seen.contains(&game.board().to_string()));
        Rng::new(self.exam.seed).shuffle(&mut rest);
        for batch in rest.chunks(self.threads * BATCH as usize) {
            if self.is_over(self.exam.wanted) {
                break;
            }
            map_in_order(
                batch,
                self.threads,
                |game| Question::about(game, policy),
                |question| {
                    question.map(|question| {
                        question.and_then(Question::with_a_mistake).into_iter().for_each(|question| self.add(question))
                    })
                },
            )?;
        }
        Ok(())
    }

    fn draw_tactical(&mut self) {
        let (policy, seed, wanted, mut seen, mut waste) =
            (self.policy, self.exam.seed, self.exam.wanted, HashSet::new(), 0);
        let streams = Vec::from_iter(0..10 * wanted as u64 + MAX_GAMES_WITHOUT_A_QUESTION);
        let play = |&stream: &u64| questions_from_a_game(policy, Rng::stream(seed, stream));
        // An error only ends the drawing.
        let _ = map_in_order(&streams, self.threads, play, |found| {
            waste += 1;
            for question in found {
                if !self.is_over(wanted) && seen.insert(question.moves.clone()) {
                    waste = 0;
                    self.add(question);
                }
            }
            if self.is_over(wanted) || waste > MAX_GAMES_WITHOUT_A_QUESTION { Err(()) } else { Ok(()) }
        });
    }
}

/// Those of seed 0, if they are stored.
pub(super) fn default_positions(rules: Rules) -> Option<Vec<Game>> {
    let games = CONNECT_FOUR_EXAM.lines().filter_map(|line| Notation::Digits.read(line, rules).ok());
    (rules == Rules::standard(Kind::ConnectFour)).then(|| games.collect())
}

/// The moves to every unfinished position of a small board.
pub(super) fn list_if_small(rules: Rules) -> Option<Vec<Vec<u16>>> {
    list_positions(rules, rules.cell_count(), MAX_LISTED)
}

/// A position of `phase` from a game of `medium` against itself, with some random moves. Where
/// games end sooner than that, it is one of a game's last positions.
fn plausible_position(rules: Rules, phase: Phase, mut rng: Rng, stop: &AtomicBool) -> Option<Game> {
    let plies = phase.plies(rules.cell_count());
    let length = plies.start + rng.below(plies.len());
    let mut computer = Computer::new();
    computer.seed(rng.draw().into());
    let mut game = Game::new(rules);
    for _ in 0..(TRIES * Rules::standard(rules.kind()).cell_count() / rules.cell_count()).max(1) {
        game = Game::new(rules);
        play_plausibly(&mut game, length, &mut computer, &mut rng, stop)?;
        if game.turn().is_some() {
            return Some(game);
        }
    }
    game.undo(1 + rng.below(game.moves().len().min(4))).ok()?;
    Some(game)
}
