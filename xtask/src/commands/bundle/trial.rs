//! Puts a bundle to the test, as a judge would.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use crate::judge::{run_alone, Expected, Judge, Outcome, Verdict, LONGEST_OUTPUT};
use crate::os::scratch;
use crate::os::{Limits, Program};
use crate::project::build::Built;
use crate::project::case_set::CaseSet;
use crate::project::cases;
use crate::report::{indented, one_line, shortened};

const GENERATED_INPUTS: u64 = 30;

/// The inner error is what rustc says, with the lines that it means.
pub(super) fn compile(
    text: &str,
    edition: &str,
    rustc: &Path,
    folder: &Path,
) -> Result<Result<Program, String>> {
    fs::write(folder.join("bundle.rs"), text)?;
    let mut command = Command::new(rustc);
    command.args(["--edition", edition, "-O", "--error-format=short", "bundle.rs"]);
    // A judge sets none of cargo's variables. Rustup needs only the home.
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    let result = command.current_dir(folder).output();
    let result = result.with_context(|| format!("cannot run {}", rustc.display()))?;
    if result.status.success() {
        return Ok(Ok(Program::at(
            folder.join("bundle").with_extension(env::consts::EXE_EXTENSION),
        )));
    }
    let with_its_line = |message: &str| {
        let number = message.split(':').nth(1).and_then(|number| number.parse::<usize>().ok());
        let line = number.and_then(|number| text.lines().nth(number.checked_sub(1)?));
        format!(
            "{}\n{}",
            shortened(message, 300),
            indented(&shortened(line.unwrap_or_default().trim(), 100))
        )
        .trim_end()
        .to_owned()
    };
    let messages: Vec<_> =
        String::from_utf8_lossy(&result.stderr).lines().take(8).map(with_its_line).collect();
    Ok(Err(indented(&messages.join("\n"))))
}

/// Returns how many there are. A bundle's errors are plainer, so `.err` files are not compared.
pub fn pass_cases(bundle: &Program, folder: &CaseSet, judge: &Judge) -> Result<usize> {
    let mut passed = 0;
    for case in cases::find(&folder.path)? {
        if case.args()? == folder.args {
            let pass = || {
                let expected = Expected { stderr: None, ..case.expected()? };
                judge.judge(bundle, case.input()?, &expected)?.accepted()
            };
            pass()
                .with_context(|| format!("the bundle fails {folder}/{}", one_line(&case.name)))?;
            passed += 1;
        }
    }
    ensure!(passed > 0, "testdata/{folder} has no case to check the bundle with");
    Ok(passed)
}

/// Runs both on generated inputs, and returns on how many they agree.
///
/// It stops early if the generator is absent or fails, or the binary gives nothing to compare with.
pub fn agree_with_binary(
    bundle: &Program,
    binary: &Program,
    folder: &CaseSet,
    built: &Built,
    judge: &Judge,
) -> Result<u64> {
    // An input that no longer fits the problem may keep the binary busy for ever.
    let brief = Limits { seconds: 2.0, ..Limits::DEFAULT };
    for seed in 0..GENERATED_INPUTS {
        let size = 1 + seed * seed / 9;
        let Ok(input) = folder.generate(built, seed, size, brief) else { return Ok(seed) };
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
