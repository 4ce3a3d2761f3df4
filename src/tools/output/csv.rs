//! Rows for a spreadsheet.

use serde::Serialize;
use serde_json::Value;

use crate::engine::text::{joined, printable};

/// A user's text as a cell. An apostrophe keeps a spreadsheet from taking it for a formula. In many countries a
/// spreadsheet also starts a cell after each semicolon.
fn csv_text(text: &str) -> String {
    let escaped = |part: &str| {
        let is_formula = part != "-"
            && part
                .trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '"')
                .starts_with(['=', '+', '-', '@']);
        format!("{}{}", if is_formula { "'" } else { "" }, printable(part))
    };
    joined(text.split(';').map(escaped), ";")
}

/// Each column's name, and the JSON pointer to its value in a row.
pub struct CsvColumns(Vec<(String, String)>);

impl CsvColumns {
    /// `keys` are those of the rows' JSON, with spaces between. A nested key `a/b` is the column `a_b`.
    pub fn new(keys: &str) -> Self {
        Self(keys.split(' ').map(|key| (key.replace('/', "_"), format!("/{key}"))).collect())
    }

    /// Adds a column with each name for the items of the list `key`.
    #[must_use]
    pub fn with_list(mut self, key: &str, names: impl Iterator<Item = String>) -> Self {
        self.0.extend(names.enumerate().map(|(place, name)| (name, format!("/{key}/{place}"))));
        self
    }

    pub fn header(&self) -> String {
        line(self.0.iter().map(|(name, _)| name))
    }

    pub fn table(&self, rows: impl IntoIterator<Item: Serialize>) -> serde_json::Result<String> {
        let text = self.header() + &rows.into_iter().map(|row| self.row(&row)).collect::<Result<String, _>>()?;
        // Without a byte-order mark, Excel reads the text in a legacy code page. Programs do better without one.
        Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
    }

    /// In ASCII, as the header of a stream cannot know whether a later row would need a byte-order mark.
    pub fn streamed_row(&self, row: &impl Serialize) -> serde_json::Result<String> {
        let mut ascii = String::new();
        for symbol in self.row(row)?.chars() {
            if symbol.is_ascii() { ascii.push(symbol) } else { ascii.extend(symbol.escape_unicode()) }
        }
        Ok(ascii)
    }

    fn row(&self, row: &impl Serialize) -> serde_json::Result<String> {
        let row = serde_json::to_value(row)?;
        Ok(line(self.0.iter().map(|(_, pointer)| match row.pointer(pointer) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => csv_text(&text.replace('\n', " | ")),
            Some(number) => number.to_string(),
        })))
    }
}

fn line(cells: impl Iterator<Item: AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
