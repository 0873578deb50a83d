//! Puts a bundle to the test, as a judge would.

use anyhow::{ensure, Context, Result};

use crate::judge::{run_alone, Expected, Judge, Outcome, Panic, Verdict, LONGEST_OUTPUT};
use crate::os::{scratch, Limits, Program};
use crate::project::{cases, CaseSet, Role};
use crate::report::{counted, one_line};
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

/// Runs both on generated inputs, and returns a line on how far they agree.
///
/// It stops early if the generator fails, or the binary gives nothing to compare with.
pub fn compare_with_binary(bundle: &Program, set: &CaseSet, setup: &Setup) -> Result<String> {
    let (binary, judge) = (&setup.solution(&set.args), &setup.judge);
    // An input that no longer fits the problem may keep the binary busy for ever.
    let brief = Limits { seconds: 2.0, ..Limits::DEFAULT };
    let mut agreed = 0;
    let mut why_none = "the binary accepts none of the generator's inputs";
    for seed in 0..GENERATED_INPUTS {
        let size = 1 + seed * seed / 9;
        let Ok(input) = setup.generate(&set.args, seed, size, brief) else {
            let exists = set.problem.target(Role::Generator).is_ok();
            why_none = if exists { "the generator fails" } else { "there is no generator" };
            break;
        };
        let input = scratch::file(&input)?;
        let run = |program, limits| match judge.interactor {
            Some(_) => judge.with_limits(limits).run(program, &input, &Expected::NO_ANSWER),
            None => run_alone(program, Some(&input), limits, LONGEST_OUTPUT),
        };
        let has_ended = |outcome: &Outcome| {
            use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
            !matches!(outcome.verdict, TimeLimit | MemoryLimit | OutputLimit)
        };
        let Some(wanted) = run(binary, brief).ok().filter(has_ended) else { break };
        // After a panic, a judge's build flushes buffers that the binary's build does not.
        let has_panicked = !wanted.is_accepted() && Panic::find(&wanted.stderr).is_some();
        let agrees = |other: Result<Outcome>| {
            other.is_ok_and(|other| {
                other.verdict == wanted.verdict && (has_panicked || other.output == wanted.output)
            })
        };
        if !agrees(run(bundle, Limits::DEFAULT)) {
            // A solution may print any of several answers, as when it walks a `HashMap`.
            let is_steady = (0..20)
                .all(|_| agrees(run(binary, brief)) && !agrees(run(bundle, Limits::DEFAULT)));
            let which = format!("the generator's input for seed {seed}, size {size}");
            ensure!(!is_steady, "the bundle differs from the binary on {which}");
            why_none = "the binary's output changes from run to run";
            break;
        }
        agreed += usize::from(wanted.is_accepted());
    }
    Ok(match agreed {
        0 => format!("it was not compared with the binary on generated inputs: {why_none}"),
        _ => format!("it agrees with the binary on {}", counted(agreed, "generated input")),
    })
}
