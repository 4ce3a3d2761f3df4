//! The computer's pace, on a clock that moves only when it is told to.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::opponent::think;
use super::series::{Participant, Series};
use super::{Console, Display, Keyboard, Mode, Presets, play};
use crate::engine::computer::{Computer, Level};
use crate::engine::game::{Game, Kind, Player, Rules};

const DELAY: Duration = Duration::from_secs(1);

struct TestClock {
    now: Cell<Instant>,
    /// The time that passes after each look at it.
    work: Duration,
}

impl Clock for TestClock {
    fn now(&self) -> Instant {
        self.now.replace(self.now.get() + self.work)
    }

    fn sleep(&self, duration: Duration) {
        self.now.set(self.now.get() + duration);
    }
}

/// Is shown each screen.
struct Watcher<F>(F);

impl<F: FnMut(&str)> Write for Watcher<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn console<'a>(output: &'a mut dyn Write, clock: &'a TestClock) -> Console<'a> {
    Console { output, display: Display::Plain, keyboard: Keyboard::new(io::empty(), false).unwrap(), clock }
}

/// The times from each board to the next, in a game of two computers.
fn paces(work: Duration) -> Vec<Duration> {
    let (clock, mut drawn) = (TestClock { now: Cell::new(Instant::now()), work }, Vec::new());
    let mut watcher = Watcher(|screen: &str| {
        drawn.extend((screen.contains(" vs ") && !screen.contains("thinking")).then(|| clock.now.get()))
    });
    let (rules, mode, level) = (Some(Rules::standard(Kind::TicTacToe)), Some(Mode::Watch), Some(Level::Perfect));
    let presets = Presets { rules, mode, names: Vec::new(), level, colour: None, seed: 0, delay: DELAY, start: None };
    play(&mut console(&mut watcher, &clock), &presets, super::Extras::default()).unwrap();
    drawn.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn the_computer_moves_one_delay_after_each_board_its_work_included() {
    assert_eq!(paces(Duration::ZERO), [DELAY; 9]);
    // It looks at the clock many times while it waits, and only the last looks may add to the delay.
    let work = Duration::from_millis(10);
    assert!(paces(work).iter().all(|&pace| (DELAY..=DELAY + 3 * work).contains(&pace)));
}

#[test]
fn a_long_search_says_that_it_is_thinking() {
    let clock = TestClock { now: Cell::new(Instant::now()), work: DELAY };
    let participants =
        Player::BOTH.map(|side| Participant { name: "A".to_owned(), role: super::series::Role::Person, side, wins: 0 });
    let series = Series::new(participants, Game::new(Rules::standard(Kind::TicTacToe)));
    let (sender, screens) = channel();
    let mut watcher = Watcher(|screen: &str| drop(sender.send(screen.to_owned())));
    let game = series.game.clone();
    let choice = think(&mut console(&mut watcher, &clock), &series, clock.now(), Default::default(), move |limits| {
        assert!(screens.recv_timeout(100 * DELAY).unwrap().contains("The computer is thinking..."));
        Computer::new().choose(&game, Level::Easy, limits).map_err(super::Stop::Search)
    });
    assert!(choice.is_ok());
}
