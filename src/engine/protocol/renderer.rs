//! The board as text.

use super::reply::CurrentGame;
use crate::engine::game::{Player, Rules};

/// It keeps the last board that it drew. Most output is boards that differ from the one before by a single
/// piece, so only the cells that changed are drawn again.
#[derive(Default)]
pub struct Renderer {
    style: Option<(Rules, [u8; 2])>,
    text: Vec<u8>,
    /// For each row, the pieces of each player that `text` shows.
    shown: Vec<[u32; 2]>,
}

impl Renderer {
    pub fn of(&mut self, CurrentGame { game, signs }: &CurrentGame) -> &[u8] {
        let rules = game.rules();
        let letters = Player::BOTH.map(|player| signs.of(player).letter);
        if self.style != Some((rules, letters)) {
            self.start_over(rules, letters);
        }
        let row_length = self.text.len() / rules.rows();
        for (row, shown) in self.shown.iter_mut().enumerate() {
            let pieces = Player::BOTH.map(|player| game.board().row_of(player, row));
            let mut changed = (pieces[0] ^ shown[0]) | (pieces[1] ^ shown[1]);
            *shown = pieces;
            while changed != 0 {
                let column = changed.trailing_zeros() as usize;
                let owner = pieces.iter().position(|pieces| pieces >> column & 1 == 1);
                self.text[row * row_length + 2 * column + 1] = owner.map_or(b' ', |owner| letters[owner]);
                changed &= changed - 1;
            }
        }
        &self.text
    }

    fn start_over(&mut self, rules: Rules, letters: [u8; 2]) {
        let row = format!("|{} \n{}+\n", " |".repeat(rules.columns()), "+-".repeat(rules.columns()));
        self.text = row.repeat(rules.rows()).into_bytes();
        self.shown = vec![[0; 2]; rules.rows()];
        self.style = Some((rules, letters));
    }
}
