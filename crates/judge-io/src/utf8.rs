//! Bytes that may not all be UTF-8. `utf8_chunks` would do, but is too new for many judges.

use std::str;

/// The longest start of `bytes` that is UTF-8, and the rest.
pub(crate) fn split_valid(bytes: &[u8]) -> (&str, &[u8]) {
    let text = str::from_utf8(bytes).or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()]));
    let text = text.unwrap_or_default();
    (text, &bytes[text.len()..])
}
