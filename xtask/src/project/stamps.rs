//! A record of which sources each of cargo's outputs was built from.
//!
//! Cargo goes by dates, so it misses a file that was moved, unzipped or copied with its old date.
//! A *stamp* is an empty file, named by a hash of the contents of an output and of its sources.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::Artifact;
use walkdir::{DirEntry, WalkDir};

use super::cases::is_hidden;
use super::problem::FOUNDATIONS;
use super::workspace::Workspace;
use crate::os;

pub struct Stamps<'a> {
    workspace: &'a Workspace,
    build_started: SystemTime,
    /// The hash of each source so far, since many programs share a library.
    hashes: HashMap<PathBuf, u64>,
}

impl<'a> Stamps<'a> {
    pub fn new(workspace: &'a Workspace, build_started: SystemTime) -> Self {
        Self { workspace, build_started, hashes: HashMap::new() }
    }

    /// Notes what cargo has just built. If that fails, it is only built again next time.
    pub fn record(&mut self, artifact: &Artifact) {
        if let Some(stamp) = self.stamp(artifact) {
            let _ =
                fs::create_dir_all(stamp.with_file_name("")).and_then(|()| fs::write(stamp, ""));
        }
    }

    /// Whether it is known to have been built from its sources as they are now.
    pub fn vouch_for(&mut self, artifact: &Artifact) -> bool {
        self.stamp(artifact).is_some_and(|stamp| stamp.exists())
    }

    fn stamp(&mut self, artifact: &Artifact) -> Option<PathBuf> {
        let output = artifact.executable.as_ref().or(artifact.filenames.first())?;
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(xtask_scan::hash(&fs::read(output).ok()?));
        // A user's code may depend on its own path, so each checkout has a build of its own.
        if !FOUNDATIONS.contains(&&*artifact.target.name.replace('_', "-")) {
            artifact.manifest_path.hash(&mut hasher);
        }
        let sources = match artifact.target.is_custom_build() {
            true => inputs_of_script(artifact.manifest_path.parent()?.as_ref()),
            false => artifact.filenames.iter().find_map(listed_sources)?,
        };
        let Workspace { root, target_folder, .. } = self.workspace;
        for file in sources.iter().map(|source| root.join(source)).filter(|path| !path.is_dir()) {
            let hash = self.hashes.get(&file).copied().or_else(|| self.hash_of(&file))?;
            self.hashes.insert(file, hash);
            hasher.write_u64(hash);
        }
        Some(target_folder.join("xtask.stamps").join(format!("{:016x}", hasher.finish())))
    }

    /// There is none for a file that was replaced during the build, as rustc may have read either text.
    fn hash_of(&self, file: &Path) -> Option<u64> {
        let hash = xtask_scan::hash(&fs::read(file).ok()?);
        let is_generated = file.starts_with(&self.workspace.build_folder);
        (is_generated || !self.has_changed(file) && !self.is_behind_a_swap(file)).then_some(hash)
    }

    /// Whether a folder or a link on the way to `path` has been put there during the build.
    fn is_behind_a_swap(&self, path: &Path) -> bool {
        // The workspace's own folder, and those above it, change for many other reasons.
        let mut steps = path.ancestors().filter(|step| !self.workspace.root.starts_with(step));
        steps.any(|step| {
            let folder = step.with_file_name("");
            // A new file changes only its folder. A swap changes both the entry and its folder.
            step.file_name().is_some()
                && self.has_changed(step)
                && self.has_changed(&folder.join("."))
                || step.read_link().is_ok_and(|next| self.is_behind_a_swap(&folder.join(next)))
        })
    }

    fn has_changed(&self, path: &Path) -> bool {
        let both = [path.metadata(), path.symlink_metadata()];
        let mut changes = both.iter().map(|found| os::last_change(found.as_ref().ok()?));
        changes.any(|time| {
            time.is_none_or(|time| (self.build_started..=SystemTime::now()).contains(&time))
        })
    }
}

/// What the `.d` file beside an `output` lists. For `libkit-HASH.rlib`, that is `kit-HASH.d`.
fn listed_sources(output: &Utf8PathBuf) -> Option<Vec<PathBuf>> {
    let read =
        |name: &str| fs::read_to_string(output.with_file_name(name).with_extension("d")).ok();
    let name = output.file_name()?;
    let list = read(name).or_else(|| read(name.strip_prefix("lib")?))?;
    // A line reads `OUTPUT: SOURCE SOURCE`, with a backslash before each space in a path.
    let sources = list.lines().next()?.rsplit_once(": ")?.1.replace("\\ ", "\0");
    Some(sources.split(' ').map(|path| path.replace('\0', " ").into()).collect())
}

/// No list tells what a build script reads, so this takes its package without the crate's code.
fn inputs_of_script(package: &Path) -> Vec<PathBuf> {
    let is_input = |entry: &DirEntry| {
        let (path, is_in) = (entry.path(), |name| entry.path().starts_with(package.join(name)));
        let is_code =
            path.extension() == Some("rs".as_ref()) && (is_in("src") || is_in("examples"));
        !is_code && !is_hidden(path) && !is_in("target")
    };
    let walk = WalkDir::new(package).min_depth(1).sort_by_file_name().into_iter();
    walk.filter_entry(is_input).flatten().map(DirEntry::into_path).collect()
}
