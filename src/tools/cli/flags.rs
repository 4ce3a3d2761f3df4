//! Flags that several subcommands share, so that they are spelled and checked alike.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::engine::computer::{Computer, DEFAULT_MEGABYTES};
use crate::engine::game::Rules;
use crate::engine::notation::{Hints, Notation, Symbol, read_rules_and_first};
use crate::engine::parallel::{MAX_THREADS, core_count};
use crate::engine::review::ReviewLimits;
use crate::tools::report::Style;

/// A day.
pub const MAX_MS: u64 = 86_400_000;

pub fn milliseconds(least: u64) -> RangedU64ValueParser<u64> {
    RangedU64ValueParser::new().range(least..=MAX_MS)
}

pub fn from_one_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

/// A value by its name, for the types of lower modules, which know nothing of clap.
pub fn one_of<T: Copy + Send + Sync>(values: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).try_map(|given| {
        values
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given))
            .map(|&(_, value)| value)
            .ok_or("no such value")
    })
}

/// The style whose flag is given, or else text.
pub fn style_of(flags: [(bool, Style); 2]) -> Style {
    flags.into_iter().find(|&(is_given, _)| is_given).map_or(Style::Text, |(_, style)| style)
}

pub fn game_named(name: &str) -> Result<Rules, &'static str> {
    Rules::named(name).or(Err("the games are tictactoe, connect4 and gomoku"))
}

#[derive(Args, Clone, Copy, Default)]
pub struct NotationFlag {
    /// How the positions are written [default: as a comment `# notation: NAME` says, or the one that fits]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(&Notation::NAMED))]
    pub notation: Option<Notation>,
}

/// For files that may not name their game.
#[derive(Args, Clone, Copy)]
pub struct FileFlags {
    /// The game, in the words of `new`, as in "tictactoe columns=4" [default: connect4]
    #[arg(long, value_name = "WORDS", value_parser = read_rules_and_first)]
    rules: Option<(Rules, Option<Symbol>)>,
    #[command(flatten)]
    notation: NotationFlag,
}

impl FileFlags {
    pub fn hints(self) -> Hints {
        let (rules, first) = self.rules.unzip();
        Hints { rules, notation: self.notation.notation, first: first.flatten(), ..Hints::default() }
    }
}

#[derive(Args, Clone, Copy)]
pub struct BoardFlags {
    /// tictactoe, connect4 or gomoku
    #[arg(value_parser = game_named)]
    game: Rules,
    #[command(flatten)]
    size: SizeFlags,
}

#[derive(Args, Clone, Copy)]
#[group(requires = "game")]
pub struct SizeFlags {
    /// The board's width
    #[arg(long, value_name = "N", help_heading = "Board")]
    columns: Option<usize>,
    /// The board's height
    #[arg(long, value_name = "N", help_heading = "Board")]
    rows: Option<usize>,
    /// The length of a winning line
    #[arg(long, value_name = "N", help_heading = "Board")]
    connect: Option<usize>,
}

impl BoardFlags {
    pub fn rules(self) -> anyhow::Result<Rules> {
        self.size.applied_to(self.game)
    }
}

impl SizeFlags {
    pub fn applied_to(self, game: Rules) -> anyhow::Result<Rules> {
        game.customised(self.columns, self.rows, self.connect).context("that board cannot be played")
    }
}

#[derive(Args, Clone, Copy)]
pub struct SolverFlags {
    /// Threads for the solver [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_THREADS))]
    pub threads: Option<usize>,
    /// The size of the solver's table, in megabytes [default: 64]
    #[arg(long, value_name = "MB", value_parser = from_one_to(u32::MAX as usize))]
    pub hash: Option<usize>,
}

impl SolverFlags {
    pub fn thread_count(self) -> usize {
        self.threads.unwrap_or_else(core_count)
    }

    pub fn megabytes(self) -> usize {
        self.hash.unwrap_or(DEFAULT_MEGABYTES)
    }

    pub fn computer(self, seed: u64) -> Computer {
        let mut computer = Computer::new().table_megabytes(self.megabytes());
        computer.seed(seed);
        // Counting the cores reads files, which refereeing alone should not wait for.
        if let Some(threads) = self.threads { computer.threads(threads) } else { computer }
    }
}

/// It refuses `-`, which users would take for stdout and not for the name of a file.
pub fn file_name() -> impl TypedValueParser<Value = PathBuf> {
    let refusal = "name a file; stdout carries the summary";
    PathBufValueParser::new().try_map(move |path| if path.as_os_str() == "-" { Err(refusal) } else { Ok(path) })
}

pub const FILES_HELP: &str =
    "The records of one match, or Kaggle episodes, move scripts, .psq or SGF files, or lines of moves; `-` is stdin";
pub const POOL_HELP: &str = "Take the records of several matches together, and join their bots by name";

#[derive(Args, Clone, Copy)]
pub struct JudgingFlags {
    /// The time for proving one position; in gomoku, about as many nodes [default: 30000 on the standard boards, 250 in gomoku, else 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    solve_ms: Option<u64>,
    #[command(flatten)]
    pub solver: SolverFlags,
}

impl JudgingFlags {
    pub fn limits(self) -> ReviewLimits {
        ReviewLimits { ms: self.solve_ms, megabytes: self.solver.megabytes(), threads: self.solver.thread_count() }
    }
}
