use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Every `count`th pair of games, from pair number `first`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    first: u64,
    count: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("write a shard as I/N, with I from 1 to N")]
pub struct BadShard;

impl Shard {
    pub fn holds(self, index: u64) -> bool {
        index / 2 % self.count == self.first - 1
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(first, count)| (first.parse(), count.parse())) {
            Some((Ok(first), Ok(count))) if (1..=count).contains(&first) => Ok(Self { first, count }),
            _ => Err(BadShard),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.first, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
