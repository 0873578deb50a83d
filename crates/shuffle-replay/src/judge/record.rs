//! A record of shuffles: for each case, the known shuffles and then those applied.
//!
//! The fast parsers get the first try at each shuffle and number. The tolerant readers take all
//! that they leave: other spellings, text across the edge of a block, and every fault.

use cards_core::Shuffle;
use judge_io::{Error, Input, Result};

use super::{fast, tolerant};

/// The statement promises 100. This many still fit in 5 MiB.
const MOST_KNOWN: usize = 100_000;

/// Whether the input holds one case or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One case, which runs to the end of the input.
    Single,
    /// A count of cases, each ended by a blank line.
    Cases,
}

/// How to read the numbers `p` of a shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `new[j] = old[p[j]]`, which is what the judges accept.
    From,
    /// `new[p[i]] = old[i]`, as the Chinese statement words it.
    To,
}

pub(crate) struct Record {
    layout: Layout,
    direction: Direction,
    cases: u64,
    /// The current case, from 1.
    case: u64,
    known: Vec<Shuffle>,
    /// Whether line 1 is a lone number and line 2 is blank, though no count of cases is expected.
    looks_like_cases: bool,
}

impl Record {
    pub(crate) fn open(input: &mut Input, layout: Layout, direction: Direction) -> Result<Self> {
        let cases = match layout {
            Layout::Single => input.refuse_empty("a count of shuffles").map(|()| 1)?,
            Layout::Cases => {
                input.refuse_empty("a count of cases")?;
                input.number("a count of cases", 0..=u64::MAX)?
            }
        };
        Ok(Self { layout, direction, cases, case: 0, known: Vec::new(), looks_like_cases: false })
    }

    /// Reads the next case's known shuffles. Returns `false` when the cases are over.
    pub(crate) fn next_case(&mut self, input: &mut Input) -> Result<bool> {
        let (cases, read) = (self.cases, self.case);
        match (read < cases, input.has_word()?) {
            (true, true) => self.case += 1,
            (false, false) => return Ok(false),
            (true, false) => {
                let title = format!("the count of cases is {cases}, but the input has {read}");
                return Err(input.unexpected("another case").titled(title));
            }
            (false, true) => {
                let title = format!("the count of cases is {cases}, but the input has more");
                let error = input.unexpected("the end of the input").titled(title);
                return Err(error.note("a blank line after a case's shuffles ends that case"));
            }
        }
        self.read_known(input).map_err(|error| self.explain(error))?;
        Ok(true)
    }

    /// The next shuffle to apply, or `None` when the case is over.
    #[inline]
    pub(crate) fn next_applied(&self, input: &mut Input) -> Result<Option<&Shuffle>> {
        let count = self.known.len();
        let number = match input.attempt(|text| fast::applied(text, count)) {
            Some(number) => Some(number),
            None => self.read_applied(input).map_err(|error| self.explain(error))?,
        };
        Ok(number.map(|number| &self.known[number - 1]))
    }

    fn read_known(&mut self, input: &mut Input) -> Result<()> {
        let count = input.number("a count of shuffles", 0..=MOST_KNOWN)?;
        if self.layout == Layout::Single && input.position().line == 1 {
            self.looks_like_cases =
                !input.has_word_before_blank_line()? && input.position().line == 3;
        }
        self.known.clear();
        for number in 1..=count {
            let shuffle = match input.attempt(fast::shuffle) {
                Some(shuffle) => shuffle,
                None => tolerant::read(input, number)?,
            };
            self.known.push(match self.direction {
                Direction::From => shuffle,
                Direction::To => shuffle.inverse(),
            });
        }
        Ok(())
    }

    fn read_applied(&self, input: &mut Input) -> Result<Option<usize>> {
        let has_more = match self.layout {
            Layout::Single => input.has_word()?,
            Layout::Cases => input.has_word_before_blank_line()?,
        };
        if !has_more {
            return Ok(None);
        }
        let number = match self.known.len() {
            0 => Err(input.unexpected("the end of the case").note("no shuffle is known")),
            count => input.number("a shuffle", 1..=count).map_err(|error| match count {
                1 => error.note("only 1 shuffle is known"),
                _ => error.note(format_args!("only {count} shuffles are known")),
            }),
        };
        number.map(Some)
    }

    fn explain(&self, error: Error) -> Error {
        match self.layout {
            Layout::Cases => {
                error.note(format_args!("this is case {} of {}", self.case, self.cases))
            }
            _ if self.looks_like_cases => {
                error.help("if line 1 is a count of cases, try `--cases`")
            }
            _ => error,
        }
    }
}
