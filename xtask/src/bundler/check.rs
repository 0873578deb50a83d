//! Puts a bundle to the test, as a judge would.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{bail, ensure, Context, Result};

use super::{Bundle, INLINED};
use crate::judging::Judge;
use crate::process::Program;
use crate::text::{excerpt, indented};
use crate::workspace::cases;
use crate::workspace::folder::Folder;

pub fn compile(bundle: &Bundle, scratch: &Path) -> Result<Program> {
    fs::write(scratch.join("bundle.rs"), &bundle.text)?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2021", "-O", "--error-format=short", "bundle.rs"]);
    let result = rustc.current_dir(scratch).output().context("cannot run rustc")?;
    if !result.status.success() {
        let mut reason = indented(&excerpt(&result.stderr, 12, 0, 200));
        for name in &bundle.left_out {
            reason +=
                &format!("\nthe solution imports `{name}`, which cannot be inlined: {INLINED}");
        }
        bail!("rustc refuses the bundle:\n{reason}");
    }
    Ok(Program::at(scratch.join("bundle").with_extension(env::consts::EXE_EXTENSION)))
}

/// Returns how many there are. A bundle's errors are plainer, so `.err` files are not compared.
pub fn pass_cases(program: &Program, folder: &Folder, judge: &Judge) -> Result<usize> {
    let mut passed = 0;
    for case in cases::find(&folder.path)? {
        if case.args()? == folder.args {
            let refusal = || format!("the bundle fails {folder}/{}", case.name);
            let mut expected = case.expected().with_context(refusal)?;
            expected.stderr = None;
            judge
                .judge(program, case.input()?, &expected)
                .and_then(|outcome| outcome.accepted())
                .with_context(refusal)?;
            passed += 1;
        }
    }
    ensure!(passed > 0, "testdata/{folder} has no case to check the bundle with");
    Ok(passed)
}
