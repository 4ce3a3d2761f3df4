use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::engine::game::Game;
use crate::engine::parallel::locked;

/// Beyond this many, only results that were slow to find are added.
const CAPACITY: usize = 20_000;
const SLOW: Duration = Duration::from_millis(20);

/// Results by position. The games of a match share their first positions, which are the hardest.
#[derive(Default)]
pub struct PositionCache<T>(Mutex<HashMap<String, T>>);

impl<T: Clone> PositionCache<T> {
    /// `find` gives the result, and whether another try could do no better.
    pub fn get_or_find(&self, game: &Game, find: impl FnOnce() -> (T, bool)) -> T {
        let (word, started) = (game.board().to_string(), Instant::now());
        if let Some(result) = locked(&self.0).get(&word) {
            return result.clone();
        }
        let (result, is_final) = find();
        let mut kept = locked(&self.0);
        if is_final && (kept.len() < CAPACITY || started.elapsed() >= SLOW) {
            kept.insert(word, result.clone());
        }
        result
    }
}
