//! Passes over outputs of many megabytes.
//!
//! xtask is not optimised, so that its first build is short. An iterator then costs ten times as
//! much as these plain loops, or as the routines that come compiled with the standard library.

use std::io::BufRead;

/// The space, the tab and the line ends. It is a pattern since a call would be slow.
macro_rules! white_space {
    () => {
        b' ' | b'\t'..=b'\r'
    };
}
pub(super) use white_space;

/// How many bytes are equal at the start.
pub fn common_length(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.chunks(4096).zip(other.chunks(4096));
    let equal: usize = blocks.take_while(|(a, b)| a == b).map(|(block, _)| block.len()).sum();
    equal + one[equal..].iter().zip(&other[equal..]).take_while(|(a, b)| a == b).count()
}

pub fn count_line_ends(mut bytes: &[u8]) -> usize {
    let mut count = 0;
    while let [byte, rest @ ..] = bytes {
        count += (*byte == b'\n') as usize;
        bytes = rest;
    }
    count
}

/// Where the last line of `bytes` starts, which is the end if they end in a line end.
pub fn last_line_start(mut bytes: &[u8]) -> usize {
    while let [rest @ .., last] = bytes {
        if *last == b'\n' {
            break;
        }
        bytes = rest;
    }
    bytes.len()
}

/// Each line, with its line end.
pub fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let start = bytes;
        let length = bytes.skip_until(b'\n').ok().filter(|&length| length > 0)?;
        Some(&start[..length])
    })
}

/// Each character, or each byte that is not UTF-8. This one is for short texts.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let stray = chunk.invalid().iter().map(|&byte| Err(byte));
        chunk.valid().chars().map(Ok).chain(stray)
    })
}

pub fn count_characters(bytes: &[u8]) -> usize {
    bytes.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum()
}

/// What is left after `count` characters.
pub fn skip_characters(mut bytes: &[u8], mut count: usize) -> &[u8] {
    while count > 0 && !bytes.is_empty() {
        // That many bytes cannot hold too many characters.
        let whole = character_start(bytes, count.min(bytes.len()));
        let length = whole.max(first_character(bytes).map_or(1, char::len_utf8));
        count -= count_characters(&bytes[..length]);
        bytes = &bytes[length..];
    }
    bytes
}

pub fn first_character(bytes: &[u8]) -> Option<char> {
    characters(&bytes[..bytes.len().min(4)]).next()?.ok()
}

/// Where the character that covers `offset` starts.
pub fn character_start(bytes: &[u8], offset: usize) -> usize {
    let covers_offset = |&start: &usize| {
        first_character(&bytes[start..]).is_some_and(|first| start + first.len_utf8() > offset)
    };
    (offset.saturating_sub(3)..offset).find(covers_offset).unwrap_or(offset)
}
