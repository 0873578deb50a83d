//! The lines of input that a report shows for a wrong output or a panic.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Scratch};

const MAIN: &str = "crates/task/src/main.rs";

/// A test case is a count and that many numbers. Its answer is the count, and then the sum. The
/// folder's `args` choose a habit. It goes wrong at 777, and panics at 666 or, later, at 555.
const SOLUTION: &str = r#"use std::io::{stdin, stdout, BufWriter, Write};
fn main() {
    let habit = std::env::args().nth(1).unwrap_or_default();
    let mut lines = stdin().lines().map(Result::unwrap);
    let mut read = || match (lines.next(), &*habit) {
        (Some(line), _) => line.split_whitespace().map(|word| word.parse().unwrap()).collect(),
        (None, "invents") => vec![2],
        (None, "hangs") => loop { std::thread::park() },
        (None, "aborts") => std::process::abort(),
        (None, _) => panic!("the input has ended"),
    };
    let mut out = BufWriter::with_capacity(if habit == "unbuffered" { 0 } else { 99 }, stdout());
    let mut held = String::new();
    for _ in 0..read()[0] {
        let (count, numbers): (_, Vec<u32>) = (read()[0], read());
        assert!(!numbers.contains(&666));
        let sum = if numbers.contains(&777) || habit == "invents" { 0 } else { numbers.iter().sum() };
        held += &format!("{count}\n{sum}\n");
        if habit != "waits" { write!(out, "{}", std::mem::take(&mut held)).unwrap() }
        assert!(!numbers.contains(&555));
    }
    write!(out, "{held}").unwrap()
}"#;

fn with_task() -> Scratch {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "0\n", "");
    scratch.write(MAIN, SOLUTION);
    scratch
}

/// Twenty test cases, of which the one at `index` starts with `number`, and their answers.
fn case(index: usize, number: u32) -> (String, String) {
    let numbers = (0..20).map(|at| if at == index { number } else { at as u32 });
    let input: String = numbers.clone().map(|first| format!("2\n{first} 313\n")).collect();
    (format!("20\n{input}"), numbers.map(|first| format!("2\n{}\n", first + 313)).collect())
}

/// What the report has between the input's name and the command to run it again.
fn shown(
    scratch: &Scratch,
    habit: &str,
    (input, answer): (String, String),
    flags: &[&str],
) -> String {
    scratch.case("task/many/case", input, answer);
    scratch.write("testdata/task/many/args", habit);
    let report = scratch.xtask(&[&["verify", "task/many"], flags].concat()).expect(1, &[]).stdout;
    let lines = report.lines().skip_while(|line| !line.contains("input: ")).skip(1);
    let lines = lines.take_while(|line| !line.contains("rerun: ") && !line.contains("cause: "));
    lines.map(str::trim).collect::<Vec<_>>().join("; ")
}

#[test]
fn the_test_case_before_a_wrong_output_is_shown() {
    let scratch = with_task();
    let title = "the wrong output came after reading:";
    let twelfth = format!("{title}; 24 | 2; 25 | 777 313");
    assert_eq!(shown(&scratch, "", case(11, 777), &[]), twelfth);
    assert_eq!(shown(&scratch, "unbuffered", case(11, 777), &["--compare", "tokens"]), twelfth);
    let (input, answer) = case(11, 777);
    let program = format!("\"{}\"", scratch.path("target/release/task").display());
    let with_crlf = (input.replace('\n', "\r\n"), answer);
    assert_eq!(shown(&scratch, "", with_crlf, &["--program", &program]), twelfth);

    assert_eq!(
        shown(&scratch, "", case(0, 777), &[]),
        format!("{title}; 1 | 20; 2 | 2; 3 | 777 313")
    );
    let (input, answer) = case(19, 777);
    let unended = (input.trim_end().into(), answer);
    assert_eq!(shown(&scratch, "", unended, &[]), format!("{title}; 40 | 2; 41 | 777 313"));
}

