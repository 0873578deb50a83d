//! Which seeds to try: first to find a failure, and then to find a smaller one.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{ensure, Context, Result};

use super::duel::{Duel, Finding};
use crate::os::parallel::{find_in_order, Jobs};
use crate::os::signals;
use crate::report::{print_stderr, progress_bar};

pub(super) const DEFAULT_RUNS: u32 = 200;

/// A seed also fixes the size, so one number names an input: seeds 0, 100, 200... have size 1.
const SIZES: u64 = 100;

pub(super) fn size_of(seed: u64) -> u64 {
    seed % SIZES + 1
}

pub(super) struct Search<'a> {
    duel: &'a Duel<'a>,
    runs: u32,
    jobs: Jobs,
    /// The hashes of the inputs that have passed.
    passed: Mutex<HashSet<u64>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(duel: &'a Duel, runs: u32, jobs: Jobs) -> Self {
        Self { duel, runs, jobs, passed: Mutex::default() }
    }

    pub(super) fn find(&self, first_seed: u64) -> Result<Option<Finding>> {
        let runs = self.runs;
        let found = self.first_finding("runs", runs.into(), |run| first_seed.wrapping_add(run))?;
        ensure!(
            found.is_some() || runs < 10 || self.passed().len() > 1,
            "all {runs} runs got the same input: the generator must use its SEED and SIZE"
        );
        Ok(found)
    }

    /// Tries each smaller size, from 1 up. After Ctrl-C or a fault, `finding` is still returned.
    pub(super) fn shrink(&self, finding: Finding) -> Finding {
        let mut has_warned = false;
        for size in 1..size_of(finding.seed) {
            let task = format!("shrinking seed {} to size {size}", finding.seed);
            let trouble =
                match self.first_finding(&task, self.tries_at(size), |i| size - 1 + i * SIZES) {
                    // Ctrl-C stops the programs, which looks like a failure of theirs.
                    _ if signals::has_come() => break,
                    Ok(None) => continue,
                    Ok(Some(smaller)) if smaller.culprit == finding.culprit => return smaller,
                    Ok(Some(other)) => format!(
                        "the other program gets {} on seed {}",
                        other.outcome.verdict, other.seed
                    ),
                    Err(error) => format!("{error:#}"),
                };
            if !std::mem::replace(&mut has_warned, true) {
                print_stderr(format_args!("warning: shrinking passes over size {size}: {trouble}"));
            }
        }
        finding
    }

    /// Whether the generator gives another input when it gets the finding's seed again.
    pub(super) fn is_unrepeatable(&self, finding: &Finding) -> bool {
        self.generate(finding.seed).is_ok_and(|input| input != finding.input)
    }

    fn generate(&self, seed: u64) -> Result<Vec<u8>> {
        let Duel { set, setup, limits, .. } = self.duel;
        setup.generate(&set.args, seed, size_of(seed), *limits)
    }

    /// How many seeds to try at a size. A rare bug needs many small inputs to show as often as it
    /// does in one large input.
    ///
    /// Fewer runs than the default do not lower this, so that a seed always gives one finding.
    fn tries_at(&self, size: u64) -> u64 {
        let runs = u64::from(self.runs.max(DEFAULT_RUNS));
        (16 * runs / (size * size)).max(runs / 10)
    }

    /// The first finding in order, whichever core met it first.
    fn first_finding(
        &self,
        task: &str,
        count: u64,
        seed: impl Fn(u64) -> u64 + Sync,
    ) -> Result<Option<Finding>> {
        let bar = progress_bar(count as usize, task);
        let work = |index: usize| self.try_seed(seed(index as u64));
        let found = find_in_order(self.jobs, count as usize, work, |outcome| {
            bar.inc(1);
            outcome.transpose()
        });
        found.transpose()
    }

    fn try_seed(&self, seed: u64) -> Result<Option<Finding>> {
        ensure!(!signals::has_come(), "interrupted");
        let input = self.generate(seed)?;
        let hash = xtask_scan::hash(&input);
        // Small inputs repeat often, and one that has passed need not run again.
        if self.passed().contains(&hash) {
            return Ok(None);
        }
        let found = self.duel.try_input(seed, input).with_context(|| format!("on seed {seed}"))?;
        if found.is_none() {
            self.passed().insert(hash);
        }
        Ok(found)
    }

    fn passed(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
