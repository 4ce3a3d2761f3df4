//! Results from several threads, in the order of their items.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{locked, on_threads};

/// Does `work` on each item, and hands the results to `take` in the items' order, until it fails.
pub fn map_in_order<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&'a T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { waiting: VecDeque::new(), due: 0, take, status: Ok(()) });
    on_threads(threads.min(items.len()), || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(result) = items.get(index).map(&work) else { break };
            if !locked(&queue).deliver(index, result) {
                break;
            }
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).status
}

struct Queue<R, F, E> {
    /// The results from the one that is due on, as far as they have come.
    waiting: VecDeque<Option<R>>,
    due: usize,
    take: F,
    status: Result<(), E>,
}

impl<R, F: FnMut(R) -> Result<(), E>, E> Queue<R, F, E> {
    /// Returns whether more results are wanted.
    fn deliver(&mut self, index: usize, result: R) -> bool {
        let place = index - self.due;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
        while self.status.is_ok()
            && let Some(Some(result)) = self.waiting.pop_front_if(|next| next.is_some())
        {
            self.status = (self.take)(result);
            self.due += 1;
        }
        self.status.is_ok()
    }
}
