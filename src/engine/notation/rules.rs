//! Rules in the words that follow `new`.

use super::grammar::Integer;
use super::{Arguments, NumberError, Symbol, SyntaxError, integer};
use crate::engine::game::{Rules, RulesError, UnknownGame};

pub const RULES_KEYS: [&str; 4] = ["columns", "rows", "connect", "first"];

#[derive(Debug, thiserror::Error)]
pub enum RulesWordsError {
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("first must be a piece's symbol, such as o or red, not {}", crate::engine::text::quoted(.0))]
    First(String),
}

pub fn read_rules(words: &str) -> Result<Rules, RulesWordsError> {
    Ok(read_rules_and_first(words)?.0)
}

/// With the symbol of the side that began, if the words name it.
pub fn read_rules_and_first(words: &str) -> Result<(Rules, Option<Symbol>), RulesWordsError> {
    let Arguments { words, values: [columns, rows, connect, first] } = Arguments::read(words, &RULES_KEYS)?;
    let name = Vec::from_iter(words.into_iter().skip_while(|word| word.eq_ignore_ascii_case("new"))).join(" ");
    let size = |value: Option<&str>| value.map(|text| integer(text).map(Integer::index)).transpose();
    let first =
        first.map(|name| Symbol::of(name).ok_or_else(|| RulesWordsError::First(name.to_owned()))).transpose()?;
    Ok((Rules::named(&name)?.customised(size(columns)?, size(rows)?, size(connect)?)?, first))
}

pub fn rules_words(rules: Rules) -> String {
    let name = rules.kind().name();
    if rules.is_standard() {
        return name.to_owned();
    }
    format!("{name} columns={} rows={} connect={}", rules.columns(), rules.rows(), rules.connect())
}
