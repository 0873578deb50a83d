#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod bom;
mod buffer;
#[cfg(feature = "cli")]
pub mod cli;
mod digits;
mod error;
mod exit;
mod fast;
mod input;
#[cfg(feature = "cli")]
mod invisible;
mod lazy;
#[cfg(unix)]
mod libc;
mod output;
mod position;
mod printable;
mod quick_types;
mod runner;
mod separator;
mod stack;
#[cfg(feature = "cli")]
mod visible;
mod window;
mod wording;

#[doc(hidden)]
pub use buffer::flush_stdout;
pub use error::{Error, Result};
pub use input::{Input, NumberRange, Readable, Usize1};
#[doc(hidden)]
pub use output::is_writer;
pub use output::{Output, Writer};
pub use position::Position;
pub use printable::Printable;
pub use runner::{plain_main, run};
#[doc(hidden)]
pub use stack::on_large_stack;
