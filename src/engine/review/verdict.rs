//! The verdict on a move, and all the words for it. No front end words a verdict itself.
//!
//! A list has room for a clause, as in `review` and `grade`. Beside a board there is room for sentences.

use serde::Serialize;

use super::Value;
use crate::engine::game::{Board, Rules};
use crate::engine::notation::Notation;
use crate::engine::text::{any_of, joined};

/// Of a missed win that is not proved.
pub const UNPROVED: &str = "Whether the move played wins too is unproved";

/// What a position or a move is worth, and how many moves of both sides its end is away, if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valuation {
    pub value: Value,
    pub plies: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is a part of the given opening.
    Given,
    Sound,
    /// It meets a threat, in a position whose outcome is not proved.
    Defends,
    Unknown,
    /// The `better` moves keep the outcome, or meet the threat.
    Mistake {
        before: Valuation,
        after: Valuation,
        better: Vec<usize>,
    },
    /// Unless it `is_proved`, the search has only failed to prove that the move wins too.
    MissedWin {
        line: Vec<usize>,
        is_proved: bool,
    },
    /// A loss is proved after it, and nothing before it. `line` is the forced win, if one is known.
    Loses {
        better: Vec<usize>,
        line: Vec<usize>,
    },
}

/// Whether a clause says how long the wins and losses take.
#[derive(Clone, Copy)]
pub enum Detail {
    Outcomes,
    Lengths,
}

/// A sentence beside a board. Its tone is a class of the page.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Remark {
    pub text: String,
    tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    #[serde(rename = "")]
    Plain,
    Good,
    Bad,
}

impl From<Value> for Valuation {
    fn from(value: Value) -> Self {
        Self { value, plies: None }
    }
}

impl Valuation {
    fn in_a_clause(self, detail: Detail) -> String {
        match (detail, self.plies) {
            (Detail::Outcomes, _) => self.value.to_string(),
            (Detail::Lengths, None) => format!("a {}", self.value),
            (Detail::Lengths, Some(plies)) => format!("a {} in {plies}", self.value),
        }
    }

    fn in_a_sentence(self) -> String {
        match self.plies {
            None => self.value.to_string(),
            Some(1) => format!("{} at once", self.value),
            Some(plies) => format!("{} in {plies} moves", self.value),
        }
    }
}

impl Verdict {
    /// What follows the mover's name in a list, for the move `number` on `board`.
    pub fn clause(&self, number: usize, board: &Board, notation: Notation, detail: Detail) -> String {
        let name = |&number: &usize| notation.name_for_people(board, number);
        let rest = match self {
            Self::Mistake { before, after, better } => {
                let better = any_of(better.iter().map(name));
                match (before.value, after.value) {
                    (_, Value::Open) => format!("after which a win is unproved; {better} is proved to win"),
                    (Value::Open, _) => {
                        format!("which loses; {better} meets the threat, though the outcome then is unproved")
                    }
                    (kept, _) => {
                        let [before, after] = [before, after].map(|side| side.in_a_clause(detail));
                        format!("from {before} to {after}; {better} keeps the {kept}")
                    }
                }
            }
            Self::MissedWin { line, .. } => {
                format!("and missed the forced win {}", notation.line_for_people(board.rules(), line))
            }
            _ => format!("and {}", self.effect()),
        };
        format!("played {}, {rest}", name(&number))
    }

    /// What the move did, to follow its mover's name.
    pub fn effect(&self) -> String {
        match self {
            Self::Given => "was given that move".to_owned(),
            Self::Sound => "kept the outcome".to_owned(),
            Self::Defends => "met the threat".to_owned(),
            Self::Unknown => "was not judged".to_owned(),
            Self::Mistake { before, .. } if before.value == Value::Open => "did not meet the threat".to_owned(),
            Self::Mistake { before, after, .. } => format!("turned a {} into a {}", before.value, after.value),
            Self::MissedWin { is_proved, .. } => {
                format!("{} a forced win", if *is_proved { "missed" } else { "may have missed" })
            }
            Self::Loses { .. } => "was provably lost from there".to_owned(),
        }
    }

