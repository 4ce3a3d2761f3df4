//! What a line among boards is, and which lines make up one drawing.

use serde_json::Value;

use super::super::NotationError;
use super::error::FileError;
use super::grid::SymbolGrid;
use super::source::{SourceLine, SourceLines};
use super::{drawing, json, literal, row};
use crate::engine::game::Rules;

/// The most lines that are read as one run of drawings.
const MAX_RUN: usize = 4096;
/// The most blank lines between two rows.
const MAX_GAP: usize = 3;

#[derive(PartialEq, Eq)]
pub enum LineKind {
    Blank,
    Comment,
    Text,
    /// A list or an object begins at this byte.
    Value(usize),
    WholeBoard,
    /// A row, a rule or labels.
    Drawn,
}

pub fn kind(line: &SourceLine, rules: Rules) -> LineKind {
    let text = drawn(line, rules);
    if text.trim().is_empty() {
        return if line.comment().is_some_and(row::has_word) { LineKind::Comment } else { LineKind::Blank };
    }
    if let Some(start) = value_start(&line.text, rules) {
        LineKind::Value(start)
    } else if whole_board(line, rules).is_ok_and(|(_, grid)| grid.is_plausible() || !row::has_word(&text)) {
        LineKind::WholeBoard
    } else if row::has_word(&text)
        && row::labelled_columns(&text).is_none()
        && !(text.contains('|') && drawing::is_row(&text, rules))
    {
        LineKind::Text
    } else {
        LineKind::Drawn
    }
}

/// The line with its spaces. `#` begins a comment, unless it is needed as a cell.
fn drawn(line: &SourceLine, rules: Rules) -> String {
    let written = row::plain(line.written());
    match written.split_once('#').filter(|_| line.comment().is_some()) {
        Some((data, comment))
            if row::has_word(comment) || drawing::is_row(data, rules) || !drawing::is_row(&written, rules) =>
        {
            data.to_owned()
        }
        _ => written,
    }
}

/// The board on `line`, and any words before it, as in `Board: X_O_X____`.
pub fn whole_board(line: &SourceLine, rules: Rules) -> Result<(&str, SymbolGrid), NotationError> {
    let text = line.written().split('#').next().filter(|_| line.comment().is_some()).unwrap_or(line.written());
    let (prefix, board) = text.split_once([':', '=']).filter(|(prefix, _)| row::has_word(prefix)).unwrap_or(("", text));
    let is_numbers = |grid: &SymbolGrid| grid.cells.iter().all(|cell| cell.is_blank()) && board.contains('3');
    let grid = json::of_text(if prefix.is_empty() { board } else { board.trim().trim_matches(['"', '\'']) }, rules)?;
    // A row of a drawing may have as many signs as the board has cells, and `0 1 2 3` is moves or labels.
    let is_other = rules.rows() > 1
        && (grid.cells.iter().any(|cell| cell.is_blank()) || !grid.is_plausible())
        && drawing::is_row(text, rules);
    let is_mostly_known = 2 * grid.cells.iter().filter(|cell| cell.is_known()).count() > grid.cells.len();
    let is_rule = row::is_bare(text) && !text.contains(['.', ',', '/']);
    if is_other || is_rule || is_numbers(&grid) || !is_mostly_known {
        Err(NotationError::List)
    } else {
        Ok((prefix, grid))
    }
}

/// A list of one row's cells is a row of a drawing, and brackets in a sentence are part of the sentence.
fn value_start(text: &str, rules: Rules) -> Option<usize> {
    let is_value = |&start: &usize| {
        let (before, value) = text.split_at(start);
        match literal::read(value) {
            Some((Value::Object(_), _)) => value.starts_with('{') || value.contains('['),
            Some((Value::Array(items), _)) => {
                let are_rows = items.len() > 1
                    && items
                        .iter()
                        .all(|item| item.as_str().is_some_and(|row| row.chars().count() >= rules.columns().max(3)))
                    && value.contains(['"', '\'']);
                let longest_other = if before.is_empty() { rules.columns() } else { rules.cell_count() - 1 };
                items.iter().any(|item| item.is_array() || item.is_object())
                    || are_rows
                    || items.len() > longest_other
                    || items.len() == rules.cell_count()
            }
            _ => {
                !value.starts_with('(')
                    && (literal::depth(value) > 0 || value.starts_with('{') || value.starts_with("[["))
            }
        }
    };
    let start = text.match_indices(['[', '{', '(']).map(|(start, _)| start).take(4).find(is_value)?;
    // The brackets of a call around it, as in `array(`, are a part of it.
    Some(
        text[..start]
            .strip_suffix('(')
            .map_or(start, |call| call.trim_end_matches(|sign: char| sign.is_ascii_alphabetic() || sign == '.').len()),
    )
}

/// The lines of the drawing that begins `start` lines ahead. It goes on past a blank line if its rows stand apart.
pub fn drawn_lines(source: &mut SourceLines, start: usize) -> Result<Vec<String>, FileError> {
    let rules = source.hints.game();
    let row_count = |lines: &[String]| {
        let count = lines.iter().filter(|line| !row::is_bare(line) && row::labelled_columns(line).is_none()).count();
        if count < 2 && lines.len() >= rules.rows() && !drawing::find(lines, rules).is_empty() { 2 } else { count }
    };
    let mut lines = paragraph(source, start)?;
    let mut is_heading = lines
        .iter()
        .all(|line| row::labelled_columns(line).is_some() || row::is_bare(line) && !drawing::is_row(line, rules));
    if row_count(&lines) < 2 {
        while lines.len() < MAX_RUN {
            let mut gap = 0;
            while gap < MAX_GAP
                && source.peek(start + lines.len() + gap)?.is_some_and(|line| kind(line, rules) == LineKind::Blank)
            {
                gap += 1;
            }
            let next = if gap > 0 { paragraph(source, start + lines.len() + gap)? } else { Vec::new() };
            let is_whole = row_count(&next) > 1;
            if next.is_empty() || is_whole && !is_heading {
                break;
            }
            lines.extend(vec![String::new(); gap].into_iter().chain(next));
            is_heading = false;
            if is_whole {
                break;
            }
        }
    }
    Ok(lines)
}

/// The drawn lines from `start` on. A long run of boards is cut after a multiple of their height.
fn paragraph(source: &mut SourceLines, start: usize) -> Result<Vec<String>, FileError> {
    let (rules, mut lines) = (source.hints.game(), Vec::new());
    while lines.len() < MAX_RUN / rules.rows() / 2 * rules.rows() * 2
        && let Some(line) = source.peek(start + lines.len())?
        && !line.is_too_long
        && kind(line, rules) == LineKind::Drawn
    {
        lines.push(drawn(line, rules));
    }
    Ok(lines)
}
