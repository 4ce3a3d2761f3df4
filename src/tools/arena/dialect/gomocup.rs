//! Gomocup's engines ("brains"). Real ones differ from the specification, so little is sent, and it is read leniently.

use std::fmt::Display;
use std::time::Duration;

use super::super::Arena;
use super::{CheckStep, Codec, Decoded, Dialect, Hint};
use crate::engine::game::{Cell, Game, Reason, Rules};
use crate::engine::notation::grammar;
use crate::engine::protocol::bots::{Message, Move, TimeLeft, after_word};
use crate::engine::text::{Line, shortened};
use crate::tools::job::Remedy;
use crate::tools::process::{Program, SpecError, Stream};
use crate::tools::record::Info;

/// Engines read their numbers into 32 bits.
const NO_LIMIT: u128 = i32::MAX as u128;
/// Engines overrun the time that they are told. They are told a tenth less, and at least this much less.
const MARGIN: Duration = Duration::from_millis(30);

/// Engines fill what they are told with their tables, and need more besides. They are told a quarter less, and at
/// least this many megabytes less.
const MEMORY_MARGIN: u128 = 64;

pub struct Gomocup;

impl Dialect for Gomocup {
    fn prefix(&self) -> &'static str {
        "gomocup:"
    }

    fn program(&self, command: &str, rules: Rules) -> Result<Program, SpecError> {
        if rules.has_gravity() || rules.connect() != 5 {
            return Err(SpecError::UnsupportedRules(
                "a Gomocup engine plays only lines of five without gravity, as in the game gomoku",
            ));
        }
        Program::from_command(command)
    }

    fn codec(&self, arena: &Arena<'_>) -> Box<dyn Codec> {
        let max_memory = arena.resources.memory_mb.map_or(0, announced_bytes);
        Box::new(BrainCodec {
            rules: arena.rules,
            max_memory,
            is_ready: false,
            has_ended: false,
            known: 0,
            suggested: None,
            echo: None,
            mistake: None,
        })
    }

    fn advice(&self, step: CheckStep, reason: Reason) -> Hint {
        match (step, reason) {
            (CheckStep::Start, _) => Hint::new("Answer `START` with the line `OK`, and flush stdout"),
            (_, Reason::Timeout) | (CheckStep::Timing, _) => {
                Hint::new("Answer `BEGIN`, `TURN` and `BOARD` within `INFO timeout_turn`").with(Remedy::BankTime)
            }
            (_, Reason::Crash) => Hint::new("Read lines until `END`, and survive `INFO` and every `BOARD`"),
            _ => Hint::new("Answer `BEGIN`, `TURN` and `BOARD` with a free cell as the line `x,y`, counted from 0"),
        }
    }

    fn has_step(&self, step: CheckStep) -> bool {
        matches!(step, CheckStep::Start | CheckStep::LegalMoves | CheckStep::Timing)
    }

    fn timeout_hint(&self, was_busy: bool) -> Hint {
        match was_busy {
            true => Hint::new("it was still computing; make it keep to `INFO timeout_turn`").with(Remedy::BankTime),
            false => Hint::new("it must answer `BEGIN`, `TURN` and `BOARD`, flush stdout, and keep to its time")
                .with(Remedy::BankTime),
        }
    }

    fn ready_word(&self) -> &'static str {
        "`OK`"
    }

    fn keeps_its_own_board(&self) -> bool {
        true
    }

    fn recognise(&self, program: &Program) -> Option<String> {
        let text = program.source_text().to_ascii_uppercase();
        let is_named_so = program.file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("pbrain"));
        let has_command = |command: &&str| ["\"", "'"].iter().any(|quote| text.contains(&format!("{quote}{command}")));
        let advice = || format!("a Gomocup engine; write {}", program.as_argument(self.prefix()));
        (is_named_so || ["START", "BEGIN", "TURN", "BOARD"].iter().all(has_command)).then(advice)
    }
}

fn announced_bytes(megabytes: u32) -> u128 {
    let limit = u128::from(megabytes) << 20;
    (limit - (limit / 4).max((MEMORY_MARGIN << 20).min(limit / 2))).min(NO_LIMIT)
}

struct BrainCodec {
    rules: Rules,
    max_memory: u128,
    is_ready: bool,
    has_ended: bool,
    /// The stones on the engine's own board, with the one that it is to name next.
    known: usize,
    /// A move that came as `SUGGEST`, and waits for its `PLAY`. The engine then echoes it.
    suggested: Option<Cell>,
    echo: Option<Cell>,
    mistake: Option<&'static str>,
}

