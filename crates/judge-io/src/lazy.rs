//! Puts off looking at the input until a solution reads, since a dialogue may start with its turn.

use std::io::{self, Read};

type Open<'a> = Box<dyn FnOnce() -> io::Result<Box<dyn Read + 'a>> + 'a>;

pub struct Lazy<'a> {
    open: Option<Open<'a>>,
    source: Box<dyn Read + 'a>,
}

impl<'a> Lazy<'a> {
    pub fn new(open: Open<'a>) -> Self {
        Self { open: Some(open), source: Box::new(io::empty()) }
    }
}

impl Read for Lazy<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(open) = self.open.take() {
            self.source = open()?;
        }
        self.source.read(buffer)
    }
}
