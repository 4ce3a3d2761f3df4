//! A position to put to a bot, with what each move is worth.

use std::fmt;

use serde::Serialize;

use super::Policy;
use crate::engine::computer::{PositionSearch, SearchError, Wdl};
use crate::engine::game::{Game, Rules};
use crate::engine::search::{Window, outcome_of, win_at};

/// A third of the board's cells each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middle,
    End,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::End];

    pub fn of(rules: Rules, played: usize) -> Self {
        Self::ALL.into_iter().find(|phase| phase.plies(rules.cell_count()).contains(&played)).unwrap_or(Self::End)
    }

    /// The numbers of moves played that belong to it.
    pub fn plies(self, cells: usize) -> std::ops::Range<usize> {
        (self as usize * cells).div_ceil(3)..((self as usize + 1) * cells).div_ceil(3)
    }
}

/// What a position or a move is worth to the side that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    Loss,
    Draw,
    /// In gomoku: no forced win was found for either side.
    Open,
    Win,
    /// Only of a position in a suite: nothing is proved about it, or about its moves.
    Unknown,
}

impl From<Wdl> for Value {
    fn from(wdl: Wdl) -> Self {
        [Self::Loss, Self::Draw, Self::Win][wdl as usize]
    }
}

impl Value {
    /// Nothing unless it is proved.
    pub fn wdl(self) -> Option<Wdl> {
        [Wdl::Loss, Wdl::Draw, Wdl::Win].into_iter().find(|&wdl| self == wdl.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["loss", "draw", "open game", "win", "unknown outcome"][*self as usize])
    }
}

#[derive(Clone)]
pub struct Question {
    pub moves: Vec<usize>,
    pub phase: Phase,
    /// For the side to move.
    pub value: Value,
    /// Every legal move.
    pub options: Vec<RatedMove>,
    /// Whether it is judged by forced sequences alone. Its lengths are then only upper bounds.
    pub is_tactical: bool,
    /// Whether the win of such a question needs a quiet move.
    pub is_quiet: bool,
    /// The forced win of such a question, if it has one.
    pub line: Vec<usize>,
    /// The defences of such a question that the full search refutes, if that is known beforehand.
    pub lost_defences: Option<Vec<usize>>,
    /// If so, a mistake that takes more moves than this to show is let pass.
    pub depth_limit: Option<usize>,
}

#[derive(Clone)]
pub struct RatedMove {
    pub number: usize,
    pub value: Option<Value>,
    /// The moves to the end of the game, this one included, if they are at most `Question::HORIZON`.
    pub plies: Option<usize>,
}

/// Why a position makes no question.
pub enum SkipReason {
    NoMistakePossible,
    Unproved,
}

impl Question {
    /// Wins and losses further off are not measured, which would take many times as long.
    pub const HORIZON: usize = 14;

    pub fn about(game: &Game, policy: &Policy) -> Result<Result<Self, SkipReason>, SearchError> {
        policy.with_oracle(|oracle| Self::searched(game, &mut oracle.search_at(game, 1, &policy.limits(1))))
    }

    fn searched(game: &Game, search: &mut PositionSearch<'_>) -> Result<Self, SkipReason> {
        let wdl = Wdl::of_position(search).ok_or(SkipReason::Unproved)?;
        let lost = |number: usize| RatedMove { number, value: Some(Value::Loss), plies: None };
        let options: Vec<RatedMove> = game
            .legal_moves()
            .map(|number| if wdl == Wdl::Loss { lost(number) } else { rate(search, game, number, wdl) })
            .collect();
        if !options.iter().any(|option| option.value == Some(wdl.into())) {
            return Err(SkipReason::Unproved);
        }
        Ok(Self::new(game, wdl.into(), options))
    }

    pub fn new(game: &Game, value: Value, options: Vec<RatedMove>) -> Self {
        Self {
            moves: game.moves().to_vec(),
            phase: Phase::of(game.rules(), game.moves().len()),
            value,
            options,
            is_tactical: false,
            is_quiet: false,
            line: Vec::new(),
            lost_defences: None,
            depth_limit: None,
        }
    }

    /// It can still show that a bot crashes, or plays an illegal move.
    pub fn unproved(game: &Game) -> Self {
        let options = game.legal_moves().map(|number| RatedMove { number, value: None, plies: None });
        Self::new(game, Value::Unknown, options.collect())
    }

