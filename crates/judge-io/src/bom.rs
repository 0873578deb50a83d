//! Drops the byte order mark that some editors put before UTF-8.

use std::io::{self, BufRead, Cursor, Read};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// It waits for the first byte, and for more only if that byte may start a BOM.
pub fn without_utf8_bom<'a>(mut source: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    if source.fill_buf()?.first() == BOM.first() {
        source.by_ref().take(BOM.len() as u64).read_to_end(&mut start)?;
    }
    if start == BOM {
        start.clear();
    }
    Ok(Box::new(Cursor::new(start).chain(source)))
}

#[test]
fn only_a_whole_bom_at_the_start_is_dropped() {
    for (text, expected) in
        [("\u{FEFF}\u{FEFF}a", "\u{FEFF}a"), ("\u{FF21}a", "\u{FF21}a"), ("a", "a")]
    {
        let source = without_utf8_bom(text.as_bytes()).unwrap();
        assert_eq!(io::read_to_string(source).unwrap(), expected);
    }
}
