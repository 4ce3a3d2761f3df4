//! The questions that the threat search answers, by iterative deepening.

use super::threats::{Found, ThreatSearch, Win};
use crate::game::Player;
use crate::search::LimitReached;

pub enum Urgency {
    /// Within this many moves.
    Wins(usize),
    /// Any other move loses.
    MustReply(Vec<usize>),
    Free,
}

impl ThreatSearch<'_> {
    /// A forced win for `side`, if it is to move. The one with the fewest threats before its closing fours is found.
    pub fn win(&mut self, side: Player, max_depth: usize) -> Found<Win> {
        self.deepen(max_depth, |search, depth| search.attack(side, depth))
    }

    /// The most moves that `side` can last, if it is to move and every move loses to a forced win.
    pub fn loss(&mut self, side: Player, max_depth: usize) -> Found<usize> {
        self.deepen(max_depth, |search, depth| search.lose(side, depth))
    }

    /// As `win`, but the first move may be a quiet one. A greater depth tries more of those.
    pub fn prepared_win(&mut self, side: Player, max_depth: usize) -> Found<Win> {
        self.deepen(max_depth, |search, depth| {
            let mut win = search.attack(side, depth)?;
            let moves = search.blocks(side.opponent());
            for cell in moves.into_iter().take(2 * depth.saturating_sub(1)) {
                // What the other side would most like to block builds the most.
                if win.is_none() {
                    let plies = search.after(side, cell, |search| search.lose(side.opponent(), depth - 1))?;
                    win = plies.map(|plies| Win { cell, plies: plies + 1 });
                }
            }
            Ok(win)
        })
    }

    /// If `side` is to move and the other threatens to win by fours: the only moves that may not lose to that,
    /// and the most moves that the game lasts after any other.
    pub fn replies_to_threat(&mut self, side: Player) -> Found<(Vec<usize>, usize)> {
        self.is_thorough = true;
        self.defences(side.opponent(), None)
    }

    /// What the fours of both sides leave `side` to do, by a search that is quick enough for every node of another.
    pub fn urgency(&mut self, side: Player) -> Result<Urgency, LimitReached> {
        self.is_thorough = false;
        if self.board.winning_cells(side)[0].is_some() {
            return Ok(Urgency::Wins(1));
        }
        if let Some(fours) = self.fours(side, None)? {
            return Ok(Urgency::Wins(fours.len()));
        }
        Ok(self.defences(side.opponent(), None)?.map_or(Urgency::Free, |(replies, _)| Urgency::MustReply(replies)))
    }

    /// The moves that make a three, a four or a line, the most promising first.
    #[cfg(feature = "cli")]
    pub fn forcing_moves(&self, side: Player) -> Vec<usize> {
        let mut moves = self.threat_moves(side, usize::MAX);
        let wins = Vec::from_iter(self.board.lines_lacking(side, 1).flat_map(|line| self.board.free_cells_of(line)));
        for cell in wins.into_iter().chain(self.board.winning_cells(side.opponent()).into_iter().flatten()) {
            moves.extend((!moves.contains(&cell)).then_some(cell));
        }
        moves
    }

    /// Every move of `side`, those that block most first.
    pub fn blocks(&self, side: Player) -> Vec<usize> {
        self.best_first(side, self.board.free_cells().collect())
    }

    /// Both sides' moves to the end of the game, where `side` is to move and `winner` has a forced win. The loser
    /// blocks as stubbornly as it can, and makes no fours that only put off the end.
    #[cfg(feature = "cli")]
    pub fn line(&mut self, side: Player, winner: Player) -> Found<Vec<usize>> {
        let cell = match side == winner {
            true => self.prepared_win(side, Self::MAX_DEPTH)?.map(|win| win.cell),
            false => self.stubborn_reply(side)?,
        };
        let Some(cell) = cell else { return Ok(None) };
        if self.completes_line(side, cell) {
            return Ok((side == winner).then(|| vec![cell]));
        }
        Ok(self
            .after(side, cell, |search| search.line(side.opponent(), winner))?
            .map(|rest| [vec![cell], rest].concat()))
    }

    #[cfg(feature = "cli")]
    pub fn completes_line(&self, side: Player, cell: usize) -> bool {
        self.board.lines_through(side, cell).any(|(_, lacking)| lacking == 1)
    }

    pub fn makes_four(&self, side: Player, cell: usize) -> bool {
        self.board.lines_through(side, cell).any(|(_, lacking)| lacking == 2)
    }

    #[cfg(feature = "cli")]
    fn stubborn_reply(&mut self, side: Player) -> Result<Option<usize>, LimitReached> {
        if let [Some(block), _] = self.board.winning_cells(side.opponent()) {
            return Ok(Some(block));
        }
        let mut replies = match self.replies_to_threat(side)? {
            Some((replies, _)) => replies,
            None => Vec::from_iter(self.blocks(side).into_iter().take(1)),
        };
        let makes_four = |&cell: &usize| self.makes_four(side, cell);
        if !replies.iter().all(makes_four) {
            replies.retain(|cell| !makes_four(cell));
        }
        let mut longest = None;
        for cell in replies.into_iter().rev() {
            let win = self.after(side, cell, |search| search.win(side.opponent(), Self::MAX_DEPTH))?;
            longest = longest.into_iter().chain(win.map(|win| (win.plies, cell))).max_by_key(|&(plies, _)| plies);
        }
        Ok(longest.map(|(_, cell)| cell))
    }

    fn lose(&mut self, side: Player, depth: usize) -> Found<usize> {
        let attacker = side.opponent();
        if let Some((defences, plies)) = self.defences(attacker, None)? {
            return Ok(self.refute_all(attacker, &defences, depth)?.map(|longest| longest.max(plies)));
        }
        // No move is worse than a pass, so the pass must lose first.
        if self.board.winning_cells(side)[0].is_some() || self.attack(attacker, depth)?.is_none() {
            return Ok(None);
        }
        self.refute_all(attacker, &self.blocks(side), depth)
    }

    /// It stops early when a greater depth could find no more.
    fn deepen<T>(&mut self, max_depth: usize, mut search: impl FnMut(&mut Self, usize) -> Found<T>) -> Found<T> {
        for depth in 0..=max_depth.min(Self::MAX_DEPTH) {
            let cutoffs = self.cutoffs;
            self.is_thorough = depth == 0;
            let found = search(self, depth)?;
            if found.is_some() || (self.cutoffs == cutoffs && depth > 2) {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
