use std::{array, error::Error, fmt};

use crate::DECK_SIZE;

/// A rearrangement of a deck. Positions count from 0, top first.
///
/// ```
/// # use cards_core::Shuffle;
/// // Position 0 takes the card from position 1, and so on: the top card goes to the bottom.
/// let cut = Shuffle::from_sources(std::array::from_fn(|i| (i as u8 + 1) % 52)).unwrap();
/// assert_eq!(cut.inverse().source(0), 51);
/// assert_eq!(cut.then(&cut).source(0), 2);
/// assert_eq!(cut.order(), 52);
/// assert_eq!(cut.repeated(52), Shuffle::IDENTITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shuffle([u8; DECK_SIZE]);

impl Shuffle {
    /// The shuffle that moves nothing.
    pub const IDENTITY: Self = {
        let mut sources = [0; DECK_SIZE];
        let mut position = 0;
        while position < DECK_SIZE {
            sources[position] = position as u8;
            position += 1;
        }
        Self(sources)
    };

    /// The shuffle in which position `j` takes its card from `sources[j]`.
    ///
    /// For a list of where each card goes, take the [`inverse`](Self::inverse) of the result.
    #[inline]
    pub fn from_sources(sources: [u8; DECK_SIZE]) -> Result<Self, ShuffleError> {
        let mut used = [false; 256];
        for source in sources {
            used[usize::from(source)] = true;
        }
        if used[..DECK_SIZE] == [true; DECK_SIZE] {
            return Ok(Self(sources));
        }
        let unused = used.iter().take_while(|&&used| used).count();
        Err(ShuffleError::Lacks(unused))
    }

    /// Where the card that ends at `position` comes from.
    ///
    /// # Panics
    ///
    /// If `position` is 52 or more.
    #[inline]
    pub const fn source(&self, position: usize) -> usize {
        self.0[position] as usize
    }

    /// The shuffle that undoes this one.
    pub fn inverse(&self) -> Self {
        let mut destinations = [0; DECK_SIZE];
        for position in 0..DECK_SIZE {
            destinations[self.source(position)] = position as u8;
        }
        Self(destinations)
    }

    /// This shuffle followed by `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self(array::from_fn(|position| self.0[next.source(position)]))
    }

    /// This shuffle done `times` times, at the cost of at most 128 shuffles.
    pub fn repeated(&self, mut times: u64) -> Self {
        let (mut result, mut power) = (Self::IDENTITY, *self);
        while times > 0 {
            if times % 2 == 1 {
                result = result.then(&power);
            }
            power = power.then(&power);
            times /= 2;
        }
        result
    }

    /// The cycles that the moving cards follow: each position sends its card to the next.
    ///
    /// A cycle starts at its smallest position, and the cycles come in ascending order.
    ///
    /// ```
    /// # use cards_core::Shuffle;
    /// let mut sources = std::array::from_fn(|i| i as u8);
    /// sources[..3].copy_from_slice(&[1, 2, 0]);
    /// assert_eq!(Shuffle::from_sources(sources).unwrap().cycles(), [[0, 2, 1]]);
    /// ```
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let destinations = self.inverse().0;
        let mut visited = [false; DECK_SIZE];
        let mut cycles = Vec::new();
        for mut position in 0..DECK_SIZE {
            let mut cycle = Vec::new();
            while !visited[position] {
                visited[position] = true;
                cycle.push(position);
                position = destinations[position].into();
            }
            if cycle.len() > 1 {
                cycles.push(cycle);
            }
        }
        cycles
    }

    /// The fewest repeats that restore the deck: from 1 to 180,180.
    pub fn order(&self) -> usize {
        let lengths = self.cycles().into_iter().map(|cycle| cycle.len());
        lengths.fold(1, |order, length| order / gcd(order, length) * length)
    }
}

fn gcd(a: usize, b: usize) -> usize {
    match b {
        0 => a,
        _ => gcd(b, a % b),
    }
}

/// Why 52 numbers are not a [`Shuffle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShuffleError {
    /// This position is the first that they lack, because one is repeated or out of range.
    Lacks(usize),
}

impl fmt::Display for ShuffleError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Lacks(position) = self;
        write!(f, "the shuffle lacks position {position}, counting from 0")
    }
}

impl Error for ShuffleError {}
