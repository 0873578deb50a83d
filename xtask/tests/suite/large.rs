//! `stress --size`, on a problem that came from the browser.

use pretty_assertions::assert_eq;

use crate::scratch::{follow, import, Ran, Scratch};

/// The input has the seed, and then as many ones as the size. `order` is the folder's name.
const MAIN: &str = r#"macro_rules! check { ($it:expr) => { debug_assert!($it) } } fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u8> = input.lines().map(|line| line.parse().unwrap()).collect();
    let (order, is_debug) = (std::env::args().nth(1).unwrap_or_default(), cfg!(debug_assertions));
    let log = std::fs::read_to_string("log").unwrap_or_default();
    std::fs::write("log", format!("{log}{}{} ", numbers[0], if is_debug { "d" } else { "" })).unwrap();
    match &*order {
        "sum" => println!("{}", numbers.iter().sum::<u8>()),
        "assert" => debug_assert!(numbers[0] < 2, "the seed is {}", numbers[0]),
        "caught" => drop(std::panic::catch_unwind(|| numbers[0] - 1)),
        "slow" => loop {},
        "slow-debug" => while is_debug {},
        "late" if is_debug => {
            let started = std::time::Instant::now();
            while started.elapsed().as_millis() < 700 {}
            println!("{}", numbers[1] - 2)
        }
        "macro" => check!(numbers.is_empty()),
        "power" => println!("{}", (numbers[1] + 1).pow(std::hint::black_box(9))),
        "again" => println!("{}", (numbers[1] + 1).pow(std::hint::black_box(11))),
        "joined" => drop(std::thread::spawn(move || numbers[0] - 1).join()),
        "outside" => println!("{}", kit::less(numbers[0])),
        "unchecked" => _ = unsafe { numbers.get_unchecked(std::hint::black_box(301)) },
        "index" => kit::Grid[1],
        "panic" if is_debug => panic!("a cycle"),
        "abort" if is_debug => std::process::abort(),
        "always" => drop(std::panic::catch_unwind(|| assert!(is_debug, "caught"))),
        "deep" if is_debug => _ = std::thread::spawn(|| kit::endless(1)).join(),
        "trace" => eprintln!("forgotten"),
        _ if is_debug => eprintln!("a trace"),
        _ => {}
    }
}"#;

const KIT: &str = r#"pub fn less(number: u8) -> u8 { number - 1 }
pub struct Grid;
impl std::ops::Index<u8> for Grid {
    type Output = ();
    #[track_caller]
    fn index(&self, row: u8) -> &() { debug_assert!(row == 0, "no such row"); &() }
}
pub fn endless(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(endless(n + 1)) ^ n } }"#;

const GENERATOR: &str = r#"fn main() {
    let args: Vec<_> = std::env::args().collect();
    print!("{}\n{}", args[1], "1\n".repeat(args[2].parse().unwrap()));
}"#;

fn with_task() -> Scratch {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "", "");
    scratch.write("crates/task/src/main.rs", MAIN);
    scratch.edit(
        "crates/task/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nkit.path = '../../outside/kit'",
    );
    scratch.write("outside/kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'");
    scratch.write("outside/kit/src/lib.rs", KIT);
    scratch.write("crates/task/examples/task-generator.rs", GENERATOR);
    scratch.write("crates/task/examples/task-reference.rs", "compile_error!(\"it was built\");");
    scratch
}

fn stress(scratch: &Scratch, order: &str, flags: &[&str]) -> Ran {
    scratch.write(format!("testdata/task/{order}/args"), order);
    scratch.write("log", "");
    let ran =
        scratch.xtask(&[&["stress", &format!("task/{order}"), "--size", "300"], flags].concat());
    assert!(!ran.stderr.contains("it was built"), "{}", ran.stderr);
    ran
}

#[test]
fn without_a_finding_one_line_says_what_was_used_and_what_was_not_checked() {
    let scratch = with_task();
    let phrases = [
        "no finding in 5 runs at size 300; slowest ",
        " ms of 2.5 s, peak ",
        " of 256 MiB; the outputs were not compared\n",
    ];
    let ran = stress(&scratch, "quiet", &["--seed", "3"]).expect(0, &phrases);
    assert!(
        ran.stdout.lines().count() == 1 && !ran.stderr.contains("warning: task"),
        "{}",
        ran.stderr
    );
    assert_eq!(scratch.read("log"), "3 3d 4 4d 5 5d 6 6d 7 7d ");

    stress(&scratch, "trace", &["--runs", "1"])
        .expect(0, &["warning: task writes to stderr on seed 0", "forgotten"]);
    stress(&scratch, "slow-debug", &["--runs", "2", "--time-limit", "0.2"])
        .expect(0, &["overflows were not checked", "more than 0.8 s"]);
    assert_eq!(scratch.read("log"), "0 0d 1 1d ");
    stress(&scratch, "quiet", &["--save", "found"]).expect(1, &["--save needs an answer"]);
    assert_eq!(scratch.read("log"), "");
}

