//! Lines, whatever blanks are at the end of a line or of the text.

use crate::{common_length, hash};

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

/// Whether the texts have the same lines, in whatever order.
pub fn are_the_same(one: &[u8], other: &[u8], ignores_blanks: bool, ignores_case: bool) -> bool {
    let trim: fn(&[u8]) -> &[u8] = if ignores_blanks { <[u8]>::trim_ascii_end } else { |all| all };
    let sum_of_hashes = |text| {
        let lines = trim(text).split_inclusive(|&byte| byte == b'\n').map(trim);
        let hashes =
            lines.map(
                |line| if ignores_case { hash(&line.to_ascii_lowercase()) } else { hash(line) },
            );
        hashes.fold(0, u64::wrapping_add)
    };
    sum_of_hashes(one) == sum_of_hashes(other)
}
