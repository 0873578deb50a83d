//! The same solution as `sums.rs`, with input and output that are written for it alone.

use std::io::{self, Read, Write};

pub fn main() -> io::Result<()> {
    let mut text = Vec::new();
    let length = io::stdin().read_to_end(&mut text)?;
    text.extend([0; 8]);
    let four_digits: [[u8; 4]; 10_000] = std::array::from_fn(|number| {
        [1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8)
    });

    let (mut printed, mut place) = (Vec::with_capacity(length), 0);
    while place < length {
        let mut sum = number(&text, &mut place) + number(&text, &mut place);
        let mut line = [b'\n'; 21];
        for digits in line[..20].rchunks_exact_mut(4) {
            digits.copy_from_slice(&four_digits[(sum % 10_000) as usize]);
            sum /= 10_000;
        }
        let zeros = line[..19].iter().take_while(|&&digit| digit == b'0').count();
        printed.extend_from_slice(&line[zeros..]);
    }
    io::stdout().write_all(&printed)
}

/// Takes eight digits at a time, and then the rest and one separator.
#[inline(always)]
fn number(text: &[u8], place: &mut usize) -> u64 {
    let mut value = 0;
    loop {
        let digits =
            u64::from_le_bytes(text[*place..][..8].try_into().unwrap()) ^ 0x3030_3030_3030_3030;
        if digits & 0xF0F0_F0F0_F0F0_F0F0 != 0 {
            break;
        }
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        value = value * 100_000_000 + ((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xFFFF_FFFF);
        *place += 8;
    }
    while text[*place] >= b'0' {
        value = value * 10 + u64::from(text[*place] - b'0');
        *place += 1;
    }
    *place += 1;
    value
}
