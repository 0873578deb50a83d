//! Interactors.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn a_dialogue_gets_each_verdict() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/case.in", "ping\n");
    let asks = "cat \"$1\"; read reply; test \"$reply\" = pong";
    let kattis = format!("{asks} && exit 42; exit 43");
    let copies = "cat \"$1\"; read reply; echo $reply >$2";
    let table = [
        (asks, "testlib", "read x; echo pong", "AC"),
        (asks, "testlib", "read x; echo pang", "interactor | ping\n          solution | pang"),
        (asks, "testlib", "read x; echo pang; sleep 600", "WA"),
        (asks, "testlib", "exit 9", "RE"),
        (asks, "testlib", "read x; read y", "flush"),
        (asks, "testlib", "read x; echo pong; sleep 600", "TLE"),
        (asks, "testlib", "exec >&-; sleep 0.1; exit 9", "RE"),
        (asks, "testlib", "exec >&-; sleep 600", "TLE"),
        ("read x || echo starved >&2; exit 1", "testlib", "exit 9", "says:\n        starved"),
        ("sleep 0.3; read x; sleep 0.3; exit 1", "testlib", "echo pang; exit 9", "WA"),
        ("exit 3", "testlib", "read x", "error: puppet/case: the interactor failed"),
        (&kattis, "kattis", "read x; echo pong", "AC"),
        (&kattis, "kattis", "read x; echo pang; read y; exit 9", "WA"),
        (&kattis, "kattis", "read x; echo pong; read y; exit 9", "RE"),
        (copies, "testlib", "echo pong", "no answer or checker"),
        ("mkdir $2", "testlib", "true", "error: puppet/case: cannot read the interactor's output"),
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
    scratch.write("crates/puppet/talk", asks);
    let late = "sh -c 'read x; echo pang; sleep 60; touch late'";
    scratch.xtask(&["verify", "--program", late, "--time-limit", "600"]).expect(1, &["WA"]);
    assert!(!scratch.path("late").exists(), "a refused program must be stopped");
    scratch.write("testdata/puppet/case.out", "pong\n");
    verify(copies, "testlib", "echo pong").expect(0, &[]);
    verify(copies, "testlib", "echo pang").expect(1, &["WA", "first difference"]);
}

#[test]
fn a_checker_sees_an_empty_output_too() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "pong\n");
    scratch.judge_puppet_by("interactor = \"sh -c 'cat >$1'\"\nchecker = \"sh -c 'cmp $1 $2'\"");
    scratch.xtask(&["verify", "--program", "true"]).expect(1, &["WA", "the checker reports"]);
    scratch.xtask(&["verify", "--program", "echo pong"]).expect(0, &[]);
}

#[test]
fn only_a_dialogue_that_leaves_an_output_needs_an_answer_or_the_key() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/case.in", "");
    // Like testlib.h, the checker opens ANSWER and never reads it.
    scratch.judge_puppet_by("interactor = \"sh -c 'cat >$1'\"\nchecker = \"sh -c 'test -f $2'\"");
    scratch.xtask(&["verify", "--program", "true"]).expect(0, &[]);
    let phrases =
        ["error: puppet/case", "add case.out", "`answer-optional = true`", "never reads ANSWER"];
    scratch.xtask(&["verify", "--program", "echo 1"]).expect(1, &phrases);
    scratch.xtask(&["verify", "--program", "echo 1", "--answer-optional"]).expect(0, &[]);

    let checker = "fn main() { std::fs::read(std::env::args().nth(3).unwrap()).unwrap(); }";
    scratch.write("crates/puppet/examples/puppet-checker.rs", checker);
    scratch.judge_puppet_by("interactor = \"sh -c 'cat >$1'\"");
    scratch.xtask(&["verify", "--program", "true"]).expect(0, &[]);
    scratch.xtask(&["verify", "--program", "echo 1"]).expect(1, &phrases);
    scratch.xtask(&["verify", "--program", "echo 1", "--answer-optional"]).expect(0, &[]);
}

