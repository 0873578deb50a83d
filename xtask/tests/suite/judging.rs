//! Tokens, tolerances, checkers and interactors. The puppet echoes, so an input is also an output.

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
fn a_bad_setting_is_refused_with_its_place() {
    let scratch = with_cases(&[("", "")]);
    scratch.judge_puppet_by("time-limit = '2'");
    scratch.xtask(&["verify"]).expect(1, &["crates/puppet/Cargo.toml", "`time-limit`"]);
    scratch
        .xtask(&["verify", "--checker", "a", "--tolerance", "1"])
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
    ];
    let scratch = with_cases(&orders.map(|order| (order, "the answer\n")));
    scratch.write("crates/puppet/testlib", "cmp $1 $2 && cat $3 >&2 && . $2");
    scratch.write("crates/puppet/kattis", "cmp $1 - && cp $2 $3judgemessage.txt && . $1");

    scratch.judge_puppet_by("checker = 'sh testlib'");
    let ran = scratch
        .xtask(&["verify"])
        .expect(1, &["the checker says:\n        the answer", "is its `protocol` kattis?"]);
    assert_eq!(
        ran.verdicts(),
        "AC a, WA b, PE c, error d, WA e, error f, error g, error h, error i"
    );

    scratch.judge_puppet_by("checker = 'sh kattis'\nprotocol = 'kattis'");
    let ran = scratch.xtask(&["verify", "puppet/a", "puppet/b", "puppet/h", "puppet/i"]);
    assert_eq!(ran.expect(1, &["WA", "the answer"]).verdicts(), "error a, error b, AC h, WA i");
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
    let slow = "sh -c 'sleep 0.7; cat'";
    scratch.xtask(&["verify", "--program", slow]).expect(1, &["TLE", "more than 0.5 s"]);
    scratch.xtask(&["verify", "--program", slow, "--time-limit", "9"]).expect(0, &[]);
    scratch.xtask(&["stress", "puppet", "--runs", "1", "--against", slow]).expect(0, &[]);
    scratch.xtask(&["stress", "puppet", "--runs", "1", "--program", slow]).expect(1, &["TLE from"]);
}

#[test]
fn a_dialogue_gets_each_verdict() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/case.in", "ping\n");
    let asks = "cat $1; read reply; test \"$reply\" = pong";
    let kattis = format!("{asks} && exit 42; exit 43");
    let copies = "cat $1; read reply; echo $reply >$2";
    let table = [
        (asks, "testlib", "read x; echo pong", "AC"),
        (asks, "testlib", "read x; echo pang", "interactor | ping\n          solution | pang"),
        (asks, "testlib", "read x; echo pang; sleep 600", "WA"),
        (asks, "testlib", "exit 9", "RE"),
        (asks, "testlib", "read x; read y", "flush"),
        (asks, "testlib", "read x; echo pong; sleep 600", "TLE"),
        ("exit 3", "testlib", "read x", "error: puppet/case: the interactor failed"),
        (&kattis, "kattis", "read x; echo pong", "AC"),
        (&kattis, "kattis", "read x; echo pang; read y; exit 9", "WA"),
        (&kattis, "kattis", "read x; echo pong; read y; exit 9", "RE"),
        (copies, "testlib", "echo pong", "no answer or checker"),
    ];
    let verify = |interactor: &str, protocol: &str, program: &str| {
        scratch.write("crates/puppet/talk", interactor);
        scratch.judge_puppet_by(&format!(
            "interactor = 'sh talk'\nprotocol = '{protocol}'\ntime-limit = 1"
        ));
        scratch.xtask(&["verify", "--program", &format!("sh -c '{program}'")])
    };
    for (interactor, protocol, program, phrase) in table {
        verify(interactor, protocol, program).expect(i32::from(phrase != "AC"), &[phrase]);
    }
    scratch.write("testdata/puppet/case.out", "pong\n");
    verify(copies, "testlib", "echo pong").expect(0, &[]);
    verify(copies, "testlib", "echo pang").expect(1, &["WA", "first difference"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn stress_plays_a_dialogue_and_asks_the_reference_only_for_an_answer() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/slip/args", "--slip-at-3");
    let stress = |talk: &str, name| {
        scratch.write("talk", format!("cat $1; exec >&-; {talk}"));
        scratch.xtask(&["stress", "puppet/slip", "--interactor", "sh talk", "--save", name])
    };
    stress("cmp -s - $1", "alone")
        .expect(1, &["WA from puppet at size 3", "solution | slip", "alone.in\n"]);
    stress("cat >$2", "both")
        .expect(1, &["WA from puppet at size 3", "the reference:", "both.in and .out"]);
}
