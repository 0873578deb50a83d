//! Decides whether an output is right. It is called as `checker INPUT OUTPUT ANSWER`.
//!
//! It exits with 0 for AC and 1 for WA, and explains itself on stderr. A panic is its own failure.

use std::cell::LazyCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::FromStr;

/// Return `Err(reason)` if the output is wrong. Read words with `input.read()?`, `output.read()?`
/// or, for an index, `output.within(1..=n)?`. Read and check one test case at a time: a WA shows
/// the last line that was read from each, and so leads to the test case that failed.
///
/// `answer` is one right output, and is read in the same way, as in `answer.read::<String>()?`. As
/// long as you do without it, `stress` needs no reference. If there is none, reading it must panic,
/// as here.
#[allow(unused_variables)]
fn check(input: &mut Words, output: &mut Words, answer: &mut Words) -> Result<(), String> {
    unimplemented!("the checker is not written yet: replace this line");
}

fn main() -> ExitCode {
    // Some editors start a file with a byte order mark.
    let mut input = Words::new("input", || read(1).replace('\u{FEFF}', ""));
    let mut output = Words::new("output", || read(2));
    let mut answer = Words::new("answer", || read(3).replace('\u{FEFF}', ""));
    if let Err(reason) = check(&mut input, &mut output, &mut answer).and_then(|()| output.end()) {
        eprintln!("{reason}\n{}\n{}", input.last_line(), output.last_line());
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

/// One of the three files, and how many of its bytes have been read. It is opened on first use.
struct Words {
    name: &'static str,
    text: LazyCell<String>,
    position: usize,
}

#[allow(dead_code)]
impl Words {
    fn new(name: &'static str, text: fn() -> String) -> Self {
        Self { name, text: LazyCell::new(text), position: 0 }
    }

    fn read<T: FromStr>(&mut self) -> Result<T, String> {
        let kind = std::any::type_name::<T>();
        // Every comparison with NaN is false, so it would pass a test such as `error > 1e-6`.
        let is_finite = |word: &str| match kind {
            "f32" => word.parse().is_ok_and(f32::is_finite),
            "f64" => word.parse().is_ok_and(f64::is_finite),
            _ => true,
        };
        let reason = match self.word() {
            Some(word) => match word.parse() {
                Ok(value) if is_finite(word) => return Ok(value),
                Ok(_) => format!("expected a finite {kind}, found `{word}`"),
                Err(_) => format!("expected {kind}, found `{word}`"),
            },
            None => format!("the {} ends too soon", self.name),
        };
        self.refuse(reason)
    }

    fn within<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, String> {
        match self.read()? {
            value if range.contains(&value) => Ok(value),
            value => {
                self.refuse(format!("{value} is not from {} to {}", range.start(), range.end()))
            }
        }
    }

    fn end(&mut self) -> Result<(), String> {
        let Some(word) = self.word().map(String::from) else { return Ok(()) };
        self.refuse(format!("the {} goes on with `{word}`", self.name))
    }

    /// A fault in the input or the answer is not the solution's, so it must be a panic and no WA.
    fn refuse<T>(&self, reason: String) -> Result<T, String> {
        assert!(self.name == "output", "{reason}\n{}", self.last_line());
        Err(reason)
    }

    fn word(&mut self) -> Option<&str> {
        let rest = self.text[self.position..].trim_start();
        let word = rest.split_whitespace().next()?;
        self.position = self.text.len() - rest.len() + word.len();
        Some(word)
    }

    fn last_line(&self) -> String {
        let number = self.text[..self.position].lines().count();
        match self.text.lines().take(number).last() {
            Some(line) => format!("last read from the {}, line {number}: {line}", self.name),
            None => format!("nothing was read from the {}", self.name),
        }
    }
}
