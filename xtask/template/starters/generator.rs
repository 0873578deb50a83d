//! Prints a random input. It is called as `generator SEED SIZE`.
//!
//! The same arguments must give the same input, and size 1 the smallest. SIZE is usually the sum of
//! n over the t test cases: `stress` goes up to 100, and `stress --size 200000` tries just that
//! size. Let the values reach the statement's bounds too, or no overflow will show.

fn generate(random: &mut Random, seed: u64, size: i64) {
    // Seeds take turns: one long case shows a slow solution, and many show a slow start to each.
    let most_cases = [1, 5, 10_000][seed as usize % 3];
    let t = random.between(1, size.min(most_cases));
    // Small values are easier to read, and are equal more often.
    let largest = if size <= 100 { 10 * size } else { 1_000_000_000 };
    println!("{t}");
    for n in random.split(size, t) {
        let numbers: Vec<_> = (0..n).map(|_| random.between(1, largest).to_string()).collect();
        println!("{n}\n{}", numbers.join(" "));
    }
    unimplemented!("the generator is not written yet: finish it, and delete this line");
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let seed = args[1].parse().unwrap();
    generate(&mut Random(seed), seed, args[2].parse().unwrap());
}

/// Random numbers from a seed, by the method SplitMix64.
struct Random(u64);

#[allow(dead_code)]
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

    /// `count` numbers from 1 up that add up to `sum`.
    fn split(&mut self, sum: i64, count: i64) -> Vec<i64> {
        let mut cuts: Vec<_> = (1..count).map(|_| self.between(0, sum - count)).collect();
        cuts.extend([0, sum - count]);
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| pair[1] - pair[0] + 1).collect()
    }

    /// The numbers from 1 to n in a random order.
    fn permutation(&mut self, n: i64) -> Vec<i64> {
        let mut numbers: Vec<_> = (1..=n).collect();
        (1..n).for_each(|last| numbers.swap(last as usize, self.between(0, last) as usize));
        numbers
    }

    /// The edges of a tree on the vertices 1 to n. Half of the trees are deep, and half are bushy.
    fn tree(&mut self, n: i64) -> Vec<(i64, i64)> {
        let (labels, reach) = (self.permutation(n), [2, n][self.between(0, 1) as usize]);
        let mut parent = |child: i64| self.between((child - reach).max(0), child - 1);
        (1..n).map(|child| (labels[parent(child) as usize], labels[child as usize])).collect()
    }

    /// n characters of an `alphabet` such as "ab".
    fn string(&mut self, n: i64, alphabet: &str) -> String {
        let letters: Vec<_> = alphabet.chars().collect();
        (0..n).map(|_| letters[self.between(1, letters.len() as i64) as usize - 1]).collect()
    }
}
