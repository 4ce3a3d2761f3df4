use super::assets::Assets;
use super::bitboard::Bitboard;
use super::lines::LinesByCell;
use super::position::Position;
use super::shape::Shape;
use super::table::Key;

/// A position with what its parent has already worked out about it.
///
/// The search only visits nodes whose mover has a safe move and cannot win at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<B, const N: usize> {
    pub filled: B,
    pub played: usize,
    /// The moves that do not lose at once.
    pub safe_moves: B,
    pub mover: Side<B, N>,
    pub other: Side<B, N>,
}

#[derive(Clone, Copy, Debug)]
pub struct Side<B, const N: usize> {
    pub assets: Assets<B, N>,
    /// Its threats, some of which may have been filled since it moved.
    pub threats: B,
    /// The lines that hold two or more of its pieces.
    pub doubled: Assets<B, N>,
}

/// What can be said of a move without searching.
#[derive(Clone, Copy)]
pub struct Outlook<B, const N: usize> {
    pub cell: B,
    /// The mover's threats after it.
    pub threats: B,
    /// The other side's safe replies.
    pub replies: B,
    /// The lines left to the other side if the mover follows up from here on.
    pub open_lines: Assets<B, N>,
}

impl<B: Bitboard, const N: usize> Node<B, N> {
    pub fn root(position: Position<B>, lines: &LinesByCell<B, N>, shape: &Shape<B>) -> Self {
        let filled = position.filled();
        let side = |pieces: B| {
            let (mut once, mut doubled) = (Assets::NONE, Assets::NONE);
            for through in pieces.cells().map(|cell| lines.through(cell)) {
                (once, doubled) = (once | through, doubled | once & through);
            }
            let assets = Assets::lines_within(shape.board & !filled | pieces, filled, shape) | Assets::of_cells(pieces);
            Side { assets, threats: shape.threats(pieces, filled), doubled }
        };
        let (mover, other) = (side(position.mine), side(position.theirs));
        Self { filled, played: position.played, safe_moves: shape.safe_moves(filled, other.threats), mover, other }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn position(&self) -> Position<B> {
        let [mine, theirs] = [self.mover.assets.cells() & self.filled, self.other.assets.cells() & self.filled];
        Position { mine, theirs, played: self.played }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn key(&self) -> Key<B, N> {
        Key { filled: self.filled, assets: [self.mover.assets, self.other.assets] }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn key_after(&self, cell: B, lines: &LinesByCell<B, N>) -> Key<B, N> {
        let assets = [self.other.assets & !lines.through(cell), self.mover.assets | Assets::of_cells(cell)];
        Key { filled: self.filled | cell, assets }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn after(&self, outlook: &Outlook<B, N>, lines: &LinesByCell<B, N>) -> Self {
        let cell = outlook.cell;
        let Key { filled, assets: [theirs, mine] } = self.key_after(cell, lines);
        // A line that the other side lacks holds a piece of the mover's.
        let doubled = self.mover.doubled | lines.through(cell) & !self.other.assets;
        Self {
            filled,
            played: self.played + 1,
            safe_moves: outlook.replies,
            mover: Side { assets: theirs, ..self.other },
            other: Side { assets: mine, threats: outlook.threats, doubled },
        }
    }
}
