//! Names why two outputs differ, above all when they look equal.

use bstr::ByteSlice;
use xtask_scan::{characters, count_line_ends, lines};

use super::place::Place;
use crate::report::{counted, is_invisible};

/// What a comparison ignores, and a cause therefore must not blame.
#[derive(Clone, Copy, Default)]
pub struct Ignored {
    /// The blanks at the end of a line, and the empty lines at the end of a text.
    pub blanks: bool,
    pub case: bool,
}

/// Names the cause of a difference, given the places at which the two texts first differ.
pub fn find(actual: Place, answer: Place, ignored: Ignored) -> Option<String> {
    let in_either = |cause: &dyn Fn(Place, Place) -> Option<String>| {
        let mut pairs = [(actual, answer), (answer, actual)].into_iter();
        pairs.find_map(|(own, other)| Some(format!("{} in {}", cause(own, other)?, own.side.name)))
    };
    let is_ignored = |own: Place| {
        ignored.blanks && own.rest().lines().next().unwrap_or_default().trim_ascii().is_empty()
    };
    order(actual, answer, ignored)
        .or_else(|| in_either(&|own, other| encoding(own.side.bytes, other.side.bytes)))
        .or_else(|| in_either(&|own, other| line_end(own.rest(), other.rest(), own.column > 1)))
        .or_else(|| in_either(&|own, _| odd_character(own.rest()).filter(|_| !is_ignored(own))))
        .or_else(|| line_count(actual, answer, ignored))
}

pub fn order(actual: Place, answer: Place, Ignored { blanks, case }: Ignored) -> Option<String> {
    lines::are_the_same(actual.side.bytes, answer.side.bytes, blanks, case)
        .then(|| "the same lines in another order".into())
}

fn encoding(own: &[u8], other: &[u8]) -> Option<String> {
    let is_utf16 = |bytes: &[u8]| {
        matches!(
            bytes,
            [0xFF, 0xFE, ..]
                | [0xFE, 0xFF, ..]
                | [1..=127, 0, 1..=127, 0, ..]
                | [0, 1..=127, 0, 1..=127, ..]
        )
    };
    let has_bom = |bytes: &[u8]| bytes.starts_with("\u{FEFF}".as_bytes());
    if is_utf16(own) && !is_utf16(other) {
        Some("UTF-16, as PowerShell's `>` writes,".into())
    } else {
        (has_bom(own) && !has_bom(other) && !is_utf16(other))
            .then(|| "a BOM (byte order mark)".into())
    }
}

/// Names a difference in how a line ends. Both texts start at the difference.
fn line_end(own: &[u8], other: &[u8], is_mid_line: bool) -> Option<String> {
    let ends_line = |rest: &[u8]| matches!(rest, [] | [b'\n' | b'\r', ..]);
    let spaces = own.iter().take_while(|byte| b" \t".contains(byte)).count();
    let cause = match (own, other) {
        ([b'\r', b'\n', ..], [b'\n', ..]) => "CRLF line ends",
        ([b'\r', ..], [b'\n', ..]) => "a CR at the end of the line",
        ([], b"\n" | b"\r\n") if is_mid_line => "no final newline",
        _ if spaces > 0 && ends_line(&own[spaces..]) && ends_line(other) => "trailing space",
        _ => return None,
    };
    Some(cause.into())
}

fn odd_character(rest: &[u8]) -> Option<String> {
    let character = match characters(&rest[..rest.len().min(4)]).next()? {
        Ok(character) => character,
        Err(byte) => return Some(format!("invalid UTF-8 (the byte 0x{byte:02X})")),
    };
    let name = match character {
        '\n' | '\r' => return None,
        '\t' => "a tab",
        '\u{A0}' | '\u{2007}' | '\u{202F}' => "a no-break space",
        '\u{3000}' | '\u{FF01}'..='\u{FF5E}' => "a full-width character",
        _ if is_invisible(character) => "an invisible character",
        _ => return None,
    };
    Some(format!("{name} (U+{:04X})", u32::from(character)))
}

fn line_count(actual: Place, answer: Place, ignored: Ignored) -> Option<String> {
    let (name, source) = (actual.side.name, answer.side.name);
    let count_lines = |Place { side, .. }: Place| {
        let bytes = if ignored.blanks { side.bytes.trim_ascii_end() } else { side.bytes };
        count_line_ends(bytes) + usize::from(!matches!(bytes, [] | [.., b'\n']))
    };
    let (found, expected) = (count_lines(actual), count_lines(answer));
    let (kind, longer) = match found.cmp(&expected) {
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Greater => ("extra", actual),
        std::cmp::Ordering::Less => ("missing", answer),
    };
    let count = found.abs_diff(expected);
    let rest = longer.side.bytes[longer.line_start..].lines();
    let are_blank = rest.take(count).all(|line| line.trim_ascii().is_empty());
    let lines = counted(count, &format!("{kind} line"));
    let blank = if are_blank { " (blank)" } else { "" };
    Some(format!("{lines}{blank} in {name}, compared with {source}"))
}
