//! What `testdata/` cannot show: properties, published facts and the command line.

mod moves;
mod records;
#[path = "../../../judge-io/tests/support/mod.rs"]
mod support;
#[path = "../../../judge-io/tests/support/transcripts.rs"]
mod transcripts;

#[test]
fn the_manual_and_the_command_line_are_as_written() {
    let files = ["crates/shuffle-replay/README.md", "crates/shuffle-replay/tests/command-line.md"];
    transcripts::check("shuffle-replay", env!("CARGO_BIN_EXE_shuffle-replay"), &files);
}
