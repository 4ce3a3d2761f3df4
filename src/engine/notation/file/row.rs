//! One line of a drawing: its label, and its cells.

use super::super::Symbol;
use crate::engine::game::Rules;

const BARS: &str = "|│┃║¦┆┊╎｜";
const OPENING: &str = "[({<";
const CLOSING: &str = "])}>";
/// Where the lines of a board of gomoku meet.
const JUNCTIONS: &str = "┌┬┐├┼┤└┴┘╋┏┳┓┣┫┗┻┛";

/// Which outer fields of a row are only the outside of its frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    /// The cells have no bars between them.
    Around,
    Neither,
    Both,
    Left,
    Right,
}

/// `line` without the mark of a quotation, and the marks that only choose how an emoji looks.
pub fn plain(line: &str) -> String {
    let line = line.strip_prefix("> ").unwrap_or(line).replace(['\u{fe0e}', '\u{fe0f}', '\u{20e3}'], "");
    line.replace(|sign: char| sign.is_whitespace() && sign != '\t', " ")
}

/// Whether `line` holds nothing that could be a piece or a number.
pub fn is_bare(line: &str) -> bool {
    let is_frame = |sign: char| {
        sign.is_ascii_punctuation() || ('\u{2500}'..='\u{259f}').contains(&sign) || "‾¯—–¦｜▼↓".contains(sign)
    };
    line.chars().all(|sign| sign.is_whitespace() || is_frame(sign) && sign != '@')
        || line.split_whitespace().all(|arrow| arrow.eq_ignore_ascii_case("v"))
}

/// Whether `line` has a word that is neither a symbol nor a run of symbols.
pub fn has_word(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().count() > 1
            && !run.chars().all(|sign| "xoryweba".contains(sign.to_ascii_lowercase()))
            && !["na", "nan"].contains(&run.to_lowercase().as_str())
            && !Symbol::of(run).is_some_and(Symbol::is_known)
    };
    line.split(|sign: char| !sign.is_alphabetic()).any(is_word)
}

/// A label's place in the order of numbers or of letters.
fn rank(label: &str) -> Option<i32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(100 + i32::from(letter.to_ascii_lowercase())),
        digits => label.parse().ok().filter(|_| digits.len() < 3 && digits[0].is_ascii_digit()),
    }
}

/// Whether `labels` count up by `step` from where counting begins. Numbers may keep only their last digit or go on in
/// letters, and letters may leave out I.
pub fn are_in_order(labels: &[&str], step: i32) -> bool {
    let Some(mut ranks) = labels.iter().map(|label| rank(label)).collect::<Option<Vec<i32>>>() else { return false };
    if step < 0 {
        ranks.reverse();
    }
    let [a, h, j] = ["a", "h", "j"].map(|letter| rank(letter).unwrap_or(0));
    let follows = |pair: &[i32]| pair[1] == pair[0] + 1 || [[9, 0], [9, a], [h, j]].contains(&[pair[0], pair[1]]);
    ranks.first().is_some_and(|first| [0, 1, a].contains(first)) && ranks.windows(2).all(follows)
}

/// How many columns `line` labels, if that is all it does.
pub fn labelled_columns(line: &str) -> Option<usize> {
    let words = line.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    // The corner may say what the labels are, and each label may too, as in `C1`.
    let mut labels =
        Vec::from_iter(words.map(|word| {
            word.trim_start_matches(|sign: char| sign.is_alphabetic() && word.ends_with(char::is_numeric))
        }));
    labels.drain(
        ..labels
            .iter()
            .take_while(|word| {
                ["col", "cols", "column", "columns", "index", "row"].contains(&word.to_lowercase().as_str())
            })
            .count(),
    );
    if let [run] = labels[..] {
        labels = run.matches(|_| true).collect();
    }
    // Numbers of two digits may fill their columns, and so touch.
    let (digits, mut counted) = (labels.concat(), String::new());
    let first = usize::from(!digits.starts_with('0'));
    let touching = (first..=Rules::MAX_SIDE).take_while(|_| digits.contains("91011")).position(|number| {
        counted += itoa::Buffer::new().format(number);
        counted == digits
    });
    if let Some(last) = touching {
        return Some(last + 1);
    }
    let has_marks = line.contains(['.', '?', '@'])
        || line.chars().any(|sign| {
            Symbol::of(sign.encode_utf8(&mut [0; 4])).and_then(Symbol::sides).is_some() && !sign.is_ascii()
        });
    (labels.len() > 1 && !has_marks && are_in_order(&labels, 1)).then_some(labels.len())
}

/// The label at the start of `line`, and the rest.
pub fn split_left_label(line: &str) -> Option<(&str, &str)> {
    let line =
        line.trim_start_matches(|sign: char| sign.is_whitespace() || BARS.contains(sign) || OPENING.contains(sign));
    let named = ["row", "Row", "ROW", "r", "R"].iter().find_map(|word| line.strip_prefix(word)).map(str::trim_start);
    let line = named.filter(|rest| rest.starts_with(|sign: char| sign.is_ascii_digit())).unwrap_or(line);
    let (label, rest) = line.split_at(line.find(|sign: char| !sign.is_ascii_alphanumeric())?);
    let rest = rest
        .strip_prefix(",]")
        .or_else(|| rest.strip_prefix([':', ')', ']', '\t']))
        .or_else(|| rest.strip_prefix(". ").filter(|_| rest.contains('|')))
        .unwrap_or(rest);
    rank(label).map(|_| (label, rest))
}

