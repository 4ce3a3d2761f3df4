use super::{Board, Cell, IllegalMove, Player, Refusal, Rules, SetupError, Status, setup};

/// A game in progress or finished: the board, the moves that led to it, and the status.
///
/// A move's number is the column in Connect Four, and row × columns + column in Tic-Tac-Toe.
/// A refused move or undo changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    setup: Option<Box<Board>>,
    moves: Vec<usize>,
    status: Status,
}

impl Game {
    /// An empty board with bot 1 to move.
    pub fn new(rules: Rules) -> Self {
        let moves = Vec::with_capacity(rules.cell_count());
        Self { board: Board::empty(rules), setup: None, moves, status: Status::InProgress }
    }

    /// The game after these moves from the empty board.
    ///
    /// # Errors
    ///
    /// An [`IllegalMove`] for the first move that cannot be played.
    ///
    /// # Examples
    ///
    /// ```
    /// use inarow::game::{Game, Kind, Refusal, Rules};
    ///
    /// let rules = Rules::standard(Kind::TicTacToe);
    /// assert_eq!(Game::from_moves(rules, [4, 0])?.legal_moves().count(), 7);
    /// assert_eq!(Game::from_moves(rules, [4, 4]).unwrap_err().refusal, Refusal::Occupied);
    /// # Ok::<(), inarow::game::IllegalMove>(())
    /// ```
    pub fn from_moves(rules: Rules, moves: impl IntoIterator<Item = usize>) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rules);
        for (index, number) in moves.into_iter().enumerate() {
            game.play(number).map_err(|refusal| IllegalMove { index, refusal })?;
        }
        Ok(game)
    }

    /// A game that starts from a board written as [`Board`] displays it, with no history.
    ///
    /// The piece counts decide the turn. Whether play could reach the board is not checked.
    ///
    /// # Errors
    ///
    /// A [`SetupError`] for a wrong size or symbol, a piece above a free cell in Connect Four, piece
    /// counts that taking turns cannot give, or a line for the side that did not move last.
    ///
    /// # Examples
    ///
    /// ```
    /// use inarow::game::{Game, Kind, Player, Rules};
    ///
    /// let game = Game::from_board(Rules::standard(Kind::TicTacToe), "1.2/.1./...")?;
    /// assert_eq!(game.turn(), Some(Player::Two));
    /// # Ok::<(), inarow::game::SetupError>(())
    /// ```
    pub fn from_board(rules: Rules, word: &str) -> Result<Self, SetupError> {
        let (board, winner) = setup::read(rules, word)?;
        let setup = (board.piece_count() > 0).then(|| Box::new(board.clone()));
        Ok(Self { status: status_of(&board, winner), board, setup, moves: Vec::new() })
    }

    /// The rules it is played by.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board that [`moves`](Self::moves) start from, unless that is the empty one.
    pub fn setup(&self) -> Option<&Board> {
        self.setup.as_deref()
    }

    /// The numbers of the moves played, in order.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// Whether the game goes on, and how it ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Who is to move: nobody once the game is over.
    pub fn turn(&self) -> Option<Player> {
        (self.status == Status::InProgress).then(|| self.side_to_move())
    }

    /// The numbers of the moves that can be played, ascending.
    pub fn legal_moves(&self) -> impl Iterator<Item = usize> + '_ {
        let candidates = if self.turn().is_some() { self.rules().move_count() } else { 0 };
        (0..candidates).filter(|&number| self.board.target(number).is_ok())
    }

    /// Plays move `number`, and returns the cell that it filled.
    ///
    /// # Errors
    ///
    /// [`Refusal::GameOver`], [`Refusal::OutOfBounds`], [`Refusal::Occupied`] or [`Refusal::ColumnFull`].
    ///
    /// # Examples
    ///
    /// ```
    /// use inarow::game::{Cell, Game, Kind, Rules};
    ///
    /// let mut game = Game::new(Rules::standard(Kind::ConnectFour));
    /// assert_eq!(game.play(3), Ok(Cell { column: 3, row: 5 }));
    /// ```
    pub fn play(&mut self, number: usize) -> Result<Cell, Refusal> {
        let mover = self.turn().ok_or(Refusal::GameOver)?;
        let cell = self.board.target(number)?;
        self.fill(mover, cell);
        Ok(cell)
    }

    /// Plays on `cell`, which in Connect Four must be the lowest free one of its column.
    ///
    /// # Errors
    ///
    /// [`Refusal::GameOver`], [`Refusal::OutOfBounds`], [`Refusal::Occupied`] or [`Refusal::Unreachable`].
    pub fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        let mover = self.turn().ok_or(Refusal::GameOver)?;
        self.fill(mover, self.board.check_playable(cell)?);
        Ok(())
    }

    /// Takes back the last `count` moves, all or none, also after the end.
    ///
    /// # Errors
    ///
    /// [`Refusal::NothingToUndo`] if fewer moves were played.
    ///
    /// # Examples
    ///
    /// ```
    /// use inarow::game::{Game, Kind, Rules};
    ///
    /// let mut game = Game::from_moves(Rules::standard(Kind::ConnectFour), [3, 3, 4])?;
    /// game.undo(2)?;
    /// assert_eq!(game.moves(), [3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let kept = self.moves.len().checked_sub(count).ok_or(Refusal::NothingToUndo)?;
        for &number in self.moves[kept..].iter().rev() {
            self.board.take(self.last_mover(), self.board.last_filled_by(number));
            self.status = Status::InProgress;
        }
        self.moves.truncate(kept);
        Ok(())
    }

    /// This game after only `ply` of its moves.
    pub(crate) fn rewound(&self, ply: usize) -> Self {
        let mut earlier = self.clone();
        // It has that many moves to take back.
        let _ = earlier.undo(self.moves.len().saturating_sub(ply));
        earlier
    }

    /// Whose turn it is, or would be if the game went on.
    pub(crate) fn side_to_move(&self) -> Player {
        Player::after(self.board.piece_count())
    }

    /// Who put the newest piece on the board.
    pub(crate) fn last_mover(&self) -> Player {
        self.side_to_move().opponent()
    }

    fn fill(&mut self, mover: Player, cell: Cell) {
        let winner = self.board.completes_line(mover, cell).then_some(mover);
        self.board.put(mover, cell);
        self.moves.push(self.rules().move_to(cell));
        self.status = status_of(&self.board, winner);
    }
}

fn status_of(board: &Board, winner: Option<Player>) -> Status {
    match winner {
        Some(player) => Status::Won(player),
        None if board.piece_count() == board.rules().cell_count() => Status::Draw,
        None => Status::InProgress,
    }
}
