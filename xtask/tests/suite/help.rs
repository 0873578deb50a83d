//! What `--help` says for each command.

use crate::scratch::{workspace_root, xtask_in};
use crate::transcripts;

#[test]
fn every_commands_help_is_in_the_transcript() {
    let transcript = include_str!("../help.md");
    let help = xtask_in(workspace_root(), &["--help"]).stdout;
    let lines =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    for command in lines.filter_map(|line| line.split_whitespace().next()) {
        let is_there = transcript.contains(&format!("$ xtask {command} --help"));
        assert!(is_there || command == "help", "{command}");
    }
    transcripts::check("xtask", env!("CARGO_BIN_EXE_xtask"), &["xtask/tests/help.md"]);
}
