//! A problem with a library is timed as a bundle.
//!
//! No time is measured. Most of these programs are slow only where `ONLINE_JUDGE` is not set.

use std::fs::File;

use pretty_assertions::assert_eq;

use crate::scratch::{add_problem, Ran, Scratch, WORK};

const MAIN: &str = "crates/task/src/main.rs";

const KIT: &str = "/// Docs.
pub fn pick(index: usize) -> u8 {
    // A comment.
    [1, 1][index]
}";

const SLEEP: &str = "std::thread::sleep(std::time::Duration::from_secs(600));";

/// A problem whose binary first runs this `delay`, and whose `main` then has this `body`.
fn slow_by(delay: &str, body: &str) -> Scratch {
    let scratch = Scratch::with_puppet();
    let main = format!(
        "#![allow(unexpected_cfgs)] fn main() {{
    #[cfg(not(ONLINE_JUDGE))] {delay}
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    {body}
}}"
    );
    add_problem(&scratch, "task", &main, "outside", "edition = '2021'", KIT);
    scratch.append("crates/task/Cargo.toml", "[package.metadata.judge]\ntime-limit = 0.3\n");
    let generator = r#"fn main() { println!("{}", std::env::args().nth(2).unwrap()) }"#;
    scratch.write("crates/task/examples/task-generator.rs", generator);
    scratch
}

const PRINT: &str = r#"println!("{}", kit::pick(n))"#;

const FROM_FILE: &[&str] = &["--input", "input"];

fn run(scratch: &Scratch, input: &str, flags: &[&str]) -> Ran {
    scratch.write("input", input);
    // Waiting would not count if the output were a pipe.
    let stdout = File::create(scratch.path("output")).unwrap();
    let mut command = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    let ran = Ran::of(
        command
            .args(["run", "task"])
            .args(flags)
            .stdin(File::open(scratch.path("input")).unwrap())
            .stdout(stdout),
    );
    Ran { stdout: scratch.read("output"), ..ran }
}

/// The program never ends unless the call to its library has been inlined.
#[test]
fn a_call_that_a_bundle_inlines_gives_no_tle() {
    let scratch = Scratch::with_puppet();
    scratch.edit("Cargo.toml", "opt-level = 0", "opt-level = 3");
    let kit = "pub fn step(n: u64) { assert!(n < u64::MAX) }";
    let main = "fn main() { (0..1 << 60).for_each(kit::step); println!(\"1\") }";
    add_problem(&scratch, "task", main, "outside", "", kit);
    scratch.write("crates/task/examples/task-generator.rs", "fn main() {}");
    scratch.append("crates/task/Cargo.toml", "[package.metadata.judge]\ntime-limit = 0.3");
    scratch.xtask(&["verify", "task"]).expect(0, &["AC  task", "note: task is timed as a bundle"]);
    scratch.xtask(&["stress", "task", "--size", "1", "--runs", "1"]).expect(0, &["no finding"]);

    // The problem's own library is another crate too.
    scratch.write("crates/task/Cargo.toml", "[package]\nname = 'task'\nedition = '2021'");
    scratch.write("crates/task/src/lib.rs", kit);
    scratch.edit(MAIN, "kit::", "task::");
    scratch.xtask(&["verify", "task", "--time-limit", "0.3"]).expect(0, &[]);
}

#[test]
fn the_bundles_verdict_stands_and_its_panic_names_the_users_line() {
    let scratch = slow_by(SLEEP, &format!("assert!(n != 3); while n == 4 {{}} {PRINT}"));
    for (name, input) in [("library", "2"), ("own", "3"), ("slow", "4"), ("wrong", "0")] {
        scratch.case(&format!("task/{name}"), input, "2\n");
    }
    scratch.write("testdata/task/sample.err", "a message that the bundle does not print");
    let places =
        ["panic at outside/task-kit/src/lib.rs:4:5: index", "at crates/task/src/main.rs:4:5"];
    let ran = scratch.xtask(&["verify", "task"]).expect(1, &places);
    let verdicts = "RE library, RE own, AC sample, TLE slow, WA wrong";
    assert_eq!(ran.verdicts().replace("task/", ""), verdicts);
    assert_eq!(ran.stderr.matches("note: task").count(), 1, "{}", ran.stderr);
    assert!(!ran.stdout.contains("bundle.rs"), "{}", ran.stdout);

    scratch.xtask(&["stress", "task", "--size", "2"]).expect(1, &["RE from task", places[0]]);
    let against = ["stress", "task", "--runs", "1", "--against", &scratch.puppet()];
    scratch.xtask(&against).expect(0, &["no difference"]);
}

