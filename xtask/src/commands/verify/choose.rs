//! Picks the cases to run. Whatever could let a run pass by accident is refused here.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Error, Result};

use crate::project::cases::{self, Case};
use crate::project::Workspace;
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

    pub fn cases(&self, workspace: &Workspace, refuse: &mut dyn FnMut(Error)) -> Result<Vec<Case>> {
        let root = self.root(workspace);
        let mut cases = cases::find(&root)?;
        // `round` stands for `round-a`, `round-b` and so on, unless it names something itself.
        let is_round = |filter: &&String| {
            workspace.problem(filter).is_err()
                && !cases.iter().any(|case| selects(filter, &case.name))
        };
        let rounds: Vec<_> = self.filters.iter().filter(is_round).collect();
        let selects = |filter: &String, name: &str| {
            selects(filter, name)
                || rounds.contains(&filter) && name.starts_with(&format!("{filter}-"))
        };
        let is_chosen =
            |name: &str| self.filters.is_empty() || self.filters.iter().any(|f| selects(f, name));
        let root_name = one_line(root.display());

        if self.testdata.is_none() {
            for name in workspace.problems.iter().map(|problem| &*problem.name) {
                if is_chosen(name) && cases.iter().all(|case| case.problem() != Some(name)) {
                    refuse(anyhow!("{name}: the problem has no cases in testdata/{name}"));
                }
            }
        }
        for filter in self.filters {
            if !cases.iter().any(|case| selects(filter, &case.name)) {
                let mut message =
                    format!("the filter `{}` matches no case below {root_name}", one_line(filter));
                let name = filter.split('/').next().unwrap_or_default();
                if self.needs_crates && workspace.problem(name).is_err() {
                    message += &format!("; {}", workspace.problems_near(name));
                }
                refuse(anyhow!(message));
            }
        }
        cases.retain(|case| is_chosen(&case.name));

        if self.needs_crates {
            for folder in top_folders(&root)? {
                let Err(error) = workspace.problem(&folder) else { continue };
                let count = cases.extract_if(.., |case| case.problem() == Some(&folder)).count();
                if count > 0 || is_chosen(&folder) {
                    refuse(error.context(one_line(folder)));
                }
            }
            for stray in cases.extract_if(.., |case| case.problem().is_none()) {
                let misplaced =
                    anyhow!("a case must be inside its problem's folder, or be run with --program");
                refuse(stray.input().err().unwrap_or(misplaced).context(one_line(&stray.name)));
            }
        }
        Ok(cases)
    }
}

/// A filter matches whole parts of a path. It may end in `.in`, as a shell completes it.
fn selects(filter: &str, name: &str) -> bool {
    let filter = Path::new(filter.trim_start_matches("./"));
    let is_input = cases::extension_of(filter) == Some("in");
    Path::new(name).starts_with(filter) || is_input && filter.with_extension("") == Path::new(name)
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
