use std::{fmt, iter, ops};

use crate::{Card, Rank, Suit, SuitOrder, DECK_SIZE};

pub(crate) const ONE_SUIT: u64 = (1 << 13) - 1;

/// A set of cards: one bit each, so every operation but iteration takes constant time.
///
/// `|` is the union, `&` the intersection, `-` the difference, `^` the cards in just one of two
/// sets, and `!` the rest of the deck. The first four also assign, as in `-=`.
///
/// ```
/// # use cards_core::{CardSet, Rank, Suit};
/// let aces = CardSet::of_rank(Rank::Ace);
/// assert_eq!((aces - CardSet::of_suit(Suit::Hearts)).to_string(), "CA DA SA");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub(crate) u64);

impl CardSet {
    /// No card.
    pub const EMPTY: Self = Self(0);

    /// All 52 cards.
    pub const FULL: Self = Self((1 << DECK_SIZE) - 1);

    /// Just this card.
    pub const fn of_card(card: Card) -> Self {
        Self(1 << card.0)
    }

    /// The 13 cards of a suit.
    pub const fn of_suit(suit: Suit) -> Self {
        Self(ONE_SUIT << (13 * suit as u32))
    }

    /// The four cards of a rank.
    pub const fn of_rank(rank: Rank) -> Self {
        Self((1 | 1 << 13 | 1 << 26 | 1 << 39) << rank as u32)
    }

    /// The number of cards.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `card`.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// Adds `card`, and returns whether it is new to the set.
    #[inline]
    pub fn insert(&mut self, card: Card) -> bool {
        let is_new = !self.contains(card);
        self.0 |= 1 << card.0;
        is_new
    }

    /// Takes `card` out, and returns whether it was there.
    #[inline]
    pub fn remove(&mut self, card: Card) -> bool {
        let was_there = self.contains(card);
        self.0 &= !(1 << card.0);
        was_there
    }

    /// The cards as a new deck holds them.
    #[inline]
    pub fn iter(self) -> CardSetIter {
        CardSetIter(self.0)
    }

    /// The cards by suit, then by rank, lowest first.
    ///
    /// ```
    /// # use cards_core::{CardSet, Rank, Suit::*, SuitOrder};
    /// let order = SuitOrder::new([Hearts, Spades, Clubs, Diamonds]);
    /// let kings: Vec<_> = CardSet::of_rank(Rank::King).sorted(&order).collect();
    /// assert_eq!(format!("{kings:?}"), "[HK, SK, CK, DK]");
    /// ```
    #[inline]
    pub fn sorted(self, order: &SuitOrder) -> impl Iterator<Item = Card> + '_ {
        let mut places = order.places(self);
        iter::from_fn(move || (places != 0).then(|| order.pop_lowest(&mut places)))
    }
}

/// Each line gives an operator, its assigning form, and what it does to the bits.
macro_rules! operators {
    ($(
        $name:ident $method:ident, $assigning:ident $assign:ident, |$a:ident, $b:ident| $bits:expr;
    )*) => {$(
        impl ops::$name for CardSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ops::$assigning for CardSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = ops::$name::$method(*self, other);
            }
        }
    )*};
}

operators! {
    BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b;
    BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b;
    BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b;
    Sub sub, SubAssign sub_assign, |a, b| a & !b;
}

impl ops::Not for CardSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }
}

// A second impl, for `&Card`, would break `words.map(|word| word.parse().unwrap()).collect()`, in
// which the compiler infers `Card` from this being the only one.
impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.0))
    }
}

impl Extend<Card> for CardSet {
    fn extend<I: IntoIterator<Item = Card>>(&mut self, cards: I) {
        *self |= cards.into_iter().collect();
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = CardSetIter;

    #[inline]
    fn into_iter(self) -> CardSetIter {
        self.iter()
    }
}

impl IntoIterator for &CardSet {
    type Item = Card;
    type IntoIter = CardSetIter;

    #[inline]
    fn into_iter(self) -> CardSetIter {
        self.iter()
    }
}

/// The cards of a [`CardSet`], as a new deck holds them.
#[derive(Clone, Debug)]
pub struct CardSetIter(u64);

impl Iterator for CardSetIter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let lowest = Card(self.0.trailing_zeros() as u8);
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = CardSet(self.0).len();
        (length, Some(length))
    }
}

impl DoubleEndedIterator for CardSetIter {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(Card(highest as u8))
    }
}

impl ExactSizeIterator for CardSetIter {}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter().map(|card| card.to_string()).collect();
        f.pad(&names.join(" "))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
