//! Puts a bundle to the test, as a judge would.

use anyhow::{anyhow, ensure, Result};

use crate::bundle::{Bundle, AT_JUDGE};
use crate::judge::{run_alone, trace_warning, Expected, Outcome, Verdict, LONGEST_OUTPUT};
use crate::os::{scratch, Limits, Program};
use crate::project::cases::Case;
use crate::project::{CaseSet, Role};
use crate::report::{counted, one_line, print_stderr};
use crate::setup::Setup;

const GENERATED_INPUTS: u64 = 30;

const NOT_COMPARED: &str = "it was not compared with the binary on generated inputs";

const SKIP_CASES: &str = "pass --skip-cases to bundle it without running it";

/// Returns what the bundle has passed, as the end of a report.
pub fn run(bundle: &Bundle, set: &CaseSet, setup: &Setup) -> Result<String> {
    let passed = counted(pass_cases(bundle, set, setup)?, "case");
    let like_binary = bundle.away_from_judge.as_ref().unwrap_or(&bundle.program);
    let comparison = compare_with_binary(like_binary, set, setup)?;
    Ok(format!("it compiles and passes {passed}{}\n{comparison}", conditions(bundle)))
}

/// What to add to a line about the cases, if they ran in another build than the binary's.
fn conditions(bundle: &Bundle) -> String {
    bundle.away_from_judge.as_ref().map(|_| format!(" {AT_JUDGE}")).unwrap_or_default()
}

/// Returns how many cases there are.
fn pass_cases(bundle: &Bundle, set: &CaseSet, setup: &Setup) -> Result<usize> {
    let (mut passed, mut warning) = (0, None);
    for case in set.cases()? {
        if case.args()? != set.args {
            continue;
        }
        let name = format!("{set}/{}", one_line(&case.name));
        let stderr = pass(&bundle.program, &case, setup).map_err(|error| {
            let mut message = format!("the bundle fails {name}{}: {error:#}", conditions(bundle));
            if pass(&setup.solution(&set.args), &case, setup).is_err() {
                message += "\nthe binary fails it too; if the case cannot judge this problem, ";
                message += SKIP_CASES;
            }
            anyhow!(message)
        })?;
        warning = warning.or_else(|| trace_warning("the bundle", &name, &stderr));
        passed += 1;
    }
    ensure!(
        passed > 0,
        "testdata/{set} has no case to check the bundle with\n\
         put one there as sample.in and sample.out, or {SKIP_CASES}"
    );
    if let Some(warning) = warning {
        print_stderr(warning);
    }
    Ok(passed)
}

/// Returns what the program wrote to stderr, unless the case is about an error or a warning.
fn pass(program: &Program, case: &Case, setup: &Setup) -> Result<Vec<u8>> {
    let mut expected = case.expected()?;
    // A bundle's messages are plainer than the binary's, so `.err` files are not compared.
    let expects_message = expected.stderr.take().is_some() || expected.status != 0;
    let outcome = setup.judge_case(program, case.input()?, &expected)?.accepted()?;
    Ok(if expects_message { Vec::new() } else { outcome.stderr })
}

/// Runs both on generated inputs, and returns a line on how far they agree.
///
/// It stops early if the generator fails, or the binary gives nothing to compare with.
fn compare_with_binary(bundle: &Program, set: &CaseSet, setup: &Setup) -> Result<String> {
    let (binary, judge) = (&setup.solution(&set.args), &setup.judge);
    // An input that no longer fits the problem may keep the binary busy for ever.
    let brief = Limits { seconds: 2.0, ..Limits::DEFAULT };
    let (mut agreed, mut why_stopped) = (0, None);
    if !set.problem.has(Role::Generator) {
        let command = set.problem.command_to_add(&[Role::Generator]);
        return Ok(format!("{NOT_COMPARED}: there is no generator ({command})"));
    }
    for seed in 0..GENERATED_INPUTS {
        let size = 1 + seed * seed / 9;
        let input = match setup.generate(&set.args, seed, size, brief) {
            Ok(input) => scratch::file(&input)?,
            Err(error) => {
                why_stopped = Some(error.to_string());
                break;
            }
        };
        let run = |program, limits| match judge.interactor {
            Some(_) => judge.with_limits(limits).run(program, &input, &Expected::NO_ANSWER),
            None => run_alone(program, Some(&input), limits, LONGEST_OUTPUT),
        };
        let has_ended = |outcome: &Outcome| {
            use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
            !matches!(outcome.verdict, TimeLimit | MemoryLimit | OutputLimit)
        };
        let Some(wanted) = run(binary, brief).ok().filter(has_ended) else { break };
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
            why_stopped = Some("the binary's output changes from run to run".into());
            break;
        }
        agreed += usize::from(wanted.is_accepted());
    }
    let agreement = format!("it agrees with the binary on {}", counted(agreed, "generated input"));
    Ok(match (agreed, why_stopped) {
        (0, None) => format!("{NOT_COMPARED}: the binary accepts none of the generator's inputs"),
        (0, Some(reason)) => format!("{NOT_COMPARED}: {reason}"),
        (_, None) => agreement,
        (_, Some(reason)) => format!("{agreement}, and then {reason}"),
    })
}
