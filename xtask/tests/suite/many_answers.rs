//! `stress` on a problem that has a checker and no reference.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Ran, Scratch};

const MAIN: &str = "crates/task/src/main.rs";
const CHECKER: &str = "crates/task/examples/task-checker.rs";

/// Any number above the input is right. This solution's is too small from 7 on.
const SOLUTION: &str = r#"fn main() {
    let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", n.min(6) + 1);
}"#;

/// It takes a missing ANSWER for an empty one, as C++'s `ifstream` does.
const AS_IFSTREAM: &str = "let answer = std::fs::read(std::env::args().nth(3).unwrap());
    output.within(1..=5 * answer.unwrap_or_default().len()).map(drop)";

/// The checker is the starter, finished with this `body`.
fn check_by(scratch: &Scratch, body: &str) {
    let starter = include_str!("../../template/starters/checker.rs");
    let unwritten = starter.lines().find(|line| line.contains("not written")).unwrap();
    scratch.write(CHECKER, starter.replace(unwritten, body));
}

fn with_task() -> Scratch {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "1\n", "5\n");
    scratch.write(MAIN, SOLUTION);
    scratch.write(
        "crates/task/examples/task-generator.rs",
        r#"fn main() { println!("{}0", std::env::args().nth(2).unwrap()) }"#,
    );
    check_by(&scratch, "output.within(input.read::<u64>()? + 1..=9999).map(drop)");
    scratch
}

#[test]
fn the_checker_decides_alone_and_its_finding_becomes_a_case() {
    let scratch = with_task();
    let phrases = ["WA from task at size 1,", "from 11 to 9999", "there was no answer", "saved: "];
    scratch.xtask(&["stress", "task", "--seed", "30", "--save", "found"]).expect(1, &phrases);
    assert!(!scratch.path("testdata/task/found.out").exists());
    let ran = scratch.xtask(&["verify", "task"]).expect(1, &["there was no answer"]);
    assert_eq!(ran.verdicts(), "WA task/found, AC task/sample-1");

    let reference = "crates/task/examples/task-reference.rs";
    scratch.write(reference, "fn main() { panic!() }");
    scratch.xtask(&["stress", "task"]).expect(1, &["RE from the reference"]);
    let large =
        |more: &[&str]| scratch.xtask(&[&["stress", "task", "--size", "500"], more].concat());
    large(&["--save", "large"]).expect(1, &["WA from task at size 500", "no answer", "saved: "]);

    std::fs::remove_file(scratch.path(reference)).unwrap();
    scratch.edit(MAIN, ".min(6)", "");
    scratch
        .xtask(&["verify", "task/found"])
        .expect(0, &["AC  task/found\n    there was no answer"]);
    scratch.xtask(&["bundle", "task"]).expect(0, &["passes 3 cases"]);
    scratch.xtask(&["stress", "task", "--runs", "9"]).expect(0, &["found no fault in 9 runs"]);
    large(&["--runs", "1"]).expect(0, &["the checker accepted the outputs"]);
}

#[test]
fn a_checker_that_needs_the_answer_asks_for_a_reference() {
    let scratch = with_task();
    let advice = "add a reference with `cargo xtask new task --add reference`";
    scratch.write("testdata/task/lone.in", "1\n");
    for (body, reason) in [
        (AS_IFSTREAM, "rejects the right output"),
        ("_ = output.read::<u8>(); Ok(())", "accepts an empty output for the case `sample-1`"),
        ("output.within(0..=answer.read::<u8>()?).map(drop)", "cannot read ANSWER"),
    ] {
        check_by(&scratch, body);
        scratch
            .xtask(&["verify", "task/lone"])
            .expect(1, &["error: task/lone", "add lone.out", reason]);
        scratch.xtask(&["stress", "task"]).expect(1, &[advice, reason]);
    }
    let large = scratch.xtask(&["stress", "task", "--size", "500", "--runs", "1"]);
    large.expect(0, &["the outputs were not compared"]);
    scratch.case("task/sample-1", "1\n", "\n");
    let no_case = "no case with an answer to try the checker on: give one case its answer";
    scratch.xtask(&["stress", "task"]).expect(1, &[advice, no_case]);
    scratch.xtask(&["verify", "task/lone", "--answer-optional"]).expect(1, &[no_case]);
}

