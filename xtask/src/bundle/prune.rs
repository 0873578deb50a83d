//! Marks what may be in use, until nothing changes.

mod by_name;
mod exact;
mod impls;
mod kept;

pub use kept::{mark, Kept, Reach};