#[test]
fn with_a_line_too_many_or_too_few_the_fault_may_lie_earlier() {
    let scratch = with_task();
    let (input, answer) = case(11, 777);
    let ending = |more| shown(&scratch, "", (input.clone(), answer.clone() + more), &[]);
    let doubt = "777 313; the fault may lie earlier: the output has 40 lines, and the answer 41";
    assert!(ending("1").ends_with(doubt));
    assert!(ending("\n").ends_with("777 313"));
}

#[test]
fn after_a_panic_the_next_lines_are_shown_unless_it_came_before_them() {
    let scratch = with_task();
    let next = "between its last output and the panic, it read:; 24 | 2; 25 | 666 313";
    assert_eq!(shown(&scratch, "", case(11, 666), &[]), next);
    assert_eq!(shown(&scratch, "", case(11, 555), &[]), "");
    assert_eq!(shown(&scratch, "", case(0, 666), &[]), "");
}

#[test]
fn nothing_is_shown_that_could_be_innocent_or_is_the_whole_input() {
    let scratch = with_task();
    for habit in ["waits", "invents", "aborts", "hangs"] {
        assert_eq!(shown(&scratch, habit, case(11, 777), &[]), "", "{habit}");
    }
    // What it makes up is now unlike its real output.
    scratch.edit(MAIN, r#" || habit == "invents""#, "");
    assert_eq!(shown(&scratch, "invents", case(11, 777), &[]), "");
    assert_eq!(shown(&scratch, "", case(11, 777), &["--checker", "rustc --no-such-flag"]), "");
}

#[test]
fn stress_shows_them_too_and_a_long_range_is_cut() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() { std::io::stdin().lines().flatten().for_each(|line| if line.ends_with('0') { println!("{}", line.len() % 2) }) }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.write(
        "crates/puppet/examples/puppet-reference.rs",
        main.replace("len() % 2", "len().min(1)"),
    );
    let lines = "after reading:\n       2 | 1\n       3 | 2\n       4 | 3\n       5 | 4\n       6 | 5\n      ...\n       9 | 8\n      10 | 9\n      11 | 10\n";
    scratch
        .xtask(&["stress", "puppet", "--runs", "20", "--jobs", "1"])
        .expect(1, &["size 11", lines]);
}

#[test]
fn a_problem_has_one_budget_and_a_passing_case_runs_once() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let mark = if input.ends_with('.') { "F" } else { "S" };
        let mut log = std::fs::File::options().append(true).open("log").unwrap();
        if !cfg!(debug_assertions) { std::io::Write::write_all(&mut log, mark.as_bytes()).unwrap() }
        while mark == "S" { std::thread::park() }
        print!("{input}")
    }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.write("testdata/puppet/args", "here");
    scratch.write("log", "");
    scratch.case("puppet/1", "a\nb\nc\n.", "a\nb\nc\n.");
    scratch.xtask(&["verify"]).expect(0, &[]);
    assert_eq!(scratch.read("log"), "F");
    (1..=3).for_each(|name| scratch.case(&format!("puppet/{name}"), "a\nb\nc\n.", "a\nx"));
    assert_eq!(scratch.xtask(&["verify"]).verdicts(), "WA 1, WA 2, WA 3");
    assert_eq!(scratch.read("log").matches('S').count(), 1);
}

/// It answers a test case that has lost its second line, and is right for all but one by chance.
#[cfg(unix)]
#[test]
fn an_answer_made_up_in_any_nearby_run_silences_the_search() {
    let scratch = Scratch::with_puppet();
    scratch.write("solve", "while read a; do read b; echo ${b:-1}; done");
    let case = |numbers: [u8; 4]| numbers.map(|b| format!("a\n{b}\n")).concat();
    let verify = || scratch.xtask(&["verify", "--program", "sh solve"]).expect(1, &["WA"]).stdout;
    scratch.case("puppet/case", case([1, 1, 1, 2]), "1\n7\n1\n2\n");
    assert!(!verify().contains("after reading"));
    scratch.write("solve", "while read a && read b; do echo $b; done");
    assert!(verify().contains("after reading:\n      3 | a\n      4 | 1\n"));
}
