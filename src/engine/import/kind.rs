//! Which kind of file holds some games, told by how it starts.

use std::io::{self, Cursor, Read};

use crate::engine::notation::grammar;
use crate::engine::protocol::is_command;
use crate::engine::text::{LineReader, tidy};

/// How a match record begins.
pub const HEADER_START: &[u8] = br#"{"type":"match""#;
const HEAD_BYTES: u64 = 64 * 1024;
const HEAD_LINES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Record,
    Episode,
    Psq,
    Sgf,
    Script,
    Lines,
    Unknown,
}

/// Returns the kind, and all of `input` again.
pub fn sniff(mut input: impl Read) -> io::Result<(FileKind, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let (mut reader, mut lines, mut is_record, mut names_steps) =
        (LineReader::new(&head[..]), Vec::new(), false, false);
    let mut names_notation = false;
    while let Some(line) = reader.next_line()? {
        names_notation |=
            line.comment().is_some_and(|comment| tidy(comment).to_ascii_lowercase().starts_with("notation:"));
        let json = line.trimmed();
        names_steps |= !json.starts_with(b"#")
            && [&br#""configuration""#[..], br#""steps""#].iter().any(|key| memchr::memmem::find(json, key).is_some());
        if lines.len() < HEAD_LINES {
            is_record |= is_record_line(json) || (json.len() > 1 && HEADER_START.starts_with(json));
            lines.extend(line.content().map(String::from).filter(|text| !text.is_empty()));
        }
    }
    let holds_moves = |line: &String| {
        let without_score = line.rsplit_once(' ').filter(|(_, score)| grammar::as_integer(score).is_some());
        [line.as_str()]
            .into_iter()
            .chain(without_score.map(|(moves, _)| moves))
            .any(|moves| grammar::is_move_list(moves) || ["-", "none"].contains(&moves))
    };
    let kind = match lines.first() {
        // The reader of lines has the message for a compressed file.
        _ if head.starts_with(b"\x1f\x8b") => FileKind::Lines,
        _ if is_record || head.trim_ascii().is_empty() => FileKind::Record,
        Some(first) if first.to_ascii_lowercase().starts_with("piskvor") => FileKind::Psq,
        Some(_) if lines.concat().replace(' ', "").starts_with("(;") => FileKind::Sgf,
        _ if lines.iter().any(|line| is_command(line)) => FileKind::Script,
        _ if names_steps => FileKind::Episode,
        // The lines of other JSON may look like moves.
        Some(first) if first.starts_with('{') || first == "[" => FileKind::Unknown,
        // Further down, the numbers of any other format may look like moves.
        first if names_notation || first.is_none_or(holds_moves) => FileKind::Lines,
        _ => FileKind::Unknown,
    };
    Ok((kind, Cursor::new(head).chain(input)))
}

/// Whether `line` is a header or a game of a match record, be it damaged or of a later format.
pub fn is_record_line(line: &[u8]) -> bool {
    #[derive(serde::Deserialize)]
    struct Tagged {
        r#type: String,
    }
    line.starts_with(HEADER_START)
        || serde_json::from_slice(line).is_ok_and(|Tagged { r#type }| r#type == "match" || r#type == "game")
}
