use std::fmt;

/// A rank, ace high. It displays as its letter, so a ten is `T`.
///
/// `rank as u8` is 0 for a two and 12 for an ace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// The ranks, lowest first.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// Reads a digit, or a letter in either case.
    ///
    /// ```
    /// # use cards_core::Rank;
    /// assert_eq!(Rank::from_char('7'), Some(Rank::Seven));
    /// assert_eq!(Rank::from_char('t'), Some(Rank::Ten));
    /// assert_eq!(Rank::from_char('1'), None);
    /// ```
    #[inline]
    pub const fn from_char(character: char) -> Option<Self> {
        match character {
            '2'..='9' => Some(Self::ALL[character as usize - '2' as usize]),
            'T' | 't' => Some(Self::Ten),
            'J' | 'j' => Some(Self::Jack),
            'Q' | 'q' => Some(Self::Queen),
            'K' | 'k' => Some(Self::King),
            'A' | 'a' => Some(Self::Ace),
            _ => None,
        }
    }

    /// The rank with this number. The ace is both 1 and 14.
    ///
    /// ```
    /// # use cards_core::Rank;
    /// assert_eq!(Rank::from_number(12), Some(Rank::Queen));
    /// assert_eq!([1, 14].map(Rank::from_number), [Some(Rank::Ace); 2]);
    /// assert_eq!([0, 15].map(Rank::from_number), [None; 2]);
    /// ```
    #[inline]
    pub const fn from_number(number: usize) -> Option<Self> {
        match number {
            1 => Some(Self::Ace),
            2..=14 => Some(Self::ALL[number - 2]),
            _ => None,
        }
    }

    /// From 2 for a two to 13 for a king, and 14 for an ace.
    #[inline]
    pub const fn number_ace_high(self) -> usize {
        self as usize + 2
    }

    /// From 1 for an ace to 13 for a king.
    #[inline]
    pub const fn number_ace_low(self) -> usize {
        (self as usize + 1) % 13 + 1
    }

    /// `2` to `9`, `T`, `J`, `Q`, `K` or `A`.
    pub const fn letter(self) -> char {
        b"23456789TJQKA"[self as usize] as char
    }

    /// `2` to `10`, `Jack`, `Queen`, `King` or `Ace`.
    pub const fn name(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
            [self as usize]
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}
