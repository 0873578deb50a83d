//! Bundles of new problems. CI bundles the workspace's own.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

const LIBRARY: &str = "crates/scratch-problem/src/lib.rs";

#[test]
fn the_starter_bundles_the_same_every_time() {
    let scratch = Scratch::with_new_problem("scratch-problem");
    let phrases =
        ["Permission is hereby granted", "fn main", "bytes; it compiles and passes 1 case"];
    let printed = scratch.xtask(&["bundle", "scratch-problem"]).expect(0, &phrases).stdout;
    scratch.xtask(&["bundle", "scratch-problem", "-o", "again.rs"]).expect(0, &[]);
    assert!(scratch.read("again.rs") == printed);
    assert!(printed.len() <= 65_536);
    for unused in ["struct Many0", "struct Shuffle", "clap", "#[doc", "#[test"] {
        assert!(!printed.contains(unused), "{unused}");
    }
}

#[test]
fn hidden_uses_and_common_combinators_survive() {
    let scratch = Scratch::with_new_problem("scratch-problem");
    scratch.write(LIBRARY, include_str!("../fixtures/combinators.rs"));
    scratch.case("scratch-problem/sample", "10,||/,-2\n", "sum  22H\n");
    let bundle = scratch.xtask(&["bundle", "scratch-problem"]).expect(0, &["passes 1 case"]).stdout;
    assert!(bundle.len() <= 65_536 && !bundle.contains("a dead constant"));
}

#[test]
fn a_large_bundle_gets_a_warning() {
    let scratch = Scratch::with_new_problem("scratch-problem");
    scratch.write(LIBRARY, scratch.read(LIBRARY).replace("a card", &"long ".repeat(14_000)));
    scratch.xtask(&["bundle", "scratch-problem"]).expect(0, &["warning: that is over 64 KiB"]);
}

#[test]
fn a_bundle_that_would_not_do_is_never_written() {
    let scratch = Scratch::with_new_problem("scratch-problem");
    let refuses = |folder, phrases: &[&str]| {
        assert_eq!(
            scratch.xtask(&["bundle", folder, "-o", "bundle.rs"]).expect(1, phrases).stdout,
            ""
        );
        assert!(!scratch.path("bundle.rs").exists());
    };
    scratch.write("testdata/scratch-problem/other/args", "--flag");
    refuses("scratch-problem/other", &["no judge variant has the `args`"]);

    scratch.write("testdata/scratch-problem/sample.out", "wrong\n");
    refuses("scratch-problem", &["the bundle fails scratch-problem/sample", "WA"]);

    let manifest = "crates/scratch-problem/Cargo.toml";
    scratch.write(
        manifest,
        scratch.read(manifest).replace("[dependencies]", "[dependencies]\nanyhow.workspace = true"),
    );
    let starter = scratch.read(LIBRARY);
    let starting_with =
        |code: &str| starter.replace("while input", &format!("{code}; while input"));
    scratch.write(LIBRARY, starting_with("anyhow::Ok(()).unwrap()"));
    refuses("scratch-problem", &["`anyhow`, which cannot be inlined"]);

    scratch.write(LIBRARY, starting_with("Some(1).context(2).unwrap()") + "use anyhow::Context;");
    refuses("scratch-problem", &["rustc refuses the bundle", "`anyhow`, which cannot be inlined"]);
}
