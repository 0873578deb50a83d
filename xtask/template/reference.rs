//! A naive solution for `stress`. Keep it obviously right, and share no code with the real one.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let names = "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split(' ');
    let ranks: Vec<_> = "23456789TJQKA".chars().zip(names).collect();
    for line in std::io::stdin().lines() {
        let line = line?;
        let (_count, cards) = line.split_once(' ').ok_or("no cards")?;
        let highest = ranks.iter().rfind(|(letter, _)| cards.contains(*letter));
        println!("{}", highest.ok_or("no rank")?.1);
    }
    Ok(())
}
