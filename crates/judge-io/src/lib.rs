#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod input;
mod output;
mod position;
mod run;
mod separator;
mod visible;
mod window;

pub use error::{Error, Result};
pub use input::Input;
pub use output::Output;
pub use position::Position;
pub use run::{plain_main, run};
