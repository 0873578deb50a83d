//! From one run of a program to one verdict.

mod answer_need;
mod bisect;
mod compare;
mod crash;
mod dialogue;
mod expected;
mod helper;
mod inbox;
mod interactor;
mod outcome;
mod rules;
mod verdict;

pub use answer_need::{key_for_no_answer, AnswerNeed, NeedsAnswer};
pub use bisect::{doubt_on_lines, lines_at_fault};
pub use crash::{before_crash, has_run_out_of_room, Panic};
pub use dialogue::Transcript;
pub use expected::{Expected, LONGEST_OUTPUT};
pub use helper::{Helper, Protocol};
pub use outcome::{input_report, trace_warning, Outcome, CHECKED_ALONE};
pub use rules::{run_alone, Comparison, Judge};
pub use verdict::Verdict;
