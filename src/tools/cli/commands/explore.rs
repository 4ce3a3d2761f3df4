//! `inarow explore`: a board in the browser.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use anyhow::Context;
use clap::Args;

use super::super::arena_setup::catch_signals;
use super::super::console::{note, print_regardless};
use super::super::exit::Exit;
use super::super::flags::{FILES_HELP, FileFlags, JudgingFlags, POOL_HELP, file_name, milliseconds};
use super::super::progress::Terminal;
use crate::engine::game::{Kind, Rules};
use crate::engine::parallel::spawn;
use crate::tools::arena::{Arena, BotSpec, InteractiveBot, name_bots};
use crate::tools::explore::{App, BotLink, Games, Server};
use crate::tools::games::GameFiles;
use crate::tools::job::Advice;
use crate::tools::os::Interrupt;
use crate::tools::record::TimeControl;

const EXAMPLES: &str = "Examples:
  inarow explore
  inarow explore --bot \"python3 bot.py\"
  inarow explore match.jsonl --suite suite.txt";

/// Open a board in the browser, to analyse, play, and go through games
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExploreArgs {
    #[arg(help = FILES_HELP, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, help = POOL_HELP, requires = "files")]
    pool: bool,
    /// Play against this bot and ask it about positions; it is named as in a match
    #[arg(long)]
    bot: Option<String>,
    /// The bot's time for each move
    #[arg(long, value_name = "MS", default_value_t = TimeControl::DEFAULT.move_ms, requires = "bot", value_parser = milliseconds(1))]
    move_ms: u64,
    /// The suite that the page can add positions to
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    suite: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    file_flags: FileFlags,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl ExploreArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let (hints, limits, terminal) = (self.file_flags.hints(), self.judging.limits(), Terminal::default());
        let files = GameFiles { paths: &self.files, hints, is_pool: self.pool, monitor: &terminal };
        let games = (!self.files.is_empty()).then(|| Games::new(files, limits)).transpose()?;
        let rules = games.as_ref().map(Games::rules).or(hints.rules).unwrap_or(Rules::standard(Kind::ConnectFour));
        let port = self.port.unwrap_or(0);
        let server = Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?;
        let (bots, seed) = (name_bots(self.bot.as_slice(), rules)?, RandomState::new().hash_one(()));
        let arena = Arena::new(rules, TimeControl { move_ms: self.move_ms, ..TimeControl::DEFAULT }, &bots, advice);
        let bot = self.bot.as_ref().map(|_| InteractiveBot::start::<anyhow::Error>(&arena, seed)).transpose()?;
        let (link, answer) = bot.map(BotLink::new).unzip();
        let mut app = App::new(rules, |number| self.judging.solver.computer(seed ^ number), limits, link, games);
        if let Some(path) = self.suite {
            app = app.with_suite(path, &Vec::from_iter(bots.iter().flat_map(BotSpec::files).chain(self.files)))?;
        }
        let interrupt = Interrupt::default();
        catch_signals(&interrupt, &arena.stop)?;
        print_regardless(format_args!("{}\n", server.address()))?;
        if !self.no_open {
            open_in_browser(server.address());
        }
        thread::scope(|scope| {
            answer.map(|answer| thread::Builder::new().spawn_scoped(scope, answer)).transpose()?;
            server.serve(app, &arena.stop).inspect_err(|_| arena.stop.store(true, Relaxed))
        })
        .context("the server cannot run")?;
        Ok(interrupt.termination().map_or(Exit::Success, Exit::Signalled))
    }
}

/// Some systems return only when the browser ends.
fn open_in_browser(address: String) {
    note("inarow: opening that address in your browser; Ctrl-C ends the server");
    let open =
        move || open::that(address).inspect_err(|_| note("inarow: no browser could be started, so open it yourself"));
    let _ = spawn(Box::new(move || drop(open())));
}
