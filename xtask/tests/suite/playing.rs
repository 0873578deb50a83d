//! Seeing a dialogue: in a report, and whole under `run --input`.

use pretty_assertions::assert_eq;

use crate::scratch::{follow, import, Scratch, WORK};

const MAIN: &str = "crates/task/src/main.rs";
const RUN: [&str; 4] = ["run", "task", "--input", "testdata/task/1.in"];

/// It repeats each number, but says 0 for 33.
const SOLUTION: &str = r#"fn main() {
    for line in std::io::stdin().lines().flatten() {
        if cfg!(debug_assertions) { eprintln!("heard {line}") }
        println!("{}", if line == "33" { "0" } else { &line });
    }
}"#;

/// It counts up to the input, and wants each number back.
const COUNT: &str = r#"for n in $(seq $(cat "$1")); do echo $n; read x; test "$x" = $n || { echo not $n >&2; exit 1; }; done"#;

fn with_task(talk: &str, input: &str) -> Scratch {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "0", "");
    scratch.write(MAIN, SOLUTION);
    scratch.edit("crates/task/Cargo.toml", "compare = \"lines\"", "interactor = 'sh talk'");
    scratch.write("crates/task/talk", talk);
    scratch.write("testdata/task/1.in", input);
    scratch
}

fn turns(numbers: impl Iterator<Item = u32>) -> String {
    numbers.map(|n| format!("interactor | {n}\n  solution | {n}\n")).collect()
}

#[test]
fn a_report_that_cuts_a_dialogue_gives_the_command_that_shows_it_whole() {
    let scratch = with_task(COUNT, "40");
    let phrases = ["| 10\n               ... | (26 lines)\n        interactor | 24\n", "| 0\n"];
    let report = scratch.xtask(&["verify", "task/1", "--time-limit", "9"]).expect(1, &phrases);
    let report = report.expect(1, &["run task --input testdata/task/1.in --time-limit 9\n"]);
    let ran = follow(&scratch, &report, "the whole dialogue: ").expect(1, &[]);
    assert_eq!(ran.stdout, turns(1..33) + "interactor | 33\n  solution | 0\n");
    let verdict = "WA: the interactor reports a wrong answer; the interactor says: not 33";
    assert_eq!(ran.last_line(), verdict);

    let has_command = |args: &[&str]| {
        scratch.xtask(args).expect(1, &["(26 lines)"]).stdout.contains("cargo xtask run")
    };
    assert!(!has_command(&["verify", "task/1", "--interactor", "sh crates/task/talk"]));
    assert!(!has_command(&["verify", "task/1", "--program", "sed -u s/33/0/"]));
    let stress = ["stress", "task", "--generator", "sh -c 'echo 40'"];
    assert!(!has_command(&stress));
    assert!(has_command(&[&stress[..], &["--save", "found"]].concat()));
    assert!(has_command(&[&stress[..], &["--size", "9"]].concat()));
    scratch.edit("crates/task/talk", "exit 1", "exit 3");
    assert!(has_command(&["verify", "task/1"]));

    scratch.edit(MAIN, "33", "20");
    let short = scratch.xtask(&["verify", "task/1"]).expect(1, &["| 1\n", "| 11\n", "| 0\n"]);
    assert!(!short.stdout.contains("...") && !short.stdout.contains("whole"), "{}", short.stdout);
}

#[test]
fn run_shows_traces_in_their_place_and_still_replays_standard_input() {
    let scratch = with_task(COUNT, "2");
    let ran = scratch.shell(&format!("$XTASK {} --debug 2>&1", RUN.join(" ")));
    ran.expect(0, &["interactor | 2\nheard 2\n  solution | 2\n", "\nAC: "]);
    let ran = scratch.shell("$XTASK run task <testdata/task/1.in").expect(0, &[]);
    assert_eq!(ran.stdout, "2\n");
    let ran = scratch.shell("echo 3 | $XTASK run task --input /dev/stdin").expect(0, &["AC: "]);
    assert_eq!(ran.stdout, turns(1..4));

    scratch.write("crates/task/talk", r"printf '\033[1m'; sleep 0.1; echo x; read x; printf bye");
    let shown =
        "interactor | \\u{1b}[1mx\n  solution | \\u{1b}[1mx\ninteractor | bye\n  solution | bye\n";
    assert_eq!(scratch.xtask(&RUN).expect(0, &[]).stdout, shown);

    // Nobody speaks after the line that has no end.
    scratch.edit(MAIN, ".flatten()", ".flatten().take(1)");
    assert_eq!(scratch.xtask(&RUN).expect(0, &[]).stdout, shown.replace("  solution | bye\n", ""));
}

