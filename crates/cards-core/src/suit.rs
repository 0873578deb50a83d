use std::fmt;

/// A suit. It displays as its letter.
///
/// It is not `Ord`, since every game has its own [`SuitOrder`](crate::SuitOrder).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// The suits as a new deck holds them.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Reads a letter in either case, or a black or white symbol.
    ///
    /// ```
    /// # use cards_core::Suit;
    /// assert_eq!(Suit::from_char('h'), Some(Suit::Hearts));
    /// assert_eq!(Suit::from_char('♧'), Some(Suit::Clubs));
    /// assert_eq!(Suit::from_char('A'), None);
    /// ```
    pub const fn from_char(character: char) -> Option<Self> {
        match character {
            'C' | 'c' | '♣' | '♧' => Some(Self::Clubs),
            'D' | 'd' | '♦' | '♢' => Some(Self::Diamonds),
            'H' | 'h' | '♥' | '♡' => Some(Self::Hearts),
            'S' | 's' | '♠' | '♤' => Some(Self::Spades),
            _ => None,
        }
    }

    /// `C`, `D`, `H` or `S`.
    pub const fn letter(self) -> char {
        b"CDHS"[self as usize] as char
    }

    /// `♣`, `♦`, `♥` or `♠`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// `Clubs`, `Diamonds`, `Hearts` or `Spades`.
    pub const fn name(self) -> &'static str {
        ["Clubs", "Diamonds", "Hearts", "Spades"][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}
