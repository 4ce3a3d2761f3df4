//! A console game's output as the lines that a person would read, and their words.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};

/// The rest of a line is dropped.
const MAX_LINE_LEN: usize = 2000;
/// What a prompt ends in.
const PROMPT_ENDS: [char; 8] = [':', '>', '?', '：', '»', '→', '➜', '❯'];
/// From here on, scripts put no spaces between words.
const IDEOGRAPHS: char = '\u{2e80}';
/// From here on, symbols are pictures, and no longer parts of frames.
const PICTURES: char = '\u{2600}';

/// For the eight colours of a terminal.
const DISCS: [char; 8] = ['⚫', '🔴', '🟢', '🟡', '🔵', '🟣', '🟤', '⚪'];

#[derive(Default)]
struct Screen {
    lines: Vec<String>,
    line: String,
    colour: Option<usize>,
}

impl Screen {
    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        self.lines.extend((!line.trim().is_empty()).then_some(line));
    }
}

impl Perform for Screen {
    /// The two sides' discs may differ only in their colour.
    fn print(&mut self, symbol: char) {
        let disc = self.colour.filter(|_| "●⬤◉".contains(symbol)).map(|colour| DISCS[colour]);
        self.line.extend((self.line.len() < MAX_LINE_LEN).then_some(disc.unwrap_or(symbol)));
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.print(' '),
            b'\n' | b'\r' | b'\x0c' => self.end_line(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        // Any other action moves the cursor, or clears something.
        if action != b'm' {
            return self.end_line();
        }
        for &code in parameters.iter().flatten().take_while(|&&code| code != 38 && code != 48) {
            match code {
                30..=37 | 90..=97 => self.colour = Some(usize::from(code % 10)),
                0 | 39 => self.colour = None,
                _ => {}
            }
        }
    }
}

/// Without escape codes, and without empty lines.
pub fn plain_lines(output: &[u8]) -> Vec<String> {
    let (mut parser, mut screen) = (Parser::<DefaultCharAccumulator>::new(), Screen::default());
    UTF_8.decode(output).0.bytes().for_each(|byte| parser.advance(&mut screen, byte));
    screen.end_line();
    screen.lines
}

/// Runs of letters, runs of digits, and single signs.
pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let is_letter = |symbol: char| symbol.is_alphabetic() && symbol < IDEOGRAPHS;
        let first = rest.chars().next()?;
        let goes_on = |next: char| is_letter(first) && is_letter(next) || first.is_numeric() && next.is_numeric();
        let end = rest.char_indices().skip(1).find(|&(_, next)| !goes_on(next)).map_or(rest.len(), |(end, _)| end);
        let token;
        (token, rest) = rest.split_at(end);
        Some(token)
    })
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(char::is_numeric)
}

/// Not a piece or a row of pieces, such as `X` or `XOX`.
pub fn is_word(token: &str) -> bool {
    let mut letters = token.chars().filter(|symbol| symbol.is_alphabetic());
    let first = letters.next();
    let second = letters.find(|&letter| Some(letter) != first);
    token.starts_with(|symbol: char| symbol >= PICTURES) || letters.any(|third| ![first, second].contains(&Some(third)))
}

/// What stays the same in a message, whatever its numbers and its one-letter names. It is empty without a word.
pub fn wording(line: &str) -> String {
    let mut kept = Vec::from_iter(tokens(line).filter_map(|token| match is_number(token) {
        true => Some("#"),
        false => is_word(token).then_some(token),
    }));
    kept.dedup_by(|one, other| *one == "#" && *other == "#");
    if kept == ["#"] { String::new() } else { kept.join(" ") }
}

/// Whether it can be a row of a board.
pub fn is_drawing(line: &str) -> bool {
    !tokens(line).any(|token| is_word(token) && token.starts_with(char::is_alphabetic))
}

/// A pipe does not echo the line break that a person types, so a reply begins on the line of its prompt.
#[derive(Default)]
pub struct Prompts(HashSet<String>);

/// Each start of `line` that may be a prompt, as its length and its wording.
fn starts(line: &str) -> impl Iterator<Item = (usize, String)> {
    let ends = line.match_indices(PROMPT_ENDS).take(8);
    // Without a word, only a short start such as `X>` is no part of a board.
    let is_short = move |place: usize| !line.starts_with(' ') && tokens(&line[..place]).count() <= 3;
    let worded = ends.map(|(place, sign)| (place, wording(&line[..place]), sign));
    worded
        .filter(move |(place, words, _)| !words.is_empty() || is_short(*place))
        .map(|(place, words, sign)| (place + sign.len(), words + sign))
}

impl Prompts {
    /// The starts that come with a good part of the moves.
    pub fn learn<'a>(lines: impl Iterator<Item = &'a String>, moves: usize) -> Self {
        let mut counts = HashMap::<String, usize>::default();
        lines.flat_map(|line| starts(line)).for_each(|(_, start)| *counts.entry(start).or_default() += 1);
        Self(counts.into_iter().filter(|&(_, count)| 3 * count >= moves).map(|(start, _)| start).collect())
    }

    /// Puts each prompt on a line of its own.
    pub fn split(&self, lines: Vec<String>) -> Vec<String> {
        let mut split = Vec::new();
        for mut rest in lines.iter().map(String::as_str) {
            while let Some((end, _)) = starts(rest).filter(|(_, start)| self.0.contains(start)).last() {
                split.push(rest[..end].to_owned());
                rest = rest[end..].strip_prefix(' ').unwrap_or(&rest[end..]);
            }
            split.extend((!rest.trim().is_empty()).then(|| rest.trim_end().to_owned()));
        }
        split
    }
}
