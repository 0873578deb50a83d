//! Times the readers against `read_to_string` with `split_ascii_whitespace`, printing against a
//! `BufWriter`, and a whole solution against one with hand-written input and output.
//!
//! Run it with `cargo run --release -p judge-io --example reader-speed [BUNDLE]`. BUNDLE is a
//! compiled bundle of `sums.rs`, to time in place of the copy that is built in.

mod by_hand;
mod printing;
mod sums;

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, io};

use fastrand::Rng;
use judge_io::{Input, Output};

const ITEMS: usize = 2_000_000;
const ROUNDS: usize = 15;

/// Each side reads every item, and returns a sum to prove it.
struct Job {
    name: &'static str,
    ours: fn(&mut Input) -> judge_io::Result<u64>,
    plain: fn(&str) -> u64,
}

const READ: Job = Job {
    name: "read",
    ours: |input| (0..ITEMS).map(|_| input.read::<u32, _>().map(u64::from)).sum(),
    plain: NUMBER.plain,
};

const NUMBER: Job = Job {
    name: "number",
    ours: |input| (0..ITEMS).map(|_| input.number("a number", 0..=u32::MAX).map(u64::from)).sum(),
    plain: |text| plain_numbers(text).map(u64::from).sum(),
};

const NUMBERS: Job = Job {
    name: "numbers",
    ours: |input| Ok(sum(input.numbers(ITEMS, "a number", 0..=u32::MAX)?)),
    plain: |text| sum(plain_numbers(text).collect()),
};

const WORD: Job = Job {
    name: "word::<String>",
    ours: |input| (0..ITEMS).map(|_| input.word("a word").map(length)).sum(),
    plain: |text| text.split_ascii_whitespace().map(String::from).map(length).sum(),
};

/// Two programs that print the same. This example runs as either, given `SIDE NAME`.
struct Pair {
    name: &'static str,
    ours: fn(&mut Input, &mut Output) -> judge_io::Result<()>,
    other: fn() -> io::Result<()>,
}

const SUMS: Pair = Pair { name: "read and line", ours: sums::solve, other: by_hand::main };
const CASES: Pair = Pair { name: "writeln!", ours: printing::cases, other: printing::plain_cases };
const YES: Pair = Pair { name: "line", ours: printing::yes, other: printing::plain_yes };

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (argument, name) = (env::args().nth(1), env::args().nth(2));
    if let Some(pair) = [SUMS, CASES, YES].iter().find(|pair| Some(pair.name) == name.as_deref()) {
        return match argument.as_deref() {
            Some("--ours") => Ok(judge_io::plain_main(pair.ours)),
            _ => Ok((pair.other)().map(|()| ExitCode::SUCCESS)?),
        };
    }
    println!("{:16}{:16}{:>10}{:>10}{:>8}", "job", "items", "ours", "other", "ratio");
    compare("32-bit values", |rng| rng.u32(..).to_string(), &[READ, NUMBER, NUMBERS])?;
    compare("0 to 100", |rng| rng.u32(..=100).to_string(), &[READ, NUMBER, NUMBERS])?;
    let letters = |rng: &mut Rng| (0..rng.u8(1..=12)).map(|_| rng.lowercase()).collect();
    compare("1 to 12 letters", letters, &[WORD])?;
    for (items, end) in [("below 100", 100), ("below 1e18", 10_u64.pow(18))] {
        let mut rng = Rng::with_seed(1);
        let lines = (0..ITEMS / 2).map(|_| format!("{} {}\n", rng.u64(..end), rng.u64(..end)));
        compare_programs(SUMS, items, &lines.collect::<String>(), argument.as_deref())?;
    }
    compare_programs(CASES, "Case #{}: {}", "", None)?;
    compare_programs(YES, "YES", "", None)?;
    Ok(ExitCode::SUCCESS)
}

/// Each runs as a process, from file to file.
fn compare_programs(
    pair: Pair,
    items: &str,
    input: &str,
    bundle: Option<&str>,
) -> Result<(), Box<dyn Error>> {
    let path = |name| env::temp_dir().join(format!("reader-speed-{}{name}", std::process::id()));
    fs::write(path("input"), input)?;

    let this = env::current_exe()?;
    let sides = [(bundle.map_or(this.clone(), Into::into), "--ours"), (this, "--other")];
    let mut times = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for ((program, side), time) in sides.iter().zip(&mut times) {
            let mut command = Command::new(program);
            command
                .args([side, pair.name])
                .stdin(File::open(path("input"))?)
                .stdout(File::create(path(side))?);
            let started = Instant::now();
            assert!(command.status()?.success());
            *time = started.elapsed().min(*time);
        }
    }
    assert!(fs::read(path("--ours"))? == fs::read(path("--other"))?);
    print_row(pair.name, items, times[0], times[1]);
    Ok(["input", "--ours", "--other"].map(path).iter().try_for_each(fs::remove_file)?)
}

fn print_row(job: &str, items: &str, ours: Duration, other: Duration) {
    let ratio = ours.as_secs_f64() / other.as_secs_f64();
    println!("{job:16}{items:16}{ours:>10.1?}{other:>10.1?}{ratio:>8.2}");
}

fn compare(items: &str, item: fn(&mut Rng) -> String, jobs: &[Job]) -> Result<(), Box<dyn Error>> {
    let path = env::temp_dir().join(format!("reader-speed-{}", std::process::id()));
    let mut rng = Rng::with_seed(1);
    let with_gap = |place| item(&mut rng) + if place % 10 == 0 { "\n" } else { " " };
    fs::write(&path, (1..=ITEMS).map(with_gap).collect::<String>())?;

    for job in jobs {
        let [mut ours, mut plain] = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            let (started, mut our_sum) = (Instant::now(), 0);
            judge_io::run(File::open(&path)?, io::sink(), |input, _| {
                (job.ours)(input).map(|sum| our_sum = sum)
            })?;
            ours = ours.min(started.elapsed());

            let started = Instant::now();
            let plain_sum = (job.plain)(&fs::read_to_string(&path)?);
            plain = plain.min(started.elapsed());
            assert_eq!(our_sum, plain_sum);
        }
        print_row(job.name, items, ours, plain);
    }
    Ok(fs::remove_file(path)?)
}

fn plain_numbers(text: &str) -> impl Iterator<Item = u32> + '_ {
    text.split_ascii_whitespace().map(|word| word.parse().unwrap())
}

fn sum(numbers: Vec<u32>) -> u64 {
    black_box(numbers).into_iter().map(u64::from).sum()
}

fn length(word: String) -> u64 {
    black_box(word).len() as u64
}
