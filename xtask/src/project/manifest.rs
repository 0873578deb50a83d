//! The lines of a problem's `Cargo.toml` that stand in the way of its checker.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Document, Item};

use super::problem::Problem;
use super::way::Way;
use super::workspace::Workspace;
use crate::os::whole_file;

impl Workspace {
    /// A note that names the lines to delete, if they leave the example `checker` unused.
    pub fn note_on_unused(&self, problem: &Problem, checker: &Path) -> Option<String> {
        let path = &problem.package.manifest_path;
        let text = fs::read_to_string(path).ok()?;
        let way = Way::of(|key| Some(text[value_of(key, &text)?].into()));
        let describe = |key: &&str| {
            let value = value_of(key, &text)?;
            let line = 1 + text[..value.start].matches('\n').count();
            Some(format!("`{key} = {}` on line {line}", &text[value]))
        };
        let lines: Vec<_> = way.keys_against_checker.iter().filter_map(describe).collect();
        let (checker, path) = (self.short_path(checker), self.short_path(path));
        (!lines.is_empty()).then(|| {
            format!(
                "note: {checker} is unused: to use it, delete {} of {path}",
                lines.join(" and ")
            )
        })
    }
}

/// Removes `compare = "lines"`, and the `ignore-case` that needs it. Returns the keys removed.
pub fn stop_comparing_lines(problem: &Problem) -> Result<Vec<&'static str>> {
    let path = &problem.package.manifest_path;
    let judge = &problem.package.metadata["judge"];
    if judge["compare"] != "lines" {
        return Ok(Vec::new());
    }
    let mut keys = vec!["compare"];
    if judge["tolerance"].is_null() && !judge["ignore-case"].is_null() {
        keys.push("ignore-case");
    }
    let mut text = fs::read_to_string(path)?;
    for key in &keys {
        text = without(key, &text).with_context(|| format!("cannot find `{key}` in {path}"))?;
    }
    whole_file::write(path.as_ref(), text.as_bytes())?;
    Ok(keys)
}

/// Where a `manifest` has the value of this key of its judge table.
fn value_of(key: &str, manifest: &str) -> Option<Range<usize>> {
    let document = Document::parse(manifest).ok()?;
    ["package", "metadata", "judge", key].iter().try_fold(document.as_item(), Item::get)?.span()
}

/// Cuts a key out of the text, since toml_edit would also drop its comments and change line ends.
fn without(key: &str, manifest: &str) -> Option<String> {
    let value = value_of(key, manifest)?;
    let before = &manifest[..=manifest[..value.start].rfind(['\n', '{', ','])?];
    let after = manifest[value.end..].trim_start_matches([' ', '\t']);
    // In an inline table, a comma goes with it.
    let (before, after) = match after.strip_prefix(',') {
        Some(rest) => (before, rest),
        None => (before.trim_end_matches(','), after),
    };
    let next_line = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
    Some([before, next_line.filter(|_| before.ends_with('\n')).unwrap_or(after)].concat())
}
