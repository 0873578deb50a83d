//! Turns UTF-16 with a BOM into UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use crate::bom::without_utf8_bom;
use crate::window::DOS_END_OF_FILE;

/// The text of `source` without its BOM. It waits for the first byte.
pub(super) fn to_utf8<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source = BufReader::new(source);
    match source.fill_buf()?.first() {
        // A terminal reports its end only once.
        None => return Ok(Box::new(io::empty())),
        Some(0xFE | 0xFF) => {}
        Some(_) => return without_utf8_bom(source),
    }
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unit = match start[..] {
        [0xFF, 0xFE] => u16::from_le_bytes,
        [0xFE, 0xFF] => u16::from_be_bytes,
        _ => return Ok(Box::new(Cursor::new(start).chain(source))),
    };
    let utf16 = Utf16 { source, unit, undecoded: Vec::new(), decoded: Cursor::default() };
    // Converting a UTF-8 file can leave its BOM behind the new one.
    without_utf8_bom(BufReader::new(utf16))
}

struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    /// The start of a character whose rest has not arrived.
    undecoded: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: BufRead> Utf16<R> {
    /// Decodes what one read brings, which may be no whole character. `None` is the end.
    fn decode_more(&mut self) -> io::Result<Option<String>> {
        let arrived = self.source.fill_buf()?;
        let length = arrived.len();
        self.undecoded.extend_from_slice(arrived);
        self.source.consume(length);
        if length == 0 {
            // A DOS end-of-file mark is added as one byte, even to UTF-16.
            let is_whole =
                matches!(std::mem::take(&mut self.undecoded)[..], [] | [DOS_END_OF_FILE]);
            return Ok((!is_whole).then(|| char::REPLACEMENT_CHARACTER.into()));
        }
        let pairs = self.undecoded.chunks_exact(2);
        let mut units: Vec<_> = pairs.map(|pair| (self.unit)([pair[0], pair[1]])).collect();
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        self.undecoded.drain(..2 * units.len());
        Ok(Some(String::from_utf16_lossy(&units)))
    }
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let Some(text) = self.decode_more()? else { break };
            self.decoded = Cursor::new(text);
        }
        self.decoded.read(buffer)
    }
}
