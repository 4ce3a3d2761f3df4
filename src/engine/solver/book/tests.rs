//! The book, compared with play and against search.

use std::collections::HashMap;

use super::super::position::Position;
use super::super::shape::Shape;
use super::super::{Book, Solver};
use super::draft::Draft;
use super::positions;
use super::slot::Slot;
use crate::engine::game::{Game, Kind, Rules};
use crate::engine::search::{Rng, SearchLimits, Window};
use crate::sample::sized;

fn rules() -> Rules {
    Rules::standard(Kind::ConnectFour)
}

fn position(game: &Game) -> Position<u64> {
    Position::of(game.board(), &Shape::STANDARD)
}

/// Unfinished random games of `length` moves.
fn sample(length: usize, count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::new(length as u64);
    let games = std::iter::repeat_with(move || Game::from_moves(rules(), (0..length).map(|_| rng.below(7))));
    games.flatten().filter(|game| game.turn().is_some()).take(count)
}

#[test]
fn a_slot_is_shared_by_mirror_images_and_no_others() {
    let mut pictures = HashMap::new();
    for game in (0..=Book::MAX_PLIES).flat_map(|length| sample(length, 3000)) {
        let mirrored = Game::from_moves(rules(), game.moves().iter().map(|column| 6 - column)).unwrap();
        let picture = game.board().to_string().min(mirrored.board().to_string());
        let slot = Slot::of(&position(&game));
        assert_eq!(slot, Slot::of(&position(&mirrored)));
        assert_eq!(pictures.entry((slot.heights.0, slot.rank)).or_insert(picture.clone()), &picture);
    }
}

#[test]
fn a_sample_of_the_book_is_proved_again_by_search() {
    let solver = Solver::new(rules(), 64, Book::EMPTY).unwrap();
    for game in [(8, 20), (9, 20), (10, 50), (11, 100), (12, 300)]
        .into_iter()
        .flat_map(|(length, count)| sample(length, sized(count / 25, count)))
    {
        let searched = solver.score(&game, Window::FULL, 1, &SearchLimits::unlimited());
        assert_eq!(Book::embedded().score(&position(&game)), searched.ok(), "{:?}", game.moves());
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_embedded_book_is_whole_and_small() {
    let bytes = include_bytes!("book.bin");
    assert!(bytes.len() <= 5_000_000);
    let (draft, layers) = (Draft::from_bytes(bytes).unwrap(), positions::by_ply(Book::MAX_PLIES));
    let stored = || layers[..=9].iter().chain(&layers[12..]).flatten();
    assert!(stored().all(|position| draft.holds(Slot::of(position))));
    assert_eq!([stored().count(), draft.position_count()], [4_554_792; 2]);
}

#[test]
fn a_board_that_play_cannot_reach_needs_only_a_short_search() {
    let game = Game::from_board(rules(), "......./......./......./......./...1.../...2...").unwrap();
    assert_eq!(Book::embedded().score(&position(&game)), None);
    let solver = Solver::new(rules(), 1, Book::embedded()).unwrap();
    let search = |game: &Game| solver.score(game, Window::FULL, 1, &SearchLimits::of_nodes(200_000)).unwrap();
    let after = |column: usize| {
        let mut next = game.clone();
        next.play(column).unwrap();
        next
    };
    assert_eq!(Some(search(&game)), (0..7).map(|column| -search(&after(column))).max());
}
