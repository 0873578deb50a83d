//! Runs a program under limits of time, memory and output.

mod family;
mod limits;
mod memory;
mod program;

use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::{ResUse, Wait4};

use family::Family;
pub use limits::Limits;
pub use program::{Program, UserCommand};

/// How often a running program's memory is measured.
const TICK: Duration = Duration::from_millis(25);

pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Only its start is kept.
    pub stderr: Vec<u8>,
}

/// How many bytes of each stream are worth keeping. More on stdout stops the program.
pub struct Room {
    pub stdout: usize,
    pub stderr: usize,
}

enum Event {
    Exited(io::Result<ResUse>),
    Stdout(io::Result<Vec<u8>>),
    Stderr(io::Result<Vec<u8>>),
}

/// What the program started is stopped too, except a daemon that left its group and lost its parent.
pub fn run(program: &Program, stdin: Stdio, limits: &Limits, room: Room) -> Result<Run> {
    let mut command = program.command();
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let started = Instant::now();
    let (mut child, family) = Family::spawn(command)
        .with_context(|| format!("cannot start `{}`", program.path.to_string_lossy()))?;

    // The threads are never joined: a daemon could hold a pipe open for ever.
    let (sender, events) = mpsc::channel();
    let watch = |watcher: Box<dyn FnOnce() -> Event + Send>| {
        let sender = sender.clone();
        thread::spawn(move || drop(sender.send(watcher())));
    };
    let mut stdout = child.stdout.take().context("stdout is piped")?;
    let mut stderr = child.stderr.take().context("stderr is piped")?;
    watch(Box::new(move || Event::Stdout(read_up_to(&mut stdout, room.stdout + 1))));
    watch(Box::new(move || {
        let start = read_up_to(&mut stderr, room.stderr);
        Event::Stderr(io::copy(&mut stderr, &mut io::sink()).and(start))
    }));
    watch(Box::new(move || Event::Exited(child.wait4())));
    drop(sender);

    let most_bytes = limits.memory_limit << 20;
    let (mut status, mut stdout, mut stderr) = (None, Vec::new(), Vec::new());
    let ending = loop {
        match events.recv_timeout(TICK) {
            Ok(Event::Stdout(bytes)) => stdout = bytes?,
            Ok(Event::Stderr(bytes)) => stderr = bytes?,
            Ok(Event::Exited(usage)) => {
                let usage = usage?;
                if memory::peak_is_over(usage.rusage.maxrss, most_bytes) {
                    break Ending::OutOfMemory;
                }
                status = Some(usage.status);
                family.kill();
            }
            Err(RecvTimeoutError::Timeout) if memory::held_by(&family.members()) > most_bytes => {
                break Ending::OutOfMemory
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                break Ending::Exited(status.context("lost track of the program")?)
            }
        }
        if stdout.len() > room.stdout {
            break Ending::TooMuchOutput;
        }
        if started.elapsed().as_secs_f64() > limits.time_limit {
            break Ending::OutOfTime;
        }
    };
    Ok(Run { ending, stdout, stderr })
}

fn read_up_to(stream: &mut impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
