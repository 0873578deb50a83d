//! Hands a built problem to the bundler.

use std::path::Path;
use std::thread;

use anyhow::Result;

use super::Programs;
use crate::bundle::{Bundle, Bundler, Compiler};
use crate::os::{scratch, MIB};
use crate::project::{CaseSet, Provided};

impl Programs<'_> {
    /// The bundle of a judge `variant`, whose binary has been built.
    pub fn bundle(
        &self,
        variant: &CaseSet,
        provided: &[Provided],
        rustc: Option<&Path>,
    ) -> Result<Bundle> {
        let (folder, solve) = (scratch::folder()?, variant.variant()?.solve);
        let bundler = Bundler {
            workspace: self.request.workspace,
            problem: variant.problem,
            solve: solve.as_deref(),
            built: &self.solutions,
            provided,
            compiler: Compiler { rustc, folder: folder.path(), is_at_judge: false },
        };
        // Parsing and pruning recurse deeply, and the main thread has only 1 MiB on Windows.
        thread::scope(|scope| {
            let worker = thread::Builder::new()
                .stack_size(256 * MIB)
                .spawn_scoped(scope, || bundler.bundle())?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
