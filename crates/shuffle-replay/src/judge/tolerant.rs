//! The tolerant reader of one shuffle, which explains what is wrong with it.

use cards_core::{Shuffle, DECK_SIZE};
use judge_io::{Input, Result};

/// Reads the shuffle of that number in its case.
pub(super) fn read(input: &mut Input, number: usize) -> Result<Shuffle> {
    let mut sources = [0; DECK_SIZE];
    let mut first_at = [None; DECK_SIZE];
    // A duplicate is reported at the end of the shuffle, when we also know which number is missing.
    let mut repeat = None;
    for (count, source) in sources.iter_mut().enumerate() {
        let position = match read_position(input, number, count) {
            Ok(position) => position,
            Err(_) if repeat.is_some() => break,
            Err(error) => return Err(error),
        };
        *source = position - 1;
        match &mut first_at[usize::from(*source)] {
            unseen @ None => *unseen = Some(input.position()),
            Some(first) if repeat.is_none() => {
                let error = input.unexpected("a position not yet used");
                let error = error.note(format_args!("{position} first stood at {first}"));
                repeat = Some((position, error));
            }
            Some(_) => {}
        }
    }

    let Some((position, error)) = repeat else {
        return Ok(Shuffle::from_sources(sources).expect("52 positions with no repeat"));
    };
    let lacking = (1..=DECK_SIZE).filter(|position| first_at[position - 1].is_none());
    let lacking: Vec<_> = lacking.map(|position| position.to_string()).collect();
    let lacking = lacking.join(", ");
    Err(error.titled(format_args!("shuffle {number} has {position} twice and lacks {lacking}")))
}

fn read_position(input: &mut Input, number: usize, count: usize) -> Result<u8> {
    let position = input.number("a position", 1..=52);
    position.map_err(|error| match input.token() {
        b"" => error.titled(format_args!("shuffle {number} stops after {count} of its 52 numbers")),
        b"0" => error.help("positions count from 1"),
        _ => error.note(format_args!("this is in shuffle {number}")),
    })
}
