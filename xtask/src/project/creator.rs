//! Adds problems to the workspace. It overwrites nothing, and leaves no half crate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::Package;

use super::cargo;
use super::names::{self, library_name};
use super::template::{Files, Template};
use super::workspace::Workspace;
use crate::os::{self, signals, whole_file};

pub struct Creator<'a> {
    workspace: &'a Workspace,
    /// The packages that the workspace has or uses, whose names are taken.
    packages: Vec<Package>,
}

impl<'a> Creator<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, packages: cargo::graph()?.packages })
    }

    /// Turns the refusal of a name into an error that offers one which works.
    pub fn advise(&self, name: &str, verdict: Result<()>) -> Result<()> {
        let Err(reason) = verdict else { return Ok(()) };
        match names::alternatives(name).find(|other| self.ensure_usable(other).is_ok()) {
            Some(other) => bail!("{reason}; try `{other}`"),
            None => Err(reason),
        }
    }

    pub fn ensure_usable(&self, name: &str) -> Result<()> {
        names::ensure_well_spelt(name)?;
        if let Some(folder) = self.folders(name).iter().find(|path| path.symlink_metadata().is_ok())
        {
            bail!("{} exists already", folder.display());
        }
        let library = library_name(name);
        for package in &self.packages {
            let is_its_library =
                cargo::library(package).is_some_and(|target| target.name == library);
            let clashes = is_its_library || library_name(&package.name) == library;
            ensure!(!clashes, "it clashes with `{}`, which the workspace uses", package.name);
        }
        Ok(())
    }

    /// The name must be [usable](Self::ensure_usable). A crate that cargo refuses is taken back,
    /// since it would break the whole workspace. Once this succeeds, nothing removes the crate.
    pub fn create(&self, name: &str, problem: &Template) -> Result<()> {
        let folders = self.folders(name);
        let write_both = || {
            write(&folders[0], &problem.crate_files)?;
            for script in &problem.scripts {
                os::make_runnable(&folders[0].join(script))?;
            }
            write(&folders[1], &problem.testdata)
        };
        let Err(error) = write_both().and_then(|()| check_workspace()) else { return Ok(()) };
        remove(&folders);
        if check_workspace().is_ok() {
            return Err(error);
        }
        // The workspace is broken without this crate too, as by a typo in another manifest.
        write_both().inspect_err(|_| remove(&folders))
    }

    fn folders(&self, name: &str) -> [PathBuf; 2] {
        [self.workspace.root.join("crates").join(name), self.workspace.testdata().join(name)]
    }
}

/// Has cargo read every manifest, which also enters new crates in `Cargo.lock`.
pub fn check_workspace() -> Result<()> {
    match cargo::graph() {
        // Ctrl-C also stops cargo, which is no fault of the crates.
        Err(_) if signals::has_come() => cargo::members().map(drop),
        graph => graph.map(drop),
    }
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let files: Vec<_> = files.iter().map(|(path, text)| (folder.join(path), &text[..])).collect();
    whole_file::create(&files)
}

fn remove(folders: &[PathBuf]) {
    for folder in folders {
        let _ = fs::remove_dir_all(folder);
    }
}
