//! Writes an integer's digits, far quicker than `fmt` does.

/// A sign and 20 digits fit, and so does a store of eight bytes after them.
pub const ROOM: usize = 32;

const BLOCK: u64 = 100_000_000;

/// Returns how many bytes of `space` it has used.
#[inline(always)]
pub fn write(space: &mut [u8], is_negative: bool, mut number: u64) -> usize {
    let (mut blocks, mut count) = ([0; 2], 0);
    while number >= BLOCK {
        (blocks[count], count, number) = (number % BLOCK, count + 1, number / BLOCK);
    }
    space[0] = b'-';
    let mut length = usize::from(is_negative);
    let mut put = |digits: u64, zeros: u32| {
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
        space[length..][..8].copy_from_slice(&text.to_le_bytes());
        length += 8 - zeros as usize;
    };
    let first = eight_digits(number);
    // The last digit stays even if it is a zero.
    put(first, (first | 1 << 56).trailing_zeros() / 8);
    for &block in blocks[..count].iter().rev() {
        put(eight_digits(block), 0);
    }
    length
}

/// A digit in each byte, the first in the lowest. The number splits into fours, pairs and ones.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    // In this range, these products and shifts divide every part by 100, and then by 10.
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0xF_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8
}
