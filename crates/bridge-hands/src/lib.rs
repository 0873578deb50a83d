//! Deals a deck and prints four sorted hands.
//!
//! Nothing is ever sorted. A hand is a set of bits, so dealing a card sets one and printing a hand
//! walks them in order. When North deals `CQ DT C4 D8 S7`, East gets the first and the fifth.
//!
//! ```
//! let deal = "N CQDTC4D8S7HTDAH7D2S3D6C6S6D9S4SAD7H2CKH5D3CTS8C9H3C3
//!               DQS9SQDJH8HAS2SKD4H4S5C7SJC8DKC5C2CAHQCJSTH6HKH9D5HJ #";
//! let mut printed = Vec::new();
//! judge_io::run(deal.as_bytes(), &mut printed, bridge_hands::uva555).unwrap();
//! assert!(printed.ends_with(b"E: CQ D2 D3 D7 DK S2 S5 S6 S7 SQ H3 HQ HK\n"));
//! ```

mod format;
mod judge;
mod notation;
mod source;

use judge_io::{Input, Output, Result};

pub use format::Format;
use judge::boxes::Boxes;
pub use judge::boxes::Lang;
pub use source::Source;

/// POJ 1786: the hands drawn as boxes.
pub fn poj1786(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut boxes = Boxes::new(Lang::English, false);
    judge::tolerant::read(input, |_, deal| boxes.write(deal, output))
}

/// UVa 555: the hands as lists.
pub fn uva555(input: &mut Input, output: &mut Output) -> Result<()> {
    judge::tolerant::read(input, |_, deal| judge::list::write(deal, output))
}

/// Reads deals of any kind, and prints each as soon as it is complete.
pub fn solve(input: &mut Input, output: &mut Output, source: Source, format: Format) -> Result<()> {
    let mut print = format.printer();
    source::read(input, source, &mut |board| print(board, output))
}
