//! LIN, the notation of Bridge Base Online.

mod deal;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
