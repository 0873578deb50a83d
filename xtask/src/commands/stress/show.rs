//! The report on a finding.

use std::io::{self, IsTerminal};

use tempfile::TempPath;

use super::duel::{Culprit, Duel, JudgedInput};
use crate::os::{scratch, signals};
use crate::report::{indented, print_stderr, print_stdout, section, Excerpt, WIDTH};

const SHORT_INPUT: Excerpt = Excerpt { first_lines: 30, last_lines: 0, width: 2 * WIDTH };

/// Which program failed, and on which input.
pub(super) fn origin(duel: &Duel, JudgedInput { seed, culprit, .. }: &JudgedInput) -> String {
    let name = match culprit {
        Culprit::Reference => duel.answerer_name(),
        Culprit::Solution => duel.solution_name(),
    };
    format!("from {name} at size {}, seed {seed}", duel.size_of(*seed))
}

/// Announces the first finding. Shrinking may take long, so a person gets its report at once.
pub(super) fn before_shrinking(duel: &Duel, first: &JudgedInput) {
    let (JudgedInput { input, outcome, .. }, origin) = (first, origin(duel, first));
    print_stderr(format_args!(
        "found {} {origin}; shrinking it, which Ctrl-C cuts short",
        outcome.verdict
    ));
    if io::stderr().is_terminal() {
        let report = outcome.report_with(&SHORT_INPUT) + &section("input", &SHORT_INPUT.of(input));
        print_stderr(indented(&report));
    }
}

/// Prints the verdict, its reason, and any cause that the debug build shows. `excerpt` is the one
/// that the input gets.
pub(super) fn verdict(duel: &Duel, finding: &JudgedInput, excerpt: &Excerpt) {
    let JudgedInput { input, culprit, expected, outcome, .. } = finding;
    outcome.verdict.print(format_args!(" {}", origin(duel, finding)));
    print_stdout(indented(&outcome.report_with(excerpt)));
    if *culprit == Culprit::Solution && !signals::has_come() {
        let explain = |file: TempPath| duel.setup.explain(outcome, &duel.set.args, &file, expected);
        if let Some(cause) = scratch::file(input).ok().and_then(explain) {
            print_stdout(indented(&cause));
        }
    }
}
