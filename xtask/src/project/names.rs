//! Which names a problem may have.

use anyhow::{ensure, Result};

/// Longer names would make rustfmt break the template's lines.
const LONGEST_NAME: usize = 48;

/// Rust's own crates, the folders of `target/`, and devices on Windows.
const RESERVED: &str =
    "alloc core proc_macro std test build deps examples incremental aux con nul prn";

/// syn does not refuse this keyword, since only edition 2024 has it.
const NEWEST_KEYWORD: &str = "gen";

/// A name that passes is safe to put into paths, manifests and source as it is.
pub fn ensure_well_spelt(name: &str) -> Result<()> {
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

/// Names like `name` that may work, the nearest first.
pub fn alternatives(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    let mut stem =
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    if !stem.starts_with(char::is_alphabetic) {
        stem.insert(0, 'p');
    }
    // This leaves room for a number.
    stem.truncate(LONGEST_NAME - "-100".len());
    let stem = stem.trim_end_matches('-').to_owned();
    [stem.clone()].into_iter().chain((2..=100).map(move |number| format!("{stem}-{number}")))
}

pub fn library_name(name: &str) -> String {
    name.replace('-', "_")
}
