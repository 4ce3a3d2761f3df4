//! An earlier grade, read from its JSON, to tell what has changed since.

use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::{Mark, MarkSheet};
use crate::engine::game::Rules;
use crate::engine::notation::rules_words;
use crate::tools::job::{AccessError, Input, cannot_read};
use crate::tools::record::rules_as_keys;

/// Over twice what the largest suite gives.
const MAX_BYTES: u64 = 200 << 20;

#[derive(Deserialize)]
struct EarlierGrade {
    #[serde(flatten, with = "rules_as_keys")]
    rules: Rules,
    depth: Option<usize>,
    answers: Vec<EarlierAnswer>,
}

#[derive(Deserialize)]
struct EarlierAnswer {
    moves: Vec<usize>,
    verdict: Mark,
}

#[derive(Debug, thiserror::Error)]
enum BaselineError {
    #[error("it is not the JSON of one bot's grade")]
    Format(#[from] serde_json::Error),
    #[error("it is a grade at another game: {}", rules_words(*.0))]
    Rules(Rules),
    #[error("it was graded {}, so its marks mean something else", .0.map_or("with no depth limit".to_owned(), |depth| format!("to a depth of {depth}")))]
    Depth(Option<usize>),
}

/// It must have been graded under these `rules`, and to this `depth`.
pub fn read_baseline(path: &Path, rules: Rules, depth: Option<usize>) -> Result<MarkSheet, AccessError> {
    let (Input { name, reader, .. }, mut bytes) = (Input::open(path)?, Vec::new());
    reader.take(MAX_BYTES).read_to_end(&mut bytes).map_err(cannot_read(&name))?;
    let marks = match serde_json::from_str::<EarlierGrade>(&encoding_rs::UTF_8.decode(&bytes).0) {
        Err(error) => Err(error.into()),
        Ok(grade) if grade.rules != rules => Err(BaselineError::Rules(grade.rules)),
        Ok(grade) if grade.depth != depth => Err(BaselineError::Depth(grade.depth)),
        Ok(grade) => Ok(grade.answers.into_iter().map(|answer| (answer.moves, answer.verdict)).collect()),
    };
    marks.map_err(cannot_read(&name))
}
