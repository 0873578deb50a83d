//! What `testdata/` cannot show: properties, pipes and the command line.

mod imports;
mod judge_input;
mod process;
mod random_deals;
#[path = "../../../judge-io/tests/support/mod.rs"]
mod support;
#[path = "../../../judge-io/tests/support/transcripts.rs"]
mod transcripts;

#[test]
fn the_manual_and_the_command_line_are_as_written() {
    let files = ["crates/bridge-hands/README.md", "crates/bridge-hands/tests/command-line.md"];
    transcripts::check("bridge-hands", env!("CARGO_BIN_EXE_bridge-hands"), &files);
}
