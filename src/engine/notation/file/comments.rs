//! The comments that say how a file is read, such as `# notation: xy`.

use super::super::{Notation, Symbol, read_rules_and_first, rules_words};
use super::error::FileError;
use super::hints::Hints;
use crate::engine::game::{Kind, Rules};
use crate::engine::text::tidy;

/// What the text after a line's `#` names. A comment that only happens to start like a setting names nothing.
pub fn settings(comment: &str) -> Result<Option<Hints>, FileError> {
    let Some((key, value)) = comment.split_once(':') else { return Ok(None) };
    let (value, nothing) = (tidy(value.as_bytes()), Hints::default());
    let is_word = !value.contains(' ');
    Ok(match tidy(key.as_bytes()).to_ascii_lowercase().as_str() {
        "notation" if is_word => {
            Some(Hints { notation: Some(Notation::named(&value).ok_or(FileError::UnknownNotation(value))?), ..nothing })
        }
        "free" if is_word => Some(Hints { free: Symbol::of(&value), ..nothing }),
        "rules" => match read_rules_and_first(&value) {
            Ok((rules, first)) => Some(Hints { rules: Some(rules), first, ..nothing }),
            // One that names a game and a key is meant.
            Err(cause)
                if value.contains('=') && value.split(' ').next().is_some_and(|game| Rules::named(game).is_ok()) =>
            {
                return Err(FileError::Rules(cause));
            }
            Err(_) => None,
        },
        _ => None,
    })
}

/// The comments that tell a reader the notation, and the rules unless they are the default.
pub fn header_comment(rules: Rules, notation: Notation) -> String {
    if rules == Rules::standard(Kind::ConnectFour) {
        format!("# notation: {notation}\n")
    } else {
        suite_comment(rules, notation)
    }
}

/// A suite names even the default rules, so that no other game's positions are added to it.
pub fn suite_comment(rules: Rules, notation: Notation) -> String {
    format!("# notation: {notation}\n# rules: {}\n", rules_words(rules))
}
