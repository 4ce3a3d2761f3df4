use crate::engine::computer::Level;
use crate::engine::explain::{Highlights, Names};
use crate::engine::game::{Cell, Game, Player};
use crate::engine::notation::Notation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Person,
    Computer(Level),
    UserBot,
}

/// One of the two who play.
#[derive(Clone)]
pub struct Participant {
    pub name: String,
    pub role: Role,
    /// The side in the current game: bot 1 is X or yellow, and starts.
    pub side: Player,
    pub wins: usize,
}

/// A series of games between two players. Screens are drawn from this alone.
#[derive(Clone)]
pub struct Series {
    pub participants: [Participant; 2],
    pub draws: usize,
    /// The position that each game begins with.
    pub start: Game,
    pub game: Game,
    /// The side that has won the game that has just ended. It may be by forfeit.
    pub winner: Option<Player>,
    /// The cells to mark as better than the last move.
    pub better: Vec<Cell>,
    pub hinted: Option<Cell>,
    /// The cells of the reasons for a hint or a mistake.
    pub highlights: Highlights,
}

impl Series {
    pub fn new(participants: [Participant; 2], start: Game) -> Self {
        Self {
            participants,
            draws: 0,
            game: start.clone(),
            start,
            winner: None,
            better: Vec::new(),
            hinted: None,
            highlights: Highlights::default(),
        }
    }

    pub fn participant_of(&self, side: Player) -> &Participant {
        &self.participants[usize::from(self.participants[0].side != side)]
    }

    pub fn start_game(&mut self, first_side: Player) {
        (self.participants[0].side, self.participants[1].side) = (first_side, first_side.opponent());
        self.game = self.start.clone();
    }

    pub fn count_result(&mut self, winner: Option<Player>) {
        self.winner = winner;
        self.draws += usize::from(winner.is_none());
        self.participants
            .iter_mut()
            .for_each(|participant| participant.wins += usize::from(winner == Some(participant.side)));
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.game.moves().last().map(|&number| self.game.board().last_filled_by(number))
    }

    /// Whether its cells are too many for a number each.
    pub fn has_coordinates(&self) -> bool {
        !self.game.rules().has_gravity() && !self.game.rules().is_standard()
    }

    /// The word on a free cell that is marked, and the sign that stands for it on a large board.
    pub fn mark_on(&self, cell: Cell) -> Option<(String, String)> {
        let Highlights { steps, threats } = &self.highlights;
        let step = steps.iter().position(|&(own, _)| own == cell).map(|place| place + 1);
        let (word, sign) = match step {
            _ if self.hinted == Some(cell) => ("hint", "+"),
            _ if self.better.contains(&cell) => ("better", "+"),
            Some(step) => return Some((format!("({step})"), step.to_string())),
            None => ("threat", threats.iter().any(|(threat, _)| threat.cell == cell).then_some("!")?),
        };
        Some((word.to_owned(), sign.to_owned()))
    }

    /// For reasons, with the players' own names.
    pub fn names(&self) -> Names {
        let sides = Player::BOTH.map(|side| self.participant_of(side).name.as_str());
        Names::new(self.game.rules(), sides, if self.has_coordinates() { Notation::Xy } else { Notation::Moves1 })
    }

    /// What a person calls move `number`: a count from 1, or its `x,y`.
    pub fn move_name(&self, number: usize) -> String {
        let Cell { column, row } = self.game.rules().cell_at(number);
        if self.has_coordinates() { format!("{column},{row}") } else { (number + 1).to_string() }
    }

    /// What a person picks by that name.
    pub fn place_word(&self) -> &'static str {
        if self.game.rules().has_gravity() { "column" } else { "cell" }
    }
}
