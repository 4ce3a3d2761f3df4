//! Turns replies into bytes in the current format, and gathers them into large writes.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::error::CommandError;
use super::renderer::Renderer;
use super::reply::CurrentGame;
use super::reply::{Reply, Sink};
use super::{Format, json, messages};

/// Gathered output is written once there is this much.
const WRITE_SIZE: usize = 128 * 1024;

pub struct Printer<W> {
    pub format: Format,
    pub output: W,
    renderer: Renderer,
    pending: Vec<u8>,
    /// In JSON, the text of the open reply, which has to wait for its object.
    json_text: Vec<u8>,
    search_keys: Option<json::SearchKeys>,
    /// A write that failed in the middle of the open reply.
    failure: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    pub fn new(output: W) -> Self {
        Self {
            format: Format::Text,
            output,
            renderer: Renderer::default(),
            pending: Vec::new(),
            json_text: Vec::new(),
            search_keys: None,
            failure: None,
        }
    }

    pub fn echo(&mut self, command: &str) {
        if self.format != Format::Json {
            messages::write_line(&mut self.pending, format_args!("> {command}"));
        }
    }

    /// Ends the reply to one command.
    pub fn close_reply(&mut self, error: Option<&CommandError>, game: Option<&CurrentGame>) -> io::Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if let Some(error) = error {
            messages::write_line(self.text().0, error);
        }
        match (self.format, error) {
            (Format::Text, _) => {}
            (Format::Framed, None) => self.pending.extend_from_slice(b"ok\n"),
            (Format::Framed, Some(error)) => {
                messages::write_line(&mut self.pending, format_args!("error {}", error.code()));
            }
            (Format::Json, _) => {
                let text = String::from_utf8_lossy(&self.json_text);
                json::write_object(&mut self.pending, &text, error, game, self.search_keys.take());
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

    /// Where the text of the open reply goes, and the renderer to draw it with.
    fn text(&mut self) -> (&mut Vec<u8>, &mut Renderer) {
        (if self.format == Format::Json { &mut self.json_text } else { &mut self.pending }, &mut self.renderer)
    }
}

impl<W: Write> Sink for Printer<W> {
    fn send(&mut self, reply: &Reply<'_>) {
        let (text, renderer) = self.text();
        messages::write_reply(text, renderer, reply);
        if self.format == Format::Json {
            self.search_keys = json::SearchKeys::of(reply);
        }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        self.failure = Printer::flush(self).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
