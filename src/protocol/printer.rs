//! Turns replies into bytes in the current format, and gathers them into large writes.

use std::io::{self, Write};

use super::fault::Fault;
use super::reply::{Reply, Sink};
use super::{Format, json, messages};
use crate::game::Game;

/// Gathered output is written once there is this much.
const WRITE_SIZE: usize = 64 * 1024;

pub struct Printer<W> {
    pub format: Format,
    pub output: W,
    pending: Vec<u8>,
    /// In JSON, the text of the open reply, which has to wait for its object.
    json_text: Vec<u8>,
}

impl<W: Write> Printer<W> {
    pub fn new(output: W) -> Self {
        Self { format: Format::Text, output, pending: Vec::new(), json_text: Vec::new() }
    }

    pub fn echo(&mut self, command: &str) {
        if self.format != Format::Json {
            messages::write_line(&mut self.pending, format_args!("> {command}"));
        }
    }

    /// Ends the reply to one command.
    pub fn close_reply(&mut self, fault: Option<&Fault>, game: Option<&Game>) -> io::Result<()> {
        if let Some(fault) = fault {
            messages::write_line(self.text(), fault);
        }
        match (self.format, fault) {
            (Format::Text, _) => {}
            (Format::Framed, None) => self.pending.extend_from_slice(b"ok\n"),
            (Format::Framed, Some(fault)) => {
                messages::write_line(&mut self.pending, format_args!("error {}", fault.code()));
            }
            (Format::Json, _) => {
                json::write_object(&mut self.pending, &String::from_utf8_lossy(&self.json_text), fault, game);
                self.json_text.clear();
            }
        }
        if self.pending.len() >= WRITE_SIZE { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let written = self.output.write_all(&self.pending);
        self.pending.clear();
        written.and_then(|()| self.output.flush())
    }

    fn text(&mut self) -> &mut Vec<u8> {
        if self.format == Format::Json { &mut self.json_text } else { &mut self.pending }
    }
}

impl<W: Write> Sink for Printer<W> {
    fn send(&mut self, reply: &Reply<'_>) {
        messages::write_reply(self.text(), reply);
    }
}
