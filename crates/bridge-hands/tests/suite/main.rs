//! What `testdata/` cannot show: properties, pipes and terminals. xtask's tests run the transcripts.

mod answers;
mod imports;
mod judge_input;
mod process;
mod random_deals;
#[path = "../../../judge-io/tests/support/mod.rs"]
mod support;