pub fn split_right_label(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_end().trim_end_matches(|sign: char| sign.is_ascii_alphanumeric());
    let label = line[rest.len()..].trim_end();
    rank(label).map(|_| (label, rest))
}

/// The texts between the bars, brackets, commas or quotes of `line`, which may be a single one.
/// A whole row in one pair of brackets or quotes is returned between bars.
pub fn fields(line: &str) -> Vec<String> {
    let line = line.trim_end_matches([' ', '\r']);
    let listed = line
        .trim_start()
        .trim_end_matches(',')
        .strip_prefix(|sign| OPENING.contains(sign))
        .and_then(|rest| rest.strip_suffix(|sign| CLOSING.contains(sign)));
    let inner = listed.unwrap_or(line);
    let inner =
        if inner.matches('"').count() == 2 { inner.trim().trim_end_matches(',').trim_matches('"') } else { inner };
    if inner.contains(|sign| BARS.contains(sign)) {
        let single = if inner.contains(' ') { inner.replace("||", "|") } else { inner.to_owned() };
        return single.split(|sign| BARS.contains(sign)).map(str::to_owned).collect();
    }
    if let Some(separator) = [';', ',', '\t'].into_iter().find(|&sign| inner.contains(sign)) {
        return inner.split(separator).map(str::to_owned).collect();
    }
    // What stands between one cell's closing bracket or quote and the next one's opening is no cell.
    let has_quotes = line.contains(['"', '\'']);
    let is_edge =
        |sign: char| if has_quotes { "\"'".contains(sign) } else { OPENING.contains(sign) || CLOSING.contains(sign) };
    let parts = Vec::from_iter(if has_quotes { listed.unwrap_or(line) } else { line }.split(is_edge));
    if parts.len() < 3 || !parts.iter().step_by(2).all(|between| between.trim_matches([' ', ',']).is_empty()) {
        return vec![line.to_owned()];
    }
    match parts[..] {
        [_, whole, _] => vec![format!("|{whole}|")],
        _ => parts.iter().skip(1).step_by(2).map(|cell| format!("  {cell}")).collect(),
    }
}

/// Whether the first of `fields` is too narrow to be a free cell.
pub fn begins_with_frame(fields: &[String]) -> bool {
    matches!(fields, [first, second, _, ..] if first.trim().is_empty() && (first.len() + 1 < second.len() || first.is_empty() && second.len() == 1))
}

/// The `columns` cells of a row that has these `fields`.
pub fn cells(fields: &[String], frame: Frame, columns: usize) -> Option<Vec<String>> {
    let is_outside = |field: &String| field.trim().is_empty();
    let cells = match (frame, fields) {
        (Frame::Around, [only]) => run(only.trim_matches('|'), only.starts_with('|'), columns)?,
        (Frame::Around, [outside, inside]) if is_outside(outside) => run(inside, false, columns)?,
        (Frame::Around, [inside, outside]) if is_outside(outside) => run(inside, false, columns)?,
        (Frame::Around, [left, inside, right]) if is_outside(left) && is_outside(right) => run(inside, true, columns)?,
        (Frame::Neither, cells) => cells.to_vec(),
        (Frame::Both, [left, cells @ .., right]) if is_outside(left) && is_outside(right) => cells.to_vec(),
        (Frame::Left, [outside, cells @ ..]) | (Frame::Right, [cells @ .., outside]) if is_outside(outside) => {
            cells.to_vec()
        }
        _ => return None,
    };
    // Underscores around a cell are the line below it.
    let trimmed = |cell: &String| match cell.trim() {
        cell if cell.len() > 1 && cell.starts_with('_') && cell.ends_with('_') => cell.trim_matches('_').to_owned(),
        cell => cell.to_owned(),
    };
    let cells = Vec::from_iter(cells.iter().map(trimmed));
    let is_cell = |symbol: Symbol| {
        let text = symbol.as_str();
        symbol.is_known()
            || text.chars().count() == 1
            || text.len() < 4 && text.chars().all(|sign| sign.is_ascii_alphanumeric() && !"xo".contains(sign))
    };
    (cells.len() == columns && cells.iter().all(|cell| Symbol::of(cell).is_some_and(is_cell))).then_some(cells)
}

/// Cells with only spaces between them, or nothing. If both ends `are_marked`, a space may be a free cell.
fn run(text: &str, are_marked: bool, columns: usize) -> Option<Vec<String>> {
    let text = text.replace('─', " ").replace(|sign| JUNCTIONS.contains(sign), "+");
    let words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
    if words.len() == columns {
        return Some(words);
    }
    let signs = Vec::from_iter(text.trim().chars().map(String::from));
    if signs.len() == columns && words.len() == 1 {
        return Some(signs);
    }
    // Each cell is equally wide, but the space at one end may be extra or missing.
    let lengths = [text.clone(), format!("{text} "), text.strip_prefix(' ').unwrap_or(&text).to_owned()];
    let even = lengths.into_iter().find(|text| !text.is_empty() && text.len().is_multiple_of(columns))?;
    let width = even.len() / columns;
    (are_marked && even.is_ascii())
        .then(|| (0..columns).map(|column| even[column * width..][..width].to_owned()).collect())
}
