//! An explanation as a page is told of it.

use serde::Serialize;

use crate::engine::explain::{Explanation, Marks, Names, Subject};

#[derive(Serialize)]
pub struct ReasonsView {
    text: String,
    marks: Marks,
}

impl ReasonsView {
    pub fn new(explanation: &Explanation, names: &Names) -> Self {
        Self { text: explanation.sentences(names, Subject::It).join(" "), marks: explanation.highlights().into() }
    }
}
