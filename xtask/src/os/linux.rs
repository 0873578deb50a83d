//! Reads what Linux tells about a process.

use std::fmt::Display;
use std::fs;

/// What follows `name` on its line of `/proc/<process>/<file>`.
pub(super) fn field(process: impl Display, file: &str, name: &str) -> Option<String> {
    let text = fs::read(format!("/proc/{process}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    Some(text.lines().find_map(|line| line.strip_prefix(name))?.trim().into())
}
