use std::io::{self, Read};

use super::decoder::Decoder;
use super::{Line, LineBuffer, MAX_LINE};

const CHUNK: usize = 64 * 1024;
const MAX_AHEAD: usize = 1 << 20;

/// Reads lines from a file or a live pipe, in UTF-8 or in UTF-16 with a byte-order mark. Other bytes become U+FFFD.
pub struct LineReader<R> {
    source: R,
    chunk: Vec<u8>,
    decoder: Decoder,
    lines: LineBuffer,
    is_exhausted: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self::with_limit(source, MAX_LINE)
    }

    /// Keeps at most `limit` bytes of each line.
    pub fn with_limit(source: R, limit: usize) -> Self {
        let (decoder, lines) = (Decoder::new(), LineBuffer::new(limit));
        Self { source, chunk: vec![0; CHUNK], decoder, lines, is_exhausted: false }
    }

    /// Whether `next_line` will answer without reading, and so without blocking.
    pub fn has_line(&mut self) -> bool {
        self.lines.has_line()
    }

    /// Whether any of the next line has arrived.
    pub fn has_bytes(&mut self) -> bool {
        self.lines.has_line() || !self.lines.unread().is_empty()
    }

    /// The next line, or nothing at the end of the input.
    #[inline(always)]
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if !self.lines.has_line() {
            self.read_to_line_end()?;
        }
        Ok(self.lines.pop())
    }

    /// What `decide` makes of the first line ahead that it has an answer for. No line is used up. It reads on if it
    /// `may_wait`, until `MAX_AHEAD` bytes are waiting.
    pub fn look_ahead<T>(&mut self, may_wait: bool, decide: impl Fn(&Line<'_>) -> Option<T>) -> io::Result<Option<T>> {
        let mut seen = 0;
        loop {
            let unread = self.lines.unread();
            while let Some(length) = memchr::memchr2(b'\r', b'\n', &unread[seen..]) {
                if let Some(answer) = decide(&Line::limited(&unread[seen..][..length], 0, MAX_LINE)) {
                    return Ok(Some(answer));
                }
                seen += length + 1;
            }
            if !may_wait || self.is_exhausted || unread.len() >= MAX_AHEAD {
                return Ok(None);
            }
            self.read_chunk()?;
        }
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        match self.source.read(&mut self.chunk) {
            Ok(length) => self.accept(length),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn read_to_line_end(&mut self) -> io::Result<()> {
        while !self.lines.has_line() && !self.is_exhausted {
            self.read_chunk()?;
        }
        Ok(())
    }

    fn accept(&mut self, length: usize) {
        self.is_exhausted = length == 0;
        self.lines.push(self.decoder.decode(&self.chunk[..length], self.is_exhausted));
        if self.is_exhausted {
            self.lines.close();
        }
    }
}