#[test]
fn without_a_bundle_the_binarys_verdict_stands() {
    let scratch = slow_by(SLEEP, PRINT);
    scratch.case("task/more/case", "1", "1\n");
    scratch.write("testdata/task/more/args", "--flag");
    let ran = scratch.xtask(&["verify", "task"]).expect(1, &["stands, since no bundle takes"]);
    assert_eq!(ran.verdicts(), "TLE task/more/case, AC task/sample");

    scratch.edit(MAIN, "let n", "_ = env!(\"PATH\"); let n");
    let note = "the binary's verdict stands, since `cargo xtask bundle task` fails\n";
    scratch.xtask(&["verify", "task/sample"]).expect(1, &["TLE", note]);
    run(&scratch, "1", FROM_FILE).expect(1, &[note, "TLE: ran for more than 0.3 s\n"]);
}

#[test]
fn run_lets_the_binary_finish_and_the_bundle_decide() {
    let scratch =
        slow_by(WORK, &format!("while n == 4 && cfg!(ONLINE_JUDGE) {{}} let n = n % 4; {PRINT}"));
    let ran = run(&scratch, "1", FROM_FILE).expect(0, &["the binary exceeded the limit of 0.3 s"]);
    assert_eq!(ran.stdout, "1\n");
    assert!(ran.last_line().ends_with(", as a bundle"), "{}", ran.stderr);
    assert!(run(&scratch, "4", FROM_FILE).expect(1, &["1\n"]).last_line().starts_with("TLE: "));
    assert!(run(&scratch, "2", FROM_FILE)
        .expect(1, &[])
        .last_line()
        .contains("task-kit/src/lib.rs:4:5"));
    let debug = run(&scratch, "1", &["--debug"]).expect(1, &[]);
    assert!(debug.last_line().starts_with("TLE: ran for more than 0.3 s"), "{}", debug.stderr);
    run(&scratch, "1", &[]).expect(0, &["1\n", " MiB, as a bundle\n"]);
    assert!(run(&scratch, "4", &[]).expect(1, &["1\n"]).last_line().starts_with("TLE: "));

    scratch.edit(MAIN, WORK, SLEEP);
    run(&scratch, "1", FROM_FILE).expect(1, &["was stopped", " MiB, as a bundle\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn run_times_the_bundle_through_a_pipe_from_where_the_binary_started() {
    let is_piped = r#"std::os::unix::fs::FileTypeExt::is_fifo(&std::fs::metadata("/dev/stdout").unwrap().file_type())"#;
    let body = format!("assert!({is_piped} || !cfg!(ONLINE_JUDGE)); {PRINT}");
    let scratch = slow_by(WORK, &body);
    scratch.write("input", "heading\n1");
    scratch.shell("(read x; $XTASK run task >output) <input").expect(0, &[" MiB, as a bundle\n"]);

    let unknown =
        ["1\n", "exceeds the limit of 0.3 s, but the bundle may be quicker", "in a file\n"];
    scratch.shell("echo 1 | $XTASK run task").expect(0, &unknown);

    scratch.edit(MAIN, "let n", "loop {} let n");
    let advice = ["more than 1.5 s", "the bundle may be quicker", "put the input in a file\n"];
    scratch.shell("echo 1 | $XTASK run task").expect(1, &advice);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn each_case_is_timed_on_the_bundle_of_its_own_judge_variant() {
    let scratch = Scratch::with_new_problem("task");
    scratch.write("crates/kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'");
    scratch.write("crates/kit/src/lib.rs", "");
    scratch.edit("crates/task/Cargo.toml", "[dependencies]", "[dependencies]\nkit.path = '../kit'");
    scratch.write(MAIN, "fn main() { loop { std::thread::park() } }");
    scratch.write("crates/task/src/lib.rs", "use judge_io::*;");
    scratch.append("crates/task/Cargo.toml", "[package.metadata.judge-variants]\n");
    for (folder, name) in [(".", "own"), ("deep", "deep"), ("flagged", "flagged")] {
        let solve = format!("pub fn {name}(_: &mut Input, output: &mut Output) -> Result<()> {{ output.line({name:?}) }}");
        scratch.append("crates/task/src/lib.rs", &solve);
        scratch.append("crates/task/Cargo.toml", &format!("'{folder}'.solve = '{name}'\n"));
        scratch.case(&format!("task/{folder}/sample"), "", format!("{name}\n"));
    }
    scratch.write("testdata/task/flagged/args", "--flag");
    scratch.case("task/deep/below/sample", "", "deep\n");
    scratch.case("task/other/sample", "", "own\n");
    let ran = scratch.xtask(&["verify", "task", "--time-limit", "0.3"]).expect(0, &["5 passed"]);
    assert_eq!(ran.stderr.matches("is timed as a bundle").count(), 3, "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn a_bar_is_wiped_before_the_note_on_the_bundle() {
    let scratch = slow_by("{}", PRINT);
    let stress = "TERM=xterm script -qec \"$XTASK stress task --size 1 --runs 2\" /dev/null";
    let screen = scratch.shell(stress).expect(0, &["0/2 runs", "note: task is timed"]).stdout;
    let (before, _) = screen.split_once("note: task").unwrap();
    // The cursor goes up to erase both bars, and the one that remains makes way for the note.
    assert!(before.contains("\x1B[1A") && before.ends_with("\r\x1B[2K"), "{screen:?}");
}
