//! Prints decks in any of the four formats.

use cards_core::Seat;
use judge_io::{Output, Result};

use crate::judge::names;
use crate::judge::replay::Event;
use crate::notation::{cycles, deal};

/// What is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The deck after every shuffle, for POJ 2469.
    Steps,
    /// The last deck of each case, for UVa 10205.
    Final,
    /// The order and the cycles of each case's net effect.
    Cycles,
    /// The last deck of each case as input for `bridge-hands`, with this dealer.
    Deal(Seat),
}

impl Format {
    #[inline]
    pub(crate) fn write(self, event: Event, output: &mut Output) -> Result<()> {
        match self {
            Self::Steps => names::steps(event, output),
            Self::Final => names::finals(event, output),
            Self::Cycles => cycles::write(event, output),
            Self::Deal(dealer) => deal::write(event, dealer, output),
        }
    }
}
