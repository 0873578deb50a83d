//! The runner among signals, devices, terminals and odd files.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn a_lost_result_is_a_failure_but_a_closed_pipe_is_not() {
    let scratch = Scratch::with_one_case();
    for command in ["verify", "stress puppet --runs 2", "bench --size 2"] {
        scratch
            .shell(&format!("$XTASK {command} >/dev/full"))
            .expect(1, &["cannot write to standard output"]);
    }
    scratch.shell("($XTASK verify; echo status $? >&2) | true").expect(0, &["status 0"]);
}

#[test]
fn an_odd_file_fails_only_its_own_case() {
    let scratch = Scratch::with_one_case();
    scratch.case("puppet/twin", "", "");
    scratch.case("puppet/piped-args/case", "", "");
    let ran = scratch.shell(
        "cd testdata/puppet; mkfifo f.in g.out piped-args/args; touch f.out g.in link.out twin.IN
         ln -s gone '.#case.in'; ln -s gone link.in; ln -s . loop; $XTASK verify",
    );
    let verdicts =
        "AC case, error f, error g, error link, error loop, error piped-args/case, error twin";
    assert_eq!(ran.expect(1, &["not a regular file"]).verdicts(), verdicts);
    scratch.xtask(&["verify", "puppet/case"]).expect(0, &["1 passed, 0 failed"]);
}

#[test]
fn names_and_stderr_stay_text() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/a\nAC  false", "", "wrong");
    scratch.write("testdata/puppet/b\nAC  false.in", "");
    let ran = scratch.xtask(&["verify", "--program", "sh -c 'echo \u{202E}e\u{301} >&2'"]);
    let ran = ran
        .expect(1, &["WA  puppet/a\\nAC  false\n", "\\u{202e}e\u{301}", "$'puppet/a\\nAC  false'"]);
    assert!(!ran.stdout.contains("\nAC") && !ran.stdout.contains('\u{202E}'), "{}", ran.stdout);
}

#[test]
fn memory_that_forks_share_counts_once() {
    let scratch = Scratch::with_one_case();
    let forks = "sh -c 'big=$(head -c 20000000 /dev/zero | tr \\\\0 x); for i in 1 2 3 4 5 6 7 8; do (sleep 0.3; :) & done; wait'";
    scratch.xtask(&["verify", "--program", forks, "--memory-limit", "100"]).expect(0, &[]);
}

#[test]
fn every_program_gets_as_much_stack_as_memory() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/kib", "", "65536\n");
    scratch
        .xtask(&["verify", "--program", "sh -c 'ulimit -s'", "--memory-limit", "64"])
        .expect(0, &[]);
    scratch.case("puppet/kib", "!recurse", "500000\n");
    scratch.xtask(&["verify"]).expect(0, &[]);
}

#[test]
fn a_run_keeps_the_program_that_it_built() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/first", "", "");
    scratch.case("puppet/second", "same", "same");
    let rebuild = "echo 'fn main() {}' >crates/puppet/src/main.rs; $XTASK bench --size 1";
    scratch.write("checker", format!("test -s $1 || {{ {rebuild}; }}; cmp $2 $3"));
    scratch.xtask(&["verify", "--jobs", "1", "--checker", "sh checker"]).expect(0, &["2 passed"]);
    scratch.xtask(&["verify", "puppet/second"]).expect(1, &["WA"]);
}

#[test]
fn a_signal_leaves_no_file_behind_and_nohup_holds() {
    let scratch = Scratch::with_one_case();
    // `exec` gives xtask the shell's id, so a child can signal it.
    let signalled = |signal: &str, command: &str| {
        let child = format!("sh -c 'kill -{signal} $$; sleep 1'");
        scratch.shell(&format!("mkdir -p tmp; TMPDIR=$PWD/tmp exec {command} \"{child}\""))
    };
    for command in ["$XTASK stress puppet --against", "$XTASK bench --size 2 --against"] {
        assert_eq!(signalled("TERM", command).expect(130, &[]).stdout, "");
        assert_eq!(scratch.shell("ls tmp; ls -d target/xtask-*").stdout, "");
    }
    signalled("HUP", "nohup $XTASK verify --program").expect(0, &["1 passed"]);
}

#[test]
fn a_terminal_gets_colour_and_times() {
    let scratch = Scratch::with_one_case();
    let on_terminal = |settings: &str| {
        let verify = "script -qec \"$XTASK verify 2>/dev/null\" /dev/null";
        scratch.shell(&format!("env -u NO_COLOR -u CLICOLOR -u CI {settings} {verify}"))
    };
    on_terminal("TERM=xterm")
        .expect(0, &["\x1B[1;32mAC\x1B[0m  puppet/case  (", " MiB)", "slowest: puppet/case"]);
    for settings in ["TERM=xterm NO_COLOR=1", "TERM=dumb"] {
        assert!(!on_terminal(settings).expect(0, &["AC  puppet/case  ("]).stdout.contains('\x1B'));
    }
}
