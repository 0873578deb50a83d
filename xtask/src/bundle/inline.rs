//! Makes a crate's files the text of one module, by as few edits as will do.
//!
//! It works on tokens, so it reaches into macros. It resolves no name: each of a user's modules
//! gets a glob import of the crate's *externs*, a generated module that names its dependencies.
//! What cannot be carried over becomes a name that does not exist, so rustc objects only if it is
//! in use.

mod attributes;
mod exports;
mod file;
mod macros;
mod modules;
mod paths;
mod walk;

pub use file::{end_of_inner_attributes, Inliner};
