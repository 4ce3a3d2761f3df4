//! A program's last lines of output, which may say why it failed.

use std::collections::VecDeque;

use crate::engine::text::shortened;

const TAIL_LINES: usize = 5;
/// In characters, of up to four bytes each.
const MAX_TAIL_LINE_LEN: usize = 200;

#[derive(Default)]
pub struct OutputTail(VecDeque<Vec<u8>>);

impl OutputTail {
    pub fn push(&mut self, line: &[u8]) {
        // Java and JavaScript name the error first, and a long stack trace would push it out.
        let is_deep_frame =
            is_stack_frame(line) && self.0.iter().rev().take_while(|kept| is_stack_frame(kept)).count() >= 2;
        if !line.trim_ascii().is_empty() && !is_deep_frame {
            let oldest = (self.0.len() == TAIL_LINES).then(|| self.0.pop_front());
            let mut kept = oldest.flatten().unwrap_or_default();
            kept.clear();
            kept.extend_from_slice(&line[..line.len().min(4 * MAX_TAIL_LINE_LEN + 1)]);
            self.0.push_back(kept);
        }
    }

    /// Each line is short and printable.
    pub fn take(&mut self) -> impl Iterator<Item = String> {
        self.0.drain(..).map(|line| shortened(&String::from_utf8_lossy(&line).replace('\t', " "), MAX_TAIL_LINE_LEN))
    }
}

fn is_stack_frame(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_whitespace) && line.trim_ascii_start().starts_with(b"at ")
}
