//! The verdicts, under the names that judges use.

use std::fmt::{self, Display};

use crate::report::{print_coloured, Colour};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// A verdict, and what explains it.
pub type Ruling = (Verdict, String);

pub const ACCEPTED: Ruling = (Verdict::Accepted, String::new());

impl Verdict {
    /// Prints a line that starts with the verdict.
    pub fn print(self, rest: impl Display) {
        let colour = match self {
            Self::Accepted => Colour::Green,
            Self::WrongAnswer | Self::PresentationError | Self::RuntimeError => Colour::Red,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit => Colour::Yellow,
        };
        print_coloured(self.name(), colour, rest);
    }

    pub fn name(self) -> &'static str {
        ["AC", "WA", "PE", "RE", "TLE", "MLE", "OLE"][self as usize]
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
