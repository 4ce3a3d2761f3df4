//! People's names, made fit for a line of the screen.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::engine::text::is_unprintable;

/// In columns of the screen. Two names and a score must fit one line.
const WIDEST: usize = 15;
/// Marks can be piled on one letter without end.
const MAX_GRAPHEME_LEN: usize = 40;
const CUT_MARK: &str = "...";

/// `typed` without control characters and short enough; nothing if that leaves nothing to see.
pub fn cleaned(typed: &str) -> Option<String> {
    let kept = without_escapes(typed).replace(|symbol: char| is_unprintable(symbol) && !symbol.is_whitespace(), "");
    let name = kept.split_whitespace().collect::<Vec<_>>().join(" ");
    let name: String =
        name.graphemes(true).filter(|grapheme| grapheme.len() <= MAX_GRAPHEME_LEN && grapheme.width() > 0).collect();
    (!name.is_empty()).then(|| fitted(&name, WIDEST))
}

/// Equal names get a number each.
pub fn told_apart(names: [String; 2]) -> [String; 2] {
    if names[0].to_lowercase() != names[1].to_lowercase() {
        return names;
    }
    [0, 1].map(|index| format!("{} {}", fitted(&names[index], WIDEST - 2), index + 1))
}

/// Drops what the arrow keys type, and other `ESC [` sequences, whole.
fn without_escapes(typed: &str) -> String {
    let mut parts = typed.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let rests = parts.map(|part| part.split_once(|symbol| ('@'..='~').contains(&symbol)).map_or("", |(_, rest)| rest));
    std::iter::once(first).chain(rests).collect()
}

fn fitted(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let mut used = CUT_MARK.len();
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used <= width
    };
    name.graphemes(true).take_while(fits).collect::<String>().trim_end().to_owned() + CUT_MARK
}
