//! An explanation's highlights as JSON, which the board in the browser draws. A cell is `[column, row]`.

use serde::Serialize;

use super::explanation::Highlights;
use crate::engine::game::{Cell, Player};

/// Its fields are keys of JSON, which programs rely on.
#[derive(Serialize)]
pub struct Marks {
    steps: Vec<Step>,
    threats: Vec<MarkedThreat>,
}

#[derive(Serialize)]
struct Step {
    cell: [usize; 2],
    bot: u8,
}

/// The step would complete the line between the two `ends`.
#[derive(Serialize)]
struct MarkedThreat {
    #[serde(flatten)]
    step: Step,
    ends: [[usize; 2]; 2],
}

impl From<Highlights> for Marks {
    fn from(Highlights { steps, threats }: Highlights) -> Self {
        let pair = |cell: &Cell| [cell.column, cell.row];
        let step = |cell: &Cell, side: &Player| Step { cell: pair(cell), bot: side.number() };
        let threats = threats.iter().filter_map(|(threat, side)| {
            let ends = [threat.line.first()?, threat.line.last()?].map(pair);
            Some(MarkedThreat { step: step(&threat.cell, side), ends })
        });
        Self { steps: steps.iter().map(|(cell, side)| step(cell, side)).collect(), threats: threats.collect() }
    }
}
