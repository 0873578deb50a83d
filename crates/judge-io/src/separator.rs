//! What stands between words, and between lines.

/// The no-break, zero-width and ideographic spaces.
const UNICODE_SPACES: [&str; 7] =
    ["\u{A0}", "\u{2007}", "\u{202F}", "\u{200B}", "\u{2060}", "\u{FEFF}", "\u{3000}"];

/// What some text starts with.
pub enum Next {
    /// A separator of that many bytes.
    Separator(usize),
    Word,
    /// The text is empty, or ends inside what may be a separator.
    Unknown,
}

#[inline]
pub fn classify(text: &[u8]) -> Next {
    match text.first() {
        Some(&byte) if is_ascii_separator(byte) => Next::Separator(1),
        Some(byte) if byte.is_ascii() => Next::Word,
        _ => classify_unicode(text),
    }
}

fn classify_unicode(text: &[u8]) -> Next {
    for space in UNICODE_SPACES.map(str::as_bytes) {
        if text.starts_with(space) {
            return Next::Separator(space.len());
        }
        if space.starts_with(text) {
            return Next::Unknown;
        }
    }
    Next::Word
}

#[inline]
pub fn is_ascii_separator(byte: u8) -> bool {
    // This measures quicker than `matches!`, since it has no branch.
    b" \t\n\r,;".iter().fold(false, |is, &separator| is | (byte == separator))
}

/// ASCII white space, as C's `isspace` has it.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// CR ends its line at once, so that nothing waits to see whether an LF follows.
#[inline]
pub fn ends_line(previous: u8, byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n') & (previous != b'\r')
}
