//! Turns a problem's crates into one file. This layer parses Rust, and judges nothing.
//!
//! `sources` picks the crates, and `inline` makes the text of each a module. `tree` cuts that into
//! entries, `prune` marks those that may be in use, and `print` writes them. `parts` runs these
//! steps, and `assemble` goes through the `attempts` until `compile` accepts the result.
//! `editions` then reviews the bundle, or else `failure` explains why there is none.

mod assemble;
mod attempts;
mod compile;
mod editions;
mod effects;
mod failure;
mod inline;
mod known;
mod licence;
mod locate;
mod lookup;
mod mentions;
mod naming;
mod parts;
mod print;
mod prune;
mod source;
mod sources;
#[cfg(test)]
mod tests;
mod tree;

pub use assemble::{Bundle, Bundler, Purpose, SIZE_LIMIT};
pub use compile::Compiler;
pub use failure::EDITION_RULE;
pub use known::AT_JUDGE;
pub use parts::MARK;
