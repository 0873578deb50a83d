//! A naive solution for `stress`. Keep it obviously right, and share no code with the real one.

fn main() {
    let names = "Ace King Queen Jack 10 9 8 7 6 5 4 3 2".split(' ');
    for line in std::io::read_to_string(std::io::stdin()).unwrap().lines() {
        let (_count, cards) = line.split_once(' ').unwrap();
        let mut ranks = "AKQJT98765432".chars().zip(names.clone());
        println!("{}", ranks.find(|&(letter, _)| cards.contains(letter)).unwrap().1);
    }
}
