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
/// `answer` is one right output, which is read when you first use it, as in `answer.trim()`. As long
/// as you do without it, `stress` needs no reference. If there is none, using it must panic, as here.
#[allow(unused_variables)]
fn check(input: &mut Words, output: &mut Words, answer: &LazyCell<String>) -> Result<(), String> {
    unimplemented!("the checker is not written yet: replace this line");
}

fn main() -> ExitCode {
    // Some editors start a file with a byte order mark.
    let mut input = Words { name: "input", text: read(1).replace('\u{FEFF}', ""), position: 0 };
    let mut output = Words { name: "output", text: read(2), position: 0 };
    let answer: LazyCell<String> = LazyCell::new(|| read(3));
    if let Err(reason) = check(&mut input, &mut output, &answer).and_then(|()| output.end()) {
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

/// The input or the output, and how many of its bytes have been read.
struct Words {
    name: &'static str,
    text: String,
    position: usize,
}

#[allow(dead_code)]
impl Words {
    fn read<T: FromStr>(&mut self) -> Result<T, String> {
        let reason = match self.word() {
            Some(word) => match word.parse() {
                Ok(value) => return Ok(value),
                Err(_) => format!("expected {}, found `{word}`", std::any::type_name::<T>()),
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
        self.word().map_or(Ok(()), |word| Err(format!("the output goes on with `{word}`")))
    }

    /// A fault in the input is not the solution's, so it must be a panic and no WA.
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
