//! The fast path against the tolerant one, which reads all that arrives a byte at a time.

mod support;

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use fastrand::Rng;
use judge_io::{Input, Output};
use pretty_assertions::assert_eq;
use support::{at_once, damaged, gap, however_cut, in_pieces, pick, seeds, Solve};

const COUNT: usize = 30;

/// Integers of every length, and now and then one that is spelled oddly.
fn random_text(rng: &mut Rng, most_bits: u32, may_be_negative: bool) -> String {
    let odd = [
        "+7",
        "-0",
        "-",
        "007",
        "256",
        "1e3",
        "9223372036854775808",
        "000000000000000000000000001",
    ];
    let mut text = String::new();
    for _ in 0..COUNT + 3 {
        let sign = if may_be_negative && rng.bool() { "-" } else { "" };
        text += &match rng.u8(..60) {
            0 => pick(rng, &odd).into(),
            _ => format!("{sign}{}", rng.u64(..) >> rng.u32(64 - most_bits..64)),
        };
        text += &if rng.u8(..10) == 0 { gap(rng) } else { pick(rng, &[" ", "\n", "\r\n"]).into() };
    }
    text
}

/// Prints where the last item was too, since errors point there.
fn ending_with_position<T: Debug>(
    read: impl Fn(&mut Input) -> judge_io::Result<Vec<T>> + Copy,
) -> impl Solve {
    move |input: &mut Input, output: &mut Output| {
        let items = read(input)?;
        write!(output, "{items:?} {} {:?}", input.position(), input.token())
    }
}

fn check<T>(range: RangeInclusive<T>, most_bits: u32, may_be_negative: bool)
where
    T: FromStr + PartialOrd + Display + Debug + Clone + 'static,
{
    let together = ending_with_position(|input| input.numbers(COUNT, "n", range.clone()));
    let singly = ending_with_position(|input| {
        (0..COUNT).map(|_| input.number("n", range.clone())).collect()
    });
    let words = ending_with_position(|input| input.words::<T>(COUNT, "n"));
    for mut rng in seeds(150) {
        let text = random_text(&mut rng, most_bits, may_be_negative);
        let text = if rng.bool() { damaged(&mut rng, &text) } else { text.into() };
        assert_eq!(however_cut(&text, together), however_cut(&text, singly));
        however_cut(&text, words);
    }
}

#[test]
fn values_errors_and_positions_agree() {
    check(0..=u8::MAX, 8, false);
    check(0..=4_000_000_000_u32, 32, false);
    check(i64::MIN..=i64::MAX, 63, true);
    check(0..=u64::MAX, 64, false);
    check(-1e9..=1e9, 29, true);
}

#[test]
fn they_agree_with_std_wherever_the_edge_of_a_block_falls() {
    let mut rng = Rng::with_seed(0);
    let values: Vec<i64> = (0..30_000).map(|_| rng.i64(..) >> rng.u32(..64)).collect();
    let text: String = values.iter().map(|value| format!("{value}\r\n")).collect();
    let together = ending_with_position(|input| input.numbers::<i64>(30_000, "n", ..));
    let singly = ending_with_position(|input| input.words::<i64>(30_000, "n"));
    let expected = format!("{values:?} line 30000, column 1 ");
    for size in (0..8).map(|shorter| 128 * 1024 - shorter) {
        assert!(in_pieces(text.as_bytes(), size, together).printed.starts_with(&expected));
    }
    assert!(at_once(&text, singly).printed.starts_with(&expected));
}
