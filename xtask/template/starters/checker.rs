//! Decides whether an output is right. It is called as `checker INPUT OUTPUT ANSWER`.
//!
//! It exits with 0 for AC and 1 for WA, and explains itself on stderr. A panic is its own failure.

use std::cell::LazyCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::{FromStr, SplitWhitespace};

/// Return `Err(reason)` if the output is wrong. Read it with `output.read()?` or, for an index,
/// `output.within(1..=n)?`. Read the other two with `parse().unwrap()`, as a fault there is no WA.
///
/// `answer` is one right output, which is read when you first use it, as in `answer.trim()`. As long
/// as you do without it, `stress` needs no reference.
#[allow(unused_variables)]
fn check(input: &str, output: &mut Output, answer: &LazyCell<String>) -> Result<(), String> {
    unimplemented!("the checker is not written yet: replace this line");
}

fn main() -> ExitCode {
    let printed = read(2);
    let answer: LazyCell<String> = LazyCell::new(|| read(3));
    let mut output = Output(printed.split_whitespace());
    if let Err(reason) = check(&read(1), &mut output, &answer).and_then(|()| output.end()) {
        eprintln!("{reason}");
        return ExitCode::from(1);
    }
    ExitCode::SUCCESS
}

/// The file that an argument names.
fn read(argument: usize) -> String {
    let path = std::env::args_os().nth(argument).expect("expected INPUT OUTPUT ANSWER");
    let name = ["INPUT", "OUTPUT", "ANSWER"][argument - 1];
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("cannot read {name}: {error}"));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The words that the solution has printed.
struct Output<'a>(SplitWhitespace<'a>);

#[allow(dead_code)]
impl Output<'_> {
    fn read<T: FromStr>(&mut self) -> Result<T, String> {
        let word = self.0.next().ok_or("the output ends too soon")?;
        word.parse().map_err(|_| format!("expected {}, found `{word}`", std::any::type_name::<T>()))
    }

    fn within<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, String> {
        match self.read()? {
            value if range.contains(&value) => Ok(value),
            value => Err(format!("{value} is not from {} to {}", range.start(), range.end())),
        }
    }

    fn end(&mut self) -> Result<(), String> {
        self.0.next().map_or(Ok(()), |word| Err(format!("the output goes on with `{word}`")))
    }
}
