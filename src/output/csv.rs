//! Rows for a spreadsheet.

use serde::Serialize;
use serde_json::Value;

use crate::text::{joined, printable};

/// A user's text as a cell. An apostrophe keeps a spreadsheet from taking it for a formula. In many countries a
/// spreadsheet also starts a cell after each semicolon.
pub fn csv_text(text: &str) -> String {
    let escaped = |part: &str| {
        let is_formula = part != "-"
            && part
                .trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '"')
                .starts_with(['=', '+', '-', '@']);
        format!("{}{}", if is_formula { "'" } else { "" }, printable(part))
    };
    joined(text.split(';').map(escaped), ";")
}

/// `columns` are keys of the rows' JSON, with spaces between. A nested key `a/b` is the column `a_b`.
pub fn csv_table(columns: &str, rows: impl IntoIterator<Item: Serialize>) -> serde_json::Result<String> {
    let mut bytes = csv_row(columns.split(' ').map(|column| column.replace('/', "_")));
    for row in rows {
        let row = serde_json::to_value(row)?;
        bytes.extend(csv_row(columns.split(' ').map(|column| match row.pointer(&format!("/{column}")) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => csv_text(&text.replace('\n', " | ")),
            Some(number) => number.to_string(),
        })));
    }
    // Without a byte-order mark, Excel reads the text in a legacy code page. Programs do better without one.
    Ok(format!("{}{}", if bytes.is_ascii() { "" } else { "\u{feff}" }, String::from_utf8_lossy(&bytes)))
}

pub fn csv_row(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    writer.into_inner().unwrap_or_default()
}
