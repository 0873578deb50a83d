//! What `new` writes and refuses. CI goes on to build and check the starter.

use pretty_assertions::assert_eq;

use crate::scratch::{Ran, Scratch};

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
        ("1399A", "try `p1399a`"),
        ("Poker Hands!", "try `poker-hands`"),
        ("a\"b", "starts with a letter"),
        ("a--b", "joined by"),
        ("match", "keyword; try `match-2`"),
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

#[test]
fn a_plain_problem_is_two_files_and_works_with_every_command() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["new", "echo", "--template", "plain"]).expect(0, &["crates/echo/src/main.rs"]);
    assert_eq!(scratch.files_in("crates/echo"), ["Cargo.toml", "src/main.rs"]);
    scratch.xtask(&["verify", "echo"]).expect(1, &["the problem has no cases"]);
    scratch
        .xtask(&["stress", "echo"])
        .expect(1, &["`cargo xtask new echo --add generator,reference`"]);
    let advice =
        "create crates/echo/examples/echo-generator.rs with `cargo xtask new echo --add generator`";
    scratch.xtask(&["bench", "echo"]).expect(1, &[advice]);

    scratch.write(
        "crates/echo/src/main.rs",
        "fn main() { print!(\"{}\", unsafe { 1_u8.unchecked_add(1) }) }",
    );
    scratch
        .write("crates/echo/examples/echo-generator.rs", include_str!("../fixtures/generator.rs"));
    scratch.write("crates/echo/examples/echo-reference.rs", "fn main() { print!(\"3\") }");
    scratch.case("echo/sample", "", "2");
    scratch.xtask(&["bench", "echo", "--size", "1"]).expect(0, &["\necho "]);
    for folder in ["crates/echo/src", "testdata/echo"] {
        let inside = |command| scratch.xtask_from(folder, &[command]);
        inside("stress").expect(1, &["WA from echo", "cargo xtask stress echo --seed 0"]);
        inside("bundle").expect(0, &["fn main", "on 30 generated inputs"]);
    }
    scratch.xtask(&["bundle"]).expect(1, &["name a problem"]);
}

#[test]
fn a_folder_is_a_template_too() {
    let scratch = Scratch::with_puppet();
    scratch.write("mine/Cargo.toml", "[package]\nname = 'any'\n");
    for file in ["src/main.rs", "examples/PROBLEM_NAME-generator.rs", "target/old", ".git/HEAD"] {
        scratch.write(format!("mine/{file}"), "// LIBRARY_NAME");
    }
    scratch.xtask(&["new", "a-b", "--template", "mine"]).expect(0, &[]);
    assert_eq!(
        scratch.files_in("crates/a-b"),
        ["Cargo.toml", "examples/a-b-generator.rs", "src/main.rs"]
    );
    assert_eq!(scratch.read("crates/a-b/src/main.rs"), "// a_b");
    assert!(scratch.read("Cargo.lock").contains("\"a-b\""));
    scratch
        .xtask(&["new", "c", "--template", "blanc"])
        .expect(1, &["is not cards, blank, plain or atcoder"]);
}

#[test]
fn an_unknown_name_gets_the_nearest_few() {
    let scratch = Scratch::with_puppet();
    for name in ["round-a", "round-b", "one", "two", "three", "four"] {
        scratch.write(format!("crates/{name}/Cargo.toml"), format!("[package]\nname = '{name}'"));
        scratch.write(format!("crates/{name}/src/main.rs"), "");
    }
    for command in ["verify", "stress"] {
        let ran = scratch
            .xtask(&[command, "ruond-b"])
            .expect(1, &["the nearest problems are round-b, round-a, "]);
        assert!(!(ran.stdout + &ran.stderr).contains("puppet"));
    }
}

#[cfg(unix)]
#[test]
fn a_templates_script_can_still_be_run() {
    let scratch = Scratch::with_puppet();
    scratch.write("atcoder/Cargo.toml", "[package]\nmetadata.judge.checker = './PROBLEM_NAME.sh'");
    scratch.write("atcoder/src/main.rs", "fn main() {}");
    scratch.write("atcoder/PROBLEM_NAME.sh", "#!/bin/sh\nexit 0");
    scratch.shell("chmod 555 atcoder/*.sh").expect(0, &[]);
    scratch.xtask(&["new", "any", "--template", "./atcoder"]).expect(0, &[]);
    scratch.case("any/sample", "", "anything");
    scratch.xtask(&["verify", "any"]).expect(0, &[]);
    scratch.shell("ls -l crates/any/*.*").expect(0, &["-rw-", "Cargo.toml", "-rwx", "any.sh"]);
}

/// Users' crates share xtask's lock file, so a pin that conflicts with it would stop every command.
#[test]
#[ignore = "it asks the registry, so only .ci/run runs it"]
fn each_package_that_the_atcoder_template_offers_fits_the_lock_file() {
    let scratch = Scratch::copy_of_this_workspace();
    // A folder of this name does not take the template's place.
    scratch.write("atcoder/Cargo.toml", "[package]");
    scratch.xtask(&["new", "task", "--template", "atcoder"]).expect(0, &[]);
    let (manifest, lock) = (scratch.read("crates/task/Cargo.toml"), scratch.read("Cargo.lock"));
    let offers: Vec<_> =
        manifest.lines().filter(|line| line.starts_with("# ") && line.contains(" = \"")).collect();
    assert_eq!(offers.len(), 11);
    for chosen in [&offers[..]].into_iter().chain(offers.chunks(1)) {
        let edited =
            chosen.iter().fold(manifest.clone(), |text, line| text.replace(line, &line[2..]));
        scratch.write("crates/task/Cargo.toml", edited);
        scratch.write("Cargo.lock", &lock);
        Ran::of(scratch.command(env!("CARGO")).args(["update", "--workspace"])).expect(0, &[]);
    }
}
