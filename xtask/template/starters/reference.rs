//! A naive solution for `stress`. Keep it obviously right, and share no code with the real one.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
    println!("{}", numbers.iter().skip(1).sum::<i64>());
    unimplemented!("the reference is not written yet: finish it, and delete this line");
}
