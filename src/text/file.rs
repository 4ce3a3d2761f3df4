//! Changing a file of lines in place, in the encoding that it has.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

/// Reaches back over the longest line of a record, in UTF-16.
const MAX_TAIL: u64 = 33 << 20;

pub struct TextFile {
    file: File,
    encoding: &'static Encoding,
}

impl TextFile {
    /// An empty file, a device or a pipe.
    pub fn new(file: File) -> Self {
        Self { file, encoding: UTF_8 }
    }

    /// Makes the file end in a line end. With `drops_last_line`, the last line that is not blank goes.
    pub fn continued(mut file: File, drops_last_line: bool) -> io::Result<Self> {
        let start = read_from(&mut file, 0, 3)?;
        let mut this = Self { file, encoding: Encoding::for_bom(&start).map_or(UTF_8, |(encoding, _)| encoding) };
        let [line_feed, carriage_return] = [b"\n", b"\r"].map(|end| this.encode(end));
        let width = line_feed.len();
        let length = this.file.metadata()?.len() / width as u64 * width as u64;
        let offset = length.saturating_sub(if drops_last_line { MAX_TAIL } else { width as u64 });
        let tail = read_from(&mut this.file, offset, length - offset)?;
        let mut units = tail.chunks(width);
        if drops_last_line {
            units
                .rfind(|unit| !unit.iter().all(|byte| b"\t\n\x0c\r\x1a ".contains(byte) || (width == 2 && *byte == 0)));
            let kept = units.rposition(|unit| unit == line_feed || unit == carriage_return).map_or(0, |end| end + 1);
            this.file.set_len(offset + (kept * width) as u64)?;
        } else if units.next_back().is_some_and(|unit| unit != line_feed) {
            this.append(b"\n")?;
        }
        Ok(this)
    }

    /// One write, unbuffered, so that it survives `kill -9`. If it fails, the file is as it was.
    pub fn append(&mut self, text: &[u8]) -> io::Result<()> {
        let end = self.file.seek(SeekFrom::End(0));
        // Should cutting off half a line fail as well, readers drop it.
        self.file.write_all(&self.encode(text)).inspect_err(|_| drop(end.and_then(|end| self.file.set_len(end))))
    }

    /// Puts `line` in the place of the first line, if that begins with `start` and has room. Says whether it did.
    pub fn replace_first_line(&mut self, start: &[u8], line: &[u8]) -> io::Result<bool> {
        self.file.rewind()?;
        let mut old = Vec::new();
        BufReader::new(&self.file).take(MAX_TAIL).read_until(b'\n', &mut old)?;
        let room = old.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        if !old.starts_with(start) || line.len() > room {
            return Ok(false);
        }
        let mut padded = line.to_vec();
        padded.resize(room, b' ');
        self.file.rewind()?;
        self.file.write_all(&padded).map(|()| true)
    }

    fn encode(&self, text: &[u8]) -> Vec<u8> {
        if self.encoding == UTF_8 {
            return text.to_vec();
        }
        let bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(text).encode_utf16().flat_map(bytes).collect()
    }
}

fn read_from(file: &mut File, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
