//! What users have stored must go on working, and what the README shows must be true.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

/// The fixtures are what `new` wrote in format 1. Never change them.
#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_problem_in_format_1_still_verifies_stresses_and_bundles() {
    let scratch = Scratch::with_new_problem("stored");
    for (path, text) in [
        ("crates/stored/Cargo.toml", include_str!("../fixtures/format-1/manifest.toml")),
        ("crates/stored/src/lib.rs", include_str!("../fixtures/format-1/lib.rs")),
        ("crates/stored/src/main.rs", include_str!("../fixtures/format-1/main.rs")),
        ("crates/stored/examples/generator.rs", include_str!("../fixtures/format-1/generator.rs")),
        ("crates/stored/examples/reference.rs", include_str!("../fixtures/format-1/reference.rs")),
        ("testdata/stored/bad-card.err", include_str!("../fixtures/format-1/bad-card.err")),
        ("testdata/stored/bad-card.status", "1"),
    ] {
        scratch.write(path, text);
    }
    scratch.case("stored/bad-card", "2\nKH 1S\n", "");
    for command in
        [&["verify", "stored"][..], &["stress", "stored", "--runs", "20"], &["bundle", "stored"]]
    {
        let ran = scratch.xtask(command).expect(0, &[]);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn the_readmes_solution_gets_the_readmes_report() {
    let readme = include_str!("../../../README.md").replace("\r\n", "\n");
    let block = |start: &str| {
        let (_, rest) = readme.split_once(start).unwrap();
        rest.split_once("```").unwrap().0.to_owned()
    };
    let scratch = Scratch::with_new_problem("orders");
    scratch.write("crates/orders/src/lib.rs", block("```rust\n"));
    let input = "3 9C KH 2S\n13 C3 C5 C7 CT CJ D9 DT DJ S3 SK H2 H9 HT\n";
    scratch.case("orders/sample", input, "1 6\n3 6227020800\n");
    assert_eq!(scratch.xtask(&["verify", "orders"]).stdout, block("in `u32`:\n\n```text\n"));
}
