//! Generates the positions that a bot is graded on. A seed gives the same ones on any number of threads.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::examiner::Examiner;
use super::positions::{game_of, list_positions, play_plausibly};
use super::question::SkipReason;
use super::tactical::{TacticalSearch, questions_from_a_game};
use super::{Holdout, Phase, Question};
use crate::computer::{Computer, SearchError};
use crate::game::{Game, Rules};
use crate::parallel::map_in_order;
use crate::search::Rng;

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

pub struct Exam {
    pub rules: Rules,
    pub seed: u64,
    pub wanted: usize,
    /// Fewer than were asked for if the board has too few that can be proved.
    pub questions: Vec<Question>,
    /// Positions that were drawn, and passed over because the search could not prove them.
    pub unproved: usize,
}

impl Exam {
    pub const DEFAULT_SIZE: usize = 500;

    pub fn new(rules: Rules, seed: u64, wanted: usize) -> Self {
        Self { rules, seed, wanted, questions: Vec::new(), unproved: 0 }
    }

    /// Asks about exactly these positions, also those that cannot be proved.
    pub fn set(
        &mut self,
        games: &[Game],
        threads: usize,
        examiner: &Examiner,
        mut on_proved: impl FnMut() + Send,
    ) -> Result<(), SearchError> {
        let prove =
            |game: &Game| match game.rules().is_gomoku().then(|| TacticalSearch::new(game, &examiner.stop)).flatten() {
                Some(tactics) => Ok(tactics.question()),
                None => examiner.with_judge(|judge, limits| Question::about(game, judge, limits)),
            };
        let question = |game: &Game| prove(game).map(|question| question.unwrap_or_else(|_| Question::unproved(game)));
        map_in_order(games, threads, question, |question| {
            self.questions.push(question?);
            on_proved();
            Ok(())
        })?;
        self.wanted = self.questions.len();
        Ok(())
    }

    /// Finds the questions, unless the examiner is stopped first.
    pub fn draw(
        &mut self,
        threads: usize,
        examiner: &Examiner,
        mut on_drawn: impl FnMut() + Send,
    ) -> Result<(), SearchError> {
        let Self { rules, seed, wanted, .. } = *self;
        let stop = &examiner.stop;
        if rules.is_gomoku() {
            self.draw_tactical(threads, stop, on_drawn);
            return Ok(());
        }
        let search_at =
            |game: &Game| examiner.with_judge(|judge, limits| Question::about(game, judge, limits)?.with_a_mistake());
        let listed = list_if_small(rules);
        let is_allowed = |game: &Game| listed.is_some() || rules.is_standard() || Holdout::Hashed.holds(game);
        let plausible = if listed.is_some() { wanted.min(PLAUSIBLE_ON_SMALL) } else { wanted };
        let (mut seen, mut waste, mut drawn) = (HashSet::new(), [0; 3], [0; 3]);
        for batch in 0.. {
            // The phases that are behind draw, so that each gets its share while it has any to give.
            let open = || Phase::ALL.into_iter().filter(|&phase| waste[phase as usize] < MAX_WASTE);
            let Some(least) = open()
                .map(|phase| drawn[phase as usize])
                .min()
                .filter(|_| self.questions.len() < plausible && !stop.load(Relaxed))
            else {
                break;
            };
            let behind: Vec<Phase> = open().filter(|&phase| drawn[phase as usize] < least + BATCH).collect();
            let streams = (batch * BATCH..(batch + 1) * BATCH)
                .flat_map(|number| behind.iter().map(move |&phase| (phase, number)));
            let mut candidates = Vec::new();
            let play = |&(phase, number): &(Phase, u64)| {
                (phase as usize, plausible_position(rules, phase, Rng::stream(seed, 3 * number + phase as u64), stop))
            };
            let Ok(()) = map_in_order(&streams.collect::<Vec<_>>(), threads, play, |(phase, game)| {
                candidates.push((phase, game.filter(|game| is_allowed(game) && seen.insert(game.board().to_string()))));
                Ok::<(), Infallible>(())
            });
            let ask = |(phase, game): &(usize, Option<Game>)| {
                (*phase, game.as_ref().map_or(Ok(Err(SkipReason::NoMistakePossible)), search_at))
            };
            map_in_order(&candidates, threads, ask, |(phase, question)| {
                match question? {
                    _ if self.questions.len() == wanted => {}
                    Ok(question) => {
                        (waste[phase], drawn[phase]) = (0, drawn[phase] + 1);
                        self.questions.push(question);
                        on_drawn();
                    }
                    Err(SkipReason::NoMistakePossible) => waste[phase] += 1,
                    Err(SkipReason::Unproved) => {
                        waste[phase] += COST_OF_UNPROVED;
                        self.unproved += 1;
                    }
                }
                Ok::<(), SearchError>(())
            })?;
        }
        let mut rest = Vec::from_iter(listed.iter().flatten().filter_map(|moves| game_of(rules, moves)));
        rest.retain(|game| !seen.contains(&game.board().to_string()));
        Rng::new(seed).shuffle(&mut rest);
        for batch in rest.chunks(threads * BATCH as usize) {
            if self.questions.len() == wanted || stop.load(Relaxed) {
                break;
            }
            map_in_order(batch, threads, search_at, |question| {
                if let (Ok(question), true) = (question?, self.questions.len() < wanted) {
                    self.questions.push(question);
                    on_drawn();
                }
                Ok::<(), SearchError>(())
            })?;
        }
        Ok(())
    }

    /// Rates a bot's `answers` to tactical questions in full. Each is a question's place and a move.
    pub fn rate_answers(
        &mut self,
        answers: &[(usize, usize)],
        threads: usize,
        examiner: &Examiner,
        mut on_rated: impl FnMut() + Send,
    ) {
        let rate = |&(place, number): &(usize, usize)| {
            let question = Some(&self.questions[place]).filter(|question| question.is_tactical)?;
            let game = Game::from_moves(self.rules, question.moves.iter().copied()).ok()?;
            Some((place, TacticalSearch::new(&game, &examiner.stop)?.rate_answer(question, number)))
        };
        let mut rated = Vec::new();
        let Ok(()) = map_in_order(answers, threads, rate, |answer| {
            rated.extend(answer);
            on_rated();
            Ok::<(), Infallible>(())
        });
        rated.into_iter().for_each(|(place, options)| self.questions[place].update(options));
    }

    fn draw_tactical(&mut self, threads: usize, stop: &Arc<AtomicBool>, mut on_drawn: impl FnMut() + Send) {
        let (Self { rules, seed, wanted, .. }, mut seen, mut waste) = (&*self, HashSet::new(), 0);
        let (streams, mut questions) =
            (Vec::from_iter(0..10 * *wanted as u64 + MAX_GAMES_WITHOUT_A_QUESTION), Vec::new());
        let play = |&stream: &u64| questions_from_a_game(Game::new(*rules), Rng::stream(*seed, stream), stop);
        // An error only ends the drawing.
        let _ = map_in_order(&streams, threads, play, |found| {
            waste += 1;
            for question in found {
                if questions.len() < *wanted && !stop.load(Relaxed) && seen.insert(question.moves.clone()) {
                    waste = 0;
                    questions.push(question);
                    on_drawn();
                }
            }
            if questions.len() == *wanted || waste > MAX_GAMES_WITHOUT_A_QUESTION || stop.load(Relaxed) {
                Err(())
            } else {
                Ok(())
            }
        });
        self.questions = questions;
    }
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
