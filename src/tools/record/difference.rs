//! How the headers of two records differ.

use std::fmt;

use crate::engine::text::shortened;

/// One of the things that the parts of a match must agree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeaderValue {
    /// A key of the header, with its value unless that is null.
    Key(&'static str, Option<String>),
    Phrase(String),
}

impl HeaderValue {
    pub(super) fn key(key: &'static str, value: impl ToString) -> Self {
        Self::Key(key, Some(value.to_string()))
    }

    fn describe(&self, name_of: fn(&str) -> String) -> String {
        let text = match self {
            Self::Key(key, Some(value)) => format!("{} {value}", name_of(key)),
            Self::Key(key, None) => format!("no {}", name_of(key)),
            Self::Phrase(phrase) => phrase.clone(),
        };
        shortened(text.trim_end(), 200)
    }
}

#[derive(Debug, thiserror::Error)]
pub struct Difference {
    pub found: HeaderValue,
    pub expected: HeaderValue,
}

impl Difference {
    /// `name_of` gives the name by which the user knows a key.
    pub fn describe(&self, name_of: fn(&str) -> String) -> String {
        let note = if matches!(self.found, HeaderValue::Key("games", _)) { "; the number may only grow" } else { "" };
        format!("{}, not {}{note}", self.found.describe(name_of), self.expected.describe(name_of))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.describe(str::to_owned))
    }
}
