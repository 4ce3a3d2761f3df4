//! How a board is judged, and what one proof may spend.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::computer::{DEFAULT_MEGABYTES, Oracle, Reach, SearchError};
use crate::engine::game::Rules;
use crate::engine::search::SearchLimits;

/// For a position of an exam, away from the standard boards: under a second.
const EXAM_NODES: u64 = 3_000_000;
const EXAM_MEGABYTES: usize = 8;
/// About what the threat search visits in a millisecond.
const NODES_PER_MS: u64 = 4000;
const TACTICAL_MS: u64 = 250;
const TACTICAL_MEGABYTES: usize = 32;
/// Under a second. `solve weak` needs longer to get as far, as it tries both sides.
const FULL_SEARCH_NODES: u64 = 3_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Each move's outcome is searched for.
    Exact,
    /// For gomoku, where only forced sequences can be proved.
    Tactical,
}

#[derive(Clone, Copy)]
enum Budget {
    Unlimited,
    Time(Duration),
    /// Such a search ends alike on every machine. It needs its own table, as other threads change a shared one.
    Nodes(u64),
}

/// Any number of threads may use one.
pub struct Policy {
    pub rules: Rules,
    pub method: Method,
    pub stop: Arc<AtomicBool>,
    /// What a tactical method spends on a move before it counts against a bot.
    pub full_search_nodes: u64,
    budget: Budget,
    megabytes: usize,
    shared: Option<Oracle>,
}

impl Method {
    fn of(rules: Rules) -> Self {
        if rules.is_gomoku() { Self::Tactical } else { Self::Exact }
    }

    pub fn oracle(self, rules: Rules, megabytes: usize) -> Result<Oracle, SearchError> {
        Oracle::new(rules, megabytes)
            .map(|oracle| oracle.with_reach(if self == Self::Tactical { Reach::ProverOnly } else { Reach::Any }))
    }
}

impl Policy {
    /// An exam must come out the same on any machine and any number of threads, so time limits nothing.
    pub fn for_exam(rules: Rules, megabytes: Option<usize>, stop: &Arc<AtomicBool>) -> Result<Self, SearchError> {
        let (budget, default) = match rules.is_standard() {
            true => (Budget::Unlimited, DEFAULT_MEGABYTES),
            false => (Budget::Nodes(Oracle::nodes_for(rules, EXAM_NODES)), EXAM_MEGABYTES),
        };
        Ok(Self { stop: Arc::clone(stop), ..Self::new(rules, budget, megabytes.unwrap_or(default))? })
    }

    /// `ms` is for each position. Most tactical searches end at their limit, so there it stands for nodes.
    pub fn for_review(rules: Rules, megabytes: usize, ms: Option<u64>) -> Result<Self, SearchError> {
        if Method::of(rules) == Method::Exact {
            let ms = ms.unwrap_or(if rules.is_standard() { 30_000 } else { 1000 });
            return Self::new(rules, Budget::Time(Duration::from_millis(ms)), megabytes);
        }
        let ms = ms.unwrap_or(TACTICAL_MS);
        let policy = Self::new(rules, Budget::Nodes(NODES_PER_MS * ms), TACTICAL_MEGABYTES)?;
        Ok(Self { full_search_nodes: FULL_SEARCH_NODES * ms / TACTICAL_MS, ..policy })
    }

    fn new(rules: Rules, budget: Budget, megabytes: usize) -> Result<Self, SearchError> {
        let method = Method::of(rules);
        let shared = (!matches!(budget, Budget::Nodes(_))).then(|| method.oracle(rules, megabytes)).transpose()?;
        Ok(Self {
            rules,
            method,
            stop: Arc::default(),
            full_search_nodes: FULL_SEARCH_NODES,
            budget,
            megabytes,
            shared,
        })
    }

    pub fn with_oracle<T>(&self, work: impl FnOnce(&Oracle) -> T) -> Result<T, SearchError> {
        Ok(match &self.shared {
            Some(oracle) => work(oracle),
            None => work(&self.method.oracle(self.rules, self.megabytes)?),
        })
    }

    /// An exam's `nodes`, or fewer for a review that was given less than its usual time.
    pub fn scaled(&self, nodes: u64) -> u64 {
        nodes * self.full_search_nodes.min(FULL_SEARCH_NODES) / FULL_SEARCH_NODES
    }

    /// The budget for one position, divided by `divisor`.
    pub fn limits(&self, divisor: u32) -> SearchLimits {
        let limits = match self.budget {
            Budget::Unlimited => SearchLimits::unlimited(),
            Budget::Time(time) => SearchLimits::of_time(time / divisor),
            Budget::Nodes(nodes) => SearchLimits::of_nodes(nodes / u64::from(divisor)),
        };
        limits.cancelled_by(&self.stop)
    }
}
