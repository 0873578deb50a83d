//! Compares an output with its answer, and shows where they differ.

mod cause;
pub(super) mod hints;
mod mismatch;
mod place;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use mismatch::{bytes, lines, Mismatch};
pub(super) use place::Side;
pub(super) use tokens::compare as tokens;
