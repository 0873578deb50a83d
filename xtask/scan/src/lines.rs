//! Lines, whatever blanks are at the end of a line or of the text.

use crate::common_length;

/// Where each text first differs from the other.
pub fn first_difference(one: &[u8], other: &[u8], ignores_case: bool) -> Option<(usize, usize)> {
    let (mut rest, mut other_rest) = (one, other);
    while !rest.is_empty() || !other_rest.is_empty() {
        let ((line, after), (other_line, other_after)) = (first_line(rest), first_line(other_rest));
        if line != other_line && !(ignores_case && line.eq_ignore_ascii_case(other_line)) {
            let equal = common_length(line, other_line, ignores_case);
            return Some((one.len() - rest.len() + equal, other.len() - other_rest.len() + equal));
        }
        (rest, other_rest) = (after, other_after);
    }
    None
}

/// The line without the blanks at its end, and the text after it. An empty text has an empty line.
fn first_line(text: &[u8]) -> (&[u8], &[u8]) {
    let length = memchr::memchr(b'\n', text).map_or(text.len(), |line_end| line_end + 1);
    (text[..length].trim_ascii_end(), &text[length..])
}

/// The length of the first 0, 1, 2... lines of `text`.
pub fn ends(text: &[u8]) -> Vec<usize> {
    let after_line_ends = memchr::memchr_iter(b'\n', text).map(|line_end| line_end + 1);
    let mut ends: Vec<_> = [0].into_iter().chain(after_line_ends).chain([text.len()]).collect();
    ends.dedup();
    ends
}
