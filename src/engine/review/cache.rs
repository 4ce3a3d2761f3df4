use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::engine::game::Game;
use crate::engine::parallel::locked;
use crate::engine::search::now;

/// Beyond this many, only results that were slow to find are added.
const CAPACITY: usize = 20_000;
const SLOW: Duration = Duration::from_millis(20);

/// A result, and whether it may be kept.
pub enum Attempt<T> {
    Final(T),
    /// A larger budget might find more.
    Provisional(T),
}

/// Results by position. The games of a match share their first positions, which are the hardest.
#[derive(Default)]
pub struct PositionCache<T>(Mutex<HashMap<String, T>>);

impl<T: Clone> PositionCache<T> {
    pub fn get_or_find(&self, game: &Game, find: impl FnOnce() -> Attempt<T>) -> T {
        let (word, started) = (game.board().to_string(), now());
        if let Some(result) = locked(&self.0).get(&word) {
            return result.clone();
        }
        let result = match find() {
            Attempt::Final(result) => result,
            Attempt::Provisional(result) => return result,
        };
        let mut kept = locked(&self.0);
        if kept.len() < CAPACITY || now() - started >= SLOW {
            kept.insert(word, result.clone());
        }
        result
    }
}
