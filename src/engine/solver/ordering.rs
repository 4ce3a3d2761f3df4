//! Which move to try first. Nothing here can change a score, only the time it takes.

use super::bitboard::Bitboard;
use super::lines::LinesByCell;
use super::node::{Node, Outlook};
use super::shape::Shape;

/// For the side that would fill the last cell, and for the other, in the order of `order_score`'s terms.
/// They were tuned for the fewest nodes, by SPSA, on random positions of 11 to 18 moves.
const WEIGHTS: [[i32; 15]; 2] = [
    [115, 64, 127, 101, -211, -35, -14, 15, 42, -48, 35, 44, -20, -2, 137],
    [143, 54, 161, 79, -189, -35, -11, 11, 51, -43, 30, 55, -25, 22, 114],
];
/// The same for a column, by its distance from the centre in columns.
const CENTRALITY: [[i32; 4]; 2] = [[46, 4, -5, 0], [63, 28, 3, 0]];
/// For the defender and for the attacker, in the order of `quick_order_score`'s terms.
const QUICK_WEIGHTS: [[i32; 4]; 2] = [[8, -4, 4, 1], [8, -1, 1, 1]];
const HISTORY_BITS: u32 = 12;
/// Each result moves a cell's history this power of two of the way to its limit.
const HISTORY_RATE: u32 = 4;

/// The history heuristic: for each side and cell, how well a move there has done lately.
pub struct History([[i32; 128]; 2]);

impl History {
    pub const EMPTY: Self = Self([[0; 128]; 2]);

    /// The move on `cell` has caused a cutoff, after those on `failed` had not.
    #[cfg_attr(optimized, inline(always))]
    pub fn record<B: Bitboard>(&mut self, is_odd: bool, cell: B, failed: B) {
        let side = &mut self.0[usize::from(is_odd)];
        side[cell.place()] += ((1 << HISTORY_BITS) - side[cell.place()]) >> HISTORY_RATE;
        for cell in failed.cells() {
            side[cell.place()] -= ((1 << HISTORY_BITS) + side[cell.place()]) >> HISTORY_RATE;
        }
    }
}

/// The higher, the likelier that the move on `cell` causes a cutoff, and soon.
#[cfg_attr(optimized, inline(always))]
pub fn order_score<B: Bitboard, const N: usize>(
    node: &Node<B, N>,
    &Outlook { cell, threats, replies, open_lines }: &Outlook<B, N>,
    is_odd: bool,
    history: &History,
    lines: &LinesByCell<B, N>,
    shape: &Shape<B>,
) -> i32 {
    let (mine, theirs, filled) = (&node.mover, &node.other, node.filled | cell);
    let side = usize::from(is_odd);
    let my_rows = if side == 0 { shape.top_parity } else { !shape.top_parity };
    let (building, blocking) = (lines.through(cell) & mine.assets, lines.through(cell) & theirs.assets);
    let playable = shape.playable(filled);
    let weights = &WEIGHTS[side];
    weights[0] * threats.count()
        + weights[1] * (threats & my_rows & shape.up_to(theirs.threats & !filled)).count()
        + weights[2] * (threats & playable.up(1)).count()
        + weights[3] * (threats & threats.down(1)).count()
        + weights[4] * (cell.up(1) & mine.threats & my_rows).count()
        + weights[5] * replies.count()
        + weights[6] * open_lines.count_sideways()
        + weights[7] * (building & theirs.assets).count_sideways()
        + weights[8] * (building & !theirs.assets & !mine.doubled).count_sideways()
        + weights[9] * (building & mine.doubled).count_sideways()
        + weights[10] * (blocking & !mine.assets & !theirs.doubled).count_sideways()
        + weights[11] * (blocking & theirs.doubled).count_sideways()
        + weights[12] * (lines.through(cell.up(1)) & mine.assets & mine.doubled).count_sideways()
        + weights[13] * (threats & playable).count()
        + ((weights[14] * history.0[side][cell.place()]) >> HISTORY_BITS)
        + CENTRALITY[side][((2 * lines.column(cell)).abs_diff(shape.columns - 1) / 2).min(3)]
}

/// The same near the horizon, where only threats count and a better order would not repay its cost.
#[cfg_attr(optimized, inline(always))]
pub fn quick_order_score<B: Bitboard, const N: usize>(
    node: &Node<B, N>,
    &Outlook { cell, threats, replies, .. }: &Outlook<B, N>,
    is_attacker: bool,
    lines: &LinesByCell<B, N>,
) -> i32 {
    let (mine, theirs) = (&node.mover, &node.other);
    let weights = QUICK_WEIGHTS[usize::from(is_attacker)];
    weights[0] * threats.count()
        + weights[1] * replies.count()
        + weights[2] * (lines.through(cell) & theirs.assets & theirs.doubled).count_sideways()
        + weights[3] * (lines.through(cell) & mine.assets).count_sideways()
}
