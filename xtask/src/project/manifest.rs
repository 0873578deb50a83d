//! The lines of a problem's `Cargo.toml` that stand in the way of its checker.

use std::fs;

use anyhow::{Context, Result};
use toml_edit::{Document, DocumentMut, Item};

use super::problem::Problem;
use crate::os::whole_file;

const JUDGE_TABLE: [&str; 3] = ["package", "metadata", "judge"];

/// With any of these keys, outputs are compared with answers and an example checker is unused.
const COMPARING_KEYS: [&str; 3] = ["compare", "tolerance", "ignore-case"];

/// Each key that asks for a comparison, as in `` `compare = "lines"` on line 9``.
pub fn comparing_lines(problem: &Problem) -> Option<Vec<String>> {
    let text = fs::read_to_string(&problem.package.manifest_path).ok()?;
    let manifest = Document::parse(&*text).ok()?;
    let judge = JUDGE_TABLE.iter().try_fold(manifest.as_item(), Item::get)?;
    let describe = |key: &&str| {
        let value = judge.get(key)?.span()?;
        let line = 1 + text[..value.start].matches('\n').count();
        Some(format!("`{key} = {}` on line {line}", &text[value]))
    };
    Some(COMPARING_KEYS.iter().filter_map(describe).collect())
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
    let mut manifest: DocumentMut = fs::read_to_string(path)?.parse()?;
    let judge = JUDGE_TABLE.iter().try_fold(manifest.as_item_mut(), Item::get_mut);
    let judge = judge.and_then(Item::as_table_like_mut).context("`judge` is no table")?;
    for key in &keys {
        judge.remove(key);
    }
    whole_file::write(path.as_ref(), manifest.to_string().as_bytes())?;
    Ok(keys)
}
