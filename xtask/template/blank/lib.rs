#[allow(unused_imports)]
#[macro_use]
extern crate judge_print; // It keeps `println!` in order with `output`.

use judge_io::{Input, Output, Result};

pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // Read with `input.read()?`, and print with `output.line(answer)?`.
    let _ = (input, output);
    Ok(())
}