#[test]
fn run_hands_the_interactor_the_answer_but_checks_no_output() {
    let scratch = with_task("cat \"$3\"; read x; echo $x >\"$2\"", "");
    scratch.write("testdata/task/1.ans", "33\n");
    let unchecked = ["interactor | 33\n", "the output was not checked: "];
    assert!(!scratch.xtask(&RUN).expect(0, &unchecked).stderr.contains("AC"));

    scratch.write("crates/task/talk", "cat \"$3\"; read x");
    scratch.xtask(&RUN).expect(0, &["AC: "]);
    scratch.write("crates/task/examples/task-checker.rs", "compile_error!(\"it was built\");");
    assert!(!scratch.xtask(&RUN).expect(0, &unchecked).stderr.contains("it was built"));
}

#[test]
fn a_stalled_reader_costs_no_time_but_a_deadlock_is_still_a_tle() {
    let scratch = with_task("for n in $(seq 30); do printf '%9000s\n' x; read x; done", "");
    let run = format!("$XTASK {} --time-limit 0.3", RUN.join(" "));
    let stalled = "(sed -n '/interactor |/q'; sleep 1.5; tail -n 1)";
    scratch.shell(&format!("{run} 2>&1 | {stalled}")).expect(0, &["AC: "]);

    scratch.shell(&format!("{run} | {stalled}")).expect(0, &["AC: "]);

    // Now only its traces fill the pipe.
    scratch.write("crates/task/talk", "echo 1; read x");
    scratch.edit(MAIN, "if cfg!", r#"eprintln!("{}", "x".repeat(500_000)); if cfg!"#);
    scratch.shell(&format!("{run} 2>&1 | {stalled}")).expect(0, &["AC: "]);

    scratch.write("crates/task/talk", "read x");
    scratch.shell(&format!("{run} | cat")).expect(0, &["TLE: ", "does the program flush"]);
}

#[test]
fn a_solution_that_talks_on_after_the_interactor_has_gone_is_cut_as_in_a_report() {
    let scratch = with_task(COUNT, "2");
    scratch.edit(MAIN, "}\n}", "}\n for n in 0_u64.. { println!(\"again {n}\") } }");
    let ran = scratch.xtask(&[&RUN[..], &["--time-limit", "0.3"]].concat());
    let ran = ran.expect(1, &[&turns(1..3), "again 0\n", "... | (", "\nTLE: "]);
    let (_, rest) = ran.stdout.split_once("... | (").unwrap();
    let (count, last_lines) = rest.split_once(" lines)\n").unwrap();
    assert_eq!(last_lines.lines().count(), 20);
    // Every line is either shown or counted.
    let before = ran.stdout.matches("again").count() - last_lines.matches("again").count();
    let next = before + count.parse::<usize>().unwrap();
    assert!(last_lines.starts_with(&format!("  solution | again {next}\n")), "{last_lines}");
}

#[test]
fn an_interactors_lines_are_all_printed_however_early_it_exits() {
    let scratch = with_task("seq -f %010g 5000", "");
    scratch.write(MAIN, "fn main() { println!(\"{}\", std::io::stdin().lines().count()) }");
    let lines = (1..=5000).map(|n| format!("interactor | {n:010}\n"));
    let whole = String::from_iter(lines) + "  solution | 5000\n";
    for reader in ["cat", "(head -c 1; sleep 1; cat)"] {
        let ran = scratch.shell(&format!("$XTASK {} | {reader}", RUN.join(" ")));
        assert!(ran.expect(0, &["\nAC: "]).stdout == whole, "{reader}");
    }
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_flood_to_an_interactor_that_keeps_reading_is_cut_after_a_million_lines() {
    let scratch = with_task("cat >/dev/null", "");
    scratch.write(
        MAIN,
        "fn main() { let lines = \"1\\n\".repeat(1000); loop { print!(\"{lines}\") } }",
    );
    let ran = scratch.xtask(&[&RUN[..], &["--time-limit", "0.5"]].concat());
    assert!(ran.last_line().starts_with("TLE: "), "{}", ran.stderr);
    assert_eq!(ran.stdout.lines().position(|line| line.contains("...")), Some(1_000_020));
}

#[test]
fn with_a_library_the_bundle_plays_silently_and_decides() {
    let scratch = with_task(COUNT, "2");
    scratch.write("crates/kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'");
    let pause =
        format!("#![allow(unexpected_cfgs)] pub fn pause() {{ #[cfg(not(ONLINE_JUDGE))] {WORK} }}");
    scratch.write("crates/kit/src/lib.rs", pause);
    scratch.edit("crates/task/Cargo.toml", "[dependencies]", "[dependencies]\nkit.path = '../kit'");
    scratch.edit(MAIN, "for line", "kit::pause(); for line");
    let ran = scratch.xtask(&[&RUN[..], &["--time-limit", "0.3"]].concat());
    let ran = ran.expect(0, &["the limit of 0.3 s", "\nAC: ", ", as a bundle\n"]);
    assert_eq!(ran.stdout, turns(1..3));
}
