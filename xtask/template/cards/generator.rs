//! Prints a random input for `stress` and `bench`. Its arguments are a seed and a size.
//!
//! The same arguments must give the same input, and size 1 the smallest. The size is usually the
//! statement's n. Let the values reach the statement's bounds too, or no overflow will show.

fn main() {
    let argument = |place| std::env::args().nth(place)?.parse::<u64>().ok();
    let (seed, size) = argument(1).zip(argument(2)).expect("expected SEED SIZE");
    let mut rng = fastrand::Rng::with_seed(seed);

    let mut deck = *cards_core::Deck::NEW.cards();
    for _ in 0..size {
        rng.shuffle(&mut deck);
        let count = rng.usize(1..=13);
        println!("{count} {}", deck.map(|card| card.rank_first().to_string())[..count].join(" "));
    }
}
