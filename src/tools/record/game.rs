use std::hash::{Hash, Hasher};

use super::{Info, Usage};
use crate::engine::game::{Forfeit, Game, Player, Reason, Rules, Status};
use crate::engine::notation::Notation;

/// A finished game of a match. Who won is kept apart from how the game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    pub index: u64,
    /// Bot 1 and bot 2, by their places in the header.
    pub bots: [usize; 2],
    /// How many of the moves were given.
    pub opening: usize,
    pub moves: Vec<PlayedMove>,
    pub winner: Option<Player>,
    pub reason: Reason,
    /// For a forfeit: the cause, then the bot's last output on the lines below.
    pub detail: Option<String>,
    /// For bot 1 and bot 2. A record may lack it.
    pub usage: Option<[Usage; 2]>,
    /// How often it was begun again, as a bot was kept from running.
    pub restarts: u32,
    /// Only for a game from another tool's file.
    pub origin: Option<Box<Origin>>,
}

/// A move, with what is known of how it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedMove {
    pub number: usize,
    /// Nothing within the opening, and where it was not measured.
    pub micros: Option<u64>,
    pub info: Option<Info>,
}

/// Two copies of a game may differ in all but the numbers.
impl Hash for PlayedMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// The file, and perhaps the line.
    pub place: String,
    pub notation: Notation,
}

impl PlayedGame {
    /// `game` as it stands. `micros` are the times of the moves after the opening, as far as they go.
    pub fn of(game: &Game, index: u64, bots: [usize; 2], opening: usize, micros: &[u64]) -> Self {
        let timed = |(ply, &number): (usize, &usize)| PlayedMove {
            number,
            micros: ply.checked_sub(opening).and_then(|place| micros.get(place).copied()),
            info: None,
        };
        let (moves, status) = (game.moves().iter().enumerate().map(timed).collect(), game.status());
        let (winner, reason) = (status.winner(), Reason::on_the_board(status));
        Self { index, bots, opening, moves, winner, reason, detail: None, usage: None, restarts: 0, origin: None }
    }

    /// `infos` go with the moves after the opening.
    #[must_use]
    pub fn with_infos(mut self, infos: Vec<Option<Info>>) -> Self {
        self.moves[self.opening..].iter_mut().zip(infos).for_each(|(played, info)| played.info = info);
        self
    }

    /// Without the output of the bots that are not shown, which may hold a secret.
    #[must_use]
    pub fn redacted(mut self, is_shown: impl Fn(usize) -> bool) -> Self {
        if !self.forfeiter().is_some_and(&is_shown) {
            self.detail = None;
        }
        for (ply, played) in self.moves.iter_mut().enumerate() {
            played.info.take_if(|_| !is_shown(self.bots[Player::after(ply).index()]));
        }
        self
    }

    pub fn numbers(&self) -> Vec<usize> {
        self.moves.iter().map(|played| played.number).collect()
    }

    /// The position after `ply` moves. `rules` must be its own.
    pub fn position(&self, rules: Rules, ply: usize) -> Game {
        Game::from_moves(rules, self.moves[..ply].iter().map(|played| played.number)).expect("its moves were played")
    }

    #[must_use]
    pub fn forfeited_by(self, loser: Player, Forfeit { reason, detail, .. }: Forfeit) -> Self {
        Self { winner: Some(loser.opponent()), reason, detail: Some(detail), ..self }
    }

    pub fn status(&self) -> Status {
        self.winner
            .map_or(if self.reason == Reason::Unfinished { Status::InProgress } else { Status::Draw }, Status::Won)
    }

    /// The one that people should be told its moves in.
    pub fn notation(&self) -> Notation {
        self.origin.as_ref().map_or(Notation::Moves, |origin| origin.notation)
    }

    pub fn bot(&self, side: Player) -> usize {
        self.bots[side.index()]
    }

    /// The bot that lost by forfeit, if one did.
    pub fn forfeiter(&self) -> Option<usize> {
        self.winner.filter(|_| self.reason.is_forfeit()).map(|winner| self.bot(winner.opponent()))
    }

    /// How often `side` was to move, a turn that it forfeited included.
    pub fn turns(&self, side: Player) -> u64 {
        let moves = (self.opening..self.moves.len()).filter(|&ply| Player::after(ply) == side).count();
        moves as u64 + u64::from(self.forfeiter() == Some(self.bot(side)))
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(&self, side: Player) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == side))
    }
}
