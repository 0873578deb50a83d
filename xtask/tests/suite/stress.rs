//! Finding, shrinking and saving. The puppet's faults show from three lines on.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_finding_is_shrunk_reproduced_and_saved_once() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["stress", "puppet", "--runs", "5"]).expect(0, &["no difference in 5 runs"]);

    scratch.write("testdata/puppet/slip/args", "--slip-at-3");
    let phrases = [
        "WA from puppet at size 3, seed 2",
        "input:\n0\n1\n2\n",
        "reproduce: cargo xtask stress puppet/slip --seed 2 --runs 1\n",
    ];
    let found = scratch.xtask(&["stress", "puppet/slip", "--seed", "57"]).expect(1, &phrases);
    let save = |name| {
        scratch.xtask(&["stress", "puppet/slip", "--seed", "2", "--runs", "1", "--save", name])
    };
    assert_eq!(
        save("found").stdout,
        found.stdout + "saved: testdata/puppet/slip/found.in and .out\n"
    );
    assert_eq!(scratch.read("testdata/puppet/slip/found.out"), "0\n1\n2\n");
    save("found").expect(1, &["found.in exists already"]);
    save("../found").expect(1, &["not a plain file name"]);
}

#[test]
fn a_crash_of_the_other_program_is_a_finding_and_the_reference_gives_the_answer() {
    let scratch = Scratch::with_puppet();
    let other = format!("{} --crash", scratch.puppet());
    let ran =
        scratch.xtask(&["stress", "puppet", "--seed", "5", "--against", &other, "--save", "found"]);
    ran.expect(
        1,
        &["RE from the --against program at size 1", "before reading", "size 6, seed 5; shrinking"],
    );
    assert_eq!(scratch.read("testdata/puppet/found.out"), "0\n");
}

#[test]
fn a_bare_problem_gets_the_args_of_its_own_folder() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/args", "extra");
    let ran = scratch.xtask(&["stress", "puppet"]).expect(1, &["WA from puppet", "[extra]"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
fn an_unknown_problem_or_folder_is_refused() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["stress", "poppet"]).expect(1, &["the problems are puppet"]);
    scratch.xtask(&["stress", "puppet/.."]).expect(1, &["has no folder `..`"]);
}

#[test]
fn a_program_of_ones_own_takes_the_blame() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["stress", "puppet", "--runs", "1"]).expect(0, &[]);
    let program = format!("{} extra", scratch.puppet());
    let phrases = ["WA from the --program command at size 1", "the reference:", "--program"];
    scratch.xtask(&["stress", "puppet", "--program", &program]).expect(1, &phrases);
}

/// Replaces the generator by one whose `body` sees `seed` and `size`.
fn generate_by(scratch: &Scratch, body: &str) {
    let argument = "let number = |n| std::env::args().nth(n).unwrap().parse::<u64>().unwrap();";
    let code = format!("#![allow(unused)] fn main() {{ {argument} let (seed, size) = (number(1), number(2)); {body} }}");
    scratch.write("crates/puppet/examples/puppet-generator.rs", code);
}

#[test]
fn a_bug_in_one_line_of_hundreds_shrinks_to_one_line() {
    let scratch = Scratch::with_puppet();
    // At size 1 the first bad seed is 25,000, which is the 251st try.
    generate_by(
        &scratch,
        r#"for line in 0..size { print!("{seed}{}", if (seed + 40 * line) % 401 == 138 { "x" } else { "." }) }"#,
    );
    scratch.write("testdata/puppet/rare/args", "--slip-at-x");
    let found = scratch.xtask(&["stress", "puppet/rare"]).expect(1, &["at size 1, seed 25000"]);
    assert_eq!(
        scratch.xtask(&["stress", "puppet/rare", "--seed", "25000", "--runs", "1"]).stdout,
        found.stdout
    );
}

#[cfg(unix)]
#[test]
fn a_size_is_left_once_it_only_repeats_itself_however_many_jobs_run() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/rare/args", "--slip-at-x");
    // Size 1 goes round that many inputs, and has a bad one at that try. Size 2 is always bad.
    for (inputs, bad_try, size) in [(1, 50, 1), (1, 51, 2), (8, 87, 1), (8, 88, 2)] {
        let script = format!(
            "if [ $2 = 2 -o $1 = {bad_try}00 ]; then echo x; else echo $(($1 / 100 % {inputs})); fi"
        );
        scratch.write("generate", script);
        for jobs in ["1", "8"] {
            let flags = ["--generator", "sh generate", "--seed", "1", "--jobs", jobs];
            let ran = scratch.xtask(&[&["stress", "puppet/rare"], &flags[..]].concat());
            assert!(
                ran.stdout.starts_with(&format!("WA from puppet at size {size},")),
                "{}",
                ran.stdout
            );
        }
    }
}