#[test]
fn a_timeout_or_a_failed_check_is_a_finding_that_its_commands_show_again() {
    let scratch = with_task();
    let phrases = [
        "RE from task at size 300, seed 0, in the debug build\n    overflow at crates/task/src/main.rs:8:",
        "input:\n0\n1\n1\n1\n1\n...\nrun: cargo xtask run task/sum --input target/stress/task.in --debug",
        "reproduce: cargo xtask stress task/sum --size 300 --seed 0 --runs 1\n",
    ];
    let report = stress(&scratch, "sum", &[]).expect(1, &phrases);
    assert_eq!(scratch.read("target/stress/task.in"), format!("0\n{}", "1\n".repeat(300)));
    follow(&scratch, &report, "reproduce: ").expect(1, &[phrases[0]]);

    stress(&scratch, "assert", &[])
        .expect(1, &["seed 2", "a debug assertion fails at", "(the seed is 2)"]);
    assert_eq!(scratch.read("log"), "0 0d 1 1d 2 2d ");
    for (order, line) in [("macro", 18), ("power", 19), ("again", 20)] {
        stress(&scratch, order, &[]).expect(1, &[&format!("at crates/task/src/main.rs:{line}:")]);
    }
    let report = stress(&scratch, "late", &["--time-limit", "0.5"]).expect(1, &["main.rs:16:"]);
    follow(&scratch, &report, "run: ").expect(1, &["subtract with overflow"]);

    let program = format!("{} --crash", scratch.puppet());
    let report =
        stress(&scratch, "quiet", &["--program", &program]).expect(1, &["RE from the --program"]);
    assert!(!report.stdout.contains("run: "), "{}", report.stdout);
    let phrases = ["TLE from task at size 300", "--input target/stress/task.in --time-limit 0.2\n"];
    stress(&scratch, "slow", &["--time-limit", "0.2"]).expect(1, &phrases);
}

#[test]
fn any_panic_or_crash_in_either_build_is_a_finding_but_a_lack_of_stack_is_none() {
    let scratch = with_task();
    for (order, phrase) in [
        ("caught", "in the debug build\n    overflow at crates/task/src/main.rs:10:"),
        ("joined", "overflow at crates/task/src/main.rs:21:"),
        ("outside", "overflow at outside/kit/src/lib.rs:1:"),
        ("unchecked", "panic at crates/task/src/main.rs:23:"),
        ("index", "panic at crates/task/src/main.rs:24:"),
        ("panic", "(a cycle)"),
        ("abort", "expected exit status 0"),
        ("always", "though the program went on\n    panic at crates/task/src/main.rs:27:"),
    ] {
        stress(&scratch, order, &[]).expect(1, &["RE from task at size 300, seed 0", phrase]);
    }
    stress(&scratch, "deep", &["--runs", "1"])
        .expect(0, &["overflows were not checked", "stack overflow"]);
}

#[cfg(unix)]
#[test]
fn another_program_or_an_interactor_still_judges_and_gives_the_answer_to_save() {
    let scratch = with_task();
    stress(&scratch, "quiet", &["--against", "true", "--runs", "1"])
        .expect(0, &["the outputs were compared"]);
    stress(&scratch, "sum", &["--against", "echo 300", "--save", "found"])
        .expect(1, &["WA from task at size 300", "saved: "]);
    assert_eq!(scratch.read("testdata/task/sum/found.out"), "300\n");

    scratch.write("talk", "cat \"$1\"; exec >&-; cat >\"$2\"; echo unchecked >>\"$2\"");
    let flags = ["--interactor", "sh talk", "--runs", "1", "--save", "talk"];
    stress(&scratch, "quiet", &flags).expect(0, &["the interactor played"]);
    let report =
        stress(&scratch, "sum", &flags).expect(1, &["overflow at", "reproduce:", "talk.in\n"]);
    assert!(!report.stdout.contains("run: "), "{}", report.stdout);
}

#[cfg(unix)]
#[test]
fn the_slowest_time_is_the_one_that_the_limit_was_held_against() {
    // Its short waits exceed the limit on the clock, but are no TLE.
    let program = "sh -c 'for _ in 1 2 3 4 5 6 7; do sleep 0.2; done'";
    let flags = ["--program", program, "--time-limit", "1", "--runs", "1"];
    let summary = stress(&with_task(), "quiet", &flags).expect(0, &[" ms of 1 s"]).stdout;
    let slowest = summary.split_once("slowest ").unwrap().1.split_once(' ').unwrap().0;
    assert!(slowest.parse::<f64>().unwrap() <= 1000.0, "{summary}");
}
