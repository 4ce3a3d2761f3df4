//! What players and judges ask of the threat search, beside a win or a loss.

use super::fours::Fours;
use super::threats::{Found, ThreatSearch, Win};
use crate::engine::game::Player;
use crate::engine::search::LimitReached;

/// What is spent on looking for a short win, before any win will do.
const SHORT_NODES: u64 = 2000;
const SHORT_THREATS: usize = 6;

pub enum Urgency {
    /// Within this many moves.
    Wins(usize),
    /// Any other move loses.
    MustReply(Vec<usize>),
    Free,
}

impl ThreatSearch<'_> {
    /// As `win`, but a win with few threats is preferred. It is easier to follow.
    pub fn plain_win(&mut self, side: Player) -> Found<Win> {
        let short = self.share(SHORT_NODES, |search| search.short_win(side, SHORT_THREATS))?;
        short.flatten().map_or_else(|| self.win(side), |win| Ok(Some(win)))
    }

    /// If `side` is to move and the other threatens to win by fours: the only moves that may not lose to that,
    /// and the most moves that the game lasts after any other.
    pub fn replies_to_threat(&mut self, side: Player) -> Found<(Vec<usize>, usize)> {
        self.defences(side.opponent(), Fours::All)
    }

    /// What the fours of both sides leave `side` to do, by a search that is quick enough for every node of another.
    pub fn urgency(&mut self, side: Player) -> Result<Urgency, LimitReached> {
        if self.board.winning_cells(side)[0].is_some() {
            return Ok(Urgency::Wins(1));
        }
        if let Some(win) = self.fours(side, Fours::Connected)? {
            return Ok(Urgency::Wins(win.plies));
        }
        Ok(self
            .defences(side.opponent(), Fours::Connected)?
            .map_or(Urgency::Free, |(replies, _)| Urgency::MustReply(replies)))
    }

    /// The moves that make a three, a four or a line, or block a four.
    pub fn forcing_moves(&self, side: Player) -> Vec<usize> {
        let mut moves = self.threat_moves(side);
        for cell in self.board.winning_cells(side.opponent()).into_iter().flatten() {
            moves.extend((!moves.contains(&cell)).then_some(cell));
        }
        moves
    }

    /// Every move of `side`, those that block most first.
    pub fn blocks(&self, side: Player) -> Vec<usize> {
        self.blocks_first(side, self.board.free_cells().collect())
    }

    /// Both sides' moves to the end of the game, where `side` is to move and `winner` has a forced win. The loser
    /// blocks as stubbornly as it can, and makes no fours that only put off the end.
    pub fn line(&mut self, side: Player, winner: Player) -> Found<Vec<usize>> {
        if side != winner && self.loss(side)?.is_none() {
            return Ok(None);
        }
        self.rest_of_line(side, winner)
    }

    fn rest_of_line(&mut self, side: Player, winner: Player) -> Found<Vec<usize>> {
        let cell = match side == winner {
            true => self.plain_win(side)?.map(|win| win.cell),
            false => self.stubborn_reply(side)?,
        };
        let Some(cell) = cell else { return Ok(None) };
        if self.completes_line(side, cell) {
            return Ok((side == winner).then(|| vec![cell]));
        }
        Ok(self
            .after(side, cell, |search| search.rest_of_line(side.opponent(), winner))?
            .map(|rest| [vec![cell], rest].concat()))
    }

    pub fn completes_line(&self, side: Player, cell: usize) -> bool {
        self.board.patterns(side, cell).iter().any(|pattern| pattern.lacking[0] > 0)
    }

    pub fn makes_four(&self, side: Player, cell: usize) -> bool {
        self.board.patterns(side, cell).iter().any(|pattern| pattern.completions != 0)
    }

    fn stubborn_reply(&mut self, side: Player) -> Found<usize> {
        if let [Some(block), _] = self.board.winning_cells(side.opponent()) {
            return Ok(Some(block));
        }
        let mut replies = match self.defences(side.opponent(), Fours::Connected)? {
            Some((replies, _)) => replies,
            None => Vec::from_iter(self.blocks(side).into_iter().take(1)),
        };
        let makes_four = |&cell: &usize| self.makes_four(side, cell);
        if !replies.iter().all(makes_four) {
            replies.retain(|cell| !makes_four(cell));
        }
        let mut longest = None;
        for cell in replies.into_iter().rev() {
            let win = self.after(side, cell, |search| search.plain_win(side.opponent()))?;
            longest = longest.into_iter().chain(win.map(|win| (win.plies, cell))).max_by_key(|&(plies, _)| plies);
        }
        Ok(longest.map(|(_, cell)| cell))
    }
}
