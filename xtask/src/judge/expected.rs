//! What a run should print, and how it should end.

use crate::os::MIB;

/// How much a program may print when no answer says how much to expect.
pub const LONGEST_OUTPUT: usize = 64 * MIB;

#[derive(Clone)]
pub struct Expected {
    /// The answer. Only an interactor or a checker can do without one.
    pub stdout: Option<Vec<u8>>,
    pub stderr: Option<Vec<u8>>,
    pub status: i32,
    /// Where the answer comes from, as in "a BOM in the answer file".
    pub source: &'static str,
}

impl Expected {
    pub const NO_ANSWER: Self = Self { stdout: None, stderr: None, status: 0, source: "" };

    pub fn printed_by(source: &'static str, stdout: Vec<u8>) -> Self {
        Self { stdout: Some(stdout), source, ..Self::NO_ANSWER }
    }

    pub(super) fn answer(&self) -> &[u8] {
        self.stdout.as_deref().unwrap_or_default()
    }
}
