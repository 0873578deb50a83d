//! What one argument of `verify` stands for.

use std::path::Path;

use crate::project::cases::{extension_of, Case};
use crate::project::Workspace;

pub(super) struct Filter {
    /// A path below the test data.
    pub name: String,
    /// Whether it also stands for `NAME-a`, `NAME-b` and so on.
    is_round: bool,
}

impl Filter {
    /// `text` is tried as a name, then as a round, and last as a path from the current folder.
    pub fn new(text: &str, workspace: &Workspace, root: &Path, cases: &[Case]) -> Self {
        let [name, round] = [false, true].map(|is_round| Self { name: text.into(), is_round });
        let has_case = |filter: &Self| cases.iter().any(|case| filter.selects(&case.name));
        if has_case(&name) || workspace.problem(text).is_ok() {
            return name;
        }
        let has_problem = workspace.problems.iter().any(|problem| round.selects(&problem.name));
        if has_case(&round) || has_problem {
            return round;
        }
        let Some(below) = workspace.name_at(Path::new(text), root) else { return round };
        let case = cases.iter().find(|case| case.has_file(&root.join(&below)));
        Self { name: case.map_or(below, |case| case.name.clone()), is_round: false }
    }

    /// A filter matches whole parts of a path. It may end in `.in`, as a shell completes it.
    pub fn selects(&self, name: &str) -> bool {
        let filter = Path::new(self.name.trim_start_matches("./"));
        let is_input = extension_of(filter) == Some("in");
        Path::new(name).starts_with(filter)
            || is_input && filter.with_extension("") == Path::new(name)
            || self.is_round && name.starts_with(&format!("{}-", self.name))
    }
}
