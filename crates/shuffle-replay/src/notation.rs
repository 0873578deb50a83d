//! What card players use: shuffles by name, cycles, and a deck to deal.

pub(crate) mod cycles;
pub(crate) mod deal;
pub(crate) mod moves;
