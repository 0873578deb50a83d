//! The examples that `new --add` writes. Each fails until the user has finished it.

use std::path::PathBuf;

use anyhow::{bail, Result};

use super::problem::{Problem, Role};
use crate::os::whole_file;

/// Returns the path of the new file.
pub fn add(problem: &Problem, role: Role) -> Result<PathBuf> {
    let code = match role {
        Role::Solution => bail!("a problem has its solution already"),
        Role::Generator => include_str!("../../template/starters/generator.rs"),
        Role::Reference => include_str!("../../template/starters/reference.rs"),
        Role::Checker => include_str!("../../template/starters/checker.rs"),
        Role::Interactor => include_str!("../../template/starters/interactor.rs"),
    };
    let path = problem.folder().join("examples").join(format!("{}-{role}.rs", problem.name));
    whole_file::create(&[(path.clone(), code.as_bytes())])?;
    Ok(path)
}
