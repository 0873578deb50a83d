//! The statements' formats: a record of shuffles, its replay, and a deck as 52 names.

mod fast;
pub(crate) mod names;
pub(crate) mod record;
pub(crate) mod replay;
mod tolerant;
