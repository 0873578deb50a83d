//! `cargo xtask new`: a problem from the files in `template/cards/`.

use std::fs;
use std::path::PathBuf;

use anyhow::{bail, ensure, Context, Result};

use crate::project::{cargo, Workspace};
use crate::report::print_stdout;

/// Longer names would make rustfmt break the template's lines.
const LONGEST_NAME: usize = 48;

/// Rust's own crates, the folders of `target/`, and devices on Windows.
const RESERVED: &str =
    "alloc core proc_macro std test build deps examples incremental aux con nul prn";

/// Only Rust 2024 reserves it, so syn lets it pass.
const NEWEST_KEYWORD: &str = "gen";

const CRATE_FILES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../../template/cards/manifest.toml")),
    ("README.md", include_str!("../../template/cards/README.md")),
    ("src/lib.rs", include_str!("../../template/cards/lib.rs")),
    ("src/main.rs", include_str!("../../template/cards/main.rs")),
    ("examples/generator.rs", include_str!("../../template/cards/generator.rs")),
    ("examples/reference.rs", include_str!("../../template/cards/reference.rs")),
];

const TESTDATA_FILES: [(&str, &str); 2] = [
    ("sample.in", include_str!("../../template/cards/sample.in")),
    ("sample.out", include_str!("../../template/cards/sample.out")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The name of the crate and its binary, such as `high-card`
    name: String,
}

pub fn run(Args { name }: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let folders = [workspace.root.join("crates").join(name), workspace.testdata().join(name)];
    let refusal = || format!("cannot create `{name}`");
    ensure_well_spelt(name).and_then(|()| ensure_free(name, &folders)).with_context(refusal)?;

    if let Err(error) = create(name, &folders) {
        // Half a crate would break the whole workspace.
        for folder in &folders {
            let _ = fs::remove_dir_all(folder);
        }
        return Err(error.context(refusal()));
    }
    print_stdout(format_args!(
        "Created crates/{name} and testdata/{name}, with a starter that works. Next:
  1. Put the statement's sample in testdata/{name}/sample.in and sample.out.
  2. Solve it in crates/{name}/src/lib.rs, and run `cargo xtask verify {name}`.
  3. Rewrite the two programs in crates/{name}/examples, and run `cargo xtask stress {name}`.
  4. Make the file to submit with `cargo xtask bundle {name} -o target/{name}.rs`."
    ));
    Ok(())
}

/// What passes is safe to put into paths, manifests and source as it is.
fn ensure_well_spelt(name: &str) -> Result<()> {
    ensure!(!name.contains(['/', '\\', '.']), "it must be a name, not a path");
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split(['-', '_']).all(is_word),
        "a crate name starts with a letter, and has lower-case letters and digits joined by `-` or `_`"
    );
    ensure!(name.len() <= LONGEST_NAME, "it is longer than {LONGEST_NAME} characters");

    let library = library_name(name);
    let is_keyword = syn::parse_str::<syn::Ident>(&library).is_err() || library == NEWEST_KEYWORD;
    ensure!(!is_keyword, "it is a Rust keyword");
    let is_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    ensure!(
        !is_port && !RESERVED.split(' ').any(|word| word == library),
        "Rust, cargo or Windows reserves it"
    );
    Ok(())
}

fn ensure_free(name: &str, folders: &[PathBuf]) -> Result<()> {
    if let Some(folder) = folders.iter().find(|folder| folder.symlink_metadata().is_ok()) {
        bail!("{} exists already", folder.display());
    }
    let library = library_name(name);
    for package in cargo::graph()?.packages {
        let is_its_library = cargo::library(&package).is_some_and(|target| target.name == library);
        let clashes = is_its_library || library_name(&package.name) == library;
        ensure!(!clashes, "it clashes with `{}`, which the workspace uses", package.name);
    }
    Ok(())
}

fn create(name: &str, [crate_folder, testdata]: &[PathBuf; 2]) -> Result<()> {
    let in_crate = CRATE_FILES.map(|(path, text)| (crate_folder.join(path), text));
    let in_testdata = TESTDATA_FILES.map(|(path, text)| (testdata.join(path), text));
    for (path, text) in in_crate.into_iter().chain(in_testdata) {
        let text = text.replace("PROBLEM_NAME", name).replace("LIBRARY_NAME", &library_name(name));
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    // Resolving proves that cargo accepts the crate, and enters it in `Cargo.lock`.
    cargo::graph().map(drop)
}

fn library_name(name: &str) -> String {
    name.replace('-', "_")
}
