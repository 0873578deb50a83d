//! Picks the cases to run. Whatever could let a run pass by accident is refused here.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Error, Result};

use super::filter::Filter;
use crate::project::cases::{self, Case};
use crate::project::{Unanswered, Workspace};
use crate::report::one_line;

pub(super) struct Choice<'a> {
    pub filters: &'a [String],
    pub testdata: Option<&'a Path>,
    /// Without a `--program`, each case needs a crate to run it.
    pub needs_crates: bool,
}

impl Choice<'_> {
    pub fn root(&self, workspace: &Workspace) -> PathBuf {
        self.testdata.map_or_else(|| workspace.testdata(), PathBuf::from)
    }

    /// Also returns the chosen inputs that lack an answer. `refuse` gets each error, with the problem
    /// that it is about.
    pub fn cases(
        &self,
        workspace: &Workspace,
        refuse: &mut dyn FnMut(Option<&str>, Error),
    ) -> Result<(Vec<Case>, Vec<Unanswered>)> {
        let root = self.root(workspace);
        let (mut cases, mut unanswered) = cases::find_with_unanswered(&root)?;
        let filters: Vec<_> =
            self.filters.iter().map(|text| Filter::new(text, workspace, &root, &cases)).collect();
        let is_chosen =
            |name: &str| filters.is_empty() || filters.iter().any(|filter| filter.selects(name));
        let root_name = one_line(root.display());

        // A filter that stands for one of these needs no error of its own.
        let mut refused = Vec::new();
        if self.testdata.is_none() {
            for name in workspace.problems.iter().map(|problem| &*problem.name) {
                if is_chosen(name) && cases.iter().all(|case| case.problem() != Some(name)) {
                    refuse(
                        Some(name),
                        anyhow!("{name}: the problem has no cases in testdata/{name}"),
                    );
                    refused.push(name);
                }
            }
        }
        let folders = if self.needs_crates { top_folders(&root)? } else { BTreeSet::new() };
        refused.extend(
            folders.iter().map(String::as_str).filter(|name| workspace.problem(name).is_err()),
        );
        for (filter, text) in filters.iter().zip(self.filters) {
            let mut known = cases.iter().map(|case| &*case.name).chain(refused.iter().copied());
            if !known.any(|name| filter.selects(name)) {
                let mut message =
                    format!("the filter `{}` matches no case below {root_name}", one_line(text));
                let name = filter.name.split('/').next().unwrap_or_default();
                if self.needs_crates && workspace.problem(name).is_err() {
                    message += &format!("; {}", workspace.problems_near(name));
                }
                refuse(None, anyhow!(message));
            }
        }
        cases.retain(|case| is_chosen(&case.name));
        unanswered.retain(|input| is_chosen(&input.name));

        if self.needs_crates {
            for folder in folders {
                let Err(error) = workspace.problem(&folder) else { continue };
                let count = cases.extract_if(.., |case| case.problem() == Some(&folder)).count();
                if count > 0 || is_chosen(&folder) {
                    refuse(Some(&folder), error.context(one_line(&folder)));
                }
            }
            for stray in cases.extract_if(.., |case| case.problem().is_none()) {
                let misplaced =
                    anyhow!("a case must be inside its problem's folder, or be run with --program");
                refuse(
                    None,
                    stray.input().err().unwrap_or(misplaced).context(one_line(&stray.name)),
                );
            }
        }
        Ok((cases, unanswered))
    }
}

fn top_folders(root: &Path) -> Result<BTreeSet<String>> {
    let mut folders = BTreeSet::new();
    for entry in fs::read_dir(root)? {
        let path = entry?.path();
        if path.is_dir() && !cases::is_hidden(&path) {
            folders.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
        }
    }
    Ok(folders)
}
