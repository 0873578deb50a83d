//! Runs a program under limits of time, memory and output.

mod linux;
mod memory;
pub mod parallel;
mod process_tree;
mod program;
pub mod scratch;
mod signals;

use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::{ResUse, Wait4};

pub use memory::Peak;
use process_tree::ProcessTree;
pub use program::{Program, UserCommand};
pub use signals::watch_signals;

pub const MIB: usize = 1 << 20;

/// How often a running program's memory is measured.
const TICK: Duration = Duration::from_millis(25);

/// How long a stopped program's last words are waited for.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { seconds: 10.0, mebibytes: 1024 };
}

/// How many bytes of each stream are worth keeping.
#[derive(Clone, Copy)]
pub struct OutputLimits {
    /// More than this stops the program.
    pub stdout: usize,
    /// Beyond this, only the end is kept.
    pub stderr: usize,
}

impl OutputLimits {
    pub const fn for_stdout(stdout: usize) -> Self {
        Self { stdout, stderr: MIB }
    }
}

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
    pub family: Arc<ProcessTree>,
    events: Receiver<Event>,
    started: Instant,
    limits: Limits,
    room: OutputLimits,
}

enum Event {
    Exited(io::Result<ResUse>, Instant),
    Stdout(io::Result<Vec<u8>>),
    Stderr(io::Result<Vec<u8>>),
}

/// Runs `program` to its end, and collects what it prints.
pub fn run(program: &Program, stdin: Stdio, limits: Limits, room: OutputLimits) -> Result<Run> {
    Running::start(program, stdin, Stdio::piped(), limits, room)?.wait()
}

impl Running {
    /// The output is collected only if `stdout` is [`Stdio::piped`].
    pub fn start(
        program: &Program,
        stdin: Stdio,
        stdout: Stdio,
        limits: Limits,
        room: OutputLimits,
    ) -> Result<Self> {
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let stack = program.needs_large_stack.then_some(limits.mebibytes << 20);
        let (mut child, family, started) = ProcessTree::spawn(command, stack)
            .with_context(|| format!("cannot start `{}`", program.path.display()))?;

        let (sender, events) = mpsc::channel();
        if let Some(stdout) = child.stdout.take() {
            watch(&sender, move || Event::Stdout(read_up_to(stdout, room.stdout + 1)));
        }
        if let Some(stderr) = child.stderr.take() {
            watch(&sender, move || Event::Stderr(read_start_and_end(stderr, room.stderr)));
        }
        let family = Arc::new(family);
        let own_family = Arc::clone(&family);
        watch(&sender, move || {
            let exited = Event::Exited(child.wait4(), Instant::now());
            own_family.leader_has_exited();
            exited
        });
        Ok(Self { family, events, started, limits, room })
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
                    holds_too_much = memory::hold_over(&self.family.members(), mebibytes << 20);
                }
            }
            let breach = match () {
                () if stdout.len() > self.room.stdout => Ending::TooMuchOutput(self.room.stdout),
                () if holds_too_much => Ending::OutOfMemory(mebibytes),
                () if self.started.elapsed().as_secs_f64() > seconds => Ending::OutOfTime(seconds),
                () => continue,
            };
            self.family.kill();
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
        self.family.kill();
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
