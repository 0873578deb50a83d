use std::{array, error::Error, fmt};

use crate::{BySeat, Card, CardSet, Seat, SuitOrder, HAND_SIZE};

/// A dealer, and the whole deck in four hands of 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub(crate) dealer: Seat,
    pub(crate) hands: BySeat<CardSet>,
}

impl Deal {
    /// Checks that the hands have 13 cards each and share none.
    ///
    /// ```
    /// # use cards_core::{BySeat, CardSet, Deal, DealError, Seat, Suit};
    /// let mut hands = BySeat::default();
    /// for (seat, suit) in Seat::ALL.into_iter().zip(Suit::ALL) {
    ///     hands[seat] = CardSet::of_suit(suit);
    /// }
    /// assert!(Deal::new(Seat::North, hands).is_ok());
    ///
    /// hands[Seat::West] = CardSet::EMPTY;
    /// assert_eq!(Deal::new(Seat::North, hands), Err(DealError::HandSize(Seat::West, 0)));
    /// ```
    #[inline]
    pub fn new(dealer: Seat, hands: BySeat<CardSet>) -> Result<Self, DealError> {
        let mut dealt = CardSet::EMPTY;
        for seat in Seat::ALL {
            if hands[seat].len() != HAND_SIZE {
                return Err(DealError::HandSize(seat, hands[seat].len()));
            }
            dealt |= hands[seat];
        }
        if dealt != CardSet::FULL {
            return Err(DealError::Missing(!dealt));
        }
        Ok(Self { dealer, hands })
    }

    /// Who dealt.
    pub const fn dealer(&self) -> Seat {
        self.dealer
    }

    /// The same hands with another dealer.
    pub const fn with_dealer(self, dealer: Seat) -> Self {
        Self { dealer, ..self }
    }

    /// The 13 cards of a player.
    #[inline]
    pub fn hand(&self, seat: Seat) -> CardSet {
        self.hands[seat]
    }

    /// The cards of a player as [`CardSet::sorted`] gives them, but quicker: there are always 13.
    #[inline]
    pub fn sorted_hand(&self, seat: Seat, order: &SuitOrder) -> [Card; HAND_SIZE] {
        let mut places = order.places(self.hands[seat]);
        array::from_fn(|_| order.pop_lowest(&mut places))
    }
}

/// Why four hands are not a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealError {
    /// This player holds that many cards.
    HandSize(Seat, usize),
    /// The hands overlap, so nobody holds these cards.
    Missing(CardSet),
}

impl fmt::Display for DealError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::HandSize(seat, size) => {
                write!(f, "{} must hold 13 cards, and holds {size}", seat.name())
            }
            Self::Missing(cards) => write!(f, "nobody holds {cards}"),
        }
    }
}

impl Error for DealError {}
