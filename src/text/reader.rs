use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

use super::{Line, LineBuffer, MAX_LINE};

const CHUNK: usize = 64 * 1024;

enum Encoding {
    /// Nothing has arrived but, perhaps, the first byte of a UTF-16 mark.
    Undecided(Option<u8>),
    Utf8,
    Utf16(Decoder),
}

/// Reads lines from a file or a live pipe, in UTF-8 or in UTF-16 with a byte-order mark.
pub struct LineReader<R> {
    source: R,
    chunk: Vec<u8>,
    encoding: Encoding,
    lines: LineBuffer,
    is_exhausted: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self::with_limit(source, MAX_LINE)
    }

    /// Keeps at most `limit` bytes of each line.
    pub fn with_limit(source: R, limit: usize) -> Self {
        let (encoding, lines) = (Encoding::Undecided(None), LineBuffer::new(limit));
        Self { source, chunk: vec![0; CHUNK], encoding, lines, is_exhausted: false }
    }

    /// Whether `next_line` will answer without reading, and so without blocking.
    pub fn has_line(&mut self) -> bool {
        self.lines.has_line()
    }

    /// The next line, or nothing at the end of the input.
    #[inline(always)]
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if !self.lines.has_line() {
            self.read_to_line_end()?;
        }
        Ok(self.lines.pop())
    }

    fn read_to_line_end(&mut self) -> io::Result<()> {
        while !self.lines.has_line() && !self.is_exhausted {
            match self.source.read(&mut self.chunk) {
                Ok(length) => self.accept(length),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn accept(&mut self, length: usize) {
        self.is_exhausted = length == 0;
        let opening;
        let mut bytes = &self.chunk[..length];
        if let Encoding::Undecided(held) = self.encoding {
            opening = [held.as_slice(), bytes].concat();
            bytes = &opening;
            self.encoding = match *bytes {
                [first @ (0xff | 0xfe)] if !self.is_exhausted => Encoding::Undecided(Some(first)),
                [0xff, 0xfe, ..] => Encoding::Utf16(UTF_16LE.new_decoder_with_bom_removal()),
                [0xfe, 0xff, ..] => Encoding::Utf16(UTF_16BE.new_decoder_with_bom_removal()),
                _ => Encoding::Utf8,
            };
        }
        match &mut self.encoding {
            Encoding::Undecided(_) => {}
            Encoding::Utf8 => self.lines.push(bytes),
            Encoding::Utf16(decoder) => {
                let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                // The capacity covers the worst case, so the decoder takes every byte.
                let _ = decoder.decode_to_string(bytes, &mut text, self.is_exhausted);
                self.lines.push(text.as_bytes());
            }
        }
        if self.is_exhausted {
            self.lines.close();
        }
    }
}
