//! Temporary files. They share one folder, so that an interrupted run can remove them all.

use std::fs;
use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir, TempPath};

/// A file that holds `bytes` until it is dropped.
pub fn file(bytes: &[u8]) -> Result<TempPath> {
    let mut file = in_root(NamedTempFile::new_in)?;
    file.write_all(bytes).context("cannot write a temporary file")?;
    Ok(file.into_temp_path())
}

/// An empty folder that lasts until it is dropped.
pub fn folder() -> Result<TempDir> {
    in_root(TempDir::new_in)
}

/// Removes every temporary file. No new one can be made while the result is held.
pub fn remove() -> impl Sized {
    let mut root = lock();
    if let Some(path) = root.take() {
        // A program that is being stopped may still add a file, which makes the removal fail.
        let _ = (0..3).find(|_| fs::remove_dir_all(&path).is_ok());
    }
    root
}

fn in_root<T>(create: impl FnOnce(PathBuf) -> io::Result<T>) -> Result<T> {
    let attempt = || match &mut *lock() {
        Some(root) => create(root.clone()),
        none => {
            create(none.insert(path::absolute(TempDir::with_prefix("xtask-")?.keep())?).clone())
        }
    };
    attempt().context("cannot make a temporary file")
}

fn lock() -> MutexGuard<'static, Option<PathBuf>> {
    static ROOT: Mutex<Option<PathBuf>> = Mutex::new(None);
    ROOT.lock().unwrap_or_else(PoisonError::into_inner)
}
