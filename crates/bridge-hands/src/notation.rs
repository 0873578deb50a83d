//! What bridge players use: numbered boards, in PBN, LIN, JSON or as diagrams.

pub(crate) mod board;
mod collector;
pub(crate) mod diagram;
pub(crate) mod grammar;
mod hands;
pub(crate) mod json;
pub(crate) mod lin;
pub(crate) mod pbn;

use judge_io::Result;

use board::Board;

/// Takes each board as soon as it is complete.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(&Board) -> Result<()>;
