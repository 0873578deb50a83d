//! The xtask binary at work, in scratch workspaces and in this one.

mod bench;
mod bisect;
mod bundle;
mod dependencies;
#[cfg(unix)]
mod dialogues;
mod editions;
mod failures;
mod generator;
mod help;
mod imported;
mod judges_build;
#[cfg(unix)]
mod judging;
mod large;
mod layers;
mod libraries;
mod listen;
mod manual;
mod many_answers;
mod mismatch;
mod new;
mod overwriting;
mod plain_main;
#[cfg(unix)]
mod playing;
mod printing;
mod run;
#[cfg(target_os = "linux")]
mod runner;
mod scratch;
mod stale;
mod stored;
mod stress;
mod timing;
#[path = "../../../crates/judge-io/tests/support/transcripts.rs"]
mod transcripts;
mod verify;
#[cfg(target_os = "linux")]
mod waiting;
#[cfg(target_os = "linux")]
mod writing;
#[cfg(unix)]
mod wrong_reference;

/// The transcripts run here, after `verify` has built the programs. In a problem's own crate,
/// trycmd would have to be built for every `stress`, since examples share the tests' dependencies.
#[test]
fn the_two_programs_pass_verify_and_their_transcripts_are_true() {
    // A user's own problems are left out, since they may be half solved.
    scratch::xtask_in(scratch::workspace_root(), &["verify", "bridge-hands", "shuffle-replay"])
        .expect(0, &[" passed, 0 failed\n"]);
    let debug = std::path::Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    let target = debug.with_file_name("release");
    for program in ["bridge-hands", "shuffle-replay"] {
        let path = target.join(program).with_extension(std::env::consts::EXE_EXTENSION);
        assert!(path.is_file(), "{} was not built", path.display());
        let files =
            ["README.md", "tests/command-line.md"].map(|file| format!("crates/{program}/{file}"));
        transcripts::check(program, &path, &[&files[0], &files[1]]);
        if program == "bridge-hands" {
            transcripts::check(program, &path, &["README.md"]);
        }
    }
}
