use crate::tools::job::path_name;
use std::io;
use std::path::Path;

/// One reason why a script failed. All of its text is printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The script's line, where one is to blame.
    pub line: Option<u64>,
    pub summary: String,
    /// Lines that show it: a diff, or the reply.
    pub evidence: Vec<String>,
}

impl Failure {
    pub fn plain(summary: String) -> Self {
        Self { line: None, summary, evidence: Vec::new() }
    }

    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::plain(format!("cannot {action} {}: {error}", path_name(path)))
    }

    /// `FILE:LINE: summary`, with the evidence indented below.
    pub fn describe(&self, script: &Path) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let evidence: String = self.evidence.iter().map(|line| format!("    {line}\n")).collect();
        format!("{}{line}: {}\n{evidence}", path_name(script), self.summary)
    }
}
