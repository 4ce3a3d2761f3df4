use crate::computer::Level;
use crate::game::{Cell, Game, Player, Status};

/// One of the two who play.
pub struct Participant {
    pub name: String,
    /// None for a person.
    pub level: Option<Level>,
    /// The side in the current game: bot 1 is X or yellow, and starts.
    pub side: Player,
    pub wins: usize,
}

/// A series of games between two players. Screens are drawn from this alone.
pub struct Series {
    pub participants: [Participant; 2],
    pub draws: usize,
    pub game: Game,
}

impl Series {
    pub fn participant_of(&self, side: Player) -> &Participant {
        &self.participants[usize::from(self.participants[0].side != side)]
    }

    pub fn start_game(&mut self, first_side: Player) {
        (self.participants[0].side, self.participants[1].side) = (first_side, first_side.opponent());
        self.game = Game::new(self.game.rules());
    }

    pub fn count_result(&mut self) {
        let status = self.game.status();
        self.draws += usize::from(status == Status::Draw);
        self.participants
            .iter_mut()
            .for_each(|participant| participant.wins += usize::from(status == Status::Won(participant.side)));
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.game.moves().last().map(|&number| self.game.board().last_filled_by(number))
    }

    /// What a person picks by its number.
    pub fn place_word(&self) -> &'static str {
        if self.game.rules().has_gravity() { "column" } else { "cell" }
    }
}
