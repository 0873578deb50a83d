//! Tells an interactor that has run out of input from one that has refused what it was sent.
//!
//! Both exit in the same way, and timing cannot tell them apart. So once the interactor has read
//! all that a failed program sent, it gets one more space. It reads that only if it wants more.

use std::io::{PipeReader, PipeWriter, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::os::{lock, unread_bytes};

/// A second handle on the interactor's standard input, to count what is unread there.
#[derive(Clone)]
pub(super) struct Inbox(Arc<Mutex<State>>);

enum State {
    Open(PipeReader),
    Marked(PipeReader),
    Closed,
}

impl Inbox {
    pub fn new(stdin: PipeReader) -> Self {
        Self(Arc::new(Mutex::new(State::Open(stdin))))
    }

    /// Waits until the interactor has read everything, and then sends it one more space.
    pub fn mark_the_end(&self, mut to_interactor: PipeWriter) {
        while matches!(&*lock(&self.0), State::Open(stdin) if unread_bytes(stdin) > 0) {
            thread::sleep(Duration::from_millis(1));
        }
        let mut state = lock(&self.0);
        if let State::Open(stdin) = std::mem::replace(&mut *state, State::Closed) {
            *state = to_interactor.write_all(b" ").map_or(State::Closed, |()| State::Marked(stdin));
        }
    }

    /// Call it when the interactor has ended. It returns whether it had run out of input.
    pub fn close(&self) -> bool {
        let state = std::mem::replace(&mut *lock(&self.0), State::Closed);
        matches!(state, State::Marked(stdin) if unread_bytes(&stdin) == 0)
    }
}
