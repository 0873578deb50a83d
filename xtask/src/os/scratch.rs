//! Temporary files. They are kept track of, so that an interrupted run can remove them all.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir, TempPath};

use super::parallel::lock;

/// A file that holds `bytes` until it is dropped.
pub fn file(bytes: &[u8]) -> Result<TempPath> {
    let mut file = below(&env::temp_dir(), NamedTempFile::new_in)?;
    file.write_all(bytes).context("cannot write a temporary file")?;
    Ok(file.into_temp_path())
}

/// An empty folder that lasts until it is dropped.
pub fn folder() -> Result<TempDir> {
    below(&env::temp_dir(), TempDir::new_in)
}

/// An empty folder somewhere below `parent`, which lasts until the end of the run.
pub fn lasting_folder(parent: &Path) -> Result<PathBuf> {
    below(parent, TempDir::new_in).map(TempDir::keep)
}

/// Removes every temporary file. No new one can be made while the result is held.
pub fn remove() -> impl Sized {
    let mut roots = roots();
    for root in std::mem::take(&mut *roots).values() {
        // A program that is being stopped may still add a file, which makes the removal fail.
        let _ = (0..3).find(|_| fs::remove_dir_all(root).is_ok());
    }
    roots
}

fn below<T>(parent: &Path, create: impl FnOnce(PathBuf) -> io::Result<T>) -> Result<T> {
    let attempt = || match roots().entry(parent.into()) {
        Entry::Occupied(root) => create(root.get().clone()),
        Entry::Vacant(slot) => {
            let root = path::absolute(TempDir::with_prefix_in("xtask-", parent)?.keep())?;
            create(slot.insert(root).clone())
        }
    };
    attempt().context("cannot make a temporary file")
}

/// Our own folder in each parent that has been used.
fn roots() -> MutexGuard<'static, BTreeMap<PathBuf, PathBuf>> {
    static ROOTS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    lock(&ROOTS)
}
