use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::elo::Skill;
use super::heuristics::Pick;
use super::oracle::{DEFAULT_MEGABYTES, Oracle, PositionSearch};
use super::tricky::Tricky;
use super::{Level, Proved, SearchError, Strength, Wdl, alphabeta, heuristics, partial};
use crate::engine::game::{Game, Outcome, Rules};
use crate::engine::parallel::{MAX_THREADS, core_count};
use crate::engine::search::{Rng, SearchLimits, Window, outcome_of};

/// What `perfect` keeps back from a proof, to find a sensible move if the proof is not finished.
const RESERVE: Duration = Duration::from_millis(100);

/// A move that the computer has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move's number.
    pub number: usize,
    /// Whether it is proved to be the move of [`Level::Perfect`].
    pub proven: bool,
    /// Whether the time limit ended the search, so that another run might choose otherwise.
    pub(crate) was_cut_short: bool,
}

/// Chooses moves and solves positions, under any rules.
///
/// The same seed and calls give the same moves on every machine, unless a time limit cuts a search
/// short. Nothing large is allocated until the first search.
pub struct Computer {
    rng: Rng,
    threads: Option<usize>,
    megabytes: usize,
    oracle: Option<Oracle>,
    /// While it is raised, every search ends as if its time had run out.
    pub(crate) stop: Arc<AtomicBool>,
}

impl Default for Computer {
    fn default() -> Self {
        Self::new()
    }
}

impl Computer {
    /// A computer with seed 0, which solves on all cores with a table of 64 MB.
    pub fn new() -> Self {
        Self { rng: Rng::new(0), threads: None, megabytes: DEFAULT_MEGABYTES, oracle: None, stop: Arc::default() }
    }

    /// Solves on this many threads, from 1 to 1,024.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Gives the solver a table of this size, at least 1 MB.
    #[must_use]
    pub fn table_megabytes(self, megabytes: usize) -> Self {
        Self { megabytes: megabytes.max(1), oracle: None, ..self }
    }

