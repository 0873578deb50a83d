//! Writes the user's files so that each appears whole or not at all, even on a full disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{Builder, NamedTempFile};

use super::platform;

/// These paths name a stream that is open already, even if a file is behind it.
const OPEN_STREAMS: [&str; 3] = ["/dev/fd", "/dev/stdout", "/proc"];

/// Systems give up after this many links, since they may go in a circle.
const MOST_LINKS: usize = 40;

/// Creates all of these files or none, and overwrites nothing.
pub fn create(files: &[(PathBuf, &[u8])]) -> Result<()> {
    for (done, (path, bytes)) in files.iter().enumerate() {
        let created = stage(path, bytes).and_then(|file| Ok(file.persist_noclobber(path)?));
        if created.is_err() {
            files[..done].iter().for_each(|(earlier, _)| drop(fs::remove_file(earlier)));
        }
        created.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Creates a file or replaces its content. It keeps its permissions, and any link to it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let follow = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    let real =
        successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let old = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(stage(&real, bytes)?.persist(&real).map(drop)?)
        }
        old => old?,
    };
    if !old.is_file() || OPEN_STREAMS.iter().any(|start| path.starts_with(start)) {
        return fs::write(path, bytes);
    }
    // It is the file's permissions that must allow this, and not its folder's.
    File::options().append(true).open(path)?;
    let new = match stage(&real, bytes) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return fs::write(path, bytes),
        new => new?,
    };
    if platform::has_hard_links(&old) {
        // A new file would leave the other names behind. At least there is sure to be room now.
        return new.close().and_then(|()| fs::write(path, bytes));
    }
    new.as_file().set_permissions(old.permissions())?;
    Ok(new.persist(&real).map(drop)?)
}

/// A hidden file beside `path` that holds `bytes`.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    // By default, tempfile would let only the owner read it.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    // Some file systems report a full disk only now.
    file.as_file().sync_data()?;
    Ok(file)
}
