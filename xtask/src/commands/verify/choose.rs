//! Picks the cases to run. Whatever could let a run pass by accident is refused here.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{anyhow, ensure, Result};

use super::{Args, Score};
use crate::project::cases::{self, Case};
use crate::project::Workspace;
use crate::report::one_line;

pub(super) fn cases(args: &Args, workspace: &Workspace, score: &mut Score) -> Result<Vec<Case>> {
    let root = args.testdata.clone().unwrap_or_else(|| workspace.testdata());
    let is_chosen =
        |name: &str| args.filters.is_empty() || args.filters.iter().any(|f| selects(f, name));
    let mut cases = cases::find(&root)?;
    let root_name = one_line(root.display());

    if args.testdata.is_none() {
        for name in workspace.problems.iter().map(|problem| &*problem.name) {
            if is_chosen(name) && cases.iter().all(|case| case.problem() != Some(name)) {
                score.refuse(anyhow!("{name}: the problem has no cases in testdata/{name}"));
            }
        }
    }
    for filter in &args.filters {
        if !cases.iter().any(|case| selects(filter, &case.name)) {
            let filter = one_line(filter);
            score.refuse(anyhow!("the filter `{filter}` matches no case below {root_name}"));
        }
    }
    cases.retain(|case| is_chosen(&case.name));

    // Without a program of the user's own, each case needs a crate to run it.
    if args.program.is_none() {
        for folder in top_folders(&root)? {
            let Err(error) = workspace.problem(&folder) else { continue };
            let count = cases.extract_if(.., |case| case.problem() == Some(&folder)).count();
            if count > 0 || is_chosen(&folder) {
                score.refuse(error.context(one_line(folder)));
            }
        }
        for stray in cases.extract_if(.., |case| case.problem().is_none()) {
            let misplaced =
                anyhow!("a case must be inside its problem's folder, or be run with --program");
            score.refuse(stray.input().err().unwrap_or(misplaced).context(one_line(&stray.name)));
        }
    }
    ensure!(!cases.is_empty() || score.failed > 0, "there are no cases in {root_name}");
    Ok(cases)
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
