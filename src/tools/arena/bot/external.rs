//! A bot in a process of its own: requests in its dialect, against the clock.

use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::super::Arena;
use super::super::dialect::{Codec, prefix_advice};
use super::super::error::{ArenaError, BotError};
use super::super::suspension::{Thinking, Waiter};
use super::response::ResponseState;
use super::timeout::CpuWatch;
use super::transcript::{LineKind, Transcript};
use super::{Answer, Bot, BotSpec};
use crate::engine::game::{Forfeit, Game, Reason};
use crate::engine::protocol::bots::{Message, TimeLeft};
use crate::tools::process::{Connection, ExitStatus, Program, SpawnError};
use crate::tools::record::Usage;

/// How long a bot may take to exit at the end of its input, for instance to save what it has learnt.
pub const EXIT_GRACE: Duration = Duration::from_secs(1);
/// The same once the arena has been stopped, and for a bot that ends after each game.
const STOPPED_GRACE: Duration = Duration::from_millis(300);
/// How long a bot that has closed its stdout gets to exit, and a signal that ended it to reach us too.
const CRASH_GRACE: Duration = Duration::from_millis(200);
/// How often a wait checks whether the bot has died or the match has been stopped.
const TICK: Duration = Duration::from_millis(20);

/// A larger bot is ended when its job turns to other bots.
const MAX_IDLE_KIB: u64 = 64 << 10;
/// A move that takes no longer than this is not worth measuring.
const INSTANT: Duration = Duration::from_millis(5);
/// Waiting bots are watched once a move has taken `INSTANT`, or one part in this many of its time.
const UNPROTECTED_SHARE: u32 = 20;
/// After a move this long, they are watched from the start of the bot's next move.
const SLOW: Duration = Duration::from_millis(1);

pub struct ExternalBot<'a> {
    arena: &'a Arena<'a>,
    spec: &'a BotSpec,
    connection: Connection,
    codec: Box<dyn Codec>,
    response: ResponseState,
    /// The CPU time that was spent in starting, or in games that have been accounted for.
    cpu_accounted: Duration,
    /// Whether its last move was.
    was_slow: bool,
    waiter: Arc<Waiter>,
}

/// What a request waits for.
#[derive(Clone, Copy)]
enum Awaited {
    Ready,
    Move,
}

impl Awaited {
    fn name(self, spec: &BotSpec) -> &'static str {
        match self {
            Self::Ready => spec.dialect().ready_word(),
            Self::Move => "move",
        }
    }

    fn is_in(self, response: &ResponseState) -> bool {
        match self {
            Self::Ready => response.is_ready,
            Self::Move => response.answer.is_some(),
        }
    }
}

impl<'a> ExternalBot<'a> {
    /// Starts the process, and waits until it is ready.
    pub(super) fn start(
        arena: &'a Arena<'a>,
        spec: &'a BotSpec,
        program: &Program,
        transcript: &mut Transcript,
    ) -> Result<Self, BotError> {
        if let Some(flaw) = &program.flaw {
            return Err(BotError::forfeit(Reason::Crash, flaw));
        }
        let advice = || {
            program.shell_advice().or_else(|| program.crlf_advice()).or_else(|| prefix_advice(spec.dialect(), program))
        };
        let connection =
            Connection::open(&program.invocation, arena.resources.memory_mb).map_err(|error| match error {
                SpawnError::Host(error) => error.into(),
                SpawnError::Program(error) => BotError::forfeit(
                    Reason::Crash,
                    advice().unwrap_or_else(|| program.explain(&error, spec.dialect().prefix())),
                ),
            })?;
        let (codec, response) = (spec.dialect().codec(arena), ResponseState::default());
        let waiter = arena.suspension.add(&spec.name, connection.process().handle())?;
        let mut bot =
            Self { arena, spec, connection, codec, response, cpu_accounted: Duration::ZERO, was_slow: false, waiter };
        program.preamble.iter().for_each(|line| bot.connection.queue(line));
        bot.queue(Message::Hello, transcript);
        let mut greeted = bot.exchange(Awaited::Ready, Duration::from_millis(arena.time_control.start_ms), transcript);
        if let Err(BotError::Forfeit(forfeit)) = &mut greeted
            && let Some(advice) = advice()
        {
            forfeit.advise(&advice);
        }
        bot.cpu_accounted = bot.connection.process().measure(Duration::ZERO).cpu.unwrap_or_default();
        match greeted {
            // It loses each game at its first move, which is better than stopping the match.
            Ok(_) | Err(BotError::Forfeit(Forfeit { reason: Reason::Memory, .. })) => Ok(bot),
            Err(error) => Err(error),
        }
    }

