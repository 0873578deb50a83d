use crate::card_set::ONE_SUIT;
use crate::{Card, CardSet, Rank, Suit, DECK_SIZE};

/// An order of the four suits, for [`CardSet::sorted`].
#[derive(Clone, Debug)]
pub struct SuitOrder {
    suits: [Suit; 4],
    /// The deck in this order, padded so that any count of a `u64`'s zeros is a valid index.
    cards: [Card; 65],
}

impl SuitOrder {
    /// Takes the suits, lowest first.
    ///
    /// # Panics
    ///
    /// If a suit is there twice. In a `const` that is a compile error.
    pub const fn new(suits: [Suit; 4]) -> Self {
        let mut cards = [Card(0); 65];
        let mut seen = 0;
        let mut place = 0;
        while place < DECK_SIZE {
            cards[place] = Card::new(suits[place / 13], Rank::ALL[place % 13]);
            seen |= 1 << cards[place].0;
            place += 1;
        }
        assert!(seen == CardSet::FULL.0, "a suit is there twice");
        Self { suits, cards }
    }

    /// Where `suit` stands in this order, from 0 for the lowest to 3.
    ///
    /// ```
    /// # use cards_core::{Card, Suit::*, SuitOrder};
    /// let order = SuitOrder::new([Hearts, Spades, Clubs, Diamonds]);
    /// let mut hand: Vec<Card> = ["CK", "HK", "D2"].map(|name| name.parse().unwrap()).into();
    /// hand.sort_by_key(|card| (card.rank(), order.place(card.suit())));
    /// assert_eq!(format!("{hand:?}"), "[D2, HK, CK]");
    /// ```
    #[inline]
    pub fn place(&self, suit: Suit) -> usize {
        self.suits.iter().take_while(|&&lower| lower != suit).count()
    }

    /// The set with each card's bit moved to that card's place in this order.
    #[inline]
    pub(crate) fn places(&self, set: CardSet) -> u64 {
        let mut places = 0;
        for (place, &suit) in self.suits.iter().enumerate() {
            places |= (set.0 >> (13 * suit as usize) & ONE_SUIT) << (13 * place);
        }
        places
    }

    #[inline]
    pub(crate) fn pop_lowest(&self, places: &mut u64) -> Card {
        let lowest = self.cards[places.trailing_zeros() as usize];
        *places &= places.wrapping_sub(1);
        lowest
    }
}
