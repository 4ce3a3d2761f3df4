//! `#? TEXT`: the last reply has a line equal to TEXT.

use super::failure::Failure;
use super::lenient_match::{json_cause, lines_agree, object};
use crate::engine::text::{Line, printable, quoted, tidy};

const SHOWN_LINES: usize = 40;

pub struct Assertion {
    line: u64,
    text: String,
}

impl Assertion {
    /// `#?` begins the line's comment or, after a command, stands anywhere in it.
    pub fn on(line: &Line<'_>) -> Option<Self> {
        let comment = tidy(&[b"#", line.comment()?].concat());
        let has_command = line.content().is_none_or(|content| !content.is_empty());
        let after_remark = || Some(comment.split_once("#?")?.1).filter(|_| has_command);
        let text = comment.strip_prefix("#?").or_else(after_remark)?.trim().to_owned();
        Some(Self { line: line.number, text })
    }

    /// For a line with no assertion, a warning if it seems to have one.
    pub fn warning_for(line: &Line<'_>) -> Option<Failure> {
        let comment = tidy(line.comment()?);
        comment.split('#').any(|part| part.trim_start().starts_with(['?', '\u{ff1f}'])).then(|| Failure {
            line: Some(line.number),
            summary: "this looks like an assertion, but is only a comment; an assertion starts with `#?`".to_owned(),
            evidence: Vec::new(),
        })
    }

    pub fn check(&self, command: &str, reply: &[u8]) -> Result<(), Failure> {
        if self.text.is_empty() {
            let summary = "the assertion is empty; write the expected line after `#?`".to_owned();
            return Err(Failure { line: Some(self.line), summary, evidence: Vec::new() });
        }
        let reply = String::from_utf8_lossy(reply);
        // In JSON, the lines of the reply's text count too.
        let inner =
            object(&reply).and_then(|object| Some(object.get("text")?.as_str()?.to_owned())).unwrap_or_default();
        if reply.lines().chain(inner.lines()).any(|line| lines_agree(&self.text, line.trim())) {
            return Ok(());
        }
        let cause = json_cause(&self.text, reply.trim()).map(|cause| format!(": {cause}")).unwrap_or_default();
        Err(Failure {
            line: Some(self.line),
            summary: format!("the reply to {} has no line {}{cause}", quoted(command), quoted(&self.text)),
            evidence: reply.lines().take(SHOWN_LINES).map(printable).collect(),
        })
    }

    pub fn unreached(&self, reason: &str) -> Failure {
        let summary = format!("the assertion {} is never reached: {reason}", quoted(&self.text));
        Failure { line: Some(self.line), summary, evidence: Vec::new() }
    }
}
