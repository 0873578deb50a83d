//! Runs a program together with its interactor, and decides whose word counts.

use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{anyhow, Context, Result};

use super::dialogue::{Dialogue, Transcript, INTERACTOR, SOLUTION};
use super::expected::Expected;
use super::helper::Helper;
use super::inbox::Inbox;
use super::outcome::Outcome;
use super::verdict::Verdict;
use crate::os::{Ending, Limits, OutputLimits, Program, Running};

/// How long the last lines are waited for, once both programs have ended.
const GRACE: Duration = Duration::from_millis(200);

/// If the interactor refuses what it was sent, that is the verdict, whatever the program does. If
/// it only runs out of input, the program's crash or timeout comes first.
pub(super) fn interact(
    helper: &Helper,
    program: &Program,
    input: &Path,
    expected: &Expected,
    limits: Limits,
    output_limits: OutputLimits,
) -> Result<Outcome> {
    let call = helper.prepare("interactor", input, expected.stdout.as_deref())?;
    let start = |program, limits, stdin: PipeReader, stdout: PipeWriter| {
        Running::start(program, stdin.into(), stdout.into(), limits, output_limits)
    };
    let ((its_stdin, mut to_interactor), (from_interactor, its_stdout)) =
        (io::pipe()?, io::pipe()?);
    let inbox = Inbox::new(its_stdin.try_clone()?);
    let longer = Limits { seconds: limits.seconds + helper.limits.seconds, ..helper.limits };
    let interactor = start(&call.program, longer, its_stdin, its_stdout)?;
    let ((its_stdin, mut to_solution), (from_solution, its_stdout)) = (io::pipe()?, io::pipe()?);
    let solution = start(program, limits, its_stdin, its_stdout)?;

    // These two threads are never joined, since a daemon could hold their pipes open.
    let dialogue = Arc::new(Dialogue::new(program.is_attended));
    let (is_relaying, relays) = mpsc::channel::<()>();
    let (relay, (report_end, has_ended_well)) = (dialogue.clone(), mpsc::channel());
    let (is_relaying_too, tree) = (is_relaying.clone(), solution.tree.clone());
    thread::spawn(move || {
        tree.add_carrier();
        relay.pass_on(INTERACTOR, from_interactor, &mut to_solution);
        drop(is_relaying_too);
    });
    let (relay, relays_inbox, tree) = (dialogue.clone(), inbox.clone(), solution.tree.clone());
    thread::spawn(move || {
        tree.add_carrier();
        relay.pass_on(SOLUTION, from_solution, &mut to_interactor);
        drop(is_relaying);
        // The interactor sees the end of its input only once the program has ended.
        if has_ended_well.recv() == Ok(false) {
            relays_inbox.mark_the_end(to_interactor);
        }
    });

    let [solutions_tree, interactors_tree] = [&solution.tree, &interactor.tree].map(Arc::clone);
    thread::scope(|scope| {
        let outcome = scope.spawn(|| {
            let run = solution.wait_excusing(|| dialogue.allowance() + *interactors_tree.busy());
            let outcome = run.map(|run| Outcome::of(run, expected.status));
            let _ = report_end.send(outcome.as_ref().is_ok_and(Outcome::is_accepted));
            outcome
        });
        let run = interactor.wait_excusing(|| dialogue.allowance() + solutions_tree.lifetime());
        dialogue.note_interactors_exit();
        let has_run_out = inbox.close();
        let run = run.inspect_err(|_| solutions_tree.kill())?;
        let ruling = call.ruling(&run);
        let has_accepted = matches!(ruling, Ok((Verdict::Accepted, _)));
        if !has_accepted {
            solutions_tree.kill();
        }

        let mut outcome = outcome.join().expect("waiting does not panic")?;
        // The last lines may still be on their way to the record, or to a slow reader.
        let is_late = || relays.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout);
        while is_late() && dialogue.is_printing() {}
        let transcript = dialogue.finish();
        // The program's own verdict stands if the interactor accepted, or only ran out of input. An
        // interactor that then hangs has failed itself.
        if has_accepted || has_run_out && matches!(run.ending, Ending::Exited(_)) {
            outcome.interactors_message = call.message(&run);
            outcome.output = match fs::read(call.output()) {
                Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
                output => output.context("cannot read the interactor's output")?,
            };
        } else {
            let text = |error| format!("{error:#}{transcript}");
            outcome.rule(
                ruling.map_err(|error| anyhow!(Transcript { text: text(error), ..transcript }))?,
            );
        }
        outcome.dialogue = transcript;
        let was_idle = outcome.usage.cpu.is_some_and(|cpu| cpu.as_secs_f64() < limits.seconds);
        // What a program that never reads has printed last arrives only once it has been stopped.
        let silence = dialogue.unanswered_for(solutions_tree.end());
        let has_not_replied = silence.is_some_and(|time| time.as_secs_f64() > limits.seconds / 2.0);
        if outcome.verdict == Verdict::TimeLimit && was_idle && has_run_out && has_not_replied {
            outcome.reason +=
                "\nthe interactor was still waiting: does the program flush its output?";
        }
        Ok(outcome)
    })
}
