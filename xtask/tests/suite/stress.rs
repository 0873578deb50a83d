//! Finding, shrinking and saving. The puppet's faults show from three lines on.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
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
    let again = scratch.xtask(&["stress", "puppet/slip", "--seed", "2", "--runs", "1"]);
    assert_eq!(again.stdout, found.stdout);

    let save = |name| scratch.xtask(&["stress", "puppet/slip", "--save", name]);
    save("found").expect(1, &["saved: testdata/puppet/slip/found.in"]);
    assert_eq!(scratch.read("testdata/puppet/slip/found.out"), "0\n1\n2\n");
    save("found").expect(1, &["found.in exists already"]);
    save("../found").expect(1, &["not a plain file name"]);
}

#[test]
fn a_crash_of_the_other_program_is_a_finding_and_the_reference_gives_the_answer() {
    let scratch = Scratch::with_puppet();
    let other = format!("{} --crash-at-3", scratch.puppet());
    let ran = scratch.xtask(&["stress", "puppet", "--against", &other, "--save", "found"]);
    ran.expect(1, &["RE from the --against program at size 3", "three lines"]);
    assert_eq!(scratch.read("testdata/puppet/found.out"), "0\n1\n2\n");
}

#[test]
fn an_unknown_problem_or_folder_is_refused() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["stress", "poppet"]).expect(1, &["the problems are puppet"]);
    scratch.xtask(&["stress", "puppet/.."]).expect(1, &["has no folder `..`"]);
}
