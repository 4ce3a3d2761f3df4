//! A program written against the first release's library. It uses every public item and trait.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::time::Duration;

use inarow::computer::{Choice, Computer, Level, SearchError, UnknownLevel};
use inarow::game::{
    Board, Cell, Game, IllegalMove, Kind, Outcome, Player, Refusal, Rules, RulesError, SetupError, Status, UnknownGame,
};
use inarow::protocol::{Format, Session};

pub fn main() -> Result<(), Box<dyn Error>> {
    traits();
    rules()?;
    game()?;
    computer()?;
    Ok(protocol()?)
}

fn traits() {
    fn owned<T: Clone + Debug + Eq + Send + Sync + Unpin>() {}
    fn copied<T: Copy + Debug + Eq + Send + Sync + Unpin>() {}
    fn hashed<T: Hash>() {}
    fn ordered<T: Ord>() {}
    fn shown<T: Display>() {}
    fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
    fn shared<T: Send + Sync>() {}
    let _ = (owned::<Board>, owned::<Game>, shared::<Computer>, shared::<Session<Vec<u8>>>);
    let _ = (copied::<Cell>, copied::<Kind>, copied::<Outcome>, copied::<Player>, copied::<Rules>, copied::<Status>);
    let _ = (copied::<Choice>, copied::<Level>, copied::<Format>, copied::<UnknownLevel>, copied::<UnknownGame>);
    let _ = (copied::<IllegalMove>, copied::<Refusal>, copied::<RulesError>);
    let _ = (hashed::<Board>, hashed::<Cell>, hashed::<Kind>, hashed::<Outcome>, hashed::<Player>, hashed::<Rules>);
    let _ = (hashed::<Status>, hashed::<Level>, ordered::<Cell>, ordered::<Level>);
    let _ = (shown::<Board>, shown::<Outcome>, shown::<Status>, shown::<Level>);
    let _ = (error::<IllegalMove>, error::<Refusal>, error::<RulesError>, error::<SetupError>, error::<UnknownGame>);
    let _ = (error::<SearchError>, error::<UnknownLevel>);
}

fn rules() -> Result<(), Box<dyn Error>> {
    let rules: Rules = Rules::new(Kind::TicTacToe, 15, 14, 5)?;
    let parts: (Kind, usize, usize, usize) = (rules.kind(), rules.columns(), rules.rows(), rules.connect());
    assert_eq!(parts, (Kind::TicTacToe, 15, 14, 5));
    assert_eq!(Rules::standard(Kind::ConnectFour), Rules::new("Connect Four".parse()?, 7, 6, 4)?);
    assert_eq!([Kind::TicTacToe.name(), Kind::ConnectFour.name()], ["tictactoe", "connect4"]);
    let _: UnknownGame = "chess".parse::<Kind>().unwrap_err();
    assert_eq!(Rules::new(Kind::TicTacToe, 33, 3, 3), Err(RulesError::Columns));
    assert_eq!(Rules::new(Kind::TicTacToe, 3, 0, 3), Err(RulesError::Rows));
    assert_eq!(Rules::new(Kind::TicTacToe, 3, 4, 5), Err(RulesError::Connect { longer_side: 4 }));
    let numbers: [u8; 2] = [Player::One, Player::One.opponent()].map(Player::number);
    assert_eq!(numbers, [1, 2]);
    Ok(())
}

