use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use crate::engine::game::{Game, Player, Rules};

/// A line to a bot. It displays without its line end.
#[derive(Clone, Copy)]
pub enum Message<'a> {
    Hello,
    Start { rules: Rules, you: Player, seed: u32 },
    Turn { game: &'a Game, time: TimeLeft },
    Refused { code: &'a str, retries: u32 },
    End { game: &'a Game, you: Player, winner: Option<Player>, reason: &'a str },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft {
    pub for_move: Duration,
    pub bank: Duration,
}

impl TimeLeft {
    pub fn from_millis(for_move: u64, bank: u64) -> Self {
        Self { for_move: Duration::from_millis(for_move), bank: Duration::from_millis(bank) }
    }

    pub fn total(self) -> Duration {
        self.for_move + self.bank
    }

    pub fn spend(&mut self, time: Duration) {
        self.bank = self.bank.saturating_sub(time.saturating_sub(self.for_move));
        self.for_move = self.for_move.saturating_sub(time);
    }
}

impl Display for Message<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hello => out.write_str("hello protocol=1"),
            Self::Start { rules, you, seed } => write!(out, "start {} seed={seed}", seat(rules, you)),
            Self::Turn { game, time } => {
                let seat = seat(game.rules(), game.side_to_move());
                let (ms, bank, legal) = (time.for_move.as_millis(), time.bank.as_millis(), list(|| game.legal_moves()));
                write!(out, "turn {seat} ms={ms} bank={bank} {} legal={legal}", position(game))
            }
            Self::Refused { code, retries } => write!(out, "refused error={code} retries={retries}"),
            Self::End { game, you, winner, reason } => {
                let result = winner.map_or("draw", |winner| if winner == you { "win" } else { "loss" });
                let winner = winner.map_or("none", |winner| ["1", "2"][winner.index()]);
                write!(out, "end result={result} winner={winner} reason={reason} {}", position(game))
            }
        }
    }
}

fn seat(rules: Rules, you: Player) -> impl Display {
    let (game, columns, rows, connect) = (rules.kind().name(), rules.columns(), rules.rows(), rules.connect());
    fmt::from_fn(move |out| {
        write!(out, "game={game} columns={columns} rows={rows} connect={connect} you={}", you.number())
    })
}

fn position(game: &Game) -> impl Display {
    fmt::from_fn(|out| write!(out, "board={} moves={}", game.board(), list(|| game.moves().iter().copied())))
}

fn list<I: Iterator<Item = usize>>(numbers: impl Fn() -> I) -> impl Display {
    fmt::from_fn(move |out| {
        numbers().enumerate().try_for_each(|(place, number)| {
            out.write_str(if place == 0 { "" } else { "," })?;
            out.write_str(itoa::Buffer::new().format(number))
        })
    })
}
