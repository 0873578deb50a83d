#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod card;
mod card_set;
mod deal;
mod deck;
mod parse;
mod rank;
mod seat;
mod shuffle;
mod suit;
mod suit_order;

pub use card::Card;
pub use card_set::{CardSet, CardSetIter};
pub use deal::{Deal, DealError};
pub use deck::{Deck, DeckError};
pub use parse::{ParseCardError, ParseWordError};
pub use rank::Rank;
pub use seat::{BySeat, Seat};
pub use shuffle::{Shuffle, ShuffleError};
pub use suit::Suit;
pub use suit_order::SuitOrder;

/// The number of cards in a deck.
pub const DECK_SIZE: usize = 52;

/// The number of cards in a bridge hand.
pub const HAND_SIZE: usize = 13;