fn game() -> Result<(), Box<dyn Error>> {
    let rules = Rules::new(Kind::ConnectFour, 3, 2, 2)?;
    let mut game: Game = Game::new(rules);
    assert_eq!((game.rules(), game.setup(), game.turn()), (rules, None, Some(Player::One)));
    assert_eq!(game.undo(1), Err(Refusal::NothingToUndo));
    assert_eq!(game.play(3), Err(Refusal::OutOfBounds));
    assert_eq!(game.place(Cell { column: 0, row: 0 }), Err(Refusal::Unreachable));
    let Cell { column, row } = game.play(0)?;
    assert_eq!(game.place(Cell { column, row }), Err(Refusal::Occupied));
    game.place(Cell { column: 0, row: 0 })?;
    assert_eq!(game.play(0), Err(Refusal::ColumnFull));
    assert_eq!(game.legal_moves().collect::<Vec<usize>>(), [1, 2]);
    game.play(1)?;
    assert_eq!(game.play(2), Err(Refusal::GameOver));
    assert_eq!(Refusal::OutOfBounds.to_string(), "Cell is out of bounderies!");

    let (moves, board): (&[usize], &Board) = (game.moves(), game.board());
    assert_eq!((moves, board.to_string().as_str()), (&[0, 0, 1][..], "2../11."));
    assert_eq!(board.piece(Cell { column: 0, row: 0 }), Some(Player::Two));
    assert_eq!(board.winning_cells(), vec![Cell { column: 0, row: 1 }, Cell { column: 1, row: 1 }]);
    let winner = match game.status() {
        Status::Won(Player::One) => 1,
        Status::Won(Player::Two) => 2,
        Status::InProgress | Status::Draw => 0,
    };
    assert_eq!((winner, game.status().to_string().as_str()), (1, "BOT 1 WON"));
    assert_eq!(Game::from_moves(rules, [0, 0, 1])?, game);
    assert_eq!(HashSet::from([Game::from_board(rules, "2../11.")?.setup().cloned(), Some(board.clone())]).len(), 1);
    let _: SetupError = Game::from_board(rules, "1../...").unwrap_err();
    let IllegalMove { index, refusal, .. } = Game::from_moves(rules, vec![0, 0, 0]).unwrap_err();
    assert_eq!((index, refusal), (2, Refusal::ColumnFull));
    game.undo(3)?;
    assert_eq!(game, Game::new(rules));
    Ok(())
}

fn computer() -> Result<(), Box<dyn Error>> {
    let levels = [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
    assert!(levels.is_sorted());
    assert_eq!(levels.map(|level| level.to_string()), ["random", "easy", "medium", "hard", "perfect"]);
    assert_eq!("HARD".parse::<Level>()?, Level::Hard);
    let _: UnknownLevel = "strong".parse::<Level>().unwrap_err();

    let (mut computer, limit) = (Computer::new().threads(2).table_megabytes(8), Duration::from_secs(600));
    let mut game = Game::from_moves(Rules::standard(Kind::ConnectFour), [3, 3, 2])?;
    assert_eq!(computer.solve(&game, limit)?.to_string(), "win 37");
    let analysis: Vec<(usize, Outcome)> = computer.analyze(&game, limit)?;
    let plies = |outcome: Outcome| match outcome {
        Outcome::Win(plies) => plies as i32,
        Outcome::Draw => 0,
        Outcome::Loss(plies) => -(plies as i32),
    };
    assert!(analysis.into_iter().map(|(_, outcome)| plies(outcome)).eq([-4, 37, -4, -4, 37, -4, -4]));
    let Choice { number, proven, .. } = computer.best(&game, Level::Perfect, limit)?;
    assert_eq!((number, proven), (4_usize, true));
    computer.seed(7_u64);
    while game.turn().is_some() {
        let choice: Choice = computer.play(&mut game, Level::Random, limit)?;
        assert_eq!(game.moves().last(), Some(&choice.number));
    }
    assert_eq!(game.moves(), [3, 3, 2, 5, 5, 6, 2, 1, 2, 0, 2]);

    assert_eq!(Computer::default().solve(&game, limit), Err(SearchError::GameOver));
    let large = Game::new(Rules::new(Kind::ConnectFour, 20, 20, 5)?);
    assert_eq!(computer.solve(&large, Duration::from_millis(1)), Err(SearchError::OutOfTime));
    let empty = Game::new(Rules::standard(Kind::ConnectFour));
    match Computer::new().table_megabytes(usize::MAX).solve(&empty, limit) {
        Err(SearchError::OutOfMemory(cause)) => assert!(!String::is_empty(&cause)),
        other => panic!("{other:?}"),
    }
    Ok(())
}

fn protocol() -> io::Result<()> {
    assert_eq!(Format::default(), Format::Text);
    let mut replies = Vec::new();
    let mut session: Session<&mut Vec<u8>> =
        Session::new(&mut replies).format(Format::Framed).computer(Computer::new());
    assert!(session.game().is_none());
    session.serve("new ttt\nmove 4\n".as_bytes())?;
    assert_eq!(session.game().map(Game::moves), Some(&[4][..]));
    session.serve(io::Cursor::new("history"))?;
    assert!(replies.ends_with(b"\n4\nok\n"));
    Session::new(io::sink()).format(Format::Json).serve(io::empty())
}
