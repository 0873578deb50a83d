//! Drops the byte order mark that some editors put before UTF-8.

use std::io::{self, BufRead, Cursor, Read};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// It waits for the first byte, and for more only if that byte may start a BOM.
pub(crate) fn without_utf8_bom<'a>(
    mut source: impl BufRead + 'a,
) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    if source.fill_buf()?.first() == BOM.first() {
        source.by_ref().take(BOM.len() as u64).read_to_end(&mut start)?;
    }
    if start == BOM {
        start.clear();
    }
    Ok(Box::new(Cursor::new(start).chain(source)))
}