    pub fn better(&self) -> &[usize] {
        if let Self::Mistake { better, .. } | Self::Loses { better, .. } = self { better } else { &[] }
    }

    /// The better moves, of which it names `most`, or else the start of the forced win. It is empty if neither is known.
    pub fn advice(&self, most: usize, name: impl Fn(&usize) -> String) -> String {
        /// So many moves of a forced win fit on a line with a question.
        const LINE_SHOWN: usize = 4;
        match (self.better(), self) {
            ([], Self::MissedWin { line, .. } | Self::Loses { line, .. }) if !line.is_empty() => {
                let end = if line.len() > LINE_SHOWN { " ..." } else { "." };
                format!("The forced win: {}{end} ", joined(line.iter().take(LINE_SHOWN).map(name), " "))
            }
            ([], _) => String::new(),
            (better, _) => format!("Better: {}. ", any_of(better.iter().take(most).map(name))),
        }
    }

    /// What a page says beside `board`, on which the move was made.
    pub fn remarks(&self, board: &Board, notation: Notation, is_deciding: bool) -> Vec<Remark> {
        let plain = |text: &str| Remark { text: text.to_owned(), tone: Tone::Plain };
        let bad = |text: String| Remark { text, tone: Tone::Bad };
        let first = match self {
            Self::Given => plain("It was given as part of the opening."),
            Self::Sound => plain("It does not change the outcome."),
            Self::Defends => plain("It meets the threat."),
            Self::Unknown => plain("It was not judged: nothing could be proved about it."),
            Self::Mistake { before, after, .. } => {
                let change = match before.value {
                    Value::Open => {
                        "does not meet the threat, and loses. The outcome after a better move is unproved".to_owned()
                    }
                    _ => format!("turns a {} into a {}", before.in_a_sentence(), after.in_a_sentence()),
                };
                bad(format!("{}: it {change}.", if is_deciding { "The deciding mistake" } else { "A mistake" }))
            }
            Self::MissedWin { line, is_proved } => bad(missed_win(board.rules(), notation, line, *is_proved) + "."),
            Self::Loses { .. } => bad("The game is provably lost from here.".to_owned()),
        };
        let names = Vec::from_iter(self.better().iter().map(|&number| notation.move_name(board, number)));
        let separator = if names.first().is_some_and(|name| name.contains(',')) { " or " } else { ", " };
        let better = Remark { text: format!("Better: {}", names.join(separator)), tone: Tone::Good };
        [first].into_iter().chain((!names.is_empty()).then_some(better)).collect()
    }
}

/// It names the forced `line`, unless that is empty.
pub fn missed_win(rules: Rules, notation: Notation, line: &[usize], is_proved: bool) -> String {
    let line = if line.is_empty() { String::new() } else { format!(": {}", notation.line_for_people(rules, line)) };
    format!("It misses a forced win{line}{}", doubt(is_proved))
}

/// What follows the sentence about a missed win, which is nothing if that is proved.
pub fn doubt(is_proved: bool) -> String {
    if is_proved { String::new() } else { format!(". {UNPROVED}") }
}

/// What a bot's move is worth, as far as that is proved, beside the `best` move and its name.
pub fn truth(own: Option<Valuation>, best: Option<(&str, Valuation)>) -> Remark {
    let better = best.filter(|(_, best)| own.is_some_and(|own| own.value != best.value));
    let contrast = better.map(|(name, best)| format!(", but {name} is a {}", best.in_a_sentence())).unwrap_or_default();
    let text = format!("The truth: {}{contrast}.", own.map_or("unknown".to_owned(), Valuation::in_a_sentence));
    Remark { text, tone: if better.is_some() { Tone::Bad } else { Tone::Plain } }
}
