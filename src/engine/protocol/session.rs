//! The loop that joins the parser, the engine and the printer.

use std::io::{self, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::command::{Command, SearchTask};
use super::engine::Engine;
use super::error::CommandError;
use super::printer::Printer;
use super::stop::{self, Watcher};
use super::{Format, parser};
use crate::engine::computer::Computer;
use crate::engine::game::Game;
use crate::engine::text::{Line, LineReader, printable, shortened, tidy};

/// How much of an over-long command is echoed.
const LONG_ECHO: usize = 60;

/// One conversation in the line protocol, answered into a writer.
///
/// ```
/// use inarow::game::Player;
/// use inarow::protocol::Session;
///
/// let mut replies = Vec::new();
/// let mut session = Session::new(&mut replies);
/// session.serve("new connect4\nmove 3\n".as_bytes())?;
/// assert_eq!(session.game().and_then(|game| game.turn()), Some(Player::Two));
/// session.serve("history".as_bytes())?;
/// assert!(replies.ends_with(b"It is RED's turn.\n3\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Session<W> {
    engine: Engine,
    printer: Printer<W>,
    echoes: bool,
}

/// What came of one line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// An empty or comment line, which gets no reply.
    Skipped,
    Answered,
    Refused(CommandError),
    Quit,
}

/// A line is answered at once, unless it asks for a search.
enum Begun {
    Done(Step),
    Search(SearchTask, Duration),
}

/// Why a run of commands stopped.
#[derive(Debug)]
pub(crate) enum Ending {
    /// At `quit` or the end of the input.
    Finished,
    /// At the first refusal of a strict run.
    Refused { line: u64, error: CommandError },
}

#[derive(Debug)]
pub(crate) enum ServeError {
    Read(io::Error),
    Write(io::Error),
}

impl<W: Write> Session<W> {
    /// A session with no game, the text format and seed 0.
    pub fn new(output: W) -> Self {
        Self { engine: Engine::default(), printer: Printer::new(output), echoes: false }
    }

