//! `generator SEED SIZE [ARGS]` prints a valid random input, for `stress` and `bench`.
//!
//! The same arguments must give the same input, and size 1 the smallest. Here SIZE counts hands.

use std::error::Error;
use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [seed, size, ..] = &args[..] else {
        return Err("usage: generator SEED SIZE [ARGS]".into());
    };
    let mut rng = fastrand::Rng::with_seed(seed.parse()?);
    let size: usize = size.parse()?;

    let mut deck = Vec::new();
    for suit in "CDHS".chars() {
        deck.extend("23456789TJQKA".chars().map(|rank| format!("{rank}{suit}")));
    }
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..size {
        rng.shuffle(&mut deck);
        let count = rng.usize(1..=13);
        writeln!(output, "{count} {}", deck[..count].join(" "))?;
    }
    Ok(output.flush()?)
}
