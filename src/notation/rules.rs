//! Rules in the words that follow `new`.

use super::grammar::{self, Argument};
use super::{NumberError, integer};
use crate::game::{Rules, RulesError, UnknownGame};
use crate::text::quoted;

const KEYS: [&str; 4] = ["columns", "rows", "connect", "first"];

#[derive(Debug, thiserror::Error)]
pub enum RulesWordsError {
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error("{} is not a key; the keys are columns, rows and connect", quoted(.0))]
    Key(String),
    #[error("{0} is given twice")]
    Repeated(&'static str),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

pub fn read_rules(words: &str) -> Result<Rules, RulesWordsError> {
    let (mut name, mut values) = (Vec::new(), [None; KEYS.len()]);
    for argument in grammar::as_arguments(words) {
        match argument {
            Argument::Word(word) if name.is_empty() && word.eq_ignore_ascii_case("new") => {}
            Argument::Word(word) => name.push(word),
            Argument::KeyValue(key, value) => {
                let place = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key));
                let place = place.ok_or_else(|| RulesWordsError::Key(key.to_owned()))?;
                if values[place].replace(value).is_some() {
                    return Err(RulesWordsError::Repeated(KEYS[place]));
                }
            }
        }
    }
    let size = |place: usize| values[place].map(|text| integer(text).map(grammar::Integer::index)).transpose();
    Ok(Rules::named(&name.join(" "))?.customised(size(0)?, size(1)?, size(2)?)?)
}

pub fn rules_words(rules: Rules) -> String {
    let name = rules.kind().name();
    if rules.is_standard() {
        return name.to_owned();
    }
    format!("{name} columns={} rows={} connect={}", rules.columns(), rules.rows(), rules.connect())
}
