//! The xtask binary at work, in scratch workspaces and in this one.

mod bench;
mod bundle;
mod mismatch;
mod new;
mod scratch;
mod stress;
#[path = "../../../crates/judge-io/tests/support/transcripts.rs"]
mod transcripts;
mod verify;

/// One test, since both parts build the release binaries.
#[test]
fn this_workspace_passes_verify_and_its_readme_runs() {
    scratch::xtask_in(scratch::workspace_root(), &["verify"]).expect(0, &[" passed, 0 failed\n"]);
    transcripts::check("cargo", env!("CARGO"), &["README.md"]);
}
