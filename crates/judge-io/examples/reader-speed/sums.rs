use judge_io::{Input, Output, Result};

/// Prints the sum of each pair of numbers.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    while input.has_more()? {
        let (a, b): (u64, u64) = input.read()?;
        output.line(a + b)?;
    }
    Ok(())
}
