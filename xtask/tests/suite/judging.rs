//! Comparisons and checkers. The puppet echoes, so an input is also an output.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

/// Adds a case for each input, named by its place.
fn with_cases(cases: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with_puppet();
    for (name, (input, answer)) in ('a'..).zip(cases) {
        scratch.case(&format!("puppet/{name}"), input, answer);
    }
    scratch
}

#[test]
fn a_flag_replaces_the_manifests_way_of_comparing() {
    let scratch = with_cases(&[(" a\r\n\tb", "a b\n"), ("a\n\nc", "a b"), ("1.0", "1")]);
    scratch.judge_puppet_by("compare = 'tokens'");
    let phrases = ["token 2 differs: expected `b`, found `c`", "> 1 | a b", "> 3 | c"];
    assert_eq!(scratch.xtask(&["verify"]).expect(1, &phrases).verdicts(), "AC a, WA b, WA c");
    assert_eq!(scratch.xtask(&["verify", "--tolerance", "0"]).verdicts(), "AC a, WA b, AC c");
    scratch
        .xtask(&["verify", "puppet/a", "--compare", "bytes"])
        .expect(1, &["PE", "a --compare bytes\n"]);
}

#[test]
fn lines_and_letter_case_are_keys_and_flags() {
    let scratch = with_cases(&[("yes \r\n\n", "yes"), ("YES", "yes"), (" yes", "yes")]);
    scratch.judge_puppet_by("compare = 'lines'");
    assert_eq!(scratch.xtask(&["verify"]).verdicts(), "AC a, WA b, PE c");
    let ran = scratch.xtask(&["verify", "--ignore-case"]).expect(1, &["puppet/c --ignore-case\n"]);
    assert_eq!(ran.verdicts(), "AC a, AC b, PE c");
    scratch.judge_puppet_by("tolerance = 0.9\nignore-case = true");
    scratch.xtask(&["verify"]).expect(0, &[]);
    scratch.xtask(&["verify", "--tolerance", "0.9"]).expect(1, &["WA  puppet/b"]);
    scratch.xtask(&["verify", "--tolerance", "1e6"]).expect(2, &["below 1, such as 1e-6"]);
    scratch.judge_puppet_by("ignore-case = true");
    scratch.xtask(&["verify"]).expect(1, &["`ignore-case` needs `compare`"]);
}

#[test]
fn a_report_names_the_keys_that_ignore_letter_case_only_if_they_would_help() {
    let scratch = with_cases(&[("Yes 1\n", "YES 1\n"), ("Yes 1\n", "YES 2\n")]);
    for (way, keys) in [
        ("", "`ignore-case = true` and `compare = \"lines\"`"),
        ("compare = 'lines'", "`ignore-case = true`"),
        ("compare = 'tokens'", "`ignore-case = true`"),
        ("tolerance = 1e-6", "`ignore-case = true`"),
    ] {
        scratch.judge_puppet_by(way);
        let ran =
            scratch.xtask(&["verify"]).expect(1, &[&format!("set {keys} in"), "WA  puppet/b"]);
        assert_eq!(ran.stdout.matches("ignore-case").count(), 1);
        scratch
            .judge_puppet_by(&format!("{way}\n{}", keys.replace('`', "").replace(" and ", "\n")));
        assert_eq!(scratch.xtask(&["verify"]).verdicts(), "AC a, WA b");
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_place() {
    let scratch = with_cases(&[("", "")]);
    scratch.judge_puppet_by("time-limit = '2'");
    scratch.xtask(&["verify"]).expect(1, &["crates/puppet/Cargo.toml", "`time-limit`"]);
    scratch
        .xtask(&["verify", "--checker", "a", "--tolerance", "0.1"])
        .expect(2, &["`checker` contradicts `tolerance`"]);
}

#[test]
fn a_checker_decides_and_its_own_failure_is_no_verdict() {
    let traceback = "echo 'Traceback (most recent call last):' >&2; exit 1";
    let orders = [
        "exit 0",
        "exit 1",
        "exit 2",
        "exit 3",
        "exit 7",
        "kill -9 $$",
        traceback,
        "exit 42",
        "exit 43",
        "echo 'partially correct (0) none' >&2",
        "exit 8",
        "echo 'Error: Could not find or load main class Nope' >&2; exit 1",
        "echo 'Node.js v20.0.0' >&2; exit 1",
        "touch $3nextpass.in; exit 42",
        "printf 'usage: check.py [-h] a\\ncheck.py: error: unrecognized arguments\\n' >&2; exit 2",
        "echo 'line 1: error: a stray space' >&2; exit 2",
    ];
    let scratch = with_cases(&orders.map(|order| (order, "the answer\n")));
    scratch.write("crates/puppet/testlib", "cmp \"$1\" $2 && cat $3 >&2 && . $2");
    scratch.write("crates/puppet/kattis", "cmp \"$1\" - && cp $2 $3judgemessage.txt && . \"$1\"");

    scratch.judge_puppet_by("checker = 'sh testlib'");
    let ran = scratch
        .xtask(&["verify"])
        .expect(1, &["the checker says:\n        the answer", "is its `protocol` kattis?"]);
    assert_eq!(
        ran.verdicts(),
        "AC a, WA b, PE c, error d, WA e, error f, error g, error h, error i, WA j, WA k, error l, error m, error n, error o, PE p"
    );

    scratch.judge_puppet_by("checker = 'sh kattis'\nprotocol = 'kattis'");
    let ran = scratch.xtask(&["verify", "puppet/a", "puppet/b", "puppet/h", "puppet/i"]);
    assert_eq!(ran.expect(1, &["WA", "the answer"]).verdicts(), "error a, error b, AC h, WA i");
    scratch.xtask(&["verify", "puppet/n"]).expect(1, &["multi-pass problems are not supported"]);
    scratch.xtask(&["verify", "puppet/b", "--checker", "true"]).expect(0, &[]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_checker_that_hangs_is_an_error() {
    let scratch = with_cases(&[("", "")]);
    let ran = scratch.xtask(&["verify", "--checker", "sh -c 'sleep 600'"]);
    ran.expect(1, &["error: puppet/a: the checker ran for more than 10 s"]);
}

#[test]
fn an_example_is_found_by_its_name_and_stress_obeys_it() {
    let scratch = with_cases(&[("1", "2")]);
    scratch.write("crates/puppet/examples/puppet-checker.rs", "fn main() {}");
    scratch.write("testdata/puppet/slip/args", "--slip-at-3");
    scratch.xtask(&["verify"]).expect(0, &[]);
    scratch.xtask(&["stress", "puppet/slip", "--runs", "5"]).expect(0, &[]);
    scratch.xtask(&["verify", "--compare", "tokens"]).expect(1, &["WA"]);
}

#[test]
fn a_manifests_limits_bind_only_the_solution() {
    let scratch = with_cases(&[("", "")]);
    scratch.judge_puppet_by("time-limit = 0.5");
    // On a busy machine a short sleep may count for less than the limit.
    let (slow, asleep) = ("sh -c 'sleep 1.2; cat'", "sleep 600");
    scratch.xtask(&["verify", "--program", asleep]).expect(1, &["TLE", "more than 0.5 s"]);
    scratch.xtask(&["verify", "--program", slow, "--time-limit", "9"]).expect(0, &[]);
    scratch.xtask(&["stress", "puppet", "--runs", "1", "--against", slow]).expect(0, &[]);
    scratch
        .xtask(&["stress", "puppet", "--runs", "1", "--program", asleep])
        .expect(1, &["TLE from"]);
}