    /// Whether the move `number` has the best exact score. Nothing if that is not proved.
    pub fn is_exact(&self, policy: &Policy, number: usize) -> Result<Option<bool>, SearchError> {
        self.search(policy, |search, _| {
            let best = search.score(Window::FULL).ok()?;
            Some(search.score_of(number, Window::null(best)).ok()? == best)
        })
    }

    /// The moves to the end of the game from here, and by the move `number`. Each is nothing for a draw, and where it
    /// is not proved.
    pub fn lengths(&self, policy: &Policy, number: usize) -> Result<[Option<usize>; 2], SearchError> {
        let lengths = self.search(policy, |search, game| {
            let scores = [search.score(Window::FULL), search.score_of(number, Window::FULL)];
            Some(scores.map(|score| outcome_of(score.ok()?, game.board()).plies()))
        });
        lengths.map(Option::unwrap_or_default)
    }

    fn search<T>(
        &self,
        policy: &Policy,
        work: impl FnOnce(&mut PositionSearch<'_>, &Game) -> Option<T>,
    ) -> Result<Option<T>, SearchError> {
        let Ok(game) = Game::from_moves(policy.rules, self.moves.iter().copied()) else { return Ok(None) };
        policy.with_oracle(|oracle| work(&mut oracle.search_at(&game, 1, &policy.limits(1)), &game))
    }

    /// Takes ratings that are better informed. A threat that no move meets leaves the position lost.
    pub fn update(&mut self, options: Vec<RatedMove>) {
        self.value = options.iter().filter_map(|option| option.value).max().unwrap_or(self.value);
        self.options = options;
    }

    /// Itself, if some move is proved to be a mistake.
    pub fn with_a_mistake(self) -> Result<Self, SkipReason> {
        if self.options.iter().any(|option| option.value.is_some_and(|value| value < self.value)) {
            Ok(self)
        } else if self.options.iter().all(|option| option.value.is_some()) {
            Err(SkipReason::NoMistakePossible)
        } else {
            Err(SkipReason::Unproved)
        }
    }

    pub fn option(&self, number: usize) -> Option<&RatedMove> {
        self.options.iter().find(|option| option.number == number)
    }

    pub fn best(&self) -> impl Iterator<Item = &RatedMove> {
        self.options.iter().filter(|option| option.value == Some(self.value))
    }

    /// Whether `option` is proved to worsen the outcome, and that shows within the depth limit.
    pub fn is_mistake(&self, option: &RatedMove) -> bool {
        let shows_within =
            |limit: usize| self.fastest_win().into_iter().chain(option.plies).any(|plies| plies <= limit);
        option.value.is_some_and(|value| value < self.value) && self.depth_limit.is_none_or(shows_within)
    }

    /// The moves that the fastest win takes, if there is one within the horizon.
    pub fn fastest_win(&self) -> Option<usize> {
        self.best().filter_map(|option| option.plies).min()
    }

    /// How far a bot must look to be sure of a sound move: to the fastest win, or else to the end
    /// of the slowest loss. Nothing if that is beyond the horizon.
    pub fn depth(&self) -> Option<usize> {
        let mut losses = self.options.iter().filter(|option| option.value == Some(Value::Loss));
        match self.value {
            Value::Win => self.fastest_win(),
            _ => losses.try_fold(0, |deepest, option| Some(option.plies?.max(deepest))),
        }
    }

    /// The share of the proved moves that are sound. In a tactical question, the others count as unsound.
    pub fn chance(&self) -> Option<f64> {
        let rated = self.options.iter().filter(|option| self.is_tactical || option.value.is_some()).count();
        let sound = self.options.iter().filter(|option| option.value.is_some() && !self.is_mistake(option)).count();
        (rated > 0).then(|| sound as f64 / rated as f64)
    }
}

fn rate(search: &mut PositionSearch<'_>, game: &Game, number: usize, most: Wdl) -> RatedMove {
    // A score beyond `near` is a game that ends within the horizon, or one move after it.
    let near = (win_at(game.rules().cell_count(), game.moves().len() + Question::HORIZON) - 1).max(0);
    let short_wins = Window { floor: near, ..Window::FULL };
    let wdl = Wdl::of_move(search, number, most);
    let score = match wdl {
        Some(Wdl::Win) => search.score_of(number, short_wins).ok(),
        Some(Wdl::Loss) => search.score_of(number, short_wins.negated()).ok(),
        _ => None,
    };
    let plies = score.filter(|score| score.abs() > near).and_then(|score| outcome_of(score, game.board()).plies());
    RatedMove { number, value: wdl.map(Value::from), plies: plies.filter(|&plies| plies <= Question::HORIZON) }
}
