//! Runs a program under limits of time, memory and output.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::limits::{Limits, OutputLimits};
use super::platform::{Meter, Sampler};
use super::process_tree::ProcessTree;
use super::program::Program;
use super::signals;
use super::stopwatch::{has_worked_too_long, Overrun, Stopwatch};
use super::usage::{Peak, Usage};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(25);

/// How long a stopped program's last words are waited for.
const GRACE: Duration = Duration::from_millis(500);

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub usage: Usage,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime(f64, Overrun),
    OutOfMemory(u64),
    TooMuchOutput(usize),
}

/// A program that has started. Its descendants are stopped with it, except a daemon that has left
/// its process group and lost its parent.
pub struct Running {
    pub tree: Arc<ProcessTree>,
    events: Receiver<Event>,
    limits: Limits,
    output_limits: OutputLimits,
    _folder: Option<TempDir>,
}

enum Event {
    Exited(Result<(ExitStatus, Option<Usage>)>),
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
        let stack = (!program.is_unjudged).then_some(limits.mebibytes << 20);
        let (meter, mut command) = Meter::new(&program.path, stack)?;
        let _folder = program.apply_to(&mut command)?;
        command.stdin(stdin).stdout(stdout);
        let failure = format!("cannot start `{}`", program.path.display());
        let (mut child, tree) =
            ProcessTree::spawn(command, !program.reads_the_terminal).context(failure.clone())?;

        let (tree, (sender, events)) = (Arc::new(tree), mpsc::channel());
        // These threads are never joined, since a daemon could hold a pipe open for ever.
        let watch = |watcher: Box<dyn FnOnce(&ProcessTree) -> Event + Send>| {
            let (tree, sender) = (tree.clone(), sender.clone());
            thread::spawn(move || {
                tree.add_carrier();
                drop(sender.send(watcher(&tree)));
            });
        };
        let OutputLimits { stdout: most, stderr: start } = output_limits;
        if let Some(stdout) = child.stdout.take() {
            watch(Box::new(move |_| Event::Stdout(read_up_to(stdout, most + 1))));
        }
        if let Some(stderr) = child.stderr.take() {
            watch(Box::new(move |_| Event::Stderr(read_start_and_end(stderr, start))));
        }
        watch(Box::new(move |tree| {
            let exited = Event::Exited(meter.wait(child).context(failure));
            tree.finish(true);
            exited
        }));
        Ok(Self { tree, events, limits, output_limits, _folder })
    }

    pub fn wait(self) -> Result<Run> {
        self.wait_excusing(|| Duration::ZERO)
    }

    /// `excused` tells how long the program has so far had to wait for others.
    pub fn wait_excusing(self, excused: impl Fn() -> Duration) -> Result<Run> {
        let (Limits { seconds, mebibytes }, tree) = (self.limits, &self.tree);
        let (mut stdout, mut stderr, mut exit) = (Vec::new(), Vec::new(), None);
        let (mut stopwatch, mut sampler) = (Stopwatch::default(), Sampler::new(tree.leader));
        let mut stopped: Option<(Ending, Instant)> = None;
        while stopped.is_none_or(|(_, since)| since.elapsed() < GRACE) {
            match self.events.recv_timeout(TICK) {
                Ok(Event::Stdout(bytes)) => stdout = bytes?,
                Ok(Event::Stderr(bytes)) => stderr = bytes?,
                Ok(Event::Exited(end)) => exit = Some(end?),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if stopped.is_none() => {
                    let breach = self.measure(&mut sampler, &mut stopwatch, excused());
                    stopped = breach.map(|breach| (breach, Instant::now()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if stdout.len() > self.output_limits.stdout {
                let breach = Ending::TooMuchOutput(self.output_limits.stdout);
                stopped.get_or_insert((breach, Instant::now()));
            }
            if stopped.is_some() {
                tree.kill();
            }
        }

        signals::ensure_none_has_come(exit.map(|(status, _)| status))?;

        let seen = Usage {
            time: tree.lifetime(),
            cpu: stopwatch.cpu,
            system: stopwatch.system,
            waited: stopwatch.waited,
            memory: Peak::AtLeast(stopwatch.memory),
        };
        let usage = match exit.and_then(|(_, usage)| usage) {
            // A child that nobody has waited for is only in the samples.
            Some(usage) => Usage { cpu: usage.cpu.max(seen.cpu), waited: seen.waited, ..usage },
            None => seen,
        };
        let ending = match (stopped, usage.memory) {
            (Some((breach, _)), _) => breach,
            (_, Peak::Exactly(peak)) if peak > mebibytes << 20 => Ending::OutOfMemory(mebibytes),
            _ if usage.cpu.is_some_and(|cpu| has_worked_too_long(seconds, cpu, usage.time)) => {
                Ending::OutOfTime(seconds, Overrun::Working)
            }
            _ => Ending::Exited(exit.context("lost track of the program")?.0),
        };
        Ok(Run { ending, stdout, stderr, usage })
    }

    /// Looks at the program, and returns the limit that it has broken, if any.
    fn measure(
        &self,
        sampler: &mut Sampler,
        stopwatch: &mut Stopwatch,
        excused: Duration,
    ) -> Option<Ending> {
        let Limits { seconds, mebibytes } = self.limits;
        let excused = excused + self.tree.carriers_delay();
        stopwatch.note(self.tree.started.elapsed(), excused, sampler.sample());
        *self.tree.busy() = stopwatch.busy();
        if stopwatch.memory > mebibytes << 20 && sampler.holds_more_than(mebibytes << 20) {
            return Some(Ending::OutOfMemory(mebibytes));
        }
        Some(Ending::OutOfTime(seconds, stopwatch.overrun(seconds)?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.tree.kill();
    }
}

fn read_up_to(stream: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Keeps `start` bytes and the end of the stream, since a panic comes after any amount of tracing.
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
