//! Whether a checker needs ANSWER. No run can prove that it does not, so only the user can say so.

use std::fmt::{self, Display};

use anyhow::{anyhow, Error};

/// Names the key, and when it is right. In a dialogue it makes ANSWER an empty file.
pub fn key_for_no_answer(is_dialogue: bool) -> String {
    let condition = match is_dialogue {
        true => "never reads ANSWER",
        false => "never opens ANSWER, and testlib.h always does",
    };
    format!(
        "`answer-optional = true` or `--answer-optional`, which is right only if it {condition}"
    )
}

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerNeed {
    /// A command may take a missing file for an empty one, as C++'s `ifstream` does.
    Unknown,
    /// The example fails with Rust's error for a missing file when it wants the answer.
    FailsIfMissing,
    /// The user has said so, with `answer-optional`.
    Never,
}

/// The error for an output that could be judged if there were an answer. It holds the reason.
#[derive(Debug)]
pub struct NeedsAnswer(pub String);

impl NeedsAnswer {
    /// Puts `advice` before `error`, if an answer would mend that.
    pub fn advise(error: Error, advice: &str) -> Error {
        match error.is::<Self>() {
            true => anyhow!("{advice}\n{error:#}"),
            false => error,
        }
    }
}

impl Display for NeedsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
