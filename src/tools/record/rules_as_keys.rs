//! `Rules` as JSON keys, for `#[serde(with)]`. Deriving that would make it part of the library's API.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::game::{Kind, Rules};

#[derive(Serialize, Deserialize)]
struct Keys {
    game: String,
    columns: usize,
    rows: usize,
    connect: usize,
}

pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    let game = rules.kind().name().to_owned();
    Keys { game, columns: rules.columns(), rows: rules.rows(), connect: rules.connect() }.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    let Keys { game, columns, rows, connect } = Keys::deserialize(deserializer)?;
    Rules::new(game.parse::<Kind>().map_err(Error::custom)?, columns, rows, connect).map_err(Error::custom)
}
