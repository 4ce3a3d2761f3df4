//! Rows for a spreadsheet.

use crate::text::printable;

/// A user's text as a cell. An apostrophe keeps a spreadsheet from taking it for a formula.
pub fn csv_text(text: &str) -> String {
    let is_formula = text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

pub fn csv_row(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    writer.into_inner().unwrap_or_default()
}
