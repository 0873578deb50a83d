//! Lets the bundle decide whether a solution is too slow.
//!
//! A bundle is one crate, so calls into a library are inlined there and not in the binary. That can
//! make the binary several times slower. A bundle takes seconds to make, so it waits until it is needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::bundling::bundle_for_timing;
use crate::bundle::Bundle;
use crate::judge::{Outcome, Panic};
use crate::os::{lock, Program};
use crate::project::{Built, CaseSet, Problem, Workspace};
use crate::report::{one_line, print_stderr, progress_bar};

/// A problem's bundles, each made when it is first needed.
pub struct Timing<'a> {
    workspace: &'a Workspace,
    built: &'a Built,
    problem: &'a Problem,
    /// Each is under the name of its judge variant. `None` stands for the folders that have none.
    bundles: Mutex<BTreeMap<Option<String>, Option<Arc<Bundle>>>>,
}

impl<'a> Timing<'a> {
    /// Only a problem with a library needs this. Any other binary is as quick as its bundle.
    pub fn of(workspace: &'a Workspace, built: &'a Built, problem: &'a Problem) -> Option<Self> {
        problem.has_library().then(|| Self { workspace, built, problem, bundles: Mutex::default() })
    }

    /// What `run` makes of the bundle for a `folder` of cases with these `args`, if there is one.
    pub fn run_bundle(
        &self,
        folder: &str,
        args: &[String],
        run: impl FnOnce(&Program) -> Result<Outcome>,
    ) -> Option<Result<Outcome>> {
        let bundle = self.bundle(folder, args)?;
        Some(run(&bundle.program).map(|mut outcome| {
            let places = |Panic { place, .. }| Some((bundle.source.translate(&place)?, place));
            if let Some((users_place, place)) = Panic::find(&outcome.stderr).and_then(places) {
                outcome.move_panic(&place, &users_place);
            }
            outcome
        }))
    }

    fn bundle(&self, folder: &str, args: &[String]) -> Option<Arc<Bundle>> {
        let variant = CaseSet::bundled_for(self.workspace, self.problem, folder, args);
        let key = variant.as_ref().ok().map(|variant| variant.name.clone());
        let make = || {
            let _bar = progress_bar(1, "making the bundle, to time it");
            let variant = variant?;
            let bundle = bundle_for_timing(self.workspace, self.built, &variant)
                .with_context(|| format!("`cargo xtask bundle {variant}` fails"))?;
            anyhow::Ok((variant, bundle))
        };
        let with_note = || match make() {
            Ok((variant, bundle)) => {
                print_stderr(format_args!(
                    "note: {} is timed as a bundle, since that inlines its libraries",
                    one_line(variant)
                ));
                Some(Arc::new(bundle))
            }
            Err(reason) => {
                print_stderr(format_args!(
                    "note: {} may be quicker as a bundle, but the binary's verdict stands, since {}",
                    self.problem.name,
                    one_line(reason)
                ));
                None
            }
        };
        let mut bundles = lock(&self.bundles);
        bundles.entry(key).or_insert_with(with_note).clone()
    }
}
