use std::{error::Error, fmt};

use crate::{BySeat, Card, CardSet, Deal, Seat, Shuffle, DECK_SIZE};

/// All 52 cards in some order, top card first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck([Card; DECK_SIZE]);

impl Deck {
    /// A new deck: clubs, diamonds, hearts and spades, each from two to ace.
    pub const NEW: Self = {
        let mut cards = [Card(0); DECK_SIZE];
        let mut index = 0;
        while index < DECK_SIZE {
            cards[index] = Card(index as u8);
            index += 1;
        }
        Self(cards)
    };

    /// Checks that no card is there twice.
    pub fn from_cards(cards: [Card; DECK_SIZE]) -> Result<Self, DeckError> {
        let mut seen = CardSet::EMPTY;
        match cards.iter().find(|&&card| !seen.insert(card)) {
            Some(&card) => Err(DeckError::Repeated(card)),
            None => Ok(Self(cards)),
        }
    }

    /// The cards, top first.
    #[inline]
    pub const fn cards(&self) -> &[Card; DECK_SIZE] {
        &self.0
    }

    /// Rearranges the deck.
    ///
    /// ```
    /// # use cards_core::{Deck, Shuffle};
    /// let reverse = Shuffle::from_sources(std::array::from_fn(|i| 51 - i as u8)).unwrap();
    /// let mut deck = Deck::NEW;
    /// deck.apply(&reverse);
    /// assert_eq!(deck.cards()[0].to_string(), "SA");
    /// ```
    #[inline]
    pub fn apply(&mut self, shuffle: &Shuffle) {
        // With a place for every byte, a look-up needs no bounds check.
        let mut old = [Card(0); 256];
        old[..DECK_SIZE].copy_from_slice(&self.0);
        // Storing four cards at once measures quicker than storing each.
        for (start, cards) in (0..).step_by(4).zip(self.0.chunks_exact_mut(4)) {
            let card =
                |place: usize| u32::from(old[shuffle.source(start + place)].0) << (8 * place);
            cards.copy_from_slice(&(card(0) | card(1) | card(2) | card(3)).to_le_bytes().map(Card));
        }
    }

    /// Deals clockwise from the dealer's left, so that the dealer gets the last card.
    ///
    /// ```
    /// # use cards_core::{Deck, Seat};
    /// let hand = Deck::NEW.deal(Seat::West).hand(Seat::West);
    /// assert_eq!(hand.to_string(), "C5 C9 CK D4 D8 DQ H3 H7 HJ S2 S6 ST SA");
    /// ```
    pub fn deal(&self, dealer: Seat) -> Deal {
        let mut hands = BySeat::<CardSet>::default();
        for (position, &card) in self.0.iter().enumerate() {
            hands[dealer.clockwise(position + 1)].insert(card);
        }
        Deal { dealer, hands }
    }
}

/// Why 52 cards are not a [`Deck`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckError {
    /// This card is there twice.
    Repeated(Card),
}

impl fmt::Display for DeckError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Repeated(card) = self;
        write!(f, "the deck has {card} twice")
    }
}

impl Error for DeckError {}
