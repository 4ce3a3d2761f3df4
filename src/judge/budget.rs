//! What a review may spend on one position.

use std::ops::Div;
use std::time::Duration;

use crate::game::Rules;
use crate::search::SearchLimits;

/// About what the threat search visits in a millisecond.
const NODES_PER_MS: u64 = 1600;
/// Those of a review by default, whose full search is then that of a grade.
pub const DEFAULT_NODES: u64 = 250 * NODES_PER_MS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Time(Duration),
    Nodes(u64),
}

impl Budget {
    /// In gomoku, most searches end at their limit. Counting nodes makes them end alike on every machine.
    pub fn of(rules: Rules, time: Duration) -> Self {
        if rules.is_gomoku() { Self::Nodes(NODES_PER_MS * time.as_millis() as u64) } else { Self::Time(time) }
    }

    pub fn limits(self) -> SearchLimits {
        match self {
            Self::Time(time) => SearchLimits::of_time(time),
            Self::Nodes(nodes) => SearchLimits::of_nodes(nodes),
        }
    }
}

impl Div<u32> for Budget {
    type Output = Self;

    fn div(self, divisor: u32) -> Self {
        match self {
            Self::Time(time) => Self::Time(time / divisor),
            Self::Nodes(nodes) => Self::Nodes(nodes / u64::from(divisor)),
        }
    }
}
