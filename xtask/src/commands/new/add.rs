//! `new --add`: starters for the examples of a problem that exists.

use anyhow::{ensure, Result};

use crate::project::{starters, CaseSet, Role, Workspace};
use crate::report::print_stdout;

pub fn run(workspace: &Workspace, name: &str, roles: &[Role]) -> Result<()> {
    let problem = CaseSet::named(workspace, Some(name))?.problem;
    let mut added = Vec::new();
    for &role in roles {
        if let Ok(example) = problem.target(role) {
            let path = workspace.short_path(&example.src_path);
            print_stdout(format_args!("note: {path} exists already, and is left as it is"));
        } else if !added.contains(&role) {
            let path = workspace.short_path(starters::add(problem, role)?);
            print_stdout(format_args!("Created {path}. It fails until you have finished it."));
            added.push(role);
        }
    }
    if added.contains(&Role::Interactor) {
        print_stdout(format_args!(
            "A case is what the interactor knows: put one in testdata/{}/1.in. It needs no answer.",
            problem.name
        ));
    }
    ensure!(!added.is_empty(), "nothing was added");
    Ok(())
}
