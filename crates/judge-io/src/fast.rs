//! The fast path for words and integers. It takes only ASCII, and only a word whose end has
//! arrived. The tolerant readers take all that it leaves.

use std::ops::Range;

use crate::quick_types::from_i64;
use crate::separator::is_ascii_separator;

/// The word that follows any separators in `text`, and its place.
#[inline(always)]
#[allow(unsafe_code)]
pub fn word(text: &[u8]) -> Option<(&str, Range<usize>)> {
    let start = after_gap(text, 0, is_ascii_separator)?;
    let length = text[start..].iter().position(|&byte| !is_plain(byte))?;
    let place = start..start + length;
    // SAFETY: Every byte is ASCII. Checking that again would make a short word take a quarter longer.
    let word = unsafe { std::str::from_utf8_unchecked(&text[place.clone()]) };
    is_ascii_separator(text[place.end]).then_some((word, place))
}

/// Whether it is printable ASCII, and no separator.
#[inline(always)]
fn is_plain(byte: u8) -> bool {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b'!');
        while byte <= b'~' {
            table[byte as usize] = byte != b',' && byte != b';';
            byte += 1;
        }
        table
    };
    IS_PLAIN[usize::from(byte)]
}

/// Adds the integers that `text` starts with, until there are `most`. Returns the bytes used.
#[inline]
pub fn integers<T>(
    text: &[u8],
    is_allowed: impl Fn(&T) -> bool,
    numbers: &mut Vec<T>,
    most: usize,
) -> usize {
    let mut used = 0;
    for _ in numbers.len()..most {
        let Some(start) = after_gap(text, used, is_ascii_separator) else { break };
        let Some((value, end)) = integer(text, start, is_ascii_separator) else { break };
        let Some(number) = from_i64(value).filter(&is_allowed) else { break };
        numbers.push(number);
        used = end;
    }
    used
}

/// The integer that follows any gap in `text`, and its place, if `T` is a type that holds it.
#[inline(always)]
pub fn spaced_integer<T>(text: &[u8], is_gap: impl Fn(u8) -> bool) -> Option<(T, Range<usize>)> {
    // For a type that is no integer, the compiler drops the rest.
    from_i64::<T>(0)?;
    let start = after_gap(text, 0, &is_gap)?;
    // With a length that is known, no access needs a check.
    let (value, end) = integer(text.get(start..start + 32)?, 0, is_gap)?;
    Some((from_i64(value)?, start..start + end - 1))
}

#[inline(always)]
fn after_gap(text: &[u8], mut start: usize, is_gap: impl Fn(u8) -> bool) -> Option<usize> {
    while is_gap(*text.get(start)?) {
        start += 1;
    }
    Some(start)
}

/// An integer that fits an `i64`, and where the byte after it ends, if that `is_gap`.
#[inline(always)]
fn integer(text: &[u8], start: usize, is_gap: impl Fn(u8) -> bool) -> Option<(i64, usize)> {
    match *text.get(start..start + 3)? {
        // For one or two digits, a branch measures quicker than the arithmetic.
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', after] if is_gap(after) => {
            Some((i64::from(10 * (tens - b'0') + (ones - b'0')), start + 3))
        }
        [ones @ b'0'..=b'9', after, _] if is_gap(after) => {
            Some((i64::from(ones - b'0'), start + 2))
        }
        [b'-', ..] => {
            // An unsigned type refuses `-0`.
            let (value, end) = digits(text, start + 1, is_gap).filter(|&(value, _)| value != 0)?;
            Some((-value, end))
        }
        _ => digits(text, start, is_gap),
    }
}

#[inline(always)]
fn digits(text: &[u8], start: usize, is_gap: impl Fn(u8) -> bool) -> Option<(i64, usize)> {
    const POWERS: [u64; 9] =
        [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let (mut value, mut count) = eight_digits(text, start)?;
    for done in [8, 16] {
        if count == done {
            let (more, length) = eight_digits(text, start + done)?;
            (value, count) = (value.wrapping_mul(POWERS[length]).wrapping_add(more), done + length);
        }
    }
    // Up to 19 digits fit a `u64`, so nothing has wrapped.
    let is_whole = (1..20).contains(&count) && is_gap(*text.get(start + count)?);
    Some((value.try_into().ok().filter(|_| is_whole)?, start + count + 1))
}

/// The value and the count of up to eight digits, all worked on at once within one `u64`.
#[inline(always)]
fn eight_digits(text: &[u8], start: usize) -> Option<(u64, usize)> {
    const EACH: u64 = u64::MAX / 0xFF;
    let bytes = <[u8; 8]>::try_from(text.get(start..start + 8)?).ok()?;
    let mut digits = u64::from_le_bytes(bytes) ^ (EACH * 0x30);
    // A digit is now below 10, and only such a byte keeps its high bit clear when 118 is added.
    let others = (digits | digits.wrapping_add(EACH * 118)) & (EACH * 0x80);
    let mut count = 8;
    if others != 0 {
        // Shifting out what follows brings in leading zeros.
        count = others.trailing_zeros() / 8;
        digits = digits << 8 << (56 - 8 * count);
    }
    // Neighbours join into pairs, then fours, and then one number.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_clean_integers_with_either_line_end() {
        for gap in [" ", "\n", "\r\n"] {
            let text = ["", "0", "34", "-12", "123456789012345678", "and more"].join(gap);

            let mut numbers: Vec<i64> = Vec::new();
            let used = integers(text.as_bytes(), |_| true, &mut numbers, 9);
            assert_eq!(numbers, [0, 34, -12, 123_456_789_012_345_678]);
            assert_eq!(text[used..].trim_start(), "and more");
        }
    }
}
