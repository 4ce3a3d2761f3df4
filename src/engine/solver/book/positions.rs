//! The positions that belong in a book.

use super::super::bitboard::Bitboard;
use super::super::position::Position;
use super::super::shape::Shape;
use super::slot::canonical;

/// For each number of moves up to `plies`, the unfinished positions without a win in one, but for mirror images.
/// They are sorted, so those of the same column heights stand together.
pub fn by_ply(plies: usize) -> Vec<Vec<Position<u64>>> {
    let shape = &Shape::STANDARD;
    let (mut layers, mut layer) = (Vec::new(), vec![(0_u64, 0_u64)]);
    for played in 0..=plies {
        let positions = layer.iter().map(|&(filled, mine)| Position { mine, theirs: filled & !mine, played });
        layers.push(positions.clone().filter(|position| !position.can_win_at_once(shape)).collect());
        let children = |position: Position<u64>| {
            let moves = shape.playable(position.filled()) & !shape.threats(position.mine, position.filled());
            moves.cells().map(move |cell| canonical(position.filled() | cell, position.theirs))
        };
        layer = positions.filter(|_| played < plies).flat_map(children).collect();
        layer.sort_unstable();
        layer.dedup();
    }
    layers
}
