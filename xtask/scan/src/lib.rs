//! Passes over bytes that may be many megabytes long, and may not be UTF-8.
//!
//! They are a crate of their own so that cargo can optimise them, and leave the rest of xtask quick
//! to build.

pub mod lines;
pub mod tokens;

use std::hash::{DefaultHasher, Hasher};

/// How many bytes are equal at the start. Whole blocks compare far quicker than single bytes.
pub fn common_length(one: &[u8], other: &[u8], ignores_case: bool) -> usize {
    let blocks = one.chunks(4096).zip(other.chunks(4096));
    let equal: usize = blocks.take_while(|(a, b)| a == b).map(|(block, _)| block.len()).sum();
    let pairs = one[equal..].iter().zip(&other[equal..]);
    equal + pairs.take_while(|(a, b)| a == b || ignores_case && a.eq_ignore_ascii_case(b)).count()
}

pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub fn count_line_ends(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// Where the last line of `bytes` starts, which is the end if they end in a line end.
pub fn last_line_start(bytes: &[u8]) -> usize {
    memchr::memrchr(b'\n', bytes).map_or(0, |line_end| line_end + 1)
}

/// Each character, or each byte that is not UTF-8.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let stray = chunk.invalid().iter().map(|&byte| Err(byte));
        chunk.valid().chars().map(Ok).chain(stray)
    })
}

pub fn count_characters(bytes: &[u8]) -> usize {
    characters(bytes).count()
}

/// What is left after `count` characters.
pub fn skip_characters(bytes: &[u8], count: usize) -> &[u8] {
    let skipped = characters(bytes).take(count).map(|any| any.map_or(1, char::len_utf8));
    &bytes[skipped.sum()..]
}

pub fn differ_only_in_white_space(one: &[u8], other: &[u8], ignores_case: bool) -> bool {
    let fold = |letter: char| if ignores_case { letter.to_ascii_lowercase() } else { letter };
    let letters = |bytes| {
        let kept = characters(bytes).filter(|any| !any.is_ok_and(char::is_whitespace));
        kept.map(|any| any.map(fold))
    };
    letters(one).eq(letters(other))
}

/// Where the character that covers `offset` starts.
pub fn character_start(bytes: &[u8], offset: usize) -> usize {
    let covers_offset = |&start: &usize| matches!(bstr::decode_utf8(&bytes[start..]), (Some(_), length) if start + length > offset);
    (offset.saturating_sub(3)..offset).find(covers_offset).unwrap_or(offset)
}
