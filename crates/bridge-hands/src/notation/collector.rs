//! Joins each deal of a PBN or LIN file with its number, dealer and vulnerability.
//!
//! Whatever a file states is either used or warned about.

use std::mem::{replace, take};

use cards_core::{Deal, Seat};
use judge_io::{Error, Input, Position, Result};

use super::board::{dealer_of_board, Board, Vulnerable};
use super::grammar::ends_without;
use super::Emit;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Number,
    Dealer,
    Vulnerability,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Number(u64),
    Dealer(Seat),
    Vulnerability(Vulnerable),
}

/// What a file says about one detail of a board.
pub(super) enum Stated {
    Known(Value),
    /// A value such as `?`.
    Unknown,
    /// The error matters only if the board turns out to have a deal.
    Bad(Error),
}

impl From<Option<Value>> for Stated {
    fn from(value: Option<Value>) -> Self {
        value.map_or(Self::Unknown, Self::Known)
    }
}

struct Detail {
    kind: Kind,
    value: Stated,
    at: Position,
}

/// By [`Kind`].
type Details = [Option<Detail>; 3];

pub(super) struct Collector<'a> {
    emit: Emit<'a>,
    /// The place of the latest deal in the file, counting those that were skipped.
    place: u64,
    details: Details,
    /// Whether this board has had its Deal tag or `md`, even one without a deal to show.
    has_deal: bool,
    deal: Option<Deal>,
    /// The details from the first that is repeated after the deal. Another deal may claim them.
    later: Details,
    /// The details of boards that had no deal, such as a match's second table.
    unclaimed: Details,
    last_shown: Option<[Value; 3]>,
    has_looked_ahead: bool,
    /// The number of the board before this one.
    pub(super) last_number: Option<u64>,
    /// The number of a board that states none.
    pub(super) default_number: Option<u64>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(emit: Emit<'a>) -> Self {
        let [details, later, unclaimed] = Default::default();
        Self {
            emit,
            place: 0,
            details,
            has_deal: false,
            deal: None,
            later,
            unclaimed,
            last_shown: None,
            has_looked_ahead: false,
            last_number: None,
            default_number: None,
        }
    }

    pub(super) fn has_deal(&self) -> bool {
        self.has_deal
    }

    /// Whether the file has had no deal to show so far.
    pub(super) fn is_empty(&self) -> bool {
        self.last_shown.is_none() && self.deal.is_none()
    }

    /// Whether the fault ahead must be an error, and not a warning. That is so for the first fault
    /// of a file in which `opens_deal` matches nowhere: the file fails anyway, and this shows why.
    pub(super) fn must_refuse_fault(
        &mut self,
        input: &mut Input,
        opens_deal: fn(&[u8]) -> bool,
    ) -> Result<bool> {
        let is_first = !replace(&mut self.has_looked_ahead, true);
        Ok(is_first && self.is_empty() && ends_without(input, opens_deal)?)
    }

    pub(super) fn is_repeat_after_deal(&self, kind: Kind) -> bool {
        self.has_deal && self.details[kind as usize].is_some()
    }

    fn is_for_later(&self, kind: Kind) -> bool {
        self.is_repeat_after_deal(kind) || self.later.iter().any(Option::is_some)
    }

    /// Takes the detail that was just read.
    pub(super) fn state(&mut self, input: &mut Input, kind: Kind, value: Stated) -> Result<()> {
        let details = if self.is_for_later(kind) { &mut self.later } else { &mut self.details };
        add(details, Detail { kind, value, at: input.position() }, input)
    }

    /// Drops the deal of a board whose tag cannot be read, since it might be shown wrongly.
    pub(super) fn spoil(&mut self, kind: Option<Kind>, error: Error) -> Error {
        if !kind.is_some_and(|kind| self.is_for_later(kind)) {
            self.deal = None;
        }
        error
    }

    /// Makes room for a deal, and returns its place in the file.
    pub(super) fn begin_deal(&mut self, input: &mut Input) -> Result<u64> {
        if self.has_deal {
            self.begin_next_board(input)?;
        }
        self.has_deal = true;
        Ok(self.place + 1)
    }

    /// `None` is a partial deal, which still counts.
    pub(super) fn set_deal(&mut self, deal: Option<Deal>) {
        self.place += 1;
        self.deal = deal;
    }

    /// Ends this board, and gives the details that were repeated after its deal to the next.
    pub(super) fn begin_next_board(&mut self, input: &mut Input) -> Result<()> {
        let later = take(&mut self.later);
        self.end_board(input)?;
        self.details = later;
        Ok(())
    }

    pub(super) fn end_board(&mut self, input: &mut Input) -> Result<()> {
        for detail in take(&mut self.later).into_iter().flatten() {
            add(&mut self.details, detail, input)?;
        }
        let (details, has_deal) = (take(&mut self.details), take(&mut self.has_deal));
        let stated = |kind: Kind| details[kind as usize].as_ref()?.known();
        let number = match stated(Kind::Number) {
            Some(Value::Number(number)) => Some(number),
            _ => self.default_number,
        };
        if has_deal || details.iter().any(Option::is_some) {
            self.last_number = number;
        }
        let Some(deal) = self.deal.take() else {
            for detail in details.into_iter().flatten().filter(|_| !has_deal) {
                let index = detail.kind as usize;
                self.unclaimed[index] = Some(detail);
            }
            return Ok(());
        };

        let dealer = match stated(Kind::Dealer) {
            Some(Value::Dealer(seat)) => seat,
            _ => number.map_or(deal.dealer(), dealer_of_board),
        };
        let number = number.unwrap_or(self.place);
        let vulnerable = match stated(Kind::Vulnerability) {
            Some(Value::Vulnerability(vulnerable)) => vulnerable,
            _ => Vulnerable::on_board(number),
        };
        for (unclaimed, own) in self.unclaimed.iter_mut().zip(&details) {
            if own.is_some() {
                *unclaimed = None;
            }
        }
        let faults = details.into_iter().flatten().filter_map(|detail| match detail.value {
            Stated::Bad(fault) => Some((detail.at, fault)),
            _ => None,
        });
        if let Some((_, fault)) = faults.min_by_key(|(at, _)| (at.line, at.column)) {
            return Err(fault);
        }
        let shown =
            [Value::Number(number), Value::Dealer(dealer), Value::Vulnerability(vulnerable)];
        self.warn_of_unclaimed(input, shown)?;
        self.last_shown = Some(shown);
        (self.emit)(&Board { number, vulnerable, deal: deal.with_dealer(dealer) })
    }

    /// Ends the file, which must have had a deal to show.
    pub(super) fn finish(mut self, input: &mut Input, expected: &str) -> Result<()> {
        match self.last_shown {
            Some(shown) => self.warn_of_unclaimed(input, shown),
            None => Err(input.unexpected(expected).titled("there is no deal to show")),
        }
    }

    /// A second table only repeats the board before it, and needs no warning.
    fn warn_of_unclaimed(&mut self, input: &mut Input, next_shown: [Value; 3]) -> Result<()> {
        for detail in take(&mut self.unclaimed).into_iter().flatten() {
            let is_shown = |value| {
                next_shown
                    .iter()
                    .chain(self.last_shown.iter().flatten())
                    .any(|shown| *shown == value)
            };
            if detail.known().is_some_and(|value| !is_shown(value)) {
                detail.warn(input, "it belongs to no deal")?;
            }
        }
        Ok(())
    }
}

/// Of two values for one detail, the first wins.
fn add(details: &mut Details, new: Detail, input: &mut Input) -> Result<()> {
    let slot = &mut details[new.kind as usize];
    match (slot.as_ref().map(|old| &old.value), &new.value) {
        (None | Some(Stated::Unknown), _) => *slot = Some(new),
        (Some(Stated::Bad(_)), _) | (_, Stated::Unknown) => {}
        (Some(Stated::Known(old)), Stated::Known(value)) if value == old => {}
        (Some(Stated::Known(_)), _) => new.warn(input, "the board has one already")?,
    }
    Ok(())
}

impl Detail {
    fn known(&self) -> Option<Value> {
        match self.value {
            Stated::Known(value) => Some(value),
            _ => None,
        }
    }

    fn warn(&self, input: &mut Input, reason: &str) -> Result<()> {
        let name = ["board number", "dealer", "vulnerability"][self.kind as usize];
        input.warn(format_args!("the {name} on line {} is ignored: {reason}", self.at.line))
    }
}
