use std::fmt;

use serde::{Deserialize, Serialize};

/// What a record calls the openings of its match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningsLabel {
    #[default]
    None,
    /// As in `random:4`, or `file:` and a digest.
    #[serde(untagged)]
    Named(String),
}

impl fmt::Display for OpeningsLabel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if let Self::Named(name) = self { name } else { "none" })
    }
}
