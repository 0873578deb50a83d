//! Work on every core, with results in a stable order.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{mpsc, Mutex, MutexGuard, PoisonError};
use std::thread;

#[derive(Clone, Copy, clap::Args)]
pub struct Jobs {
    /// Run this many programs at a time [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// One at a time, unless the flag says otherwise.
    pub fn or_one(self) -> Self {
        Self { jobs: self.jobs.or(Some(NonZeroUsize::MIN)) }
    }
}

/// A panic on another thread is reported there, so a poisoned lock is no second error.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands `take` the results of `work(0..count)` in order, until it returns something.
pub fn find_in_order<T: Send, U>(
    Jobs { jobs }: Jobs,
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(T) -> Option<U>,
) -> Option<U> {
    let next = AtomicUsize::new(0);
    let (next, work) = (&next, &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..count.min(jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from))
        {
            let sender = sender.clone();
            scope.spawn(move || loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count || sender.send((index, work(index))).is_err() {
                    break;
                }
            });
        }
        drop(sender);

        let mut early = HashMap::new();
        (0..count).find_map(|index| loop {
            if let Some(result) = early.remove(&index) {
                return take(result);
            }
            early.extend([results.recv().ok()?]);
        })
    })
}
