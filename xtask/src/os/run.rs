//! Runs a program under limits of time, memory and output.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::{ResUse, Wait4};

use super::limits::{Limits, OutputLimits};
use super::memory::{self, Peak};
use super::process_tree::ProcessTree;
use super::program::Program;

/// How often a running program's memory is measured.
const TICK: Duration = Duration::from_millis(25);

/// How long a stopped program's last words are waited for.
const GRACE: Duration = Duration::from_millis(500);

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
    pub memory: Peak,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime(f64),
    OutOfMemory(u64),
    TooMuchOutput(usize),
}

/// A program that has started. Its descendants are stopped with it, except a daemon that has left
/// its process group and lost its parent.
pub struct Running {
    pub tree: Arc<ProcessTree>,
    events: Receiver<Event>,
    started: Instant,
    limits: Limits,
    output_limits: OutputLimits,
}

enum Event {
    Exited(io::Result<ResUse>, Instant),
    Stdout(io::Result<Vec<u8>>),
    Stderr(io::Result<Vec<u8>>),
}

/// Runs `program` to its end, and collects what it prints.
pub fn run(
    program: &Program,
    input: Option<&Path>,
    limits: Limits,
    output_limits: OutputLimits,
) -> Result<Run> {
    let open =
        |path: &Path| File::open(path).with_context(|| format!("cannot read {}", path.display()));
    let stdin = input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from);
    Running::start(program, stdin, Stdio::piped(), limits, output_limits)?.wait()
}

impl Running {
    /// The output is collected only if `stdout` is [`Stdio::piped`].
    pub fn start(
        program: &Program,
        stdin: Stdio,
        stdout: Stdio,
        limits: Limits,
        output_limits: OutputLimits,
    ) -> Result<Self> {
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let stack = program.needs_large_stack.then_some(limits.mebibytes << 20);
        let (mut child, tree, started) = ProcessTree::spawn(command, stack)
            .with_context(|| format!("cannot start `{}`", program.path.display()))?;

        let (sender, events) = mpsc::channel();
        if let Some(stdout) = child.stdout.take() {
            watch(&sender, move || Event::Stdout(read_up_to(stdout, output_limits.stdout + 1)));
        }
        if let Some(stderr) = child.stderr.take() {
            watch(&sender, move || Event::Stderr(read_start_and_end(stderr, output_limits.stderr)));
        }
        let tree = Arc::new(tree);
        let own_tree = Arc::clone(&tree);
        watch(&sender, move || {
            let exited = Event::Exited(child.wait4(), Instant::now());
            own_tree.leader_has_exited();
            exited
        });
        Ok(Self { tree, events, started, limits, output_limits })
    }

    pub fn wait(self) -> Result<Run> {
        let Limits { seconds, mebibytes } = self.limits;
        let (mut stdout, mut stderr, mut exit) = (Vec::new(), Vec::new(), None);
        let mut stopped: Option<(Ending, Instant)> = None;
        while stopped.is_none_or(|(_, since)| since.elapsed() < GRACE) {
            let mut holds_too_much = false;
            match self.events.recv_timeout(TICK) {
                Ok(Event::Stdout(bytes)) => stdout = bytes?,
                Ok(Event::Stderr(bytes)) => stderr = bytes?,
                Ok(Event::Exited(usage, at)) => exit = Some((usage?, at - self.started)),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    holds_too_much = memory::hold_over(&self.tree.members(), mebibytes << 20);
                }
            }
            let breach = if stdout.len() > self.output_limits.stdout {
                Ending::TooMuchOutput(self.output_limits.stdout)
            } else if holds_too_much {
                Ending::OutOfMemory(mebibytes)
            } else if self.started.elapsed().as_secs_f64() > seconds {
                Ending::OutOfTime(seconds)
            } else {
                continue;
            };
            self.tree.kill();
            stopped.get_or_insert((breach, Instant::now()));
        }

        let memory = Peak::of_child(exit.map_or(0, |(usage, _)| usage.rusage.maxrss));
        let ending = match (stopped, exit) {
            (Some((breach, _)), _) => breach,
            _ if memory.is_over(mebibytes << 20) => Ending::OutOfMemory(mebibytes),
            (_, exit) => Ending::Exited(exit.context("lost track of the program")?.0.status),
        };
        let time = exit.map_or(self.started.elapsed(), |(_, time)| time);
        Ok(Run { ending, stdout, stderr, time, memory })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.tree.kill();
    }
}

/// The thread is never joined: a daemon could hold a pipe open for ever.
fn watch(sender: &Sender<Event>, watcher: impl FnOnce() -> Event + Send + 'static) {
    let sender = sender.clone();
    thread::spawn(move || drop(sender.send(watcher())));
}

fn read_up_to(stream: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The end matters too, since a panic comes after any amount of tracing.
fn read_start_and_end(mut stream: impl Read, start: usize) -> io::Result<Vec<u8>> {
    const END: usize = 64 * 1024;
    let mut bytes = Vec::new();
    while stream.by_ref().take(END as u64).read_to_end(&mut bytes)? > 0 {
        if bytes.len() > start + END {
            bytes.drain(start..bytes.len() - END);
        }
    }
    Ok(bytes)
}
