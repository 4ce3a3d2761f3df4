//! Every move of a game, judged.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::cache::{Attempt, PositionCache};
use super::tactical::{Defence, judge_defence};
use super::{LostPosition, Method, MissedWin, Mistake, Ply, Policy, Review, Value, full_search};
use crate::engine::computer::{Oracle, SearchError, Wdl, winning_move};
use crate::engine::explain::Explainer;
use crate::engine::game::{Game, Player, Rules};
use crate::engine::mnk::{Found, ThreatSearch};
use crate::engine::search::{SearchLimits, Window, outcome_of};

/// Once a position cannot be proved, earlier ones get the budget divided by this. They are usually
/// harder, so only a short forced line is worth looking for.
const QUICK_DIVISOR: u32 = 100;
/// The same for the tactical method, where an earlier position may well have a forced win.
const TACTICAL_DIVISOR: u32 = 25;
/// The same for a re-search, before a move is said to miss a win, or to avoid a loss.
const RE_SEARCH_DIVISOR: u32 = 3;
/// The same for the proved line of a mistake that has no short story.
const EXPLANATION_DIVISOR: u32 = 10;
const MAX_ALTERNATIVES: usize = 2;
const MAX_TRIED: usize = 12;

#[derive(Clone, Copy)]
pub struct ReviewLimits {
    /// For each position.
    pub ms: Option<u64>,
    pub megabytes: usize,
    pub threads: usize,
}

impl ReviewLimits {
    pub fn reviewer(self, rules: Rules) -> Result<Reviewer, SearchError> {
        Policy::for_review(rules, self.megabytes, self.ms).map(Reviewer::new)
    }
}

pub struct Reviewer {
    policy: Policy,
    caches: Caches,
}

#[derive(Default)]
struct Caches {
    wdls: PositionCache<Option<Wdl>>,
    best_moves: PositionCache<Vec<usize>>,
    chances: PositionCache<bool>,
}

/// One game's review, which goes from the end to the start, so that each proof finds the later ones in the table.
struct Pass<'a> {
    policy: &'a Policy,
    oracle: &'a Oracle,
    caches: &'a Caches,
    /// The position that it has come to, and what the budget is divided by there.
    game: Game,
    divisor: u32,
    review: Review,
}

impl Reviewer {
    pub fn new(policy: Policy) -> Self {
        Self { policy, caches: Caches::default() }
    }

    /// Once `stop` is raised, it proves nothing more.
    #[must_use]
    pub fn cancelled_by(mut self, stop: Arc<AtomicBool>) -> Self {
        self.policy.stop = stop;
        self
    }

    pub fn rules(&self) -> Rules {
        self.policy.rules
    }

    /// Judges the moves after the first `opening` of them. Plies count from the board that the game starts from.
    pub fn review_game(&self, whole: &Game, opening: usize) -> Result<Review, SearchError> {
        let (game, review) = (whole.clone(), Review { wdls: vec![None; whole.moves().len() + 1], ..Review::default() });
        // What a number of nodes can prove must not depend on the other games.
        let (policy, own) = (&self.policy, Caches::default());
        let caches = if policy.method == Method::Tactical { &own } else { &self.caches };
        policy.with_oracle(|oracle| Pass { policy, oracle, caches, game, divisor: 1, review }.run(whole, opening))
    }

