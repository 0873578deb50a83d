//! `generator SEED SIZE [ARGS]` prints a random record of shuffles, for `stress` and `bench`.
//!
//! It applies SIZE shuffles. With `--cases` it has SIZE cases, each applying SIZE but at most 1,000.
//! A case knows SIZE shuffles but at most 100. Small records draw these numbers at random instead.

use std::io::{self, BufWriter, Write};

use anyhow::{bail, Result};
use fastrand::Rng;

/// The largest size whose counts vary.
const SMALL: usize = 100;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [seed, size, folder_args @ ..] = &args[..] else {
        bail!("usage: generator SEED SIZE [ARGS]");
    };
    let (mut rng, size) = (Rng::with_seed(seed.parse()?), size.parse::<usize>()?.max(1));
    let mut output = BufWriter::new(io::stdout().lock());
    if folder_args.iter().any(|arg| arg == "--cases") {
        writeln!(output, "{size}")?;
        for _ in 0..size {
            writeln!(output)?;
            let applied = match size {
                2..=SMALL => rng.usize(0..=size),
                _ => size.min(1000),
            };
            write_case(&mut output, &mut rng, size, applied)?;
        }
    } else {
        write_case(&mut output, &mut rng, size, size)?;
    }
    Ok(output.flush()?)
}

fn write_case(output: &mut impl Write, rng: &mut Rng, size: usize, applied: usize) -> Result<()> {
    let known = if size <= SMALL { rng.usize(1..=size) } else { 100 };
    writeln!(output, "{known}")?;
    let mut positions: Vec<u8> = (1..=52).collect();
    for _ in 0..known {
        rng.shuffle(&mut positions);
        // The statement's sample breaks a shuffle over two lines.
        for row in positions.chunks(26) {
            let row: Vec<String> = row.iter().map(u8::to_string).collect();
            writeln!(output, "{}", row.join(" "))?;
        }
    }
    for _ in 0..applied {
        writeln!(output, "{}", rng.usize(1..=known))?;
    }
    Ok(())
}
