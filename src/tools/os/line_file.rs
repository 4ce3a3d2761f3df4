//! Changing a file of lines in place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::save_atomically;

/// Reaches back over the longest line of a record.
const MAX_TAIL: u64 = 17 << 20;

/// It is in UTF-8.
pub struct LineFile(pub File);

impl LineFile {
    /// Opens a file to add to, and makes it end in a line end. A file in UTF-16 is first saved as UTF-8.
    /// With `drops_last_line`, the last line that is not blank goes.
    pub fn continued(path: &Path, mut file: File, drops_last_line: bool) -> io::Result<Self> {
        if Encoding::for_bom(&read_from(&mut file, 0, 3)?).is_some_and(|(encoding, _)| encoding != UTF_8) {
            drop(file);
            save_atomically(path, format!("\u{feff}{}", UTF_8.decode(&fs::read(path)?).0).as_bytes())?;
            file = OpenOptions::new().read(true).write(true).open(path)?;
        }
        let offset = file.metadata()?.len().saturating_sub(if drops_last_line { MAX_TAIL } else { 1 });
        let (tail, mut this) = (read_from(&mut file, offset, MAX_TAIL)?, Self(file));
        if drops_last_line {
            let end = tail.iter().rposition(|byte| !b"\t\n\x0c\r\x1a ".contains(byte)).unwrap_or(0);
            this.0.set_len(offset + memchr::memrchr2(b'\n', b'\r', &tail[..end]).map_or(0, |end| end as u64 + 1))?;
        } else if tail.last().is_some_and(|&byte| byte != b'\n') {
            this.append(b"\n")?;
        }
        Ok(this)
    }

    /// One write, unbuffered, so that it survives `kill -9`. If it fails, the file is as it was.
    pub fn append(&mut self, text: &[u8]) -> io::Result<()> {
        let end = self.0.seek(SeekFrom::End(0));
        // Should cutting off half a line fail as well, readers drop it.
        self.0.write_all(text).inspect_err(|_| drop(end.and_then(|end| self.0.set_len(end))))
    }

    /// Puts `line` in the place of the first line, if that begins with `start` and has room. Says whether it did.
    pub fn replace_first_line(&mut self, start: &[u8], line: &[u8]) -> io::Result<bool> {
        self.0.rewind()?;
        let mut old = Vec::new();
        BufReader::new(&self.0).take(MAX_TAIL).read_until(b'\n', &mut old)?;
        let room = old.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        if !old.starts_with(start) || line.len() > room {
            return Ok(false);
        }
        let mut padded = line.to_vec();
        padded.resize(room, b' ');
        self.0.rewind()?;
        self.0.write_all(&padded).map(|()| true)
    }
}

fn read_from(file: &mut File, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
