//! A naive solution for `stress`. Keep it obviously right, and share no code with the real one.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    let mut number = || words.next().unwrap().parse::<i64>().unwrap();
    for _ in 0..number() {
        let n = number();
        println!("{}", (0..n).map(|_| number()).sum::<i64>());
    }
    unimplemented!("the reference is not written yet: finish it, and delete this line");
}
