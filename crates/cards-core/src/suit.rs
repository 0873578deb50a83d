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
        // The symbols are escaped to keep a bundle ASCII, which every clipboard can carry.
        match character {
            'C' | 'c' | '\u{2663}' | '\u{2667}' => Some(Self::Clubs),
            'D' | 'd' | '\u{2666}' | '\u{2662}' => Some(Self::Diamonds),
            'H' | 'h' | '\u{2665}' | '\u{2661}' => Some(Self::Hearts),
            'S' | 's' | '\u{2660}' | '\u{2664}' => Some(Self::Spades),
            _ => None,
        }
    }

    /// `C`, `D`, `H` or `S`.
    pub const fn letter(self) -> char {
        b"CDHS"[self as usize] as char
    }

    /// `♣`, `♦`, `♥` or `♠`.
    pub const fn symbol(self) -> char {
        ['\u{2663}', '\u{2666}', '\u{2665}', '\u{2660}'][self as usize]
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
