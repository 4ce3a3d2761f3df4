use std::borrow::Cow;

/// The most bytes of a line that are kept, unless a reader is given another limit.
pub const MAX_LINE: usize = 64 * 1024;

/// What DOS tools write at the end of a file.
const CTRL_Z: u8 = 0x1a;

/// One line of input, without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// As much of the line as the reader's limit allows.
    pub bytes: &'a [u8],
    /// Counted from 1.
    pub number: u64,
    /// The first byte beyond the limit that was not white space.
    pub(super) first_dropped: Option<u8>,
}

impl<'a> Line<'a> {
    /// A line that was not read from a stream, under the usual limit.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::limited(bytes, 1, MAX_LINE)
    }

    pub(super) fn limited(bytes: &'a [u8], number: u64, limit: usize) -> Self {
        let (bytes, dropped) = bytes.split_at(limit.min(bytes.len()));
        Self { bytes, number, first_dropped: dropped.trim_ascii_start().first().copied() }
    }

    /// Whether the limit cut off more than white space.
    pub fn is_cut(&self) -> bool {
        self.first_dropped.is_some()
    }

    /// What stands before any `#`, tidied; nothing if the limit cut into that part.
    #[inline(always)]
    pub fn content(&self) -> Option<Cow<'a, str>> {
        // Nearly every line is plain ASCII with no comment, and one pass shows it.
        if self.bytes.iter().all(|&byte| byte != b'#' && (b' '..=b'~').contains(&byte)) && !self.is_cut() {
            return str::from_utf8(self.bytes.trim_ascii()).ok().map(Cow::Borrowed);
        }
        self.tidied_content().map(Cow::Owned)
    }

    fn tidied_content(&self) -> Option<String> {
        match (self.comment_start(), self.first_dropped) {
            (Some(start), _) => Some(tidy(&self.bytes[..start])),
            (None, None | Some(b'#')) => Some(tidy(self.bytes)),
            (None, Some(_)) => None,
        }
    }

    /// The line without the blanks around it, for formats in which `#` starts no comment.
    pub fn trimmed(&self) -> &'a [u8] {
        let bytes = self.bytes.trim_ascii();
        bytes.strip_suffix(&[CTRL_Z]).unwrap_or(bytes).trim_ascii()
    }

    /// What follows the first `#`.
    pub fn comment(&self) -> Option<&'a [u8]> {
        self.comment_start().map(|start| &self.bytes[start + 1..])
    }

    fn comment_start(&self) -> Option<usize> {
        self.bytes.iter().position(|&byte| byte == b'#')
    }
}

/// `bytes` as text, with every kind of blank made a plain space and the ends trimmed.
pub fn tidy(bytes: &[u8]) -> String {
    let text =
        String::from_utf8_lossy(bytes).replace(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}', " ");
    text.trim_matches([' ', char::from(CTRL_Z)]).to_owned()
}
