//! The programs that a build made, kept where no later build can replace them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Artifact;
use walkdir::WalkDir;

use super::problem::{Problem, Role};
use crate::os::{self, scratch, Program};

/// What a build made. A crate that does not compile is missing, and does not stop the others.
pub struct Built(pub Vec<Artifact>);

impl Built {
    pub fn program(&self, problem: &Problem, role: Role) -> Result<Program> {
        let wanted = problem.target(role)?;
        let mut artifacts = self.0.iter().filter(|made| made.package_id == problem.package.id);
        let path = artifacts
            .find_map(|made| made.executable.as_ref().filter(|_| made.target.name == wanted.name));
        path.map(Program::at)
            .with_context(|| format!("the build failed, so there is no {role} to run"))
    }
}

/// The `build.target` of an output, which is then in `FOLDER/TRIPLE/release` for one of the `folders`.
pub(super) fn triple_of<'a>(artifact: &'a Artifact, folders: &[&Path]) -> Option<&'a str> {
    let mut ancestors = artifact.filenames.first()?.ancestors().skip(1);
    let above = ancestors.find(|folder| folder.ends_with("release"))?.parent()?;
    above.file_name().filter(|_| !folders.contains(&above.as_ref()))
}

/// Gives a `program` a path of this run's own, since a later build replaces its file. The other
/// `files` hold its debug information: a `.pdb` on Windows, or a `.dSYM` folder on macOS.
pub(super) fn keep(
    program: &Utf8Path,
    files: &[Utf8PathBuf],
    target_folder: &Path,
) -> Result<Utf8PathBuf> {
    let folder = scratch::lasting_folder(target_folder)?;
    for file in files.iter().filter(|&file| file != program && file.exists()) {
        for entry in WalkDir::new(file) {
            let path = entry?.into_path();
            let copy = folder.join(path.strip_prefix(file.with_file_name(""))?);
            if path.is_dir() {
                fs::create_dir(copy)?;
            } else {
                fs::copy(path, copy)?;
            }
        }
    }
    let kept = folder.join(program.file_name().unwrap_or_default());
    os::keep_program(program.as_ref(), &kept)?;
    Ok(kept.try_into()?)
}
