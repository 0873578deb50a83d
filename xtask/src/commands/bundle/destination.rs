//! The file that `bundle -o` writes. It must never be one of the user's own.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{anyhow, ensure, Error, Result};
use same_file::is_same_file;

use crate::bundle::MARK;
use crate::os::whole_file;
use crate::project::Workspace;
use crate::report::one_line;

pub(super) struct Destination {
    /// As the user wrote it.
    name: String,
    path: PathBuf,
}

impl Destination {
    pub fn new(given: &Path) -> Result<Self> {
        // In `out/../main.rs`, writing would create `out`, and only then would the path lead anywhere.
        let path = without_dots(given)?;
        Ok(Self { name: one_line(given.display()), path })
    }

    /// In the `folder` of the workspace or of a crate, only an earlier bundle may be replaced.
    pub fn ensure_spares(&self, folder: &Path, workspace: &Workspace) -> Result<()> {
        let is_in = |folder: &Path, path: &Path| {
            path.ancestors().skip(1).any(|above| is_same_file(above, folder).unwrap_or(false))
        };
        let Ok(real) = self.path.canonicalize() else { return Ok(()) };
        let is_users = (is_in(folder, &real) || is_in(folder, &self.path))
            && !is_in(&workspace.target_folder, &real);
        ensure!(
            !real.is_file() || !is_users || self.holds_bundle(),
            "{} is among your files and is not a bundle, so it is not overwritten",
            self.name
        );
        Ok(())
    }

    pub fn ensure_not_among<'a>(&self, mut sources: impl Iterator<Item = &'a Path>) -> Result<()> {
        let is_source = self.path.is_file()
            && sources.any(|file| is_same_file(file, &self.path).unwrap_or(false));
        ensure!(!is_source, "the bundle is made from {}, so that is not overwritten", self.name);
        Ok(())
    }

    pub fn write(&self, text: &str) -> Result<()> {
        whole_file::write(&self.path, text.as_bytes())
    }

    /// Adds to an `error` that an earlier bundle is still there, since it could be submitted by mistake.
    pub fn after(&self, error: Error) -> Error {
        match self.holds_bundle() {
            true => anyhow!("{error:#}\n{} still holds the earlier bundle", self.name),
            false => error,
        }
    }

    fn holds_bundle(&self) -> bool {
        let text = self.path.is_file().then(|| fs::read_to_string(&self.path).ok()).flatten();
        text.unwrap_or_default()
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("//") && line.contains(MARK))
    }
}

/// An absolute path without `..`. A link is followed only where `..` comes after it.
fn without_dots(given: &Path) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in path::absolute(given)?.components() {
        if part == Component::ParentDir {
            path = path.canonicalize().unwrap_or(path);
            path.pop();
        } else {
            path.push(part);
        }
    }
    Ok(path)
}
