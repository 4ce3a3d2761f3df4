//! Turns replies into bytes in the current format, and gathers them into large writes.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::fault::Fault;
use super::picture::Picture;
use super::reply::{Reply, Sink};
use super::{Format, json, messages};
use crate::game::Game;

/// Gathered output is written once there is this much.
const WRITE_SIZE: usize = 128 * 1024;

pub struct Printer<W> {
    pub format: Format,
    pub output: W,
    picture: Picture,
    pending: Vec<u8>,
    /// In JSON, the text of the open reply, which has to wait for its object.
    json_text: Vec<u8>,
    finding: Option<json::Finding>,
    /// A write that failed in the middle of the open reply.
    failure: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    pub fn new(output: W) -> Self {
        Self {
            format: Format::Text,
            output,
            picture: Picture::default(),
            pending: Vec::new(),
            json_text: Vec::new(),
            finding: None,
            failure: None,
        }
    }

    pub fn echo(&mut self, command: &str) {
        if self.format != Format::Json {
            messages::write_line(&mut self.pending, format_args!("> {command}"));
        }
    }

    /// Ends the reply to one command.
    pub fn close_reply(&mut self, fault: Option<&Fault>, game: Option<&Game>) -> io::Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if let Some(fault) = fault {
            messages::write_line(self.text().0, fault);
        }
        match (self.format, fault) {
            (Format::Text, _) => {}
            (Format::Framed, None) => self.pending.extend_from_slice(b"ok\n"),
            (Format::Framed, Some(fault)) => {
                messages::write_line(&mut self.pending, format_args!("error {}", fault.code()));
            }
            (Format::Json, _) => {
                let text = String::from_utf8_lossy(&self.json_text);
                json::write_object(&mut self.pending, &text, fault, game, self.finding.take());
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

    /// Where the text of the open reply goes, and the picture to draw it with.
    fn text(&mut self) -> (&mut Vec<u8>, &mut Picture) {
        (if self.format == Format::Json { &mut self.json_text } else { &mut self.pending }, &mut self.picture)
    }
}

impl<W: Write> Sink for Printer<W> {
    fn send(&mut self, reply: &Reply<'_>) {
        let (text, picture) = self.text();
        messages::write_reply(text, picture, reply);
        if self.format == Format::Json {
            self.finding = json::Finding::of(reply);
        }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        self.failure = Printer::flush(self).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
