//! After a finding, `stress` tries the reference on the stored cases. The puppet echoes.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Ran, Scratch};

const DOUBT: &str = "may be at fault";

/// The generator's one line is `0`, and `other` is the script that gives the answers.
fn stress(scratch: &Scratch, other: &str, flags: &[&str]) -> Ran {
    scratch.write("other", other);
    scratch.xtask(&[&["stress", "puppet", "--runs", "1", "--against", "sh other"], flags].concat())
}

#[track_caller]
fn is_doubted(scratch: &Scratch, other: &str, flags: &[&str]) -> bool {
    stress(scratch, other, flags).expect(1, &["from puppet at size 1"]).stderr.contains(DOUBT)
}

#[test]
fn a_reference_that_fails_the_sample_is_doubted_and_nothing_is_saved() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "2\n", "4\n");
    let printing = |value: &str| {
        format!(
            "fn main() {{ let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            println!(\"{{}}\", {value}) }}"
        )
    };
    scratch.write("crates/task/src/main.rs", printing("n * n"));
    scratch.write("crates/task/examples/task-reference.rs", printing("n * n + 1"));
    let stress = ["stress", "task", "--generator", "sh -c 'echo $1'", "--save", "found"];
    let phrases = [
        "WA from task at size 1",
        "reproduce: ",
        "the finding is not saved: the reference may be at fault, and not task\n",
        "on the case task/sample-1, task passes with the stored answer, but gets WA with the reference's",
        "the reference:\n      > 1 | 5",
        "should panic on others",
    ];
    scratch.xtask(&stress).expect(1, &phrases);
    // This time the answer is asked for only to be saved.
    let against = [&stress[..], &["--against", "false"]].concat();
    scratch.xtask(&against).expect(1, &["RE from the --against program", phrases[2]]);
    assert_eq!(scratch.files_in("testdata/task"), ["sample-1.in", "sample-1.out"]);

    scratch.edit("crates/task/examples/task-reference.rs", "+ 1", "+ n % 2");
    assert!(!scratch.xtask(&stress).expect(1, &["saved: "]).stderr.contains(DOUBT));
}

#[test]
fn any_finding_with_an_answer_starts_the_check_and_a_run_without_one_does_not() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/deep/er/case", "a\n", "a\n");
    assert!(is_doubted(&scratch, "echo b", &[]));
    assert!(is_doubted(&scratch, "sed 's/$/ /'", &["--size", "1"]));
    let crash = ["--generator", "sh -c 'printf !crash'"];
    stress(&scratch, "echo b", &crash).expect(1, &["RE from puppet", DOUBT]);

    stress(&scratch, "tee -a log", &[]).expect(0, &[]);
    assert_eq!(scratch.read("log"), "0\n");
}

#[test]
fn only_the_ten_smallest_plain_cases_with_the_same_args_are_tried() {
    let scratch = Scratch::with_puppet();
    for length in 3..15 {
        let text = "x".repeat(length) + "\n";
        scratch.case(&format!("puppet/{}", 20 - length), &text, &text);
    }
    for name in ["err", "status", "other/args"] {
        scratch.case(&format!("puppet/{name}"), "a\n", "a\n");
    }
    scratch.write("testdata/puppet/err.err", "done\n");
    scratch.write("testdata/puppet/status.status", "3");
    scratch.write("testdata/puppet/other/args", "--other");
    scratch.write("testdata/puppet/lone.in", "a\n");
    assert!(!is_doubted(&scratch, "tee -a log | tr 0 1", &[]));
    // A busy machine may not get through all ten in time.
    let tried = Vec::from_iter(scratch.read("log").lines().skip(1).map(str::len));
    assert!(!tried.is_empty() && Vec::from_iter(3..13).starts_with(&tried), "{tried:?}");
}

#[test]
fn a_case_counts_only_if_the_answer_alone_turns_the_solutions_ac_into_wa() {
    let scratch = Scratch::with_puppet();
    let on_the_case = |then: &str| format!("read x; test $x = 0 && echo 1 && exit; {then}");
    scratch.case("puppet/case", "a\n", "a\n");
    assert!(is_doubted(&scratch, &on_the_case("echo b"), &[]));
    for unfinished in ["echo b; exit 1", "echo b; sleep 600"] {
        assert!(!is_doubted(&scratch, &on_the_case(unfinished), &[]));
    }

    // The solution fails this case, since it keeps the input's LF.
    scratch.case("puppet/case", "a\n", "a\r\n");
    assert!(!is_doubted(&scratch, &on_the_case("echo a"), &[]));
    assert!(!is_doubted(&scratch, &on_the_case("echo b"), &[]));

    // The checker wants an output that goes on after the answer's word.
    scratch.case("puppet/case", "YES 7\n", "YES 8\n");
    scratch.write("check", "grep -q \"^$(cut -c -3 \"$3\") .\" \"$2\"");
    assert!(!is_doubted(&scratch, &on_the_case("echo YES"), &["--checker", "sh check"]));
    assert!(is_doubted(&scratch, &on_the_case("echo NO"), &["--checker", "sh check"]));
}

#[test]
fn a_slow_reference_is_not_tried_for_long() {
    let scratch = Scratch::with_puppet();
    (0..10).for_each(|name| scratch.case(&format!("puppet/{name}"), "a\n", "a\n"));
    assert!(!is_doubted(&scratch, "echo >>log; grep -q a && sleep 600; echo 1", &[]));
    // After the finding, four runs of half a second use up the time.
    assert!(scratch.read("log").len() <= 5);
}

#[test]
fn ctrl_c_during_the_check_does_not_cost_the_finding() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "a\n", "a\n");
    scratch.write("other", "grep -q a && kill $1 && sleep 600; echo right");
    let ran =
        scratch.shell("exec $XTASK stress puppet --runs 1 --save found --against \"sh other $$\"");
    ran.expect(130, &["WA from puppet", "saved: ", "Ctrl-C came before"]);
    assert_eq!(scratch.read("testdata/puppet/found.out"), "right\n");
}
