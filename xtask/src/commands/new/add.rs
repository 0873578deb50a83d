//! `new --add`: starters for the examples of a problem that exists.

use anyhow::{ensure, Result};

use crate::project::{manifest, starters, CaseSet, Role, Workspace};
use crate::report::{print_stderr, print_stdout};

pub fn run(workspace: &Workspace, name: &str, roles: &[Role]) -> Result<()> {
    let problem = CaseSet::named(workspace, Some(name))?.problem;
    let (mut added, mut checker) = (Vec::new(), None);
    for &role in roles {
        let path = match problem.target(role) {
            Ok(example) => {
                let path = workspace.short_path(&example.src_path);
                print_stdout(format_args!("note: {path} exists already, and is left as it is"));
                example.src_path.clone().into()
            }
            Err(_) if added.contains(&role) => continue,
            Err(_) => {
                let path = starters::add(problem, role)?;
                let name = workspace.short_path(&path);
                print_stdout(format_args!("Created {name}. It fails until you have finished it."));
                added.push(role);
                path
            }
        };
        checker = checker.or((role == Role::Checker).then_some(path));
    }
    if let Some(checker) = checker {
        let removed = manifest::stop_comparing_lines(problem)?;
        let note = workspace.note_on_unused(problem, &checker);
        let path = workspace.short_path(&problem.package.manifest_path);
        let purpose = if note.is_none() { ", so that the checker decides" } else { "" };
        for key in removed {
            print_stdout(format_args!("Removed `{key}` from {path}{purpose}."));
            added.push(Role::Checker);
        }
        note.iter().for_each(print_stderr);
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
