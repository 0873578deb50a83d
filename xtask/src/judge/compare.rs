//! Compares an output with its answer, and shows where they differ.

mod cause;
mod lines;
mod mismatch;
mod place;
mod scan;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use lines::compare as lines;
pub(super) use mismatch::bytes;
pub(super) use place::Side;
pub(super) use tokens::compare as tokens;
