//! When a program is over its time limit. A busy machine must not change that.

use std::mem::replace;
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
    pub system: Duration,
    pub memory: u64,
    /// The most waiting that has counted against the limit at any look.
    pub waited: Duration,
    /// The time since the start, as of the last look.
    elapsed: Duration,
    /// The part of that time in which xtask was watching.
    watched: Duration,
    /// The part of the watched time in which no thread was ready to run.
    asleep: Duration,
    /// The time in which a thread was ready to run. Long gaps count in full, since a busy machine
    /// causes them, and another program may be waiting for this one all the while.
    ready: Duration,
    activity: u64,
    /// How much waiting had been excused at the last look.
    excused: Duration,
    /// How long the program has worked or slept in all, less what was excused.
    own_time: Duration,
    /// How long it has slept since it last ran, less what was excused.
    idle: Duration,
}

impl Stopwatch {
    /// `excused` is how long the program has so far had to wait for others.
    pub fn note(&mut self, elapsed: Duration, excused: Duration, sample: Option<Sample>) {
        let gap = elapsed - replace(&mut self.elapsed, elapsed);
        let step = gap.min(LONGEST_STEP);
        // An excuse that is not needed now is not saved up, or it would pay for later idling.
        let excuse = excused.saturating_sub(replace(&mut self.excused, excused));
        let spent_before = self.spent();
        self.watched += step;
        match sample.is_some_and(|sample| sample.is_ready) {
            true => self.ready += gap,
            false => self.asleep += step,
        }
        if let Some(Sample { cpu, system, activity, is_ready, memory }) = sample {
            let has_run = replace(&mut self.activity, activity) != activity || is_ready;
            self.idle =
                if has_run { Duration::ZERO } else { (self.idle + step).saturating_sub(excuse) };
            self.cpu = self.cpu.max(Some(cpu));
            self.system = self.system.max(system);
            self.memory = self.memory.max(memory);
        }
        self.own_time = (self.own_time + self.spent() - spent_before).saturating_sub(excuse);
        self.waited = self.waited.max(self.idle).max(self.own_time.div_f64(PATIENCE));
    }

    /// The watched time, without the wait for a processor.
    fn spent(&self) -> Duration {
        self.watched.min(self.asleep + self.cpu.unwrap_or_default())
    }

    /// How long the program has worked, or has waited for a processor to work on.
    pub fn busy(&self) -> Duration {
        self.cpu.unwrap_or_default().min(self.watched).max(self.ready)
    }

    pub fn overrun(&self, limit: f64) -> Option<Overrun> {
        let cpu = self.cpu.unwrap_or_default();
        if has_worked_too_long(limit, cpu, self.elapsed) {
            return Some(Overrun::Working);
        }
        (self.waited.as_secs_f64() > limit).then_some(Overrun::Waiting)
    }
}

#[test]
fn only_work_or_waiting_of_its_own_puts_a_program_over() {
    // There is a look every 10 ms, and each finds `cpu` more milliseconds of CPU time.
    let stopped = |cpu: u64, is_ready: bool, pause: u64| {
        let mut watch = Stopwatch::default();
        (1..).find_map(|step| {
            let [clock, cpu] = [pause + 10 * step, cpu * step].map(Duration::from_millis);
            let sample =
                Sample { cpu, activity: cpu.as_millis() as u64, is_ready, ..Sample::default() };
            watch.note(clock, Duration::ZERO, Some(sample));
            Some((watch.overrun(1.0)?, clock.as_millis()))
        })
    };
    assert_eq!(stopped(10, true, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(40, true, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(1, true, 0), Some((Overrun::Working, 10_010)));
    assert_eq!(stopped(1, false, 0), Some((Overrun::Waiting, 3010)));
    assert_eq!(stopped(0, false, 0), Some((Overrun::Waiting, 1010)));
    assert_eq!(stopped(0, false, 60_000), Some((Overrun::Waiting, 60_920)));
}

#[test]
fn an_excuse_pays_for_the_waiting_before_it_and_never_for_later_idling() {
    // For five seconds, each look of 10 ms comes with an excuse of 50 ms.
    let stopped = |activity: fn(u64) -> u64| {
        let mut watch = Stopwatch::default();
        (1..).find_map(|step: u64| {
            let [clock, excused] = [10 * step, 50 * step.min(500)].map(Duration::from_millis);
            watch.note(
                clock,
                excused,
                Some(Sample { activity: activity(step), ..Sample::default() }),
            );
            watch.overrun(1.0).map(|_| clock.as_millis())
        })
    };
    assert_eq!(stopped(|_| 0), Some(6010));
    assert_eq!(stopped(|step| step), Some(8010));
}

#[test]
fn work_and_the_wait_for_a_processor_are_told_from_sleep() {
    let after = |looks: &[(u64, bool, u64)]| {
        let mut watch = Stopwatch::default();
        for (step, &(cpu, is_ready, memory)) in (1..).zip(looks) {
            let sample =
                Sample { cpu: Duration::from_millis(cpu), is_ready, memory, ..Sample::default() };
            watch.note(Duration::from_millis(10 * step), Duration::ZERO, Some(sample));
        }
        ([watch.busy(), watch.own_time, watch.idle].map(|time| time.as_millis()), watch.memory)
    };
    assert_eq!(after(&[(0, false, 9), (4, true, 1)]), ([10, 14, 0], 9));
    assert_eq!(after(&[(0, false, 1), (50, false, 1)]), ([20, 20, 20], 1));

    let mut starved = Stopwatch::default();
    let ready = Sample { is_ready: true, ..Sample::default() };
    starved.note(5 * LONGEST_STEP, Duration::ZERO, Some(ready));
    assert_eq!(starved.busy(), 5 * LONGEST_STEP);
}
