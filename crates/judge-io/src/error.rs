//! What can go wrong in a run.

use std::sync::Arc;
use std::{fmt, io};

use crate::Position;

/// The result of reading, writing or solving.
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, with its position, or a failure to read or write.
///
/// [`Input::error`](crate::Input::error) and [`Input::unexpected`](crate::Input::unexpected) make
/// one. It displays as one line; a binary also shows the input with a caret under the place.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Kind>);

#[derive(Debug)]
pub enum Kind {
    Input(Fault),
    Read(io::Error),
    Write(Arc<io::Error>),
}

#[derive(Debug)]
pub struct Fault {
    pub position: Position,
    pub title: String,
    pub label: Option<String>,
    pub notes: Vec<String>,
    pub help: Vec<String>,
    /// The line before, at and after the place.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub excerpt: [Vec<u8>; 3],
}

impl Error {
    pub(crate) fn from_kind(kind: Kind) -> Self {
        Self(Box::new(kind))
    }

    /// Gives bad input a new headline. The first one moves to the caret.
    #[must_use]
    pub fn titled(self, title: impl fmt::Display) -> Self {
        self.edit(|fault| {
            let old = std::mem::replace(&mut fault.title, title.to_string());
            fault.label.get_or_insert(old);
        })
    }

    /// Adds a fact about bad input.
    #[must_use]
    pub fn note(self, note: impl fmt::Display) -> Self {
        self.edit(|fault| fault.notes.push(note.to_string()))
    }

    /// Adds advice on mending bad input.
    #[must_use]
    pub fn help(self, help: impl fmt::Display) -> Self {
        self.edit(|fault| fault.help.push(help.to_string()))
    }

    fn edit(mut self, change: impl FnOnce(&mut Fault)) -> Self {
        if let Kind::Input(fault) = &mut *self.0 {
            change(fault);
        }
        self
    }

    pub(crate) fn is_broken_pipe(&self) -> bool {
        matches!(&*self.0, Kind::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Kind::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Kind::Write(cause) => write!(f, "cannot write the output: {cause}"),
            Kind::Input(fault) => {
                let Position { line, column } = fault.position;
                write!(f, "{line}:{column}: {}", fault.title)?;
                let mut details = fault.label.iter().chain(&fault.notes).chain(&fault.help);
                details.try_for_each(|detail| write!(f, "; {detail}"))
            }
        }
    }
}

impl std::error::Error for Error {}
