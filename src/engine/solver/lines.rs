//! Tables of a board's lines: those through each cell, and the cells of each.

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::shape::{Shape, line_starts};

const PLACES: usize = 128;

pub struct LinesByCell<B, const N: usize> {
    through: [Assets<B, N>; PLACES],
    /// By a sideways line's word and place.
    cells: [[B; PLACES]; N],
    columns: [u8; PLACES],
}

impl<B: Bitboard, const N: usize> LinesByCell<B, N> {
    pub fn new(shape: &Shape<B>) -> Self {
        let mut lines = Self { through: [Assets::NONE; PLACES], cells: [[B::EMPTY; PLACES]; N], columns: [0; PLACES] };
        for cell in shape.board.cells() {
            let above = (0..4).fold(B::EMPTY, |cells, steps| cells | cell.up(steps)) & shape.columns_of(cell);
            let through = Assets::new(above, shape, |step| {
                (0..4).fold(B::EMPTY, |starts, steps| starts | cell.down(steps * step)) & line_starts(shape.board, step)
            });
            lines.through[cell.place()] = through;
            lines.columns[cell.place()] = (cell.place() / shape.stride as usize) as u8;
            for word in 1..N {
                through.0[word].cells().for_each(|line| lines.cells[word][line.place()] |= cell);
            }
        }
        lines
    }

    /// What a move on `cell` takes from the other side: the cell and every line through it.
    #[cfg_attr(optimized, inline(always))]
    pub fn through(&self, cell: B) -> Assets<B, N> {
        self.through[cell.place()]
    }

    /// The lines that the other side could fill at once after a move on `cell`.
    #[cfg_attr(optimized, inline(always))]
    pub fn imminent_after(&self, filled: B, cell: B, shape: &Shape<B>) -> Assets<B, N> {
        Assets::imminent(filled | cell, shape) & !self.through(cell)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn column(&self, cell: B) -> usize {
        self.columns[cell.place()].into()
    }

    /// Calls `visit` with the cells of each sideways line among `lines`.
    #[cfg_attr(optimized, inline(always))]
    pub fn for_each(&self, lines: Assets<B, N>, mut visit: impl FnMut(B)) {
        for word in 1..N {
            lines.0[word].cells().for_each(|line| visit(self.cells[word][line.place()]));
        }
    }

    /// For each of `threats`, three of `pieces` that make it one.
    #[cfg_attr(optimized, inline(always))]
    pub fn pieces_behind(&self, threats: B, pieces: B, shape: &Shape<B>) -> B {
        let mut used = B::EMPTY;
        for threat in threats.cells() {
            let sideways = self.through(threat) & Assets::sideways_within(pieces | threat, shape);
            let mut line = threat.down(1) | threat.down(2) | threat.down(3);
            for word in (1..N).filter(|&word| !sideways.0[word].is_empty()) {
                line = self.cells[word][sideways.0[word].place()];
            }
            used |= line;
        }
        used & pieces
    }

    /// The pieces that make unsafe the moves that `threats` rule out.
    #[cfg_attr(optimized, inline(always))]
    pub fn pieces_forcing(&self, threats: B, pieces: B, filled: B, shape: &Shape<B>) -> B {
        let playable = shape.playable(filled);
        let first = (threats & playable).lowest();
        let used = if first.is_empty() {
            threats & playable.up(1)
        } else if !(threats & first.up(1)).is_empty() {
            first | first.up(1)
        } else {
            first | (threats & playable & !first).lowest()
        };
        self.pieces_behind(used, pieces, shape)
    }

    /// The same proof for the mirror image of the board.
    pub fn mirrored(&self, proof: Assets<B, N>, shape: &Shape<B>) -> Assets<B, N> {
        let mut mirrored = Assets::of_cells(shape.mirrored(proof.cells()));
        self.for_each(proof, |cells| mirrored = mirrored | Assets::sideways_within(shape.mirrored(cells), shape));
        mirrored
    }
}
