//! Questions to a bot's process, against the clock.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::heard::Heard;
use super::lapse::{Halt, Lapse};
use super::process::Process;
use super::program::External;
use super::transcript::{Transcript, Voice};
use crate::os::{self, ExitStatus};
use crate::protocol::bots::{CommandError, Message, Move};
use crate::record::Reason;

/// How often a wait looks whether the bot has died or the match has been stopped.
const TICK: Duration = Duration::from_millis(20);
/// How long a bot that has closed its stdout gets to exit, and a signal that ended it to reach us too.
const LAST_BREATH: Duration = Duration::from_millis(200);

pub struct Conversation<'a> {
    process: Process,
    stop: &'a AtomicBool,
    is_connectx: bool,
    pub heard: Heard,
}

pub struct Answer {
    pub chosen: Result<Move, CommandError>,
    /// Short and printable.
    pub text: String,
    pub time: Duration,
}

impl<'a> Conversation<'a> {
    pub fn start(program: &External, stop: &'a AtomicBool) -> Result<Self, Lapse> {
        let process = Process::spawn(program.command()).map_err(|error| match os::is_exhaustion(&error) {
            true => error.into(),
            false => Lapse::forfeit(Reason::Crash, program.explain(&error)),
        })?;
        Ok(Self { process, stop, is_connectx: matches!(program, External::ConnectX(_)), heard: Heard::default() })
    }

    pub fn tell(&mut self, line: impl Display, transcript: &mut Transcript) {
        transcript.note(Voice::Arena, &line);
        self.process.queue(line);
        self.process.write_some();
    }

    pub fn greet(&mut self, limit: Duration, transcript: &mut Transcript) -> Result<(), Lapse> {
        self.ask(Message::Hello, "`ready`", limit, |heard| heard.is_ready, transcript).map(drop)
    }

    pub fn ask_move(
        &mut self,
        turn: impl Display,
        limit: Duration,
        transcript: &mut Transcript,
    ) -> Result<Answer, Lapse> {
        // What came before the turn is no answer to it.
        self.sweep(transcript)?;
        self.heard = Heard::default();
        let time = self.ask(turn, "move", limit, |heard| heard.answer.is_some(), transcript)?;
        let (chosen, text) = self.heard.answer.take().ok_or(Halt::Stopped)?;
        Ok(Answer { chosen, text, time })
    }

    /// Sends `line` and waits until `is_answered`. Returns the time that is the bot's own.
    fn ask(
        &mut self,
        line: impl Display,
        awaited: &str,
        limit: Duration,
        is_answered: fn(&Heard) -> bool,
        transcript: &mut Transcript,
    ) -> Result<Duration, Lapse> {
        transcript.note(Voice::Arena, &line);
        self.process.queue(line);
        // The bot may run, and even answer, before the write returns. That counts in its time, but
        // its deadline is set only afterwards, in case the delay was ours.
        let before = Instant::now();
        self.process.write_some();
        let mut started = Instant::now();
        let writing = started - before;
        loop {
            let (left, was_clogged) = (limit.saturating_sub(started.elapsed()), self.process.is_clogged());
            let mut listener = self.heard.listener(transcript, self.is_connectx);
            let (has_spoken, overrun) = self.process.listen(left.min(TICK), &mut listener)?;
            // Such a delay means that we were suspended, or the whole machine was.
            if overrun > TICK {
                started += overrun;
            }
            let has_ended = self.process.has_closed_stdout() || (!has_spoken && self.process.exit_status().is_some());
            if has_ended || left.is_zero() {
                self.process.catch_up(&mut listener)?;
            }
            drop(listener);
            if was_clogged {
                self.heard.answer = None;
            }
            if is_answered(&self.heard) {
                return Ok((writing + started.elapsed()).min(limit));
            } else if self.stop.load(Relaxed) {
                return Err(Halt::Stopped.into());
            } else if has_ended {
                return Err(self.crash(awaited, transcript)?);
            } else if left.is_zero() {
                return Err(self.timeout(awaited, limit, is_answered, transcript)?);
            }
        }
    }

    /// Listens until `limit` is over, or the process has ended; returns how it ended.
    pub fn linger(&mut self, limit: Duration, transcript: &mut Transcript) -> Result<Option<ExitStatus>, Lapse> {
        let (started, mut pause) = (Instant::now(), Duration::from_micros(250));
        let mut listener = self.heard.listener(transcript, self.is_connectx);
        while self.process.exit_status().is_none() && started.elapsed() < limit {
            self.process.listen(pause, &mut listener)?;
            pause = TICK.min(2 * pause);
        }
        self.process.catch_up(&mut listener)?;
        Ok(self.process.exit_status())
    }

    pub fn hang_up(&mut self) {
        self.process.hang_up();
    }

    /// Hears all that has arrived, unfinished lines too.
    fn sweep(&mut self, transcript: &mut Transcript) -> Result<(), Lapse> {
        let mut listener = self.heard.listener(transcript, self.is_connectx);
        self.process.catch_up(&mut listener)?;
        self.process.break_lines(&mut listener);
        Ok(())
    }

    fn crash(&mut self, awaited: &str, transcript: &mut Transcript) -> Result<Lapse, Lapse> {
        let exit_status = self.linger(LAST_BREATH, transcript)?;
        self.sweep(transcript)?;
        // A scheduler signals every process of a job, and may reach the bots first.
        if exit_status.is_some_and(ExitStatus::is_from_outside) {
            std::thread::sleep(LAST_BREATH);
        }
        let end = match exit_status {
            _ if self.stop.load(Relaxed) => return Err(Halt::Stopped.into()),
            Some(ExitStatus::Exited(status)) => format!("exited with status {status}"),
            Some(ExitStatus::Signalled(signal)) => format!("was ended by signal {signal}"),
            None => "closed its stdout".to_owned(),
        };
        Ok(Lapse::forfeit(Reason::Crash, format!("it {end} and gave no {awaited}")))
    }

    fn timeout(
        &mut self,
        awaited: &str,
        limit: Duration,
        is_answered: fn(&Heard) -> bool,
        transcript: &mut Transcript,
    ) -> Result<Lapse, Lapse> {
        self.process.break_lines(&mut self.heard.listener(transcript, self.is_connectx));
        let hint = match self.heard.hint {
            _ if self.process.is_clogged() => "it does not read its input",
            _ if self.is_connectx => "Kaggle allows 2 s a move and 60 s more in a game, as --clock kaggle does",
            _ if is_answered(&self.heard) => "its line had no line end",
            Some(hint) => hint,
            None => "if it is not just slow, it must flush stdout after each line",
        };
        Ok(Lapse::forfeit(Reason::Timeout, format!("it gave no {awaited} within {} ms; {hint}", limit.as_millis())))
    }
}
