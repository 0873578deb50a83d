//! Hands a built problem to the bundler.

use std::path::Path;
use std::thread;

use anyhow::Result;

use crate::bundle::{Bundle, Bundler, Compiler, Purpose};
use crate::os::{scratch, MIB};
use crate::project::{Built, CaseSet, Provided, Workspace};

/// The bundle of a judge `variant`, compiled only as its judge would compile it.
pub fn bundle_for_timing(
    workspace: &Workspace,
    built: &Built,
    variant: &CaseSet,
) -> Result<Bundle> {
    let provided = variant.problem.settings()?.provided;
    bundle(workspace, built, variant, &provided, None, Purpose::Timing)
}

/// The bundle of a judge `variant`, whose binary is among the `built`.
pub fn bundle(
    workspace: &Workspace,
    built: &Built,
    variant: &CaseSet,
    provided: &[Provided],
    rustc: Option<&Path>,
    purpose: Purpose,
) -> Result<Bundle> {
    let (folder, solve) = (scratch::folder()?, variant.variant()?.solve);
    let bundler = Bundler {
        workspace,
        problem: variant.problem,
        solve: solve.as_deref(),
        built,
        provided,
        compiler: Compiler { rustc, folder: folder.path(), is_at_judge: false },
        purpose,
    };
    // Parsing and pruning recurse deeply, and the main thread has only 1 MiB on Windows.
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(256 * MIB)
            .spawn_scoped(scope, || bundler.bundle())?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
