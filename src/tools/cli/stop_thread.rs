//! A thread that waits for `stop` during slow searches. All other reading stays on the session's own thread, which
//! keeps a round trip as short as it can be.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::engine::parallel::{locked, spawn};
use crate::engine::protocol::{Watcher, is_next};
use crate::engine::text::LineReader;

/// Most searches are over by then.
const DELAY: Duration = Duration::from_millis(5);

pub struct StopThread<R> {
    lines: Arc<Mutex<Option<LineReader<R>>>>,
    /// The thread starts with the first search, and ends when this is dropped.
    wake: Option<SyncSender<()>>,
}

impl<R> Default for StopThread<R> {
    fn default() -> Self {
        Self { lines: Arc::default(), wake: None }
    }
}

impl<R: Read + Send + 'static> Watcher<R> for StopThread<R> {
    fn lend(&mut self, lines: LineReader<R>, stop: &Arc<AtomicBool>) {
        *locked(&self.lines) = Some(lines);
        let wake = self.wake.get_or_insert_with(|| {
            let ((wake, searches), lines, stop) = (sync_channel(1), Arc::clone(&self.lines), Arc::clone(stop));
            let watch = move || {
                for () in searches {
                    thread::sleep(DELAY);
                    // The lock is held until the flag is raised, so that it cannot stop a later search.
                    if let Some(lines) = &mut *locked(&lines)
                        && is_next(lines, true) == Some(true)
                    {
                        stop.store(true, Relaxed);
                    }
                }
            };
            // If it cannot be started, searches run to their limits.
            let _ = spawn(Box::new(watch));
            wake
        });
        // If the channel is full, the thread will look anyway.
        let _ = wake.try_send(());
    }

    fn take_back(&mut self) -> Option<LineReader<R>> {
        locked(&self.lines).take()
    }
}
