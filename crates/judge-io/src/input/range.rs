//! The range that a number must be in.

use std::any::type_name;
use std::fmt::Display;
use std::ops::{self, Bound, RangeBounds};
use std::str::FromStr;

use super::words::SHORT_WORD;
use crate::{Error, Input};

/// Any range: `1..=9`, `1..10`, `1..`, `..=9`, `..10` or `..`.
// `RangeBounds` alone also takes ranges of references, and then the compiler may not infer `T`.
pub trait NumberRange<T>: RangeBounds<T> {}

impl<T> NumberRange<T> for ops::RangeInclusive<T> {}
impl<T> NumberRange<T> for ops::Range<T> {}
impl<T> NumberRange<T> for ops::RangeFrom<T> {}
impl<T> NumberRange<T> for ops::RangeToInclusive<T> {}
impl<T> NumberRange<T> for ops::RangeTo<T> {}
impl<T> NumberRange<T> for ops::RangeFull {}

#[inline(always)]
pub(super) fn parse<T: FromStr + PartialOrd>(word: &str, range: &impl NumberRange<T>) -> Option<T> {
    if word.len() > SHORT_WORD {
        return None;
    }
    // NaN is in no range, not even `..`.
    word.parse()
        .ok()
        .filter(|number| range.contains(number) && number.partial_cmp(number).is_some())
}

impl Input<'_> {
    #[cold]
    pub(super) fn refuse_number<T: FromStr + Display>(
        &mut self,
        what: &dyn Display,
        range: &impl NumberRange<T>,
    ) -> Error {
        let (low, high) = (range.start_bound(), range.end_bound());
        let limits = match (low, high) {
            (Bound::Included(low), Bound::Included(high)) => format!(" from {low} to {high}"),
            (Bound::Included(low), Bound::Excluded(high)) => format!(" from {low} to below {high}"),
            (Bound::Included(low), _) => format!(" from {low} up"),
            (_, Bound::Included(high)) => format!(" up to {high}"),
            (_, Bound::Excluded(high)) => format!(" below {high}"),
            _ => String::new(),
        };
        let is_open = matches!(low, Bound::Unbounded) || matches!(high, Bound::Unbounded);
        let word = self.token_as_word().unwrap_or_default();
        let does_not_fit = word.parse::<T>().is_err() && word.parse::<f64>().is_ok();
        let error = self.unexpected(format_args!("{what}{limits}"));
        match is_open && does_not_fit {
            true => error.note(format_args!("it does not fit the type {}", type_name::<T>())),
            false => error,
        }
    }
}