    /// Starts the stream of random choices anew.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    /// The move that [`play`](Self::play) would make. Out of time, it is still a sensible one.
    ///
    /// # Errors
    ///
    /// [`SearchError::GameOver`] if the game has ended, and [`SearchError::OutOfMemory`] if the level
    /// needs the solver and the system refuses its table.
    ///
    /// # Examples
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use inarow::computer::{Computer, Level};
    /// use inarow::game::{Game, Kind, Rules};
    ///
    /// let game = Game::from_moves(Rules::standard(Kind::ConnectFour), [3, 3, 2])?;
    /// let choice = Computer::new().best(&game, Level::Perfect, Duration::from_secs(30))?;
    /// assert_eq!((choice.number, choice.proven), (4, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&mut self, game: &Game, level: Level, limit: Duration) -> Result<Choice, SearchError> {
        self.choose(game, level, &self.limits(limit))
    }

    /// Makes a move. At any level, that takes one draw from the stream of random choices.
    ///
    /// # Errors
    ///
    /// The same as [`best`](Self::best). The game is then unchanged.
    pub fn play(&mut self, game: &mut Game, level: Level, limit: Duration) -> Result<Choice, SearchError> {
        self.play_within(game, level, &self.limits(limit))
    }

    /// What the position is worth to the side to move. It is never a guess.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfTime`] if there is no proof within `limit`, [`SearchError::GameOver`] if the
    /// game has ended, and [`SearchError::OutOfMemory`] if the system refuses the solver's table.
    ///
    /// # Examples
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use inarow::computer::Computer;
    /// use inarow::game::{Game, Kind, Outcome, Rules};
    ///
    /// let game = Game::from_moves(Rules::standard(Kind::ConnectFour), [3, 3, 2])?;
    /// assert_eq!(Computer::new().solve(&game, Duration::from_secs(30))?, Outcome::Win(37));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, game: &Game, limit: Duration) -> Result<Outcome, SearchError> {
        let score = self.search_at(game, &self.limits(limit))?.score(Window::FULL).map_err(SearchError::unproved)?;
        Ok(outcome_of(score, game.board()))
    }

    /// What each legal move is worth to the side that plays it, that move included in the count.
    ///
    /// # Errors
    ///
    /// The same as [`solve`](Self::solve). `limit` is for all moves together.
    ///
    /// # Examples
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use inarow::computer::Computer;
    /// use inarow::game::{Game, Kind, Outcome, Rules};
    ///
    /// let game = Game::from_moves(Rules::standard(Kind::ConnectFour), [3, 3, 2])?;
    /// let moves = Computer::new().analyze(&game, Duration::from_secs(30))?;
    /// assert_eq!(moves[..2], [(0, Outcome::Loss(4)), (1, Outcome::Win(37))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&mut self, game: &Game, limit: Duration) -> Result<Vec<(usize, Outcome)>, SearchError> {
        let limits = self.limits(limit);
        let mut search = self.search_at(game, &limits)?;
        let rate = |number: usize| Ok((number, outcome_of(search.score_of(number, Window::FULL)?, game.board())));
        game.legal_moves().map(rate).collect::<Result<_, _>>().map_err(SearchError::unproved)
    }

    /// What `solve` finds, or with less `strength` only who wins.
    pub(crate) fn prove(&mut self, game: &Game, limit: Duration, strength: Strength) -> Result<Proved, SearchError> {
        match strength {
            Strength::Exact => self.solve(game, limit).map(Proved::Exactly),
            Strength::Weak => {
                let wdl = Wdl::of_position(&mut self.search_at(game, &self.limits(limit))?);
                wdl.map(Proved::Weakly).ok_or(SearchError::OutOfTime)
            }
        }
    }

    /// The same for each legal move, as in `analyze`.
    pub(crate) fn prove_moves(
        &mut self,
        game: &Game,
        limit: Duration,
        strength: Strength,
    ) -> Result<Vec<(usize, Proved)>, SearchError> {
        if strength == Strength::Exact {
            return Ok(self
                .analyze(game, limit)?
                .into_iter()
                .map(|(number, outcome)| (number, Proved::Exactly(outcome)))
                .collect());
        }
        let limits = self.limits(limit);
        let mut search = self.search_at(game, &limits)?;
        let rate = |number: usize| Some((number, Proved::Weakly(Wdl::of_move(&mut search, number, Wdl::Win)?)));
        game.legal_moves().map(rate).collect::<Option<_>>().ok_or(SearchError::OutOfTime)
    }

    /// Gives `take` each legal move whenever more is proved of it, and returns whether all is.
    pub(crate) fn analyze_partly(
        &mut self,
        game: &Game,
        limit: Duration,
        strength: Strength,
        take: &mut dyn FnMut(usize, Proved),
    ) -> Result<bool, SearchError> {
        let (limits, threads) = (self.limits(limit), self.thread_count());
        Ok(partial::analyze(self.prepare(game.rules())?, game, threads, &limits, strength, take))
    }

    /// The principal variation: the moves of `perfect` for both sides, to the end.
    pub(crate) fn principal_variation(&mut self, game: &Game, limit: Duration) -> Result<Vec<usize>, SearchError> {
        self.search_at(game, &self.limits(limit))?.principal_variation().map_err(SearchError::unproved)
    }

    /// Both sides' moves of a win by threats, for a board that is too large for the principal variation.
    pub(crate) fn forced_line(&mut self, game: &Game, limit: Duration) -> Result<Vec<usize>, SearchError> {
        let (limits, mover) = (self.limits(limit), game.side_to_move());
        let oracle = self.prepare(game.rules())?;
        let line = |winner| oracle.threats_at(game, &limits.within(limit / 2))?.line(mover, winner).ok()?;
        [mover, mover.opponent()].into_iter().find_map(line).ok_or(SearchError::OutOfTime)
    }

    pub(crate) fn play_within(
        &mut self,
        game: &mut Game,
        level: Level,
        limits: &SearchLimits,
    ) -> Result<Choice, SearchError> {
        let choice = self.next_move(game, level, limits)?;
        game.play(choice.number).map_err(|_| SearchError::GameOver)?;
        Ok(choice)
    }

    /// Chooses a move that the caller will play, and so advances the random stream.
    pub(crate) fn next_move(
        &mut self,
        game: &Game,
        level: Level,
        limits: &SearchLimits,
    ) -> Result<Choice, SearchError> {
        let choice = self.choose(game, level, limits)?;
        self.rng.draw();
        Ok(choice)
    }

    pub(crate) fn choose(&mut self, game: &Game, level: Level, limits: &SearchLimits) -> Result<Choice, SearchError> {
        let mut stream = self.rng.clone();
        // Levels that need many random numbers make them from the one draw.
        let mut rng = Rng::new(stream.clone().draw().into());
        let mut proven = false;
        let Pick { number, was_cut_short } = match level {
            _ if game.turn().is_none() => None.into(),
            Level::Random => heuristics::random(game, &mut stream).into(),
            Level::Easy => heuristics::easy(game, &mut rng).into(),
            Level::Medium => alphabeta::choose(game, &alphabeta::MEDIUM, &mut rng, limits),
            Level::Hard => alphabeta::choose(game, &alphabeta::HARD, &mut rng, limits),
            Level::Perfect => {
                let proof = self.prove_best(game, limits)?;
                proven = proof.is_some();
                Pick {
                    number: proof.or_else(|| alphabeta::choose(game, &alphabeta::HARD, &mut rng, limits).number),
                    was_cut_short: !proven,
                }
            }
            Level::Tricky => self.tricky(game, &mut rng, limits)?,
            Level::Elo(elo) => match Skill::draw(elo, &mut rng) {
                Skill::Random => heuristics::random(game, &mut rng).into(),
                Skill::SeesWins => heuristics::loose(game, false, &mut rng).into(),
                Skill::SeesThreats => heuristics::loose(game, true, &mut rng).into(),
                Skill::Shallow => alphabeta::choose(game, &alphabeta::SHALLOW, &mut rng, limits),
                Skill::Medium => alphabeta::choose(game, &alphabeta::MEDIUM, &mut rng, limits),
                Skill::Hard => alphabeta::choose(game, &alphabeta::HARD, &mut rng, limits),
                Skill::Best if game.rules().is_standard() => self.tricky(game, &mut rng, limits)?,
                Skill::Best => alphabeta::choose(game, &alphabeta::DEEP, &mut rng, limits),
            },
        };
        Ok(Choice { number: number.ok_or(SearchError::GameOver)?, proven, was_cut_short })
    }

    /// Gets the memory that proofs under `rules` need, if that has not happened yet.
    pub(crate) fn prepare(&mut self, rules: Rules) -> Result<&Oracle, SearchError> {
        let kept = self.oracle.take().and_then(|oracle| oracle.reused_for(rules));
        Ok(self.oracle.insert(kept.map_or_else(|| Oracle::new(rules, self.megabytes), Ok)?))
    }

    fn tricky(&mut self, game: &Game, rng: &mut Rng, limits: &SearchLimits) -> Result<Pick, SearchError> {
        let (threads, limits_left) = (self.thread_count(), limits.leaving(RESERVE));
        let oracle = self.prepare(game.rules())?;
        let mut tricky = Tricky { oracle, threads, limits: &limits_left, rng, best: None };
        let was_cut_short = limits.check().is_err() || tricky.choose(game).is_err();
        Ok(Pick {
            number: tricky.best.or_else(|| alphabeta::choose(game, &alphabeta::HARD, rng, limits).number),
            was_cut_short,
        })
    }

    fn prove_best(&mut self, game: &Game, limits: &SearchLimits) -> Result<Option<usize>, SearchError> {
        if limits.check().is_err() {
            return Ok(None);
        }
        Ok(self.search_at(game, &limits.leaving(RESERVE))?.best_move().ok().flatten())
    }

    pub(crate) fn limits(&self, limit: Duration) -> SearchLimits {
        SearchLimits::of_time(limit).cancelled_by(&self.stop)
    }

    pub(crate) fn thread_count(&mut self) -> usize {
        *self.threads.get_or_insert_with(core_count)
    }

    fn search_at<'a>(
        &'a mut self,
        game: &'a Game,
        limits: &'a SearchLimits,
    ) -> Result<PositionSearch<'a>, SearchError> {
        game.turn().ok_or(SearchError::GameOver)?;
        let threads = self.thread_count();
        Ok(self.prepare(game.rules())?.search_at(game, threads, limits))
    }
}
