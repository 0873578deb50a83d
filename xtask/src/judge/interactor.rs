//! A dialogue between a program and an interactor. It passes through xtask, which records its end.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{anyhow, Result};

use super::checker::Helper;
use super::outcome::{section, WIDTH};
use super::{Expected, Outcome, Verdict};
use crate::os::{Limits, OutputLimits, Program, Running};
use crate::project::build::Role;
use crate::report::shortened;

const LINES_KEPT: usize = 8;

/// Who spoke, and what they said.
type Line = (Role, Vec<u8>);

/// The last lines.
#[derive(Clone, Default)]
struct Dialogue(Arc<Mutex<VecDeque<Line>>>);

impl Helper {
    /// If the interactor ends first and refuses, that is the verdict. Otherwise a program that
    /// ends badly comes before whatever the interactor then says.
    pub(super) fn interact(
        &self,
        program: &Program,
        input: &Path,
        expected: &Expected,
        limits: Limits,
        room: OutputLimits,
    ) -> Result<Outcome> {
        let call = self.prepare(Role::Interactor, input, expected.stdout.as_deref())?;
        // The interactor spends most of its time waiting for the program.
        let longer = Limits { seconds: limits.seconds + self.limits.seconds, ..self.limits };
        let (interactor, to_interactor, from_interactor) =
            start_piped(&call.program, longer, room)?;
        let (solution, to_solution, from_solution) = start_piped(program, limits, room)?;

        let dialogue = Dialogue::default();
        dialogue.relay(Role::Interactor, &interactor, from_interactor, to_solution);
        dialogue.relay(Role::Solution, &solution, from_solution, to_interactor);

        let (solution_family, interactor_family) =
            (Arc::clone(&solution.family), Arc::clone(&interactor.family));
        let (run, ruling) = thread::scope(|scope| {
            let run = scope.spawn(|| solution.wait());
            let ruling = interactor.wait().and_then(|run| call.ruling(&run));
            let has_refused = !matches!(ruling, Ok((Verdict::Accepted, _)));
            if has_refused && interactor_family.ended_before(&solution_family) {
                solution_family.kill();
            }
            (run.join().expect("waiting does not panic"), ruling)
        });

        let mut outcome = Outcome::of(run?, expected.status);
        outcome.dialogue = dialogue.to_text();
        let is_first = interactor_family.ended_before(&solution_family);
        match ruling {
            Ok((Verdict::Accepted, _)) => {
                outcome.output = fs::read(call.output()).unwrap_or_default()
            }
            Ok(ruling) if is_first || outcome.is_accepted() => outcome.rule(ruling),
            // One that cannot end even after the program has ended was itself stuck.
            Err(error) if is_first || outcome.is_accepted() || !interactor_family.has_exited() => {
                return Err(anyhow!(
                    "{error:#}{}",
                    section("the end of the dialogue", &outcome.dialogue)
                ));
            }
            _ => {}
        }
        if outcome.verdict == Verdict::TimeLimit && !is_first {
            outcome.reason +=
                "\nthe interactor was still waiting: does the program flush its output?";
        }
        Ok(outcome)
    }
}

fn start_piped(
    program: &Program,
    limits: Limits,
    room: OutputLimits,
) -> Result<(Running, PipeWriter, PipeReader)> {
    let ((stdin, to_stdin), (from_stdout, stdout)) = (io::pipe()?, io::pipe()?);
    let running = Running::start(program, stdin.into(), stdout.into(), limits, room)?;
    Ok((running, to_stdin, from_stdout))
}

impl Dialogue {
    /// Passes on all that `speaker` says. The thread is never joined, as a daemon could hold it.
    fn relay(&self, role: Role, speaker: &Running, mut from: PipeReader, mut to: PipeWriter) {
        let (dialogue, speaker) = (self.clone(), Arc::clone(&speaker.family));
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

    fn record(&self, role: Role, bytes: &[u8]) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match lines.back_mut() {
                Some((speaker, line)) if *speaker == role && !line.ends_with(b"\n") => {
                    line.truncate(4 * WIDTH);
                    line.extend(piece);
                }
                _ => lines.push_back((role, piece.into())),
            }
            if lines.len() > LINES_KEPT {
                lines.pop_front();
            }
        }
    }

    fn to_text(&self) -> String {
        let lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let draw = |(role, line): &Line| {
            let line = shortened(String::from_utf8_lossy(line).trim_end(), WIDTH);
            format!("{:>10} | {line}\n", role.to_string())
        };
        lines.iter().map(draw).collect()
    }
}