impl BrainCodec {
    /// With a time for each move, the bank is not announced: it is there for engines that overrun.
    fn send_time(&self, time: TimeLeft, send: &mut dyn FnMut(&dyn Display)) {
        let announced =
            |limit: Duration| (limit - (limit / 10).max(MARGIN.min(limit / 2))).as_millis().clamp(1, NO_LIMIT);
        let (turn, left) = match time.for_move.is_zero() {
            true => (announced(time.bank), announced(time.bank)),
            false => (announced(time.for_move), NO_LIMIT),
        };
        if self.known == 0 {
            send(&format_args!("INFO timeout_turn {turn}"));
            send(&format_args!("INFO timeout_match {}", if left == NO_LIMIT { 0 } else { left }));
            send(&format_args!("INFO max_memory {}", self.max_memory));
            send(&"INFO rule 0");
        }
        send(&format_args!("INFO time_left {left}"));
    }

    /// Some engines fail on an empty `BOARD`, and some read one as the moves in order.
    fn send_position(&mut self, game: &Game, send: &mut dyn FnMut(&dyn Display)) {
        let (moves, cell) = (game.moves(), |number: usize| self.rules.cell_at(number));
        match moves[self.known.min(moves.len())..] {
            [] => send(&"BEGIN"),
            [last] => send(&format_args!("TURN {},{}", cell(last).column, cell(last).row)),
            _ => {
                send(&"BOARD");
                for (ply, &number) in moves.iter().enumerate() {
                    send(&format_args!("{},{},{}", cell(number).column, cell(number).row, 1 + (moves.len() - ply) % 2));
                }
                send(&"DONE");
            }
        }
        self.known = moves.len() + 1;
    }
}

impl Codec for BrainCodec {
    fn encode(&mut self, message: Message<'_>, send: &mut dyn FnMut(&dyn Display)) {
        self.mistake = None;
        if let Some(cell) = self.suggested.take() {
            send(&format_args!("PLAY {},{}", cell.column, cell.row));
            self.echo = Some(cell);
        }
        match (message, self.rules.columns(), self.rules.rows()) {
            (Message::Hello, columns, rows) if columns == rows => send(&format_args!("START {columns}")),
            (Message::Hello, columns, rows) => send(&format_args!("RECTSTART {columns},{rows}")),
            (Message::Turn { game, time }, ..) => {
                self.send_time(time, send);
                self.send_position(game, send);
            }
            (Message::End { .. }, ..) => self.farewell(send),
            (Message::Start { .. } | Message::Refused { .. }, ..) => {}
        }
    }

    fn farewell(&mut self, send: &mut dyn FnMut(&dyn Display)) {
        if !std::mem::replace(&mut self.has_ended, true) {
            send(&"END");
        }
    }

    fn decode(&mut self, stream: Stream, line: &Line<'_>) -> Decoded {
        if let Some(words) = after_word("MESSAGE", line).filter(|_| stream == Stream::Stdout) {
            return Decoded::Info(Info::new(words));
        }
        let text = line.content().unwrap_or_default();
        let (word, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(text.len()));
        match (word.to_ascii_uppercase().as_str(), grammar::as_xy(rest.trim_start())) {
            ("OK", _) | ("", Some(_)) if stream == Stream::Stderr => {
                self.mistake = Some("it answered on stderr; write to stdout, and flush it")
            }
            _ if stream == Stream::Stderr => {}
            ("OK", _) if !self.is_ready => {
                self.is_ready = true;
                return Decoded::Ready;
            }
            ("ERROR" | "UNKNOWN", _) if !self.is_ready => {
                let (columns, rows, said) = (self.rules.columns(), self.rules.rows(), shortened(&text, 200));
                return Decoded::Refusal(format!("it refused a board of {columns}x{rows} with `{said}`"));
            }
            ("ERROR", _) => self.mistake = Some("it answered with an error"),
            ("", Some(cell)) if self.echo.take_if(|echo| *echo == cell).is_some() => {}
            (word @ ("" | "SUGGEST"), Some(cell)) => {
                self.suggested = (!word.is_empty()).then_some(cell);
                return Decoded::Answer(Ok(Move::Place(cell)));
            }
            ("", None) if grammar::as_integers(rest).is_some_and(|numbers| numbers.len() == 2) => {
                self.mistake = Some("a move is `x,y`, with a comma");
            }
            _ => {}
        }
        Decoded::Other
    }

    fn mistake(&self) -> Option<&'static str> {
        self.mistake
    }
}
