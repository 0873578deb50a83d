//! When a program is over its time limit. A busy machine must not change that.

use std::time::Duration;

use super::usage::Sample;

/// A program that only waits is stopped after this many times its limit, at the latest.
const PATIENCE: f64 = 3.0;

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
    pub most: Sample,
    activity: u64,
    /// The clock when the program was last seen to run.
    last_active: Duration,
    idle: Duration,
}

impl Stopwatch {
    /// `clock` leaves out any waiting that is not the program's fault.
    pub fn note(&mut self, clock: Duration, sample: Sample) {
        if std::mem::replace(&mut self.activity, sample.activity) != sample.activity {
            self.last_active = clock;
        }
        self.idle = clock.saturating_sub(self.last_active);
        self.most.cpu = self.most.cpu.max(sample.cpu);
        self.most.queued = self.most.queued.max(sample.queued);
        self.most.memory = self.most.memory.max(sample.memory);
    }

    /// `elapsed` is all the time on the clock, of which the program is not blamed for `excused`.
    pub fn overrun(&self, limit: f64, elapsed: Duration, excused: Duration) -> Option<Overrun> {
        let own_time = elapsed.saturating_sub(excused + self.most.queued);
        if has_worked_too_long(limit, self.most.cpu, elapsed) {
            return Some(Overrun::Working);
        }
        let is_waiting =
            self.idle.as_secs_f64() > limit || own_time.as_secs_f64() > PATIENCE * limit;
        is_waiting.then_some(Overrun::Waiting)
    }
}

#[test]
fn only_work_or_waiting_of_its_own_puts_a_program_over() {
    // Each program gains this much CPU time and time in the queue, for every 10 ms on the clock.
    let stopped = |cpu: u64, queued: u64| {
        let mut watch = Stopwatch::default();
        (1..).find_map(|step| {
            let [clock, cpu, queued] = [10, cpu, queued].map(|ms| Duration::from_millis(ms * step));
            watch.note(clock, Sample { cpu, activity: cpu.as_millis() as u64, queued, memory: 0 });
            Some((watch.overrun(1.0, clock, Duration::ZERO)?, clock.as_millis()))
        })
    };
    assert_eq!(stopped(10, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(40, 0), Some((Overrun::Working, 1010)));
    assert_eq!(stopped(1, 9), Some((Overrun::Working, 10_010)));
    assert_eq!(stopped(1, 0), Some((Overrun::Waiting, 3010)));
    assert_eq!(stopped(0, 0), Some((Overrun::Waiting, 1010)));
}
