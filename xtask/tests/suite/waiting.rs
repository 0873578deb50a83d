//! Which waiting counts against a program, and which does not.

use crate::scratch::Scratch;

#[test]
fn a_busy_machine_changes_no_verdict() {
    let scratch = Scratch::with_puppet();
    (0..12).for_each(|number| scratch.case(&format!("puppet/{number}"), "!work", ""));
    let ran = scratch.xtask(&["verify", "--jobs", "12", "--time-limit", "0.5", "--verbose"]);
    let ran = ran.expect(0, &["12 passed"]);
    let times =
        ran.stdout.lines().filter_map(|line| line.split_once("MiB)  CPU ")?.1.strip_suffix(" ms"));
    let is_right = |time: &&str| (300.0..500.0).contains(&time.parse::<f64>().unwrap());
    assert_eq!(times.filter(is_right).count(), 12, "{}", ran.stdout);
    let ran = scratch.xtask(&["verify", "puppet/0", "--time-limit", "0.2"]).expect(1, &["TLE"]);
    assert!(!ran.stdout.contains("waiting"), "{}", ran.stdout);
}

#[test]
fn a_program_that_only_waits_is_told_so() {
    let scratch = Scratch::with_one_case();
    for script in ["sleep 600", "while :; do sleep 0.1; done"] {
        let program = format!("sh -c '{script}'");
        let ran = scratch.xtask(&["verify", "--program", &program, "--time-limit", "0.3"]);
        ran.expect(1, &["TLE", "it was waiting"]);
    }
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn threads_and_children_that_wait_their_turn_for_a_processor_are_excused() {
    let scratch = Scratch::with_puppet();
    for number in 0..12 {
        scratch.case(&format!("puppet/threads-{number}"), "!work in threads", "");
        scratch.case(&format!("puppet/children-{number}"), "!work in children", "");
    }
    scratch.xtask(&["verify", "--jobs", "24", "--time-limit", "0.8"]).expect(0, &["24 passed"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_program_is_excused_while_xtask_waits_for_a_processor_to_carry_its_streams() {
    let scratch = Scratch::with_puppet();
    let text = "x".repeat(60 << 20);
    scratch.case("puppet/case", &text, &text);
    // xtask shares one processor with sixteen busy loops, and needs it for each pipeful.
    let busy = r"taskset -pc $(taskset -pc $$ | grep -o '[0-9]*$') $$
        for i in $(seq 16); do while kill -0 $$; do :; done >/dev/null 2>&1 & done";
    let talk = r#"--interactor "sh -c 'cat \"\$0\"'" --program 'wc -c'"#;
    for flags in ["--program cat", talk] {
        let verify = format!("$XTASK verify --testdata testdata/puppet --time-limit 0.2 {flags}");
        scratch.shell(&format!("{busy}; {verify}")).expect(0, &["1 passed"]);
    }
}

#[test]
fn time_in_which_xtask_was_stopped_counts_against_nobody() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "x".repeat(1 << 20));
    // The output does not fit in a pipe, so the program is blocked until xtask goes on.
    scratch.write("solve", "kill -STOP $1; cat testdata/puppet/case.out; sleep 0.1");
    let resume =
        "(until grep -q 'State:.T' /proc/$$/status; do sleep 0.1; done; sleep 2; kill -CONT $$) &";
    let verify = "exec $XTASK verify --time-limit 0.5 --program \"sh solve $$\"";
    scratch.shell(&format!("{resume} {verify}")).expect(0, &["1 passed"]);
}

#[test]
fn an_interactor_that_works_is_waited_for_and_one_that_sleeps_is_not() {
    let scratch = Scratch::with_one_case();
    let verify = |start: &str| {
        scratch.write("talk", format!("{start}; echo 1; read reply"));
        scratch.xtask(&[
            "verify",
            "--interactor",
            "sh talk",
            "--program",
            "head -n 1",
            "--time-limit",
            "0.5",
        ])
    };
    verify("timeout --foreground 2 sh -c 'while :; do :; done'").expect(0, &[]);
    // It sleeps until the program has been stopped.
    verify("read nothing").expect(1, &["TLE", "it was waiting"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn only_a_program_that_owes_a_reply_is_asked_whether_it_flushes() {
    let scratch = Scratch::with_one_case();
    let echo = "echo 1; while read line; do echo \"$line\"; done; exit 1";
    let flood = "line=$(printf %09999d 0); while :; do echo $line; done";
    for (talk, program, verdict, is_asked) in [
        (echo, "read y", "TLE", true),
        (echo, flood, "TLE", false),
        (echo, "printf 1; sleep 600", "TLE", false),
        (echo, "while :; do :; done", "TLE", false),
        (echo, "sleep 0.3; exit 9", "RE", false),
        ("echo 1", "sleep 600", "TLE", false),
    ] {
        scratch.write("talk", talk);
        scratch.write("solve", format!("read x; {program}"));
        let ran = scratch.xtask(&[
            "verify",
            "--interactor",
            "sh talk",
            "--program",
            "sh solve",
            "--time-limit",
            "0.5",
        ]);
        assert_eq!(ran.expect(1, &[verdict]).stdout.contains("flush"), is_asked, "{program}");
    }
}

#[test]
fn ctrl_z_stops_the_program_too_and_it_goes_on_with_xtask() {
    let scratch = Scratch::with_one_case();
    scratch.write("solve", "echo $$ >child; kill -TSTP $1; until test -e resumed; do :; done");
    let resume = "(until grep -q 'State:.T' /proc/$$/status; do sleep 0.1; done; sleep 1
        grep State: /proc/$(cat child)/status; touch resumed; kill -CONT $$) &";
    let verify = "exec $XTASK verify --time-limit 0.5 --program \"sh solve $$\"";
    scratch.shell(&format!("{resume} {verify}")).expect(0, &["(stopped)", "1 passed"]);
}

#[test]
fn a_ctrl_z_that_reaches_a_program_as_it_starts_does_not_stop_it() {
    let scratch = Scratch::with_one_case();
    let program = "env bash -c 'kill -TSTP $$'";
    scratch.xtask(&["verify", "--program", program, "--time-limit", "0.5"]).expect(0, &[]);
}
