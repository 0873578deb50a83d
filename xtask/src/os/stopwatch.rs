//! When a program is over its time limit. A busy machine must not change that.

use std::time::Duration;

use super::usage::Sample;

/// A program that only waits is stopped after this many times its limit, at the latest.
const PATIENCE: f64 = 3.0;

/// A longer gap between two looks means that xtask was stopped, as by Ctrl-Z or a laptop's sleep.
/// The program may have been waiting for xtask, so the rest of the gap is not counted as waiting.
const LONGEST_STEP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Working,
    Waiting,
}

/// Both times must be over, so that neither a busy machine nor several threads fail a program.
pub(super) fn has_worked_too_long(limit: f64, cpu: Duration, elapsed: Duration) -> bool {
    cpu.min(elapsed).as_secs_f64() > limit
}

#[derive(Default)]
pub(super) struct Stopwatch {
    /// The most that any sample has shown.
    pub cpu: Option<Duration>,
    pub memory: u64,
    /// The time since the start, as of the last look.
    elapsed: Duration,
    /// The part of that time in which xtask was watching.
    watched: Duration,
    /// The part of the watched time in which no thread was ready to run.
    asleep: Duration,
    activity: u64,
    /// The watched time, less what was excused, at which the program was last seen to run.
    last_active: Duration,
    idle: Duration,
}

impl Stopwatch {
    /// `excused` is how long the program has so far had to wait for others.
    pub fn note(&mut self, elapsed: Duration, excused: Duration, sample: Option<Sample>) {
        let step = (elapsed - std::mem::replace(&mut self.elapsed, elapsed)).min(LONGEST_STEP);
        self.watched += step;
        if !sample.is_some_and(|sample| sample.is_ready) {
            self.asleep += step;
        }
        let Some(sample) = sample else { return };
        let now = self.watched.saturating_sub(excused);
        if std::mem::replace(&mut self.activity, sample.activity) != sample.activity
            || sample.is_ready
        {
            self.last_active = now;
        }
        self.idle = now.saturating_sub(self.last_active);
        self.cpu = self.cpu.max(Some(sample.cpu));
        self.memory = self.memory.max(sample.memory);
    }

    /// How long the program has worked, or has waited for a processor to work on.
    pub fn busy(&self) -> Duration {
        self.cpu.unwrap_or_default().max(self.watched - self.asleep).min(self.watched)
    }

    pub fn overrun(&self, limit: f64, excused: Duration) -> Option<Overrun> {
        let cpu = self.cpu.unwrap_or_default();
        if has_worked_too_long(limit, cpu, self.elapsed) {
            return Some(Overrun::Working);
        }
        let own_time = self.watched.min(self.asleep + cpu).saturating_sub(excused);
        let is_waiting =
            self.idle.as_secs_f64() > limit || own_time.as_secs_f64() > PATIENCE * limit;
        is_waiting.then_some(Overrun::Waiting)
    }
}

#[test]
fn only_work_or_waiting_of_its_own_puts_a_program_over() {
    // There is a look every 10 ms, and each finds `cpu` more milliseconds of CPU time.
    let stopped = |cpu: u64, is_ready: bool, pause: u64| {
        let mut watch = Stopwatch::default();
        (1..).find_map(|step| {
            let [clock, cpu] = [pause + 10 * step, cpu * step].map(Duration::from_millis);
            let sample = Sample { cpu, activity: cpu.as_millis() as u64, is_ready, memory: 0 };
            watch.note(clock, Duration::ZERO, Some(sample));
            Some((watch.overrun(1.0, Duration::ZERO)?, clock.as_millis()))
        })
    };
    assert_eq!(stopped(10, true, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(40, true, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(1, true, 0), Some((Overrun::Working, 10_010)));
    assert_eq!(stopped(1, false, 0), Some((Overrun::Waiting, 3010)));
    assert_eq!(stopped(0, false, 0), Some((Overrun::Waiting, 1010)));
    assert_eq!(stopped(0, false, 60_000), Some((Overrun::Waiting, 60_920)));
}
