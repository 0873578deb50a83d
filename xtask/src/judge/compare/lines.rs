//! Comparison line for line, whatever blanks are at the end of a line or of the text.

use super::mismatch;
use super::place::Side;
use super::scan::common_length;
use crate::judge::verdict::{Ruling, ACCEPTED};

pub fn compare(actual: Side, answer: Side, ignores_case: bool) -> Ruling {
    let (mut found, mut wanted) = (actual.bytes, answer.bytes);
    while !found.is_empty() || !wanted.is_empty() {
        let ((line, after), (other, after_other)) = (first_line(found), first_line(wanted));
        if line != other && !(ignores_case && line.eq_ignore_ascii_case(other)) {
            let equal = common_length(line, other, ignores_case);
            let offset = |side: Side, rest: &[u8]| side.bytes.len() - rest.len() + equal;
            let offsets = (offset(actual, found), offset(answer, wanted));
            return mismatch::ruling(actual, answer, offsets, ignores_case);
        }
        (found, wanted) = (after, after_other);
    }
    ACCEPTED
}

/// The line without the blanks at its end, and the text after it. An empty text has an empty line.
fn first_line(text: &[u8]) -> (&[u8], &[u8]) {
    let length = memchr::memchr(b'\n', text).map_or(text.len(), |line_end| line_end + 1);
    (text[..length].trim_ascii_end(), &text[length..])
}