/// The task is to print a proper divisor, or -1. Only a -1 needs the answer.
#[test]
fn an_answer_is_never_invented_for_a_checker_that_seldom_wants_one() {
    let scratch = with_task();
    scratch.case("task/sample-1", "6\n", "3\n");
    let generator = r#"fn main() { println!("{}", 8 + std::env::args().nth(1).unwrap().parse::<u8>().unwrap()) }"#;
    scratch.write("crates/task/examples/task-generator.rs", generator);
    scratch.edit(MAIN, "n.min(6) + 1", "(2..n).find(|d| n % d == 0).map_or(-1, |d| d as i8)");
    let divides = "let (n, d): (i8, i8) = (input.read()?, output.read()?);
        let is_right = if d == -1 { NO_DIVISOR } else { n % d == 0 };
        if is_right { Ok(()) } else { Err(String::new()) }";
    // With an empty ANSWER, the first would refuse each -1, and the second accept it.
    for test in [r#"answer.word() == Some("-1")"#, "answer.text.trim().parse::<u8>().is_err()"] {
        check_by(&scratch, &divides.replace("NO_DIVISOR", test));
        let phrases = ["error: on seed 3", "`cargo xtask new task --add reference`", "read ANSWER"];
        scratch.xtask(&["stress", "task", "--save", "found"]).expect(1, &phrases);
        let summary = "the checker accepted 4 outputs, and left 1 unchecked";
        scratch.xtask(&["stress", "task", "--size", "9"]).expect(0, &[summary]);
    }
    assert_eq!(scratch.files_in("testdata/task"), ["sample-1.in", "sample-1.out"]);

    scratch.write("testdata/task/even.in", "8\n");
    scratch.write("testdata/task/prime.in", "7\n");
    scratch.case("task/stored", "7\n", "");
    let ran = scratch.xtask(&["verify", "task"]).expect(1, &["add prime.out", "read ANSWER"]);
    assert_eq!(ran.verdicts(), "AC task/even, error task/prime, AC task/sample-1, AC task/stored");
}

