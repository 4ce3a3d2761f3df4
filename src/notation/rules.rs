//! Rules in the words that follow `new`.

#[cfg(feature = "cli")]
use super::grammar::Integer;
#[cfg(feature = "cli")]
use super::{Arguments, NumberError, SyntaxError, integer};
#[cfg(feature = "cli")]
use crate::game::{Rules, RulesError, UnknownGame};

pub const RULES_KEYS: [&str; 4] = ["columns", "rows", "connect", "first"];

#[derive(Debug, thiserror::Error)]
#[cfg(feature = "cli")]
pub enum RulesWordsError {
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

#[cfg(feature = "cli")]
pub fn read_rules(words: &str) -> Result<Rules, RulesWordsError> {
    let Arguments { words, values: [columns, rows, connect, _] } = Arguments::read(words, &RULES_KEYS)?;
    let name = Vec::from_iter(words.into_iter().skip_while(|word| word.eq_ignore_ascii_case("new"))).join(" ");
    let size = |value: Option<&str>| value.map(|text| integer(text).map(Integer::index)).transpose();
    Ok(Rules::named(&name)?.customised(size(columns)?, size(rows)?, size(connect)?)?)
}

#[cfg(feature = "cli")]
pub fn rules_words(rules: Rules) -> String {
    let name = rules.kind().name();
    if rules.is_standard() {
        return name.to_owned();
    }
    format!("{name} columns={} rows={} connect={}", rules.columns(), rules.rows(), rules.connect())
}