    /// Starts in `format`.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.printer.format = format;
        self
    }

    /// Uses `computer`, with its seed, threads and table.
    #[must_use]
    pub fn computer(mut self, computer: Computer) -> Self {
        self.engine.searcher.computer = computer;
        self
    }

    /// The game as the commands so far have left it.
    pub fn game(&self) -> Option<&Game> {
        self.engine.game()
    }

    /// Answers every command in `input`, until `quit` or its end.
    ///
    /// Replies are flushed before any read that could block. Nothing is read during a search, so a `stop` ends one only
    /// if it has come with the same read.
    ///
    /// # Errors
    ///
    /// Only those of the reader and the writer. A refused command is answered like any other.
    pub fn serve(&mut self, input: impl Read) -> io::Result<()> {
        self.run(input, None, false).map(drop).map_err(|(ServeError::Read(error) | ServeError::Write(error))| error)
    }

    #[must_use]
    pub(crate) fn echo(mut self, echoes: bool) -> Self {
        self.echoes = echoes;
        self
    }

    /// Words to append if the system refuses the solver's table.
    #[must_use]
    pub(crate) fn memory_advice(mut self, words: &'static str) -> Self {
        self.engine.searcher.memory_advice = words;
        self
    }

    pub(crate) fn run<R: Read>(
        &mut self,
        input: R,
        mut watcher: impl Watcher<R>,
        is_strict: bool,
    ) -> Result<Ending, ServeError> {
        let mut lines = LineReader::new(input);
        let ending = loop {
            if !lines.has_line() {
                self.printer.flush().map_err(ServeError::Write)?;
            }
            let Some(line) = lines.next_line().map_err(ServeError::Read)? else { break Ending::Finished };
            let number = line.number;
            let (task, limit) = match self.begin(&line).map_err(ServeError::Write)? {
                Begun::Done(Step::Quit) => break Ending::Finished,
                Begun::Done(Step::Refused(error)) if is_strict => break Ending::Refused { line: number, error },
                Begun::Done(_) => continue,
                Begun::Search(task, limit) => (task, limit),
            };
            let (stop, is_next) = (&self.engine.searcher.computer.stop, stop::is_next(&mut lines, false));
            stop.store(is_next == Some(true), Relaxed);
            let kept = if is_next.is_some() {
                Some(lines)
            } else {
                watcher.lend(lines, stop);
                None
            };
            match self.finish(Ok(Command::Search(task, limit))).map_err(ServeError::Write)? {
                Step::Refused(error) if is_strict => break Ending::Refused { line: number, error },
                _ if kept.is_none() => self.printer.flush().map_err(ServeError::Write)?,
                _ => {}
            }
            let Some(returned) = kept.or_else(|| watcher.take_back()) else { break Ending::Finished };
            lines = returned;
        };
        self.printer.flush().map_err(ServeError::Write)?;
        Ok(ending)
    }

    /// Answers one line and flushes the reply.
    pub(crate) fn answer(&mut self, line: &Line<'_>) -> io::Result<Step> {
        let begun = self.begin(line)?;
        self.complete(begun)
    }

    /// The same for the next line of a file, where a `stop` after a search ends it, as in `run`. `inspect` sees the line.
    pub(crate) fn answer_next<T>(
        &mut self,
        lines: &mut LineReader<impl Read>,
        inspect: impl FnOnce(&Line<'_>) -> T,
    ) -> io::Result<Option<(T, Step)>> {
        let Some(line) = lines.next_line()? else { return Ok(None) };
        let (seen, begun) = (inspect(&line), self.begin(&line)?);
        if matches!(begun, Begun::Search(..)) {
            self.engine.searcher.computer.stop.store(stop::is_next(lines, true) == Some(true), Relaxed);
        }
        Ok(Some((seen, self.complete(begun)?)))
    }

    fn complete(&mut self, begun: Begun) -> io::Result<Step> {
        let step = match begun {
            Begun::Done(step) => step,
            Begun::Search(task, limit) => self.finish(Ok(Command::Search(task, limit)))?,
        };
        self.printer.flush()?;
        Ok(step)
    }

    /// Whether any reply so far depended on a search running out of time or memory.
    pub(crate) fn was_cut_short(&self) -> bool {
        self.engine.searcher.was_cut_short
    }

    /// Whether answering the line may use the opening book.
    #[cfg(javascript)]
    pub(crate) fn may_use_book(&self, line: &Line<'_>) -> bool {
        let is_usable =
            |game: &&Game| game.rules().is_standard() && game.rules().has_gravity() && game.turn().is_some();
        let (Some(game), Some(text)) = (self.game().filter(is_usable), line.content()) else { return false };
        let searches =
            |level: Option<crate::engine::computer::Level>| level.is_none_or(|level| level.proves(game.rules()));
        match parser::parse(&text) {
            Ok(Command::Search(SearchTask::Best(level) | SearchTask::Go(level), _)) => searches(level),
            Ok(Command::Search(SearchTask::Autoplay(levels), _)) => levels.into_iter().any(searches),
            parsed => matches!(parsed, Ok(Command::Search(..))),
        }
    }

    /// Whether the line would change the format.
    #[cfg(javascript)]
    pub(crate) fn is_format(line: &Line<'_>) -> bool {
        line.content().is_some_and(|text| matches!(parser::parse(&text), Ok(Command::Format(_))))
    }

    pub(crate) fn output(&mut self) -> &mut W {
        &mut self.printer.output
    }

    // Inlined with the parser, a move goes from its line to the engine without passing through memory.
    #[inline(always)]
    fn begin(&mut self, line: &Line<'_>) -> io::Result<Begun> {
        let content = line.content();
        let parsed = match content.as_deref() {
            Some("") => return Ok(Begun::Done(Step::Skipped)),
            Some(text) => parser::parse(text),
            None => Err(CommandError::LineTooLong),
        };
        if let Ok(Command::Format(format)) = parsed {
            self.printer.format = format;
        }
        if self.echoes {
            self.printer.echo(&content.as_deref().map_or_else(|| shortened(&tidy(line.bytes), LONG_ECHO), printable));
        }
        match parsed {
            Ok(Command::Search(task, limit)) => Ok(Begun::Search(task, limit)),
            parsed => self.finish(parsed).map(Begun::Done),
        }
    }

    #[inline(always)]
    fn finish(&mut self, parsed: Result<Command<'_>, CommandError>) -> io::Result<Step> {
        let step = match parsed {
            Ok(Command::Quit) => Step::Quit,
            Ok(command) => {
                self.engine.apply(&command, &mut self.printer).map_or_else(Step::Refused, |()| Step::Answered)
            }
            Err(error) => Step::Refused(error),
        };
        let error = if let Step::Refused(error) = &step { Some(error) } else { None };
        self.printer.close_reply(error, self.engine.current_game())?;
        Ok(step)
    }
}
