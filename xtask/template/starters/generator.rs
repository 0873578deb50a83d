//! Prints a random input. It is called as `generator SEED SIZE`.
//!
//! The same arguments must give the same input, and size 1 the smallest. SIZE is usually the
//! statement's n: `stress` goes up to 100, and `stress --size 200000` tries just that size. Let the
//! values reach the statement's bounds too, or no overflow will show.

fn generate(random: &mut Random, size: i64) {
    // Small values are easier to read, and are equal more often.
    let largest = if size <= 100 { 10 * size } else { 1_000_000_000 };
    println!("{size}");
    for _ in 0..size {
        println!("{}", random.between(1, largest));
    }
    unimplemented!("the generator is not written yet: finish it, and delete this line");
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let mut random = Random(args[1].parse().unwrap());
    generate(&mut random, args[2].parse().unwrap());
}

/// Random numbers from a seed, by the method SplitMix64.
struct Random(u64);

impl Random {
    /// Both ends are included.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)] {
            bits = (bits ^ (bits >> shift)).wrapping_mul(factor);
        }
        low + (bits % (high.abs_diff(low) + 1)) as i64
    }
}
