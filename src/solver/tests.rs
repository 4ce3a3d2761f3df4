//! The book, compared with play and against search.

use super::book::code;
use super::position::Position;
use super::shape::Shape;
use super::{Book, Solver};
use crate::game::{Game, Kind, Rules};
use crate::search::{SearchLimits, Window};

fn game(moves: &[usize]) -> Option<Game> {
    Game::from_moves(Rules::standard(Kind::ConnectFour), moves.iter().copied())
        .ok()
        .filter(|game| game.turn().is_some())
}

fn position(game: &Game) -> Position<u64> {
    Position::of(game.board(), &Shape::STANDARD)
}

/// Games of `length` moves, spread evenly over all of them.
fn sample(length: u32, count: usize) -> impl Iterator<Item = Game> {
    let digits =
        move |index: usize| (0..length).map(|place| index * 1_000_003 / 7_usize.pow(place) % 7).collect::<Vec<_>>();
    (1..).filter_map(move |index| game(&digits(index))).take(count)
}

#[test]
fn codes_are_shared_by_mirrored_games_and_no_others() {
    let mut codes = std::collections::HashMap::new();
    for played in (0..=Book::MAX_PLIES as u32).flat_map(|length| sample(length, 3000)) {
        let mirrored = game(&played.moves().iter().map(|column| 6 - column).collect::<Vec<_>>()).unwrap();
        let picture = played.board().to_string().min(mirrored.board().to_string());
        let [code, other] = [position(&played), position(&mirrored)].map(|at| code(&at));
        assert!(code == other && code < 1 << 26);
        assert_eq!(codes.entry(code).or_insert(picture.clone()), &picture);
    }
}

#[test]
fn a_sample_of_the_book_is_proved_again_by_search() {
    let solver = Solver::new(Rules::standard(Kind::ConnectFour), 64, Book::EMPTY).unwrap();
    let mut proved = 0;
    for game in sample(8, 30).chain(sample(9, 30)) {
        if let Some(score) = Book::EMBEDDED.score(&position(&game)) {
            assert_eq!(
                solver.score(&game, Window::FULL, 1, &SearchLimits::unlimited()),
                Ok(score),
                "{:?}",
                game.moves()
            );
            proved += 1;
        }
    }
    assert!(proved >= 20);
}

#[test]
fn the_embedded_book_is_whole_and_small() {
    let bytes = include_bytes!("book.bin");
    assert!(bytes.len() <= 2_000_000);
    assert_eq!(Book::from_bytes(bytes).unwrap().position_count(), Book::EMBEDDED.position_count());
}
