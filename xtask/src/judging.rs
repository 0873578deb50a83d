//! From one run of a program to one verdict.

pub mod mismatch;
pub mod verdict;
