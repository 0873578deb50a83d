//! The commands: their arguments, and what they report.

pub mod bench;
pub mod bundle;
pub mod new;
pub mod run;
pub mod stress;
pub mod verify;