    /// Adds the reasons for each mistake, missed win and turning point that `is_wanted`.
    pub fn explain(
        &self,
        whole: &Game,
        opening: usize,
        mut review: Review,
        is_wanted: impl Fn(&Review, Ply) -> bool,
    ) -> Result<Review, SearchError> {
        let mistakes = review.mistakes.iter().map(|mistake| (mistake.ply, mistake.before.wdl(), mistake.after.wdl()));
        let missed = review.missed_wins.iter().map(|missed| (missed.ply, Some(Wdl::Win), None));
        let loss = review.turning_point(opening).map(|(ply, _)| (ply, None, Some(Wdl::Loss)));
        let mut findings =
            Vec::from_iter(mistakes.chain(missed).chain(loss).filter(|&(ply, ..)| is_wanted(&review, ply)));
        findings.sort_by_key(|&(ply, ..)| ply);
        findings.dedup_by_key(|&mut (ply, ..)| ply);
        if findings.is_empty() {
            return Ok(review);
        }
        self.policy.with_oracle(|oracle| {
            for (ply, before, after) in findings {
                let limits = self.policy.limits(if review.has_line_for(ply) { u32::MAX } else { EXPLANATION_DIVISOR });
                let (explainer, game) = (Explainer::new(oracle, 1, &limits), whole.rewound(ply.0));
                let explanation = explainer.of_judged_move(&game, whole.moves()[ply.0], before, after);
                review.explanations.extend(explanation.map(|explanation| (ply, explanation)));
            }
            review
        })
    }

    /// With the lengths of the wins, and the reasons for every finding.
    pub fn review_for_a_page(&self, game: &Game, opening: usize) -> Result<Review, SearchError> {
        let review = self.measure(game.clone(), self.review_game(game, opening)?)?;
        self.explain(game, opening, review, |_, _| true)
    }

    /// Adds the lengths that a quick search finds, from the end of the game up to the first that it does not.
    fn measure(&self, mut game: Game, mut review: Review) -> Result<Review, SearchError> {
        let (policy, mut is_in_reach) = (&self.policy, self.policy.method == Method::Exact);
        policy.with_oracle(|oracle| {
            review.lengths = vec![None; game.moves().len() + 1];
            for ply in (0..=game.moves().len()).rev() {
                let is_decided = game.turn().is_some() && review.wdls[ply].is_some_and(|wdl| wdl != Wdl::Draw);
                if is_decided && winning_move(&game, game.side_to_move()).is_some() {
                    review.lengths[ply] = Some(1);
                } else if is_decided && is_in_reach {
                    let score = oracle.search_at(&game, 1, &policy.limits(QUICK_DIVISOR)).score(Window::FULL);
                    review.lengths[ply] = score.ok().and_then(|score| outcome_of(score, game.board()).plies());
                    is_in_reach = score.is_ok();
                }
                // This fails only before the first move, where the loop ends.
                let _ = game.undo(1);
            }
            review
        })
    }
}

