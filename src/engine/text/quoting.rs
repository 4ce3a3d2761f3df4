//! Users' text, made safe to put in a message.

const QUOTE_LENGTH: usize = 40;

/// Whether `symbol` could steer a terminal, break a line or hide in it.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(symbol, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with its unprintable characters escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_unprintable(symbol) { shown.extend(symbol.escape_default()) } else { shown.push(symbol) }
    }
    shown
}

/// The first `length` characters of `text`, printable, with `...` if there were more.
pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A short, printable quotation of `text`. If it could not be decoded, that is the likely fault, so it says so.
pub fn quoted(text: &str) -> String {
    let flaw = if text.contains(char::REPLACEMENT_CHARACTER) { " (which is not valid UTF-8 text)" } else { "" };
    format!("`{}`{flaw}", shortened(text, QUOTE_LENGTH))
}
