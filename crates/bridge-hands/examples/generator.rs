//! `generator SEED SIZE [ARGS]` prints SIZE random deals as judge input, for `stress` and `bench`.

use std::io::{self, BufWriter, Write};

use anyhow::{bail, ensure, Result};

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [seed, size, folder_args @ ..] = &args[..] else {
        bail!("usage: generator SEED SIZE [ARGS]");
    };
    let kind = folder_args.join("=");
    ensure!(
        !kind.contains("--from=pbn") && !kind.contains("--from=lin"),
        "it writes only judge input"
    );

    let mut rng = fastrand::Rng::with_seed(seed.parse()?);
    let cards_of = |suit| b"23456789TJQKA".map(|rank| [suit, rank]);
    let mut deck = b"CDSH".map(cards_of).concat();
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..size.parse::<u64>()? {
        rng.shuffle(&mut deck);
        let dealer = [b"NESW"[rng.usize(..4)]];
        for line in [&dealer, deck[..26].as_flattened(), deck[26..].as_flattened()] {
            output.write_all(line)?;
            output.write_all(b"\n")?;
        }
    }
    output.write_all(b"#\n")?;
    Ok(output.flush()?)
}
