//! An explanation as a page is told of it. Cells are numbered in reading order, and bot 1 is side 0.

use serde::Serialize;

use crate::engine::explain::{Explanation, Names, Subject};
use crate::engine::game::Rules;

#[derive(Serialize)]
pub struct ReasonsView {
    text: String,
    /// A cell and a side for each move of the story.
    steps: Vec<[usize; 2]>,
    threats: Vec<ThreatView>,
}

/// `side` would complete the line between the two `ends` on `cell`.
#[derive(Serialize)]
struct ThreatView {
    cell: usize,
    side: usize,
    ends: [usize; 2],
}

impl ReasonsView {
    pub fn new(explanation: &Explanation, rules: Rules, names: &Names) -> Self {
        let highlights = explanation.highlights();
        let threats = highlights.threats.iter().filter_map(|(threat, side)| {
            let ends = [*threat.line.first()?, *threat.line.last()?].map(|cell| rules.index_of(cell));
            Some(ThreatView { cell: rules.index_of(threat.cell), side: side.index(), ends })
        });
        Self {
            text: explanation.sentences(names, Subject::It).join(" "),
            steps: highlights.steps.iter().map(|&(cell, side)| [rules.index_of(cell), side.index()]).collect(),
            threats: threats.collect(),
        }
    }
}
