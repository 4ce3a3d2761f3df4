//! `inarow play`: the game for people.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use super::console::OutputError;
use super::exit::Exit;
use super::flags::{milliseconds, one_of};
use crate::computer::Level;
use crate::game::Kind;
use crate::play::{Colour, Console, Display, Keyboard, Mode, Presets, Stop, WallClock, play};

const MODES: &[(&str, Mode)] = &[("two", Mode::Two), ("computer", Mode::Computer), ("watch", Mode::Watch)];
const COLOURS: &[(&str, Colour)] = &[("yellow", Colour::Yellow), ("red", Colour::Red)];

/// Play at the terminal, against a friend or the computer
///
/// It asks for whatever the flags leave open.
#[derive(Args)]
#[command(after_help = "Examples:\n  inarow play\n  inarow play connect4 --mode computer --name Ada --level easy")]
pub struct PlayArgs {
    /// tictactoe or connect4
    game: Option<Kind>,
    /// Two people, one against the computer, or two computers
    #[arg(long, ignore_case = true, value_parser = one_of(MODES))]
    mode: Option<Mode>,
    /// A person's name; give it twice for two
    #[arg(long)]
    name: Vec<String>,
    /// random, easy, medium, hard, perfect or tricky
    #[arg(long)]
    level: Option<Level>,
    /// The first player's colour in Connect Four
    #[arg(long, visible_alias = "color", ignore_case = true, value_parser = one_of(COLOURS))]
    colour: Option<Colour>,
    /// The seed for who gets X, and for the computer's choices [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long after the board is drawn the computer moves
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = milliseconds(0))]
    delay_ms: u64,
}

impl PlayArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mode = self.mode.or((self.name.len() == 2).then_some(Mode::Two));
        let people = mode.map_or(2, Mode::people);
        ensure!(self.name.len() <= people, "too many names: --name is for people, and there is room for {people}");
        let presets = Presets {
            kind: self.game,
            mode,
            names: self.name,
            level: self.level,
            colour: self.colour,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
            delay: Duration::from_millis(self.delay_ms),
        };
        let unreadable = "cannot read the answers";
        let keyboard = Keyboard::new(io::stdin(), io::stdin().is_terminal()).context(unreadable)?;
        let mut console = Console { output: &mut io::stdout(), display: display(), keyboard, clock: &WallClock };
        match play(&mut console, &presets) {
            Ok(()) | Err(Stop::Left) => Ok(Exit::Success),
            Err(Stop::Input(error)) => Err(error).context(unreadable),
            Err(Stop::Output(error)) => Err(OutputError(error).into()),
            Err(Stop::Search(error)) => Err(error.into()),
        }
    }
}

fn display() -> Display {
    if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        Display::Plain
    } else if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Display::Monochrome
    } else {
        Display::Colour
    }
}
