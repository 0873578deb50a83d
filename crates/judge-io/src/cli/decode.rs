//! Turns UTF-16 with a BOM into UTF-8, and drops the BOM of either.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::window::DOS_END_OF_FILE;

/// The decoder waits for three bytes, which would stall a dialogue whose first line is `5`. So it
/// gets only input whose first byte may start a BOM.
pub(super) fn to_utf8<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source = BufReader::new(source);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true);
    Ok(match source.fill_buf()?.first() {
        // A terminal reports its end only once.
        None => Box::new(io::empty()),
        Some(0xEF) => Box::new(decoder.build(source)),
        Some(0xFE | 0xFF) => Box::new(decoder.build(WithoutOddMark { source, is_odd: false })),
        Some(_) => Box::new(source),
    })
}

/// Drops a DOS end-of-file mark that was added to UTF-16 as one byte, and so is half a character.
struct WithoutOddMark<R> {
    source: R,
    is_odd: bool,
}

impl<R: BufRead> Read for WithoutOddMark<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.is_odd ^= length % 2 == 1;
        let is_mark = self.is_odd && buffer[..length].ends_with(&[DOS_END_OF_FILE]);
        Ok(length - usize::from(is_mark && self.source.fill_buf()?.is_empty()))
    }
}
