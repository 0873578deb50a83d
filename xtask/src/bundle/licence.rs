//! The notice that goes with a crate from outside the workspace.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::Package;

use crate::project::cargo;

/// The licences that ask for no notice.
const WAIVERS: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];

/// Names the package and its version. Of the licences that it offers, the shortest is taken.
pub fn notice(package: &Package, module: &str) -> Result<String> {
    let credit =
        format!("The module `{module}` is taken from {} {}", package.name, package.version);
    let terms = package.license.as_deref().unwrap_or_default().replace('/', " OR ");
    let choices: Vec<_> = if terms.contains(" AND ") {
        vec![&*terms]
    } else {
        terms.split(" OR ").map(str::trim).collect()
    };
    if let Some(waiver) = choices.iter().find(|choice| WAIVERS.contains(choice)) {
        return Ok(format!("{credit}, under {waiver}."));
    }

    let mut licences = texts(package, "LICEN")?;
    if licences.is_empty() {
        licences = texts(package, "COPYING")?;
    }
    if choices.len() > 1 {
        licences = licences.into_iter().min_by_key(String::len).into_iter().collect();
    }
    licences.extend(texts(package, "NOTICE")?);
    Ok(match licences.is_empty() {
        false => format!("{credit}, under this licence:\n\n{}", licences.join("\n")),
        true if terms.is_empty() => format!("{credit}, which states no licence."),
        true => format!("{credit}, under {terms}.\n{}", notice_in_source(package)),
    })
}

/// The package's files whose names start with `prefix`. A `license-file` may have any name.
fn texts(package: &Package, prefix: &str) -> Result<Vec<String>> {
    let files = fs::read_dir(cargo::folder(package))?.flatten();
    let files =
        files.filter(|file| file.file_name().to_string_lossy().to_uppercase().starts_with(prefix));
    let mut paths: Vec<_> = files.map(|file| file.path()).filter(|path| path.is_file()).collect();
    paths.extend(package.license_file().filter(|_| prefix == "LICEN").map(PathBuf::from));
    paths.sort();
    paths.dedup();
    let read =
        |path: &PathBuf| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    paths.iter().map(|path| Ok(String::from_utf8_lossy(&read(path)?).into())).collect()
}

/// For a package that has no licence file: the comment that opens its code, or else its authors.
fn notice_in_source(package: &Package) -> String {
    let code =
        cargo::library(package).and_then(|library| fs::read_to_string(&library.src_path).ok());
    let code = code.unwrap_or_default();
    let comment = code.lines().map_while(|line| line.strip_prefix("//"));
    let comment: Vec<_> =
        comment.take_while(|line| !line.starts_with(['!', '/'])).map(str::trim).collect();
    if comment.is_empty() {
        package.authors.join(", ")
    } else {
        comment.join("\n")
    }
}
