use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::text::{printable, tidy};

/// What a bot said of its move, such as `score=12 depth=6`. It is printable, and short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Info(Box<str>);

impl Info {
    const MAX_BYTES: usize = 256;

    /// A longer text loses its last words, and not the last digits of a number.
    pub fn new(bytes: &[u8]) -> Self {
        let mut text = printable(&tidy(&bytes[..bytes.len().min(2 * Self::MAX_BYTES)]));
        if text.len() > Self::MAX_BYTES || bytes.len() > 2 * Self::MAX_BYTES {
            text.truncate(text.floor_char_boundary(Self::MAX_BYTES - " ...".len()));
            text.truncate(text.rfind([' ', ',']).unwrap_or(0));
            text += " ...";
        }
        Self(text.trim_start().into())
    }

    /// Above zero if the bot thinks that it is ahead. It is finite.
    pub fn score(&self) -> Option<f64> {
        let score = self.value("score=")?.parse::<f64>().ok().filter(|score| !score.is_nan())?;
        Some(score.clamp(f64::MIN, f64::MAX))
    }

    pub fn depth(&self) -> Option<usize> {
        self.value("depth=")?.parse().ok()
    }

    fn value(&self, key: &str) -> Option<&str> {
        Some(self.0.split(' ').find_map(|word| word.strip_prefix(key))?.trim_end_matches([',', ';']))
    }
}

impl From<String> for Info {
    fn from(text: String) -> Self {
        Self::new(text.as_bytes())
    }
}

impl fmt::Display for Info {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
