//! Puts a bundle to the test, as a judge would.

use anyhow::{ensure, Context, Result};

use crate::judge::{run_alone, Expected, Judge, Outcome, Verdict, LONGEST_OUTPUT};
use crate::os::{scratch, Limits, Program};
use crate::project::{cases, CaseSet};
use crate::report::one_line;
use crate::setup::Setup;

const GENERATED_INPUTS: u64 = 30;

/// Returns how many there are. A bundle's errors are plainer, so `.err` files are not compared.
pub fn pass_cases(bundle: &Program, set: &CaseSet, judge: &Judge) -> Result<usize> {
    let mut passed = 0;
    for case in cases::find(&set.path)? {
        if case.args()? == set.args {
            let pass = || {
                let expected = Expected { stderr: None, ..case.expected()? };
                judge.judge(bundle, case.input()?, &expected)?.accepted()
            };
            pass().with_context(|| format!("the bundle fails {set}/{}", one_line(&case.name)))?;
            passed += 1;
        }
    }
    ensure!(passed > 0, "testdata/{set} has no case to check the bundle with");
    Ok(passed)
}

/// Runs both on generated inputs, and returns on how many they agree.
///
/// It stops early if the generator is absent or fails, or the binary gives nothing to compare with.
pub fn agree_with_binary(bundle: &Program, set: &CaseSet, setup: &Setup) -> Result<u64> {
    let (binary, judge) = (&setup.solution(&set.args), &setup.judge);
    // An input that no longer fits the problem may keep the binary busy for ever.
    let brief = Limits { seconds: 2.0, ..Limits::DEFAULT };
    for seed in 0..GENERATED_INPUTS {
        let size = 1 + seed * seed / 9;
        let Ok(input) = setup.generate(&set.args, seed, size, brief) else { return Ok(seed) };
        let input = scratch::file(&input)?;
        let run = |program, limits| match judge.interactor {
            Some(_) => judge.with_limits(limits).run(program, &input, &Expected::NO_ANSWER),
            None => run_alone(program, Some(&input), limits, LONGEST_OUTPUT),
        };
        let has_ended = |outcome: &Outcome| {
            !matches!(
                outcome.verdict,
                Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
            )
        };
        let Some(wanted) = run(binary, brief).ok().filter(has_ended) else { return Ok(seed) };
        let agrees = |other: Result<Outcome>| {
            other
                .is_ok_and(|other| other.verdict == wanted.verdict && other.output == wanted.output)
        };
        if !agrees(run(bundle, Limits::DEFAULT)) {
            // A solution may print any of several answers, as when it walks a `HashMap`.
            let is_steady = (0..20)
                .all(|_| agrees(run(binary, brief)) && !agrees(run(bundle, Limits::DEFAULT)));
            let which = format!("the generator's input for seed {seed}, size {size}");
            ensure!(!is_steady, "the bundle differs from the binary on {which}");
            return Ok(seed);
        }
    }
    Ok(GENERATED_INPUTS)
}
