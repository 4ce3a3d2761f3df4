//! The parts of the rules, each of which gets a result of its own.

use super::patterns::{DIRECTIONS, step};
use crate::engine::game::{Game, Rules, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    FirstMoves,
    Queries,
    /// A win, along the direction with this place in `DIRECTIONS`.
    Line(usize),
    Winner,
    LongLine,
    SeveralLines,
    LastCell,
    Draw,
    BlockedLine,
    LineWithGap,
    WrappedLine,
    /// These three are checked only in console games, whose suite is smaller.
    NearMisses,
    LegalMoves,
    TurnAfterRefusal,
    OffTheBoard,
    Taken,
    AfterRefusal,
    RepeatedRefusals,
    LateRefusal,
    AfterTheEnd,
    Restart,
    Command(&'static str),
    EveryPosition,
    RandomGames,
}

impl Area {
    pub const NEAR_MISSES: [Self; 3] = [Self::BlockedLine, Self::LineWithGap, Self::WrappedLine];
    pub const AFTER_REFUSALS: [Self; 3] = [Self::AfterRefusal, Self::RepeatedRefusals, Self::LateRefusal];

    /// Programs rely on these, in JSON and as the names of files.
    pub fn name(self, rules: Rules) -> String {
        match self {
            Self::Line(direction) => return format!("a win {}", DIRECTIONS[direction].1),
            Self::Command(name) => return format!("`{name}`"),
            Self::FirstMoves => "the first moves",
            Self::Queries => "`show` and `status`",
            Self::Winner => "who has won",
            Self::LongLine => "a win with a longer line",
            Self::SeveralLines => "a win with two lines at once",
            Self::LastCell => "a win on the last free cell",
            Self::Draw => "a draw",
            Self::BlockedLine => "a near miss: a line with one piece of the other side",
            Self::LineWithGap => "a near miss: a line with a gap",
            Self::WrappedLine => "a near miss: a line that wraps round an edge",
            Self::NearMisses => "near misses",
            Self::LegalMoves => "every legal move",
            Self::TurnAfterRefusal => "whose turn follows a refusal",
            Self::OffTheBoard => "a move off the board",
            Self::Taken if rules.has_gravity() => "a move into a full column",
            Self::Taken => "a move on a taken cell",
            Self::AfterRefusal => "a game with a refusal in it",
            Self::RepeatedRefusals => "several refusals in a row",
            Self::LateRefusal => "a refusal in a game that fills the board",
            Self::AfterTheEnd => "a move after the end",
            Self::Restart => "`new` in mid-game and after the end",
            Self::EveryPosition => "every position",
            Self::RandomGames => "random games",
        }
        .to_owned()
    }

    /// Those that a program must have right to see how the game has ended, the most basic first.
    pub fn of_ending(game: &Game) -> Vec<Self> {
        let (rules, cells) = (game.rules(), game.board().winning_cells());
        if game.status() == Status::Draw {
            return vec![Self::Draw];
        }
        let length_along = |direction: usize| {
            let is_won = |start, count| {
                step(rules, start, DIRECTIONS[direction].0, count).is_some_and(|cell| cells.contains(&cell))
            };
            cells.iter().map(|&start| (0..).take_while(|&count| is_won(start, count)).count()).max().unwrap_or(0)
        };
        let lengths = Vec::from_iter((0..DIRECTIONS.len()).map(length_along));
        let lines = (0..lengths.len()).filter(|&direction| lengths[direction] >= rules.connect()).map(Self::Line);
        let special = [
            (Self::LastCell, game.board().free_count() == 0),
            (Self::LongLine, lengths.iter().any(|&length| length > rules.connect())),
            (Self::SeveralLines, lines.clone().count() > 1),
        ];
        lines.chain(special.into_iter().filter_map(|(area, applies)| applies.then_some(area))).collect()
    }
}
