//! The comments that name a file's notation and rules, such as `# notation: xy`.

use super::super::{FileError, Notation, read_rules, rules_words};
use super::items::SourceLine;
use crate::game::{Kind, Rules};
use crate::text::tidy;

/// The key and the value of a whole-line comment.
pub(super) fn setting(line: &SourceLine) -> Option<(String, String)> {
    let (_, comment) = line.written().split_once('#').filter(|_| line.is_blank())?;
    let (key, value) = comment.split_once(':')?;
    Some((tidy(key.as_bytes()).to_ascii_lowercase(), tidy(value.as_bytes())))
}

/// A comment that only happens to start so has several words.
pub(super) fn named_notation(line: &SourceLine) -> Option<Result<Notation, FileError>> {
    let (_, name) = setting(line).filter(|(key, name)| key == "notation" && !name.contains(' '))?;
    Some(Notation::named(&name).ok_or(FileError::UnknownNotation(name)))
}

/// A comment that only happens to start so is no error, but one that names a game and a key is meant.
pub(super) fn named_rules(line: &SourceLine) -> Result<Option<Rules>, FileError> {
    let Some((_, words)) = setting(line).filter(|(key, _)| key == "rules") else { return Ok(None) };
    let is_meant = words.contains('=') && words.split(' ').next().is_some_and(|game| Rules::named(game).is_ok());
    read_rules(&words).map(Some).or_else(|cause| if is_meant { Err(FileError::Rules(cause)) } else { Ok(None) })
}

pub(super) fn check_same(named: Rules, expected: Rules) -> Result<(), FileError> {
    if named == expected { Ok(()) } else { Err(FileError::OtherRules(named, expected)) }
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