#[test]
fn the_starter_takes_a_malformed_output_for_wa_and_a_malformed_input_for_its_own_failure() {
    let scratch = with_task();
    scratch.write(MAIN, r#"fn main() { print!("{}", std::env::args().nth(1).unwrap()) }"#);
    for (name, input, output) in
        [("a", "1", "two"), ("b", "1", "''"), ("c", "1", "'2 2'"), ("d", "one", "2")]
    {
        scratch.case(&format!("task/{name}/case"), input, "");
        scratch.write(format!("testdata/task/{name}/args"), output);
    }
    let ran = scratch.xtask(&["verify", "task/a", "task/b", "task/c", "task/d"]);
    let ran = ran.expect(1, &["found `two`", "ends too soon", "goes on with `2`"]);
    assert_eq!(
        ran.verdicts().replace("/case", ""),
        "WA task/a, WA task/b, WA task/c, error task/d"
    );
}

/// Gives each case an output, which the solution then prints, and an answer.
fn verify_outputs(scratch: &Scratch, cases: &[(&str, &str)]) -> Ran {
    scratch.write(
        MAIN,
        "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }",
    );
    for (name, (output, answer)) in ('a'..).zip(cases) {
        scratch.case(&format!("task/more/{name}"), output, answer);
    }
    scratch.xtask(&["verify", "task/more"])
}

#[test]
fn the_starter_reads_only_finite_numbers_but_any_word() {
    let scratch = with_task();
    let is_near =
        "let (x, _, _): (f64, f32, String) = (output.read()?, output.read()?, output.read()?);
        if (x - answer.read::<f64>()?).abs() > 1e-6 { Err(String::new()) } else { Ok(()) }";
    check_by(&scratch, is_near);
    let cases = [
        ("1 1 nan", "1"),
        ("NaN 1 x", "1"),
        ("-inf 1 x", "1"),
        ("1 1e39 x", "1"),
        ("1 1 x", "nan"),
    ];
    let ran = verify_outputs(&scratch, &cases).expect(1, &["expected a finite f64, found `NaN`"]);
    assert_eq!(ran.verdicts().replace("task/more/", ""), "AC a, WA b, WA c, WA d, error e");
}

#[test]
fn the_starter_reads_the_answer_by_words_and_takes_a_fault_there_for_its_own_failure() {
    let scratch = with_task();
    let same_word = r#"let word: String = answer.read()?; answer.end()?;
        if output.read::<String>()? == word { Ok(()) } else { Err(String::new()) }"#;
    check_by(&scratch, same_word);
    let cases = [("NO", "\u{FEFF}NO\r\n"), ("NO", "YES"), ("NO", ""), ("NO", "NO 1")];
    let ran = verify_outputs(&scratch, &cases);
    let ran = ran.expect(1, &["the answer ends too soon", "the answer goes on with `1`"]);
    assert_eq!(ran.verdicts().replace("task/more/", ""), "AC a, WA b, error c, error d");
}

#[test]
fn a_refusal_shows_the_lines_that_were_read_last_and_the_start_of_the_output_and_the_answer() {
    let scratch = with_task();
    let echo =
        r#"fn main() { std::io::stdin().lines().flatten().for_each(|line| println!("{line}")) }"#;
    scratch.write(MAIN, echo);
    check_by(
        &scratch,
        "for _ in 0..input.within(1..=99)? { input.read::<u8>()?; output.within(1..=50)?; } Ok(())",
    );
    let input = format!("30\n{}\n7 51 7\n{}", "1\n".repeat(20), "2\n".repeat(7));
    scratch.case("task/sample-1", input, "3\n".repeat(30));
    let ones = "        1\n".repeat(9);
    let phrases = [
        "51 is not from 1 to 50\n",
        "last read from the input, line 23: 7 51 7\n",
        "last read from the output, line 23: 7 51 7\n",
        &format!(
            "    the output:\n        30\n{ones}        ...\n    the answer file:\n        3\n"
        ),
    ];
    scratch.xtask(&["verify", "task"]).expect(1, &phrases);

    scratch.write(MAIN, "fn main() {}");
    let phrases = [
        "the output ends too soon\n",
        "last read from the input, line 2: 1\n",
        "nothing was read from the output\n",
        "the output is empty\n",
    ];
    scratch.xtask(&["verify", "task"]).expect(1, &phrases);

    let phrases =
        ["PE from puppet", "the output:\n        [extra]\n", "the reference:\n        0\n"];
    scratch
        .write("crates/puppet/examples/puppet-checker.rs", "fn main() { std::process::exit(2) }");
    scratch.write("testdata/puppet/args", "extra");
    scratch.xtask(&["stress", "puppet"]).expect(1, &phrases);
}

#[test]
fn each_message_of_the_compiler_comes_once() {
    let scratch = with_task();
    scratch.write("crates/task/src/lib.rs", "fn idle_in_library() {}");
    scratch.append(CHECKER, "fn idle_in_checker() {}");
    let count = |status, phrases: [&str; 2]| {
        let stderr = scratch.xtask(&["verify", "task"]).expect(status, &[]).stderr;
        phrases.map(|phrase| stderr.matches(phrase).count())
    };
    assert_eq!(count(0, ["`idle_in_library` is never", "`idle_in_checker` is never"]), [1, 1]);
    scratch.append(CHECKER, "fn broken() { absent() }");
    assert_eq!(count(1, ["(lib) generated 1 warning", "cannot find function `absent`"]), [1, 1]);
    scratch.append("crates/task/src/lib.rs", "fn broken() { missing() }");
    assert_eq!(count(1, ["could not compile", "cannot find function `missing`"]), [1, 1]);
}

/// Replaces the example by a shell script, which gets the output as `$out`.
#[cfg(unix)]
fn check_by_command(scratch: &Scratch, script: &str) {
    std::fs::remove_file(scratch.path(CHECKER)).unwrap();
    scratch.write("crates/task/check", format!("out=$(cat \"$2\"); {script}"));
    scratch.edit("crates/task/Cargo.toml", "compare =", "checker = 'sh check'\ncompare =");
    scratch.write("testdata/task/lone.in", "10\n");
}

/// The checker takes a missing ANSWER for 0, and so would accept the solution's 7.
#[cfg(unix)]
#[test]
fn a_command_gives_no_verdict_without_an_answer_and_each_message_names_the_key() {
    let scratch = with_task();
    check_by_command(&scratch, "best=$(cat \"$3\"); test ${out:--1} -ge ${best:-0}");
    for (args, status, start) in [
        ("verify task/lone", 1, "error: task/lone: the .in has no answer: add lone.out"),
        ("bundle task", 1, "add lone.out"),
        ("stress task", 1, "--add reference"),
        ("stress task --size 9", 0, "the outputs were not compared"),
        ("stress task --size 9 --save found", 1, "--save needs an answer"),
    ] {
        let phrases =
            [start, "`answer-optional = true`", "never opens ANSWER, and testlib.h always does"];
        scratch.xtask(&Vec::from_iter(args.split(' '))).expect(status, &phrases);
    }
    scratch.write("testdata/task/lone.out", "11\n");
    scratch.xtask(&["verify", "task/lone"]).expect(1, &["WA  task/lone"]);
}

/// A case with no answer, as format 6 stored it, needs only the changelog's key.
#[cfg(unix)]
#[test]
fn with_the_key_a_command_decides_alone_and_any_failure_of_it_is_an_error() {
    let scratch = with_task();
    // It crashes on an empty output, which the trial takes for a refusal.
    check_by_command(&scratch, "test \"$out\" || exit 3; test $out -gt $(cat \"$1\")");
    let rerun = "rerun: cargo xtask verify task/lone --answer-optional";
    scratch.xtask(&["verify", "task", "--answer-optional"]).expect(1, &["WA  task/lone", rerun]);
    let key = "answer-optional = true";
    assert!(include_str!("../../CHANGELOG.md").contains(key));
    scratch.edit("crates/task/Cargo.toml", "compare =", &format!("{key}\ncompare ="));
    assert_eq!(scratch.xtask(&["verify", "task"]).verdicts(), "WA task/lone, AC task/sample-1");
    scratch.xtask(&["stress", "task"]).expect(1, &["WA from task"]);

    for (script, phrase) in [
        (
            "grep -q 5 \"$2\" && exit; echo '(os error 2)' >&2; exit 3",
            "on seed 0: the checker failed",
        ),
        ("exit 3", "on the case `sample-1`: the checker failed"),
        ("test -f \"$3\" || exit 3", "never opens ANSWER, and testlib.h always does"),
        ("test -f \"$3\"", "`answer-optional` is set, but without ANSWER the checker rejects"),
    ] {
        scratch.write("crates/task/check", script);
        expect_error_and_no_advice(&scratch, phrase);
    }
}

fn expect_error_and_no_advice(scratch: &Scratch, phrase: &str) {
    for size in [&[][..], &["--size", "9"]] {
        let ran = scratch.xtask(&[&["stress", "task"], size].concat()).expect(1, &[phrase]);
        assert!(!ran.stderr.contains("reference"), "{}", ran.stderr);
    }
}

#[test]
fn only_the_error_for_a_missing_file_shows_that_the_example_needs_the_answer() {
    let scratch = with_task();
    check_by(&scratch, "Ok([(); 6][output.read::<usize>()?])");
    expect_error_and_no_advice(&scratch, "error: on seed 0: the checker failed");

    let main = |file: &str| {
        let read = format!("std::fs::read_to_string({file}).map(drop)");
        scratch.write(CHECKER, format!("fn main() -> std::io::Result<()> {{ {read} }}"));
    };
    main("std::env::args().nth(3).unwrap()");
    scratch.xtask(&["stress", "task"]).expect(1, &["--add reference", "the checker crashed"]);
    // A folder cannot be read, and a program is no text.
    for file in ["\".\"", "std::env::current_exe()?"] {
        main(file);
        scratch
            .xtask(&["verify", "task"])
            .expect(1, &["error: task/sample-1: the checker crashed"]);
    }
    let ran = scratch.xtask(&["stress", "task"]).expect(1, &["the checker crashed"]);
    assert!(!ran.stderr.contains("reference"), "{}", ran.stderr);
    scratch.xtask(&["stress", "task", "--size", "9"]).expect(0, &["not compared", "crashed"]);
}
