//! Crates to one file. It parses Rust, and judges nothing.
//!
//! `sources` picks the crates, and `inline` makes the text of each a module. `tree` cuts that into
//! entries, `prune` marks those that may be in use, and `print` writes them. `assemble` runs these
//! steps until `compile` accepts the result.

mod assemble;
mod compile;
mod entry;
mod inline;
mod known;
mod mentions;
mod print;
mod prune;
mod sources;
#[cfg(test)]
mod tests;
mod tree;

pub use assemble::{bundle, MARK, SIZE_LIMIT};
pub use compile::Compiler;