    /// As `request_move`, with the request's lines given.
    pub fn request_move_with(
        &mut self,
        lines: &[String],
        time: TimeLeft,
        transcript: &mut Transcript,
    ) -> Result<Answer, BotError> {
        self.forget_output(transcript)?;
        lines.iter().for_each(|line| queue_line(&mut self.connection, line, transcript));
        self.await_move(time, transcript)
    }

    /// How many answers it has given since the last request.
    pub fn answer_count(&self) -> usize {
        self.response.answer_count
    }

    /// Reads its output until `limit` is over or the process has ended.
    pub fn wait_for_exit(
        &mut self,
        limit: Duration,
        transcript: &mut Transcript,
    ) -> Result<Option<ExitStatus>, BotError> {
        self.waiter.end_waiting();
        let (started, mut pause) = (Instant::now(), Duration::from_micros(250));
        let mut listener = self.response.listener(&mut *self.codec, transcript);
        while self.connection.exit_status().is_none() && started.elapsed() < limit {
            self.connection.receive(pause, &mut listener)?;
            pause = TICK.min(2 * pause);
        }
        self.connection.drain(&mut listener)?;
        Ok(self.connection.exit_status())
    }

    pub(super) fn keep_if_small(&mut self) -> bool {
        // It is in no game, so it has no opponent's time to ponder on.
        self.waiter.begin_waiting();
        self.connection.process().measure(TICK).peak_kib.is_some_and(|peak| peak <= MAX_IDLE_KIB)
    }

    /// Closes its input, and gives it time to exit.
    pub fn finish(&mut self, transcript: &mut Transcript) -> Result<Option<ExitStatus>, BotError> {
        self.codec.farewell(&mut |line| queue_line(&mut self.connection, line, transcript));
        self.connection.send();
        self.connection.close_input();
        match self.wait_for_exit(STOPPED_GRACE, transcript)? {
            None if !self.arena.is_stopped() && !self.spec.dialect().keeps_its_own_board() => {
                self.wait_for_exit(EXIT_GRACE - STOPPED_GRACE, transcript)
            }
            status => Ok(status),
        }
    }

    fn begin_thinking(&self) -> Thinking {
        self.arena.suspension.begin_thinking(&self.spec.name, Some(self.connection.process().handle()))
    }

    fn queue(&mut self, message: Message<'_>, transcript: &mut Transcript) {
        self.codec.encode(message, &mut |line| queue_line(&mut self.connection, line, transcript));
    }

    /// Reads all that has arrived, unfinished lines too. None of it answers the next request.
    fn forget_output(&mut self, transcript: &mut Transcript) -> Result<(), BotError> {
        let mut listener = self.response.listener(&mut *self.codec, transcript);
        self.connection.drain(&mut listener)?;
        self.connection.end_lines(&mut listener);
        drop(listener);
        self.response = ResponseState::default();
        Ok(())
    }

    fn await_move(&mut self, time: TimeLeft, transcript: &mut Transcript) -> Result<Answer, BotError> {
        let time = self.exchange(Awaited::Move, time.total(), transcript)?;
        self.was_slow = time > SLOW;
        let (chosen, text) = self.response.answer.take().ok_or(ArenaError::Stopped)?;
        Ok(Answer { chosen, text, time, info: self.response.info.take() })
    }

    /// Sends what is queued, and waits for `awaited`. Returns the time that counts against the bot.
    fn exchange(
        &mut self,
        awaited: Awaited,
        limit: Duration,
        transcript: &mut Transcript,
    ) -> Result<Duration, BotError> {
        self.waiter.end_waiting();
        let exchanged = self.send_and_wait(awaited, limit, transcript);
        if self.arena.resources.ponder != Some(true) {
            self.waiter.begin_waiting();
        }
        let Some(allowed) = self.arena.resources.memory_mb else { return exchanged };
        let is_quick = exchanged.as_ref().is_ok_and(|&time| time < INSTANT);
        let measured = self.connection.process().measure(if is_quick { TICK } else { Duration::ZERO });
        match measured.peak_kib.filter(|_| measured.is_over_limit) {
            Some(peak) => {
                let cause =
                    format!("its processes held {} MB of memory, and {allowed} MB are allowed", peak.div_ceil(1024));
                Err(BotError::forfeit(Reason::Memory, cause))
            }
            None => exchanged,
        }
    }

