//! Paths and commands, made safe to put in a message.

use std::path::Path;

use crate::engine::text::printable;

pub fn path_name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|symbol| {
            symbol.is_alphanumeric() || "_-./:=,+@%".contains(symbol) || (cfg!(windows) && symbol == '\\')
        })
}

/// For advice: `text` as one word of a command, in single quotes if it needs any.
pub fn shell_word(text: &str) -> String {
    printable(&if is_plain_word(text) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) })
}

/// The same in double quotes, for a command that is itself an argument.
pub fn shell_argument(text: &str) -> String {
    let is_special = |symbol: char| "\"$`!".contains(symbol) || (cfg!(unix) && symbol == '\\');
    if is_plain_word(text) || text.contains(is_special) { shell_word(text) } else { format!("\"{}\"", printable(text)) }
}
