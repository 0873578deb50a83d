//! Turns UTF-16 with a BOM into UTF-8, and drops the BOM of either.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Waits for the first byte of `source`.
pub(super) fn to_utf8<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source = BufReader::new(source);
    // The decoder waits for three bytes, which would stall on a first line such as `#`.
    Ok(match source.fill_buf()?.first() {
        // A terminal reports its end only once.
        None => Box::new(io::empty()),
        Some(0xEF | 0xFE | 0xFF) => {
            let mut decoder = DecodeReaderBytesBuilder::new();
            Box::new(decoder.utf8_passthru(true).strip_bom(true).build(source))
        }
        Some(_) => Box::new(source),
    })
}