    fn send_and_wait(
        &mut self,
        awaited: Awaited,
        limit: Duration,
        transcript: &mut Transcript,
    ) -> Result<Duration, BotError> {
        // Its CPU clock is read only once the bot has proved slow, as that would slow an instant one.
        let mut watch = None;
        let unprotected = INSTANT.min(limit / UNPROTECTED_SHARE);
        let mut thinking = self.was_slow.then(|| self.begin_thinking());
        // The bot may run, and even answer, before the write returns. That counts in its time, but
        // its deadline is set only afterwards, in case the delay was ours.
        let before = Instant::now();
        self.connection.send();
        let mut started = Instant::now();
        let writing = started - before;
        loop {
            let (left, was_unsent) = (limit.saturating_sub(started.elapsed()), self.connection.has_unsent());
            let mut listener = self.response.listener(&mut *self.codec, transcript);
            let received =
                self.connection.receive(left.min(if watch.is_some() { TICK } else { unprotected }), &mut listener)?;
            // Such a delay means that we were suspended, or the whole machine was.
            if received.overrun > TICK {
                started += received.overrun;
            }
            let has_ended = self.connection.has_closed_stdout()
                || (!received.has_output && self.connection.exit_status().is_some());
            if has_ended || left.is_zero() {
                self.connection.drain(&mut listener)?;
            }
            drop(listener);
            if was_unsent {
                self.response.answer = None;
            }
            if awaited.is_in(&self.response) {
                self.response.warnings.iter().for_each(|warning| (self.arena.warn)(&self.spec.name, warning));
                return Ok((writing + started.elapsed()).min(limit));
            } else if self.arena.is_stopped() {
                return Err(ArenaError::Stopped.into());
            } else if let Some(cause) = self.response.refusal.take() {
                return Err(BotError::forfeit(Reason::Crash, cause));
            } else if has_ended {
                return Err(self.crash(awaited, transcript)?);
            } else if left.is_zero() {
                let watch = watch.unwrap_or_else(|| CpuWatch::start(&self.connection, limit));
                return Err(self.timeout(awaited, limit, watch, transcript));
            }
            if started.elapsed() >= unprotected {
                thinking.get_or_insert_with(|| self.begin_thinking());
                watch.get_or_insert_with(|| CpuWatch::start(&self.connection, limit)).look_if_due(&self.connection);
            }
        }
    }

    fn crash(&mut self, awaited: Awaited, transcript: &mut Transcript) -> Result<BotError, BotError> {
        let status = self.wait_for_exit(CRASH_GRACE, transcript)?;
        self.forget_output(transcript)?;
        // A scheduler signals every process of a job, and may reach the bots first.
        if status.is_some_and(ExitStatus::is_from_outside) && !self.connection.process().measure(TICK).is_over_limit {
            std::thread::sleep(CRASH_GRACE);
        }
        let end = match status {
            _ if self.arena.is_stopped() => return Err(ArenaError::Stopped.into()),
            Some(ExitStatus::Exited(status)) => format!("exited with status {status}"),
            Some(ExitStatus::Signalled(signal)) => format!("was ended by signal {signal}"),
            None => "closed its stdout".to_owned(),
        };
        Ok(BotError::forfeit(Reason::Crash, format!("it {end} and gave no {}", awaited.name(self.spec))))
    }

    fn timeout(&mut self, awaited: Awaited, limit: Duration, watch: CpuWatch, transcript: &mut Transcript) -> BotError {
        self.connection.end_lines(&mut self.response.listener(&mut *self.codec, transcript));
        let mistake = if self.connection.has_unsent() {
            Some("it does not read its input")
        } else if awaited.is_in(&self.response) {
            Some("its line had no line end")
        } else {
            self.codec.mistake()
        };
        let timeout = watch.timeout(&self.connection, mistake);
        let cause = format!("it gave no {} within {} ms", awaited.name(self.spec), limit.as_millis());
        let mut forfeit = Forfeit::new(Reason::Timeout, cause);
        forfeit.advise(&timeout.explain(self.arena, self.spec.dialect()));
        forfeit.is_starvation = timeout.is_starvation();
        BotError::Forfeit(forfeit)
    }
}

impl Drop for ExternalBot<'_> {
    fn drop(&mut self) {
        self.waiter.end_waiting();
    }
}

impl<'a> Bot<'a> for ExternalBot<'a> {
    fn notify(&mut self, message: Message<'_>, transcript: &mut Transcript) {
        self.queue(message, transcript);
        self.connection.send();
    }

    fn request_move(&mut self, game: &Game, time: TimeLeft, transcript: &mut Transcript) -> Result<Answer, BotError> {
        self.forget_output(transcript)?;
        self.queue(Message::Turn { game, time }, transcript);
        self.await_move(time, transcript)
    }

    fn take_usage(&mut self) -> Usage {
        let measured = self.connection.process().measure(TICK);
        let cpu_time =
            measured.cpu.map(|total| total.saturating_sub(std::mem::replace(&mut self.cpu_accounted, total)));
        let peak_mb = measured.peak_kib.map(|peak| (peak as f64 / 102.4).round() / 10.0);
        Usage { cpu_micros: cpu_time.map(|time| time.as_micros() as u64), peak_mb, refused: 0 }
    }

    fn as_external(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

fn queue_line(connection: &mut Connection, line: &dyn Display, transcript: &mut Transcript) {
    transcript.log(LineKind::Sent, line);
    connection.queue(line);
}
