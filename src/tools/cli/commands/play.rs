//! `inarow play`: the game for people.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use super::super::console::OutputError;
use super::super::exit::Exit;
use super::super::flags::{NotationFlag, SizeFlags, file_name, game_named, milliseconds, one_of};
use crate::engine::computer::Level;
use crate::engine::game::{Game, Rules};
use crate::engine::notation::{Hints, PositionFile, Purpose, Symbol};
use crate::tools::arena::{Arena, InteractiveBot, name_bots};
use crate::tools::job::{Advice, cannot_read};
use crate::tools::os;
use crate::tools::play::{
    Colour, Console, Display, Extras, GameRecorder, Keyboard, Mode, Presets, Stop, WallClock, play,
};
use crate::tools::record::TimeControl;

const MODES: &[(&str, Mode)] = &[("two", Mode::Two), ("computer", Mode::Computer), ("watch", Mode::Watch)];
const COLOURS: &[(&str, Colour)] = &[("yellow", Colour::Yellow), ("red", Colour::Red)];

/// Play at the terminal, against a friend, the computer or your own bot
///
/// It asks for whatever the flags leave open.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  inarow play\n  inarow play connect4 --mode computer --name Ada --level easy\n  inarow play connect4 --bot \"python3 bot.py\" --out games.jsonl"
)]
pub struct PlayArgs {
    /// tictactoe, connect4 or gomoku
    #[arg(value_parser = game_named)]
    game: Option<Rules>,
    /// Two people, one against the computer, or two computers
    #[arg(long, ignore_case = true, value_parser = one_of(MODES))]
    mode: Option<Mode>,
    /// A person's name; give it twice for two
    #[arg(long)]
    name: Vec<String>,
    /// random, easy, medium, hard, perfect, tricky, or elo:0 to elo:1500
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
    /// Play against this bot, named as in a match
    #[arg(long, requires = "game")]
    bot: Option<String>,
    /// The bot's time for each move
    #[arg(long, value_name = "MS", default_value_t = TimeControl::DEFAULT.move_ms, requires = "bot", value_parser = milliseconds(1))]
    move_ms: u64,
    /// Keep the finished games in this new record
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    out: Option<PathBuf>,
    /// Start each game from this position
    #[arg(long, value_name = "POSITION", requires = "game", allow_hyphen_values = true)]
    from: Option<String>,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    size: SizeFlags,
}

impl PlayArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let mode =
            self.mode.or(self.bot.as_ref().map(|_| Mode::Computer)).or((self.name.len() == 2).then_some(Mode::Two));
        let people = mode.map_or(2, Mode::people);
        ensure!(self.name.len() <= people, "too many names: --name is for people, and there is room for {people}");
        ensure!(
            self.bot.is_none() || people < 2,
            "--bot takes one of the two seats, so there is room for only one person"
        );
        let rules = self.game.map(|game| self.size.applied_to(game)).transpose()?;
        let start = self.from.as_deref().zip(rules).map(|(text, rules)| self.position(text, rules)).transpose()?;
        let presets = Presets {
            start,
            rules,
            mode,
            names: self.name.clone(),
            level: self.level,
            colour: self.colour,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
            delay: Duration::from_millis(self.delay_ms),
        };
        let time_control = TimeControl { move_ms: self.move_ms, ..TimeControl::DEFAULT };
        let bots =
            self.bot.clone().zip(rules).map(|(bot, rules)| name_bots(&[bot], rules)).transpose()?.unwrap_or_default();
        let recorder =
            self.out.as_deref().map(|path| GameRecorder::new(path, time_control, bots.first())).transpose()?;
        // Warnings would be wiped off the screen at once; `check` and `match` give them.
        let arena = rules.filter(|_| !bots.is_empty()).map(|rules| Arena::new(rules, time_control, &bots, advice));
        let user_bot =
            arena.as_ref().map(|arena| InteractiveBot::start::<anyhow::Error>(arena, presets.seed)).transpose()?;
        let unreadable = "cannot read the answers";
        let (display, is_live) = (display(), io::stdin().is_terminal());
        let keyboard = if is_live && display != Display::Plain {
            Keyboard::with_editing()
        } else {
            Keyboard::new(io::stdin(), is_live)
        };
        let mut console =
            Console { output: &mut io::stdout(), display, keyboard: keyboard.context(unreadable)?, clock: &WallClock };
        match play(&mut console, &presets, Extras { user_bot, recorder }) {
            Ok(()) | Err(Stop::Left) => Ok(Exit::Success),
            Err(Stop::Input(error)) => Err(error).context(unreadable),
            Err(Stop::Output(error)) => Err(OutputError(error).into()),
            Err(Stop::Search(error)) => Err(error.into()),
            Err(Stop::Other(error)) => Err(anyhow::Error::from_boxed(error)),
        }
    }

    fn position(&self, text: &str, rules: Rules) -> anyhow::Result<Game> {
        let hints = Hints::new(rules, self.notation.notation);
        let mut file = PositionFile::open(text.as_bytes(), hints, Purpose::Questions).map_err(cannot_read("--from"))?;
        let entry = file.entries().next().context("--from names no position")??;
        let is_swapped = entry.signs.is_some_and(Symbol::are_swapped);
        ensure!(
            !is_swapped,
            "in `play`, X or yellow begins, but the other side began the board of --from; swap its symbols"
        );
        entry.game.context("--from names no position to play from")
    }
}

fn display() -> Display {
    if !io::stdout().is_terminal()
        || env::var_os("TERM").is_some_and(|name| name == "dumb")
        || !os::enable_escape_codes()
    {
        Display::Plain
    } else if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Display::Monochrome
    } else {
        Display::Colour
    }
}
