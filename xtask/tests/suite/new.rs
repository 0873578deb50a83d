//! What `new` writes and refuses. CI goes on to build and check the starter.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn a_refused_name_leaves_nothing_behind() {
    let scratch = Scratch::copy_of_this_workspace();
    let before = scratch.snapshot();
    let refusals = [
        ("cards-core", "exists already"),
        ("cards_core", "clashes with `cards-core`"),
        ("nom", "clashes with `nom`"),
        ("memchr", "clashes with `memchr`"),
        ("xtask", "clashes with `xtask`"),
        ("../up", "not a path"),
        ("", "starts with a letter"),
        ("10315", "starts with a letter"),
        ("Poker", "starts with a letter"),
        ("a\"b", "starts with a letter"),
        ("a--b", "joined by"),
        ("match", "keyword"),
        ("self", "keyword"),
        ("async", "keyword"),
        ("try", "keyword"),
        ("std", "reserves"),
        ("examples", "reserves"),
    ];
    for (name, reason) in refusals {
        scratch.xtask(&["new", name]).expect(1, &[reason]);
    }
    assert!(scratch.snapshot() == before);
}

#[test]
fn only_the_two_folders_and_the_lock_file_change() {
    let scratch = Scratch::copy_of_this_workspace();
    let mut before = scratch.snapshot();
    scratch
        .xtask(&["new", "scratch-problem"])
        .expect(0, &["Next:", "cargo xtask verify scratch-problem"]);

    let after = scratch.snapshot();
    before.retain(|file| !after.contains(file));
    let changed: Vec<_> = before.into_iter().map(|(path, _)| path).collect();
    assert_eq!(changed, [scratch.path("Cargo.lock")]);
    assert!(scratch.read("Cargo.lock").contains("\"scratch-problem\""));
}

#[test]
fn a_failure_midway_is_undone() {
    let scratch = Scratch::with_puppet();
    // This workspace lacks the dependencies that the template inherits.
    scratch.xtask(&["new", "scratch-problem"]).expect(1, &["cannot create"]);
    assert!(!scratch.path("crates/scratch-problem").exists());
    assert!(!scratch.path("testdata/scratch-problem").exists());
}
