//! What programs write in a cell, and which symbols usually play each other.

use std::fmt;

use arrayvec::ArrayString;

/// Each known symbol, followed by its other spellings.
const SPELLINGS: [&str; 10] = [
    ". _ - – — · ∙ ⋅ + □ ▢ ◻ ▫ ⬜ ➖ e none null nil undefined empty blank free",
    "x × ✕ ✖ ✗ ✘ ❌ ❎ х cross",
    "o ⭕ 🅾 о nought circle",
    "red r 🔴 🟥",
    "yellow y 🟡 🟨",
    "blue 🔵 🟦",
    "black ● ⬤ ⚫ ⬛",
    "white w ○ ◯ ⚪",
    "1 p1 player1",
    "2 p2 player2",
];
/// The symbols that play each other. In the first `USUAL_PAIRS`, the first symbol begins by custom.
const PAIRS: [[&str; 2]; 16] = [
    ["x", "o"],
    ["1", "2"],
    ["1", "-1"],
    ["x", "0"],
    ["black", "white"],
    ["b", "white"],
    ["yellow", "red"],
    ["red", "blue"],
    ["red", "black"],
    ["red", "b"],
    ["yellow", "blue"],
    ["yellow", "b"],
    ["1", "0"],
    ["x", "white"],
    ["x", "yellow"],
    ["a", "b"],
];
const USUAL_PAIRS: usize = 6;
/// What some programs write for a free cell, and others for a piece.
const MAY_BE_FREE: [&str; 9] = ["0", "b", "*", "#", "•", "white", "black", "o", "-1"];

/// A cell's text, in one spelling for all that mean the same. The default is an empty field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbol(ArrayString<12>);

impl Symbol {
    /// Nothing if `text` is too long to be one.
    pub fn of(text: &str) -> Option<Self> {
        // Tables have millions of these.
        if matches!(text, "" | "." | "0" | "1" | "2" | "-1" | "x" | "o" | "b") {
            return Some(Self::named(text));
        }
        let is_padding =
            |sign: char| sign.is_whitespace() || matches!(sign, '"' | '\'' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}');
        let text = text.trim_matches(is_padding);
        let text = text.to_lowercase().replace('\u{2212}', "-");
        // A spreadsheet may write a decimal comma, and NumPy writes `1.000e+00`.
        if let Some(number) = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0) {
            return Some(Self::named(itoa::Buffer::new().format(number as i32)));
        }
        // The value of an enum comes after the name of its type, as in `Cell.RED`.
        let text = text.rsplit(['.', ':']).next().filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(&text);
        let known = SPELLINGS
            .iter()
            .find(|spellings| spellings.contains(text) && spellings.split(' ').any(|spelling| spelling == text));
        ArrayString::from(known.and_then(|spellings| spellings.split(' ').next()).unwrap_or(text)).ok().map(Self)
    }

    pub(super) fn named(name: &str) -> Self {
        Self(ArrayString::from(name).unwrap_or_default())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This symbol, and its usual opponent.
    pub(super) fn sides(self) -> Option<[Self; 2]> {
        let pair = PAIRS.iter().find(|pair| pair.contains(&self.as_str()))?;
        Some([self, Self::named(pair[usize::from(pair[0] == self.as_str())])])
    }
}

impl Symbol {
    /// Whether it can only be a free cell.
    pub(super) fn is_blank(self) -> bool {
        matches!(self.as_str(), "" | ".")
    }

    pub(super) fn number(self) -> Option<i32> {
        self.0.parse().ok()
    }

    pub(super) fn is_known(self) -> bool {
        self.is_blank() || self.sides().is_some() || MAY_BE_FREE.contains(&self.as_str())
    }

    /// Whether this word names `piece`, as `black` names `B`.
    pub(super) fn names(self, piece: Self) -> bool {
        self == piece || piece.as_str() == "b" && matches!(self.as_str(), "black" | "blue")
    }

    /// The two in their usual order, and whether the first of them begins by custom. Nothing if they are no known pair.
    pub(super) fn pair(self, other: Self) -> Option<([Self; 2], bool)> {
        let place = PAIRS.iter().position(|pair| pair.contains(&self.as_str()) && pair.contains(&other.as_str()))?;
        Some((PAIRS[place].map(Self::named), place < USUAL_PAIRS))
    }

    /// Whether the first of two sides' symbols is the one that usually moves second. Red stays red against any colour.
    pub fn are_swapped([first, second]: [Self; 2]) -> bool {
        let is_second = first.pair(second).is_some_and(|([_, usual], _)| usual == first);
        first.as_str() == "red" || second.as_str() != "red" && is_second
    }

    /// Which of a board's `symbols`, none of them blank, stands for a free cell.
    pub(super) fn free_among(symbols: &[Self]) -> Option<Self> {
        MAY_BE_FREE.into_iter().map(Self::named).filter(|free| symbols.contains(free)).find(|&free| {
            match Vec::from_iter(symbols.iter().copied().filter(|&symbol| symbol != free))[..] {
                _ if free.as_str() == "0" => true,
                // Two symbols that play each other are a full board.
                [other] => free.pair(other).is_none(),
                [one, other] => one.pair(other).is_some() || !one.is_known() && !other.is_known(),
                _ => true,
            }
        })
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&crate::engine::text::printable(&self.0))
    }
}
