//! Runs the `console` blocks of Markdown files through trycmd, from the workspace's root.
//!
//! Users' problem crates include this file by its path, so it must stay here.

use std::path::Path;

/// trycmd passes silently on an unknown program or a missing file, so both are refused first.
pub fn check(program: &str, path: impl AsRef<Path>, files: &[&str]) {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|folder| folder.join("xtask").is_dir()).unwrap();
    std::env::set_current_dir(root).unwrap();

    let cases = trycmd::TestCases::new();
    cases.register_bin(program, path.as_ref());
    for file in files {
        let text = std::fs::read_to_string(file).unwrap();
        let commands: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("$ ")).collect();
        assert!(!commands.is_empty(), "{file} has no command");
        for command in commands {
            assert_eq!(command.split(' ').next(), Some(program), "in {file}");
        }
        cases.case(file);
    }
    cases.run();
}
