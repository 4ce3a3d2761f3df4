use crate::computer::Level;
use crate::game::{Cell, Game, Player, Status};

/// One of the two who play.
pub struct Seat {
    pub name: String,
    /// None for a person.
    pub level: Option<Level>,
    /// The side in the current game: bot 1 is X or yellow, and starts.
    pub side: Player,
    pub wins: usize,
}

/// The games that two players have together: all that a screen is drawn from.
pub struct Sitting {
    pub seats: [Seat; 2],
    pub draws: usize,
    pub game: Game,
}

impl Sitting {
    pub fn seat_of(&self, side: Player) -> &Seat {
        &self.seats[usize::from(self.seats[0].side != side)]
    }

    pub fn start_game(&mut self, first_seats_side: Player) {
        (self.seats[0].side, self.seats[1].side) = (first_seats_side, first_seats_side.opponent());
        self.game = Game::new(self.game.rules());
    }

    pub fn count_result(&mut self) {
        let status = self.game.status();
        self.draws += usize::from(status == Status::Draw);
        self.seats.iter_mut().for_each(|seat| seat.wins += usize::from(status == Status::Won(seat.side)));
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.game.moves().last().map(|&number| self.game.board().last_filled_by(number))
    }

    /// What a person picks by its number.
    pub fn place_word(&self) -> &'static str {
        if self.game.rules().has_gravity() { "column" } else { "cell" }
    }
}
