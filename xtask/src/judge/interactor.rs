//! A dialogue between a program and an interactor. It passes through xtask, which records its end.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{anyhow, Result};

use super::dialogue::Dialogue;
use super::expected::Expected;
use super::helper::Helper;
use super::outcome::Outcome;
use super::verdict::Verdict;
use crate::os::{Limits, OutputLimits, Program, Running};
use crate::report::section;

/// If the interactor ends first and refuses, that is the verdict. Otherwise a program that
/// ends badly comes before whatever the interactor then says.
pub(super) fn interact(
    helper: &Helper,
    program: &Program,
    input: &Path,
    expected: &Expected,
    limits: Limits,
    output_limits: OutputLimits,
) -> Result<Outcome> {
    let call = helper.prepare("interactor", input, expected.stdout.as_deref())?;
    // The interactor spends most of its time waiting for the program.
    let longer = Limits { seconds: limits.seconds + helper.limits.seconds, ..helper.limits };
    let (interactor, to_interactor, from_interactor) =
        start_piped(&call.program, longer, output_limits)?;
    let (solution, to_solution, from_solution) = start_piped(program, limits, output_limits)?;

    let dialogue = Dialogue::default();
    relay(&dialogue, "interactor", &interactor, from_interactor, to_solution);
    relay(&dialogue, "solution", &solution, from_solution, to_interactor);

    let (solution_tree, interactor_tree) =
        (Arc::clone(&solution.tree), Arc::clone(&interactor.tree));
    let (run, ruling) = thread::scope(|scope| {
        let run = scope.spawn(|| solution.wait());
        let ruling = interactor.wait().and_then(|run| call.ruling(&run));
        let has_refused = !matches!(ruling, Ok((Verdict::Accepted, _)));
        if has_refused && interactor_tree.ended_before(&solution_tree) {
            solution_tree.kill();
        }
        (run.join().expect("waiting does not panic"), ruling)
    });

    let mut outcome = Outcome::of(run?, expected.status);
    outcome.dialogue = dialogue.to_text();
    let is_first = interactor_tree.ended_before(&solution_tree);
    match ruling {
        Ok((Verdict::Accepted, _)) => outcome.output = fs::read(call.output()).unwrap_or_default(),
        Ok(ruling) if is_first || outcome.is_accepted() => outcome.rule(ruling),
        // If the interactor is still running after the program has exited, the hang is its own.
        Err(error) if is_first || outcome.is_accepted() || !interactor_tree.has_exited() => {
            return Err(anyhow!(
                "{error:#}{}",
                section("the end of the dialogue", &outcome.dialogue)
            ));
        }
        _ => {}
    }
    if outcome.verdict == Verdict::TimeLimit && !is_first {
        outcome.reason += "\nthe interactor was still waiting: does the program flush its output?";
    }
    Ok(outcome)
}

fn start_piped(
    program: &Program,
    limits: Limits,
    output_limits: OutputLimits,
) -> Result<(Running, PipeWriter, PipeReader)> {
    let ((stdin, to_stdin), (from_stdout, stdout)) = (io::pipe()?, io::pipe()?);
    let running = Running::start(program, stdin.into(), stdout.into(), limits, output_limits)?;
    Ok((running, to_stdin, from_stdout))
}

/// Passes on all that `speaker` says. The thread is never joined, as a daemon could hold it.
fn relay(
    dialogue: &Dialogue,
    role: &'static str,
    speaker: &Running,
    mut from: PipeReader,
    mut to: PipeWriter,
) {
    let (dialogue, speaker) = (dialogue.clone(), Arc::clone(&speaker.tree));
    thread::spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            dialogue.record(role, &buffer[..length]);
            // Reading goes on after the listener has left, so that no broken pipe hides that.
            let _ = to.write_all(&buffer[..length]);
        }
        // The listener must not see the end, and end in turn, before we know who was first.
        for _ in (0..1000).take_while(|_| speaker.is_alive()) {
            thread::sleep(Duration::from_micros(100));
        }
    });
}
