//! What `testdata/` cannot show: properties and published facts. xtask's tests run the transcripts.

mod answers;
mod moves;
mod records;
#[path = "../../../judge-io/tests/support/mod.rs"]
mod support;