impl Pass<'_> {
    fn run(mut self, whole: &Game, opening: usize) -> Review {
        let (moves, ended_on_the_board, winner) = (whole.moves(), whole.turn().is_none(), whole.status().winner());
        let mut after = None;
        for ply in (opening..=moves.len()).rev() {
            // A move that wins shows that the position was won.
            let before = after.filter(|&after| after == Wdl::Win).or_else(|| self.wdl());
            if let Some(&number) = moves.get(ply) {
                self.judge_move(number, before, after);
            }
            match (self.policy.method, before, after) {
                (Method::Exact, None, _) => self.divisor = QUICK_DIVISOR,
                // A loss is harder to prove than the win before it, so one unknown position is not enough.
                (Method::Tactical, None, None) => self.divisor = TACTICAL_DIVISOR,
                _ => {}
            }
            after = before.map(Wdl::reversed);
            self.review.wdls[ply] = if self.game.side_to_move() == Player::One { before } else { after };
            // This fails only before the first move, where the loop ends.
            let _ = self.game.undo(1);
        }
        let lost_from = winner.and_then(|winner| self.lost_position(whole, opening, winner));
        let Review { mistakes, chances, unknown, missed_wins, .. } = &mut self.review;
        mistakes.reverse();
        chances.reverse();
        unknown.reverse();
        missed_wins.reverse();
        let last = mistakes.last().map(|mistake| mistake.ply);
        let deciding = last.filter(|&ply| ended_on_the_board && unknown.last() < Some(&ply));
        Review { lost_from, deciding, ..self.review }
    }

    /// `before` and `after` are the mover's outcomes.
    fn judge_move(&mut self, number: usize, before: Option<Wdl>, mut after: Option<Wdl>) {
        let ply = Ply(self.game.moves().len());
        if before == Some(Wdl::Win) {
            after = after.or_else(|| self.re_search(number));
            let line =
                (after != before).then(|| self.forced_line(self.game.side_to_move())).filter(|line| !line.is_empty());
            self.review.missed_wins.extend(line.map(|line| MissedWin { ply, number, line, proved: after.is_some() }));
        }
        match (before, after) {
            (Some(Wdl::Loss), _) => {}
            (Some(before), Some(after)) if after < before => {
                let best = self.caches.best_moves.get_or_find(&self.game, || self.attempt(self.keeping(before)));
                self.review.mistakes.push(Mistake { ply, number, best, before: before.into(), after: after.into() });
                self.review.chances.push(ply);
            }
            (Some(before), Some(_)) => {
                let is_chance = self.caches.chances.get_or_find(&self.game, || self.attempt(self.can_spoil(before)));
                self.review.chances.extend(is_chance.then_some(ply));
            }
            (None, _) if self.policy.method == Method::Tactical => self.judge_unproved(number, after),
            _ => self.review.unknown.push(ply),
        }
    }

    /// In a position that is not proved, an answer to a threat can still be judged as a grade judges it.
    fn judge_unproved(&mut self, number: usize, after: Option<Wdl>) {
        let ply = Ply(self.game.moves().len());
        match judge_defence(self.policy, &self.game, number) {
            Some(Defence::Fails { before, best }) => {
                self.review.mistakes.push(Mistake { ply, number, best, before, after: Value::Loss });
                self.review.chances.push(ply);
            }
            Some(Defence::Holds) if after != Some(Wdl::Loss) => self.review.chances.push(ply),
            _ => self.review.unknown.push(ply),
        }
    }

    /// Whether the move `number` keeps the win after all. If so, the reply to it was made in a lost position.
    fn re_search(&mut self, number: usize) -> Option<Wdl> {
        let (mover, next) = (self.game.side_to_move(), self.game.moves().len() + 1);
        let keeps = match self.policy.method {
            Method::Tactical => full_search::wins_after(self.policy, &self.game, number, mover),
            Method::Exact if self.policy.rules.has_gravity() => false,
            Method::Exact => self.keeps(Wdl::Win, number, &self.policy.limits(RE_SEARCH_DIVISOR))?,
        };
        keeps.then(|| {
            self.review.wdls[next] = Some(won_by(mover));
            self.review.unknown.pop_if(|ply| ply.0 == next);
            Wdl::Win
        })
    }

    fn lost_position(&mut self, whole: &Game, opening: usize, winner: Player) -> Option<LostPosition> {
        let (rules, moves, wdls) = (self.policy.rules, whole.moves(), &self.review.wdls);
        let ply = (opening..=moves.len()).rev().take_while(|&ply| wdls[ply] == Some(won_by(winner))).last()?;
        let mut lost = LostPosition { ply: Ply(ply), line: Vec::new(), alternatives: Vec::new() };
        if !rules.has_gravity() && !rules.is_standard() {
            self.game = whole.clone();
            self.game.undo(moves.len() - ply).ok()?;
            lost.line = self.forced_line(winner);
            // On an open board, no move can be proved not to lose.
            let is_unknown = self.policy.method == Method::Exact && ply > opening && wdls[ply - 1].is_none();
            if is_unknown && self.game.undo(1).is_ok() {
                lost.alternatives = self.saving_moves().unwrap_or_default();
            }
        }
        Some(lost)
    }

    fn wdl(&self) -> Option<Wdl> {
        self.caches.wdls.get_or_find(&self.game, || {
            let wdl = Wdl::of_position(&mut self.oracle.search_at(&self.game, 1, &self.policy.limits(self.divisor)));
            if wdl.is_some() { Attempt::Final(wdl) } else { self.attempt(wdl) }
        })
    }

    /// Only what the whole budget has found is final.
    fn attempt<T>(&self, result: T) -> Attempt<T> {
        if self.divisor == 1 { Attempt::Final(result) } else { Attempt::Provisional(result) }
    }

    fn keeps(&self, wdl: Wdl, number: usize, limits: &SearchLimits) -> Option<bool> {
        wdl.is_kept_by(&mut self.oracle.search_at(&self.game, 1, limits), number)
    }

    /// For a first look at each move.
    fn quick_limits(&self) -> SearchLimits {
        self.policy.limits(self.divisor * QUICK_DIVISOR * self.policy.rules.move_count() as u32)
    }

    fn by_threats<T>(&self, divisor: u32, search: impl FnOnce(&mut ThreatSearch<'_>) -> Found<T>) -> Option<T> {
        search(&mut self.oracle.threats_at(&self.game, &self.policy.limits(divisor))?).ok()?
    }

    /// Empty if none is found.
    fn forced_line(&self, winner: Player) -> Vec<usize> {
        self.by_threats(1, |search| search.line(self.game.side_to_move(), winner)).unwrap_or_default()
    }

    /// Whether some move is proved to worsen `wdl`. Quick searches come first, as most bad moves lose soon.
    fn can_spoil(&self, wdl: Wdl) -> bool {
        if self.policy.method == Method::Tactical {
            let threat = self.by_threats(self.divisor, |search| search.replies_to_threat(self.game.side_to_move()));
            return threat.is_some_and(|(replies, _)| replies.len() < self.game.board().free_count());
        }
        let limits = self.policy.limits(self.divisor);
        self.game.legal_moves().any(|number| self.keeps(wdl, number, &self.quick_limits()) == Some(false))
            || self.game.legal_moves().any(|number| self.keeps(wdl, number, &limits) == Some(false))
    }

    /// The moves that keep `wdl`. Each gets a quick search first, so that a hard one cannot use up
    /// the time before an easy one is seen.
    fn keeping(&self, wdl: Wdl) -> Vec<usize> {
        let keeps = |number: usize, limits: &SearchLimits| self.keeps(wdl, number, limits) == Some(true);
        let mut best: Vec<usize>;
        if self.policy.method == Method::Tactical && wdl == Wdl::Win {
            best = self
                .by_threats(1, |search| Ok(Some(search.forcing_moves(self.game.side_to_move()))))
                .unwrap_or_default();
            // The win may begin with a quiet move.
            let found = self.by_threats(1, |search| search.plain_win(self.game.side_to_move())).map(|win| win.cell);
            best.retain(|&number| Some(number) != found && keeps(number, &self.policy.limits(QUICK_DIVISOR)));
            best.extend(found);
        } else {
            let rest: Vec<usize>;
            (best, rest) = self.game.legal_moves().partition(|&number| keeps(number, &self.quick_limits()));
            let limits = self.policy.limits(self.divisor);
            best.extend(rest.into_iter().filter(|&number| keeps(number, &limits)));
        }
        best.sort_unstable();
        best
    }

    /// Some moves that are proved not to lose.
    fn saving_moves(&self) -> Option<Vec<usize>> {
        let mover = self.game.side_to_move();
        let moves = self.by_threats(RE_SEARCH_DIVISOR, |search| {
            let threat = search.replies_to_threat(mover).ok().flatten();
            Ok(Some(threat.map_or_else(|| search.blocks(mover), |(replies, _)| replies)))
        })?;
        let saves = |&number: &usize| {
            let limits = self.policy.limits(RE_SEARCH_DIVISOR);
            Wdl::of_move(&mut self.oracle.search_at(&self.game, 1, &limits), number, Wdl::Draw) == Some(Wdl::Draw)
        };
        Some(moves.into_iter().take(MAX_TRIED).filter(saves).take(MAX_ALTERNATIVES).collect())
    }
}

/// The outcome for bot 1.
fn won_by(winner: Player) -> Wdl {
    if winner == Player::One { Wdl::Win } else { Wdl::Loss }
}
