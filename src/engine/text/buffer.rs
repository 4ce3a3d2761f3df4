use super::Line;

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// Cuts bytes that arrive in any pieces into lines, in bounded memory.
///
/// A line is complete at its CR or LF, so nothing waits to see whether an LF follows a CR.
#[derive(Debug)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// Up to here there is no line end.
    scanned: usize,
    limit: usize,
    lines_read: u64,
    after_cr: bool,
}

impl LineBuffer {
    /// Keeps at most `limit` bytes of each line.
    pub fn new(limit: usize) -> Self {
        Self { bytes: Vec::new(), start: 0, scanned: 0, limit, lines_read: 0, after_cr: false }
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.bytes.drain(..self.start);
        self.scanned -= self.start;
        self.start = 0;
        self.bytes.extend_from_slice(piece);
    }

    /// Completes a last line that has no line end.
    pub fn close(&mut self) {
        if self.bytes[self.start..].last().is_some_and(|byte| !matches!(byte, b'\r' | b'\n')) {
            self.bytes.push(b'\n');
        }
    }

    /// Whether `pop` would give a line.
    #[inline]
    pub fn has_line(&mut self) -> bool {
        (!self.after_cr && matches!(self.bytes.get(self.scanned), Some(b'\r' | b'\n'))) || self.find_line_end()
    }

    fn find_line_end(&mut self) -> bool {
        if self.after_cr && self.start < self.bytes.len() {
            self.after_cr = false;
            self.start += usize::from(self.bytes[self.start] == b'\n');
            self.scanned = self.start;
        }
        let found = memchr::memchr2(b'\r', b'\n', &self.bytes[self.scanned..]);
        match found {
            Some(offset) => self.scanned += offset,
            None => self.drop_excess(),
        }
        found.is_some()
    }

    /// The next complete line.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Line<'_>> {
        if !self.has_line() {
            return None;
        }
        let bytes = &self.bytes[self.start..self.scanned];
        self.after_cr = self.bytes[self.scanned] == b'\r';
        self.scanned += 1;
        self.start = self.scanned;
        self.lines_read += 1;
        let mut line = Line::limited(bytes, self.lines_read, self.limit);
        line.bytes = line.bytes.strip_prefix(UTF8_MARK).unwrap_or(line.bytes);
        Some(line)
    }

    /// What `pop` has not yet given.
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// Of an unfinished line's excess, keeps only the one byte that a `Line` reports.
    fn drop_excess(&mut self) {
        let first_dropped = Line::limited(&self.bytes[self.start..], 0, self.limit).first_dropped;
        self.bytes.truncate(self.start + self.limit);
        self.bytes.extend(first_dropped);
        self.scanned = self.bytes.len();
    }
}
