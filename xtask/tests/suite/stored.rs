//! What users have stored must go on working.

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
