//! `run`: one run, with no answer.

use std::fs::File;

use pretty_assertions::assert_eq;

use crate::scratch::{Ran, Scratch};

fn run_on(scratch: &Scratch, input: &str, flags: &[&str]) -> Ran {
    scratch.write("input", input);
    scratch.xtask(&[&["run", "puppet", "--input", "input"], flags].concat())
}

#[test]
fn the_streams_pass_through_and_the_last_line_has_the_time_or_the_verdict() {
    let scratch = Scratch::with_puppet();
    let ran = run_on(&scratch, "\x1B[1m \r\nno end", &[]).expect(0, &["done\n"]);
    assert_eq!(ran.stdout, "\x1B[1m \r\nno end");
    assert!(ran.last_line().contains(" ms (CPU "), "{}", ran.stderr);

    scratch.judge_puppet_by("time-limit = 1\nmemory-limit = 100");
    for (input, verdict) in [("!crash", "RE: "), ("!sleep", "TLE: "), ("!hog", "MLE: ")] {
        scratch.write("input", input);
        let mut run = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        run.args(["run", "puppet", "--input", "input"])
            .stdout(File::create(scratch.path("output")).unwrap());
        let stderr = Ran::of(&mut run).expect(1, &[]).stderr;
        assert!(stderr.lines().last().unwrap().starts_with(verdict), "{stderr}");
    }
    scratch.xtask(&["run", "puppet", "--input", "absent"]).expect(1, &["cannot read absent"]);
}

#[test]
fn the_debug_build_checks_for_overflow_and_shows_the_compilers_errors() {
    let scratch = Scratch::with_puppet();
    run_on(&scratch, "!overflow", &[]).expect(0, &["132\n"]);
    run_on(&scratch, "!overflow", &["--debug"]).expect(1, &["with overflow", "\nRE: "]);
    scratch.write("crates/puppet/src/main.rs", "fn main() { missing() }");
    run_on(&scratch, "", &["--debug"]).expect(1, &["cannot find function", "the build failed"]);
}

#[test]
fn a_million_frames_fit_on_the_stack_in_every_command() {
    let scratch = Scratch::with_puppet();
    // Without optimisation a frame is twice as large, and they would not fit on Windows.
    scratch.edit("Cargo.toml", "opt-level = 0", "opt-level = 3");
    scratch.edit("crates/puppet/src/main.rs", "500_000", "1_000_000");
    scratch.case("puppet/deep", "!recurse", "1000000\n");
    run_on(&scratch, "!recurse", &[]).expect(0, &["1000000\n"]);
    scratch.xtask(&["verify"]).expect(0, &[]);
    scratch.xtask(&["bundle", "puppet"]).expect(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_gets_each_reply_at_once_and_may_take_any_time() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() { println!("ready"); println!("got {}", std::io::stdin().lines().next().unwrap().unwrap()) }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.judge_puppet_by("time-limit = 0.2");
    let person = "(until grep -qs ready screen; do sleep 0.1; done; sleep 1; echo 7)";
    let ran = scratch.shell(&format!("{person} | script -qefc \"$XTASK run puppet\" screen"));
    let screen = ran.expect(0, &["ready", "got 7", " ms"]).stdout;
    // The time that is shown is the one that was held against the limit, without the typing.
    let time = screen.lines().last().unwrap().split_once(" ms").unwrap().0;
    assert!(time.parse::<f64>().unwrap() <= 200.0, "{screen}");
    scratch.edit(
        "crates/puppet/src/main.rs",
        "fn main() {",
        "#[allow(unreachable_code)] fn main() { loop {}",
    );
    scratch.shell("script -qec \"$XTASK run puppet\" /dev/null").expect(1, &["TLE: "]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shell_controls_it_as_a_job() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() {
        std::fs::write("started", std::process::id().to_string()).unwrap();
        if std::path::Path::new("reads").exists() { std::io::stdin().lines().next(); }
    }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    let jobs = r#"set -m
        "$XTASK" run puppet & wait %1; echo "without reading: $?"
        touch reads; rm started; "$XTASK" run puppet & wait %%
        test -s started && echo "stopped as it reads"
        kill %%; while kill -0 $! 2>/dev/null; do sleep 0.1; done
        grep -qs State:.[RST] /proc/$(cat started)/status || echo "both are gone""#;
    scratch.write("jobs", jobs);
    let ran = scratch.shell("timeout 60 script -qec 'bash jobs' /dev/null");
    ran.expect(0, &["without reading: 0", "stopped as it reads", "both are gone"]);
}

#[cfg(unix)]
#[test]
fn waiting_for_the_other_end_of_a_pipe_does_not_count() {
    let scratch = Scratch::with_puppet();
    scratch.judge_puppet_by("time-limit = 0.2");
    run_on(&scratch, &"x".repeat(1 << 20), &["--time-limit", "9"]).expect(0, &[]);
    let ran = scratch.shell(
        "$XTASK run puppet --input input | (head -c 1 >/dev/null; sleep 1; wc -c)
        (cat input; sleep 1) | $XTASK run puppet >output && cmp input output",
    );
    assert!(!ran.expect(0, &["104"]).stderr.contains("TLE"));
}