#[test]
fn a_kattis_interactor_decides_alone_beside_an_example_checker() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "");
    scratch.write("crates/puppet/examples/puppet-checker.rs", "fn main() { panic!() }");
    scratch.judge_puppet_by("interactor = \"sh -c 'exit 42'\"\nprotocol = 'kattis'");
    scratch.xtask(&["verify", "--program", "true"]).expect(0, &[]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_race_between_the_two_never_changes_the_verdict() {
    let scratch = Scratch::with_puppet();
    (0..200).for_each(|number| scratch.write(format!("testdata/puppet/{number}.in"), ""));
    scratch.judge_puppet_by("interactor = \"sh -c 'read x; echo -1; echo no >&2; exit 1'\"");
    for (program, verdict) in
        [("echo 1; read x; exit 9", "WA  puppet"), ("exec >&-; exit 9", "RE  puppet")]
    {
        let ran =
            scratch.xtask(&["verify", "--jobs", "8", "--program", &format!("sh -c '{program}'")]);
        let count = |phrase| ran.stdout.matches(phrase).count();
        assert_eq!((count(verdict), count("the interactor says:\n        no")), (200, 200));
    }
}

#[test]
fn each_message_excuses_a_little_waiting_but_no_idling_after_it() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/case.in", "");
    scratch.judge_puppet_by("interactor = 'sh talk'\ntime-limit = 0.5");
    let verify = |talk: &str| {
        let chat = "chat() { i=0; while [ $((i += 1)) -le $1 ]; do echo; read x; done; }";
        scratch.write("crates/puppet/talk", format!("{chat}; {talk}"));
        scratch.xtask(&["verify", "--program", "cat"])
    };
    // The pauses add up to four times the limit, and the messages after each one excuse it.
    verify("for round in $(seq 10); do sleep 0.2; chat 600; done").expect(0, &[]);
    verify("chat 6000; read nothing").expect(1, &["TLE", "it was waiting"]);
}

#[test]
fn stress_plays_a_dialogue_and_asks_the_reference_only_for_an_answer() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/slip/args", "extra");
    let stress = |talk: &str, name| {
        scratch.write("talk", format!("cat \"$1\"; exec >&-; {talk}"));
        scratch.xtask(&["stress", "puppet/slip", "--interactor", "sh talk", "--save", name])
    };
    stress("cmp -s - \"$1\"", "alone")
        .expect(1, &["WA from puppet at size 1", "solution | [extra]", "alone.in\n"]);
    stress("cat >$2", "both")
        .expect(1, &["WA from puppet at size 1", "the reference:", "both.in and .out"]);
}

#[test]
fn at_a_size_an_interactor_that_writes_no_output_has_the_last_word() {
    let scratch = Scratch::with_puppet();
    let stress = |talk: &str, more: &[&str]| {
        scratch.write("talk", format!("cat \"$1\"; exec >&-; {talk}"));
        scratch.xtask(
            &[&["stress", "puppet", "--size", "3", "--interactor", "sh talk"], more].concat(),
        )
    };
    for more in [&[][..], &["--against", "cat"]] {
        stress("cmp - \"$1\"", more).expect(0, &["; the interactor accepted every dialogue\n"]);
    }
    stress("cat >\"$2\"", &[]).expect(0, &["the outputs were not compared"]);
}

#[test]
fn stress_lets_the_checker_of_a_dialogue_decide_without_a_reference() {
    let scratch = Scratch::with_puppet();
    std::fs::remove_file(scratch.path("crates/puppet/examples/puppet-reference.rs")).unwrap();
    scratch.write("crates/puppet/talk", "cat \"$1\"; exec >&-; cat >\"$2\"");
    scratch.judge_puppet_by("interactor = 'sh talk'\nchecker = \"sh -c '! grep 0 $1'\"");
    scratch
        .xtask(&["stress", "puppet"])
        .expect(1, &["--add reference", "`answer-optional = true`"]);
    let unchecked = ["left 5 unchecked", "`answer-optional = true`"];
    scratch.xtask(&["stress", "puppet", "--size", "3"]).expect(0, &unchecked);
    scratch.append("crates/puppet/Cargo.toml", "\nanswer-optional = true");
    scratch.xtask(&["stress", "puppet"]).expect(1, &["WA from puppet at size 1", "no answer"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn an_interactor_may_wait_as_long_as_the_program_lives_but_not_hang_after_it() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/case.in", "");
    let verify = |talk: &str, program: &str, limit| {
        let [talk, program] = [talk, program].map(|script| format!("sh -c '{script}'"));
        scratch.xtask(&[
            "verify",
            "--interactor",
            &talk,
            "--program",
            &program,
            "--time-limit",
            limit,
        ])
    };
    // The interactor's own limit is 10 s longer than the program's.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            verify("read x", "for i in $(seq 18); do sleep 1; done; echo", "7").expect(0, &[])
        });
        verify("cat; sleep 600", "exit 9", "1")
            .expect(1, &["the interactor ran for more than 11 s"]);
    });
}
