//! Portable Bridge Notation 2.1.

mod between;
mod deal;
mod fast;
mod read;
mod syntax;
mod write;

pub(crate) use read::read;
pub(crate) use write::{write, HEADER};
