//! What is found about a move or a position, before it is put into words.

use super::threat::Threat;
use crate::engine::computer::Proved;
use crate::engine::game::{Cell, Player, Rules};

/// A longer proved line would hide the board, so it is not shown.
const MAX_STEPS_SHOWN: usize = 11;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) mover: Player,
    /// The move that is explained. Without one, it is the position.
    pub(super) played: Option<Cell>,
    pub(super) motifs: Vec<Motif>,
    /// For the mover, with the explained move included.
    pub outcome: Option<Proved>,
    /// The moves that keep the position's draw, unless all do or the explained one does.
    pub(super) drawing_moves: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Motif {
    /// Each of these four is about the move on a cell. In a position, that is a move which could be played.
    Wins(Cell, Vec<Threat>),
    Blocks(Cell, Vec<Threat>),
    AllowsWin(Cell, Vec<Threat>),
    Threatens(Cell, Threat),
    MissesWin(Vec<Threat>),
    ForcedWin(Relation, Story),
}

/// What the explained move has to do with a forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    /// The win was there before, and still is.
    Keeps,
    Misses,
    Allows,
}

/// How a side forces its win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Story {
    pub winner: Player,
    /// The loser's move before it: the explained one, or a forced block.
    pub after: Option<Cell>,
    /// The winner's threats, each with its forced reply.
    pub exchanges: Vec<[Cell; 2]>,
    /// The winner's move that brings the ending about, unless that is on the board already.
    pub last: Option<Cell>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    DoubleThreat(Vec<Threat>),
    Zugzwang(Vec<Threat>),
    /// There is no short story, only a proved line.
    Line {
        rest: Vec<Cell>,
        win: Threat,
        /// Whether in this line the loser runs out of safe moves.
        ends_in_zugzwang: bool,
    },
    Untold,
}

/// What a board can show of an explanation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Highlights {
    /// The moves of a story, in order, each with its side. The explained move is not among them.
    pub steps: Vec<(Cell, Player)>,
    /// Each with the side that wins there, or would have.
    pub threats: Vec<(Threat, Player)>,
}

impl Story {
    pub fn untold(winner: Player, after: Option<Cell>, last: Option<Cell>) -> Self {
        Self { winner, after, exchanges: Vec::new(), last, ending: Ending::Untold }
    }

    /// Its moves up to the ending.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.exchanges.iter().flatten().copied().chain(self.last)
    }

    /// Lower is easier to follow.
    pub fn difficulty(&self) -> (bool, usize) {
        match &self.ending {
            Ending::Untold => (true, usize::MAX),
            Ending::Line { rest, .. } => (true, rest.len()),
            Ending::DoubleThreat(_) => (false, self.exchanges.len()),
            Ending::Zugzwang(_) => (false, self.exchanges.len() + 2),
        }
    }

    /// Only that the win exists, and its first move.
    #[must_use]
    pub fn shortened(&self) -> Self {
        Self::untold(self.winner, self.after, self.cells().next())
    }
}

impl Explanation {
    /// The whole of the proved line, from the explained position, where there is no short story.
    pub fn proved_line(&self, rules: Rules) -> Vec<usize> {
        let line = |motif: &Motif| match motif {
            Motif::ForcedWin(_, story @ Story { ending: Ending::Line { rest, .. }, .. }) => Some(
                story
                    .after
                    .into_iter()
                    .chain(story.cells())
                    .chain(rest.iter().copied())
                    .map(|cell| rules.move_to(cell))
                    .collect(),
            ),
            _ => None,
        };
        self.motifs.iter().find_map(line).unwrap_or_default()
    }

    pub fn highlights(&self) -> Highlights {
        let (mut shown, other) = (Highlights::default(), self.mover.opponent());
        for motif in &self.motifs {
            let (threats, side) = match motif {
                Motif::Wins(_, threats) | Motif::MissesWin(threats) => (&threats[..], self.mover),
                Motif::Blocks(_, threats) | Motif::AllowsWin(_, threats) => (&threats[..], other),
                Motif::Threatens(_, threat) => (std::slice::from_ref(threat), self.mover),
                Motif::ForcedWin(_, story) => {
                    let (rest, threats): (&[Cell], &[Threat]) = match &story.ending {
                        Ending::DoubleThreat(threats) | Ending::Zugzwang(threats) => (&[], threats),
                        Ending::Line { rest, .. } if rest.len() < MAX_STEPS_SHOWN => (rest, &[]),
                        Ending::Line { .. } | Ending::Untold => continue,
                    };
                    let first = if story.cells().next().is_some() { story.winner } else { story.winner.opponent() };
                    let steps =
                        story.cells().chain(rest.iter().copied()).zip([first, first.opponent()].into_iter().cycle());
                    shown.steps.extend(steps.filter(|&step| Some(step) != self.played.zip(Some(self.mover))));
                    (threats, story.winner)
                }
            };
            shown.threats.extend(threats.iter().map(|threat| (threat.clone(), side)));
        }
        shown
    }
}
