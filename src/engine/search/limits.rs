use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::host::{is_interrupted, now};

/// The time and nodes that one request may use. All searches and threads that work on it share these.
#[derive(Debug, Default)]
pub struct SearchLimits {
    deadline: Option<Duration>,
    max_nodes: Option<u64>,
    cancelled: Option<Arc<AtomicBool>>,
    nodes: AtomicU64,
}

/// A search stopped without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitReached;

impl SearchLimits {
    pub fn unlimited() -> Self {
        Self::default()
    }

    pub fn of_time(limit: Duration) -> Self {
        Self { deadline: now().checked_add(limit), ..Self::default() }
    }

    pub fn of_nodes(most: u64) -> Self {
        Self { max_nodes: Some(most), ..Self::default() }
    }

    /// Also ends when `flag` is raised.
    #[must_use]
    pub fn cancelled_by(self, flag: &Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(Arc::clone(flag)), ..self }
    }

    /// What is left of these limits, but ending earlier by a quarter of the time left, or by `most` if that is less.
    pub fn leaving(&self, most: Duration) -> Self {
        let earlier = |end: Duration| end - most.min(end.saturating_sub(now()) / 4);
        let max_nodes = self.max_nodes.map(|max| max.saturating_sub(self.nodes()));
        Self { deadline: self.deadline.map(earlier), max_nodes, cancelled: self.cancelled.clone(), nodes: 0.into() }
    }

    /// These limits, but ending after `time` at the latest.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(now().checked_add(time)).min();
        Self { deadline, ..self.leaving(Duration::ZERO) }
    }

    /// Lets `search` use up to `nodes` of these limits. The answer is nothing if only that share has run out.
    pub fn share<T>(
        &self,
        nodes: u64,
        search: impl FnOnce(&Self) -> Result<T, LimitReached>,
    ) -> Result<Option<T>, LimitReached> {
        let rest = self.leaving(Duration::ZERO);
        let share = Self { max_nodes: Some(rest.max_nodes.map_or(nodes, |left| left.min(nodes))), ..rest };
        let found = search(&share);
        self.count(share.nodes());
        found.map(Some).or_else(|LimitReached| self.check().map(|()| None))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts `nodes` more, without asking whether they were allowed.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn check(&self) -> Result<(), LimitReached> {
        if let Some(flag) = self.cancelled.as_ref().filter(|_| is_interrupted()) {
            flag.store(true, Relaxed);
        }
        let is_spent = self.max_nodes.is_some_and(|most| self.nodes() > most)
            || self.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| now() >= deadline);
        if is_spent { Err(LimitReached) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_time_keeps_the_node_limit() {
        let limits = SearchLimits::of_nodes(100);
        limits.count(40);
        let rest = limits.leaving(Duration::from_secs(1));
        rest.count(60);
        assert_eq!(rest.check(), Ok(()));
        rest.count(1);
        assert_eq!(rest.check(), Err(LimitReached));
    }
}
