//! Two ways to print many lines, each through `output` and through a `BufWriter`.

use std::io::{self, BufWriter, Write};

use judge_io::{Input, Output, Result};

const LINES: u32 = 5_000_000;

pub fn cases(_: &mut Input, output: &mut Output) -> Result<()> {
    (1..=LINES).try_for_each(|case| writeln!(output, "Case #{}: {}", case, case % 1000))
}

pub fn plain_cases() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    (1..=LINES).try_for_each(|case| writeln!(output, "Case #{}: {}", case, case % 1000))?;
    output.flush()
}

pub fn yes(_: &mut Input, output: &mut Output) -> Result<()> {
    (0..LINES).try_for_each(|_| output.line("YES"))
}

pub fn plain_yes() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    (0..LINES).try_for_each(|_| writeln!(output, "YES"))?;
    output.flush()
}