#[test]
fn a_generator_that_fails_while_shrinking_does_not_cost_the_finding() {
    let scratch = Scratch::with_puppet();
    generate_by(&scratch, r#"assert!(size > 4); (0..size).for_each(|line| println!("{line}"))"#);
    scratch.write("testdata/puppet/slip/args", "--slip-at-3");
    let phrases = ["WA from puppet at size 5", "warning: shrinking passes over size 1"];
    scratch.xtask(&["stress", "puppet/slip", "--seed", "8"]).expect(1, &phrases);
}

#[test]
fn a_generator_that_never_ends_is_stopped() {
    let scratch = Scratch::with_puppet();
    generate_by(&scratch, r#"let line = "x".repeat(1 << 20) + "\n"; loop { print!("{line}") }"#);
    let stopped = "the generator printed more than 256 MiB on seed 0";
    scratch.xtask(&["stress", "puppet", "--runs", "1"]).expect(1, &[stopped]);

    generate_by(&scratch, r#"while seed == 2 { println!("{}", "x".repeat(1 << 20)) }"#);
    scratch.case("puppet/empty", "", "");
    let stopped =
        "on 2 generated inputs, and then the generator printed more than 256 MiB on seed 2";
    scratch.xtask(&["bundle", "puppet"]).expect(0, &[stopped]);
}

#[test]
fn a_generator_that_ignores_its_arguments_is_found_out() {
    let scratch = Scratch::with_puppet();
    generate_by(&scratch, r#"println!("always")"#);
    scratch.xtask(&["stress", "puppet", "--runs", "9"]).expect(0, &[]);
    scratch
        .xtask(&["stress", "puppet", "--runs", "10"])
        .expect(1, &["all 10 runs got the same input"]);
}

#[cfg(unix)]
#[test]
fn two_commands_take_the_place_of_both_examples() {
    let scratch = Scratch::with_puppet();
    std::fs::remove_dir_all(scratch.path("crates/puppet/examples")).unwrap();
    scratch.write("generate", "echo $1 $2");
    let flags = ["--against", "tr 1 x", "--generator", "sh generate"];
    let phrases = ["at size 1, seed 0", "--generator 'sh generate' --seed 0"];
    scratch
        .xtask(&[&["stress", "puppet", "--save", "found"], &flags[..]].concat())
        .expect(1, &phrases);
    assert_eq!(scratch.read("testdata/puppet/found.out"), "0 x\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_shrinking_shows_and_saves_the_first_finding() {
    let scratch = Scratch::with_puppet();
    // `exec` gives xtask the shell's id. The other program signals it at any smaller input.
    scratch.write("other", "test $(wc -l) = 9 && echo right && exit; kill $1; sleep 600");
    let ran = scratch.shell(
        "exec $XTASK stress puppet --seed 8 --runs 1 --save found --against \"sh other $$\"",
    );
    let finding = "WA from puppet at size 9, seed 8";
    ran.expect(130, &[finding, "reproduce:", "saved:", &format!("found {finding}; shrinking")]);
    assert_eq!(scratch.read("testdata/puppet/found.out"), "right\n");
}

#[test]
fn the_answer_that_was_shown_is_saved_even_if_the_reference_sides_with_the_solution() {
    let scratch = Scratch::with_puppet();
    let other = format!("{} other", scratch.puppet());
    scratch
        .xtask(&["stress", "puppet", "--against", &other, "--save", "found"])
        .expect(1, &["saved: "]);
    assert_eq!(scratch.read("testdata/puppet/found.out"), "[other]\n0\n");
}

#[test]
fn a_generator_that_seeds_itself_gets_a_warning() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/args", "extra");
    generate_by(&scratch, r#"println!("{:?}", std::time::SystemTime::now())"#);
    scratch
        .xtask(&["stress", "puppet"])
        .expect(1, &["reproduce:", "warning: the generator gave another input for seed 0"]);
}

#[cfg(unix)]
#[test]
fn a_program_that_ctrl_c_reaches_first_is_no_finding() {
    let scratch = Scratch::with_puppet();
    // The signal to xtask comes from outside the program's tree, which is stopped when it ends.
    let relay = "mkfifo dying; (read x <dying; sleep 0.05; kill -TERM $$) &";
    // After `&` in a script, SIGINT is ignored. The program then ends as a shell does on Ctrl-C.
    scratch.write("solve", "echo >dying; kill -INT $$; exit 130");
    let ran = scratch.shell(&format!(
        "{relay} exec $XTASK stress puppet --runs 1 --program 'sh solve' --save found"
    ));
    assert_eq!(ran.expect(130, &[]).stdout, "");
    assert!(scratch.files_in("testdata").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_the_first_finding_before_the_smallest() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/slip/args", "--slip-at-3");
    let on_terminal = |seed| {
        let command = format!("$XTASK stress puppet/slip --seed {seed}");
        scratch.shell(&format!("script -qec \"{command}\" /dev/null"))
    };
    on_terminal(4)
        .expect(1, &["at size 5, seed 4; shrinking", "input:", "    4\r\n", "at size 3,"]);
    let long = ["shrinking", "input:", "    29\r\n        ...\r\n", "at size 3,"];
    assert_eq!(on_terminal(90).expect(1, &long).stdout.matches("input:").count(), 2);
    let piped = scratch.xtask(&["stress", "puppet/slip", "--seed", "4"]).expect(1, &["shrinking"]);
    assert!(!piped.stderr.contains("input:"), "{}", piped.stderr);
}
