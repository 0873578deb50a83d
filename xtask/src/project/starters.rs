//! The examples that `new --add` writes. Each fails until the user has finished it.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{bail, Context, Result};

use super::problem::{Problem, Role};

/// Returns the path of the new file.
pub fn add(problem: &Problem, role: Role) -> Result<PathBuf> {
    let code = match role {
        Role::Solution => bail!("a problem has its solution already"),
        Role::Generator => include_str!("../../template/starters/generator.rs"),
        Role::Reference => include_str!("../../template/starters/reference.rs"),
        Role::Checker => include_str!("../../template/starters/checker.rs"),
        Role::Interactor => include_str!("../../template/starters/interactor.rs"),
    };
    let folder = problem.folder().join("examples");
    let path = folder.join(format!("{}-{role}.rs", problem.name));
    let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
    let written = file.and_then(|mut file| file.write_all(code.as_bytes()));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
