use std::fmt;
use std::ops::{Index, IndexMut};

/// A player at a bridge table. It displays as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Seat {
    North,
    East,
    South,
    West,
}

impl Seat {
    /// The seats, clockwise from North.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Reads `N`, `E`, `S` or `W`, in either case.
    #[inline]
    pub fn from_char(character: char) -> Option<Self> {
        // A table, not a `match`: dealers come in no order that a processor could predict.
        const BY_LETTER: [Option<Seat>; 128] = {
            let mut table = [None; 128];
            let mut index = 0;
            while index < 4 {
                let seat = Seat::ALL[index];
                table[seat.letter() as usize] = Some(seat);
                table[seat.letter().to_ascii_lowercase() as usize] = Some(seat);
                index += 1;
            }
            table
        };
        *BY_LETTER.get(character as usize)?
    }

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        b"NESW"[self as usize] as char
    }

    /// `North`, `East`, `South` or `West`.
    pub const fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self as usize]
    }

    /// The seat that many places further clockwise. One place is the player on the left.
    ///
    /// ```
    /// # use cards_core::Seat;
    /// assert_eq!(Seat::West.clockwise(1), Seat::North);
    /// assert_eq!(Seat::East.clockwise(52), Seat::East);
    /// ```
    #[inline]
    pub const fn clockwise(self, places: usize) -> Self {
        Self::ALL[(self as usize + places % 4) % 4]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}

/// One value for each seat, indexed by [`Seat`].
///
/// ```
/// # use cards_core::{BySeat, Seat};
/// let mut tricks = BySeat::<u8>::default();
/// tricks[Seat::West] += 1;
/// assert_eq!(Seat::ALL.map(|seat| tricks[seat]), [0, 0, 0, 1]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>([T; 4]);

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
