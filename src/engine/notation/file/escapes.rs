//! A terminal's escape codes in a saved board.

/// A disc becomes the symbol of its colour, as both sides may have the same one.
pub fn without_escapes(line: &str) -> String {
    let (mut parts, mut colour) = (line.split('\x1b'), None);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (code, rest) = part.split_at(part.find(|sign: char| sign.is_ascii_alphabetic()).map_or(0, |end| end + 1));
        for number in code.trim_start_matches('[').strip_suffix('m').into_iter().flat_map(|numbers| numbers.split(';'))
        {
            colour = match number.parse().unwrap_or(0) {
                31 | 91 => Some("🔴"),
                33 | 93 => Some("🟡"),
                34 | 94 => Some("🔵"),
                0 | 30..=39 | 90..=97 => None,
                _ => colour,
            };
        }
        text += &colour.map_or_else(|| rest.to_owned(), |colour| rest.replace(['●', '⬤', '◉', '■'], colour));
    }
    text
}
