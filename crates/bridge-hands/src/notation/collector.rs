//! Numbers the deals of a PBN or LIN file and hands them on.

use cards_core::Deal;
use judge_io::{Input, Result};

use crate::notation::board::{Board, Vulnerable};
use crate::notation::Emit;

pub(super) struct Boards<'a> {
    emit: Emit<'a>,
    /// The place of the latest deal in the file, counting those that were skipped.
    place: u64,
    has_shown_any: bool,
}

impl<'a> Boards<'a> {
    pub(super) fn new(emit: Emit<'a>) -> Self {
        Self { emit, place: 0, has_shown_any: false }
    }

    /// Notes one more deal, and returns its place.
    pub(super) fn count_deal(&mut self) -> u64 {
        self.place += 1;
        self.place
    }

    /// Shows the latest deal. Convention fills in what the file does not state.
    pub(super) fn show(
        &mut self,
        deal: Deal,
        number: Option<u64>,
        vulnerable: Option<Vulnerable>,
    ) -> Result<()> {
        let number = number.unwrap_or(self.place);
        self.has_shown_any = true;
        (self.emit)(&Board {
            number,
            vulnerable: vulnerable.unwrap_or(Vulnerable::on_board(number)),
            deal,
        })
    }

    pub(super) fn refuse_none(&self, input: &mut Input, expected: &str) -> Result<()> {
        match self.has_shown_any {
            true => Ok(()),
            false => Err(input.unexpected(expected).titled("there is no deal to show")),
        }
    }
}
