//! The crates and names that the bundler treats specially.

pub const JUDGE_IO: &str = "judge-io";

/// The `main` of a bundle that calls the function at `path`.
pub fn main_function(path: &str) -> String {
    let call = format!("judge_io_crate::on_large_stack(|| judge_io_crate::plain_main({path}))");
    format!("fn main() -> std::process::ExitCode {{\n    {call}\n}}\n")
}

/// The feature of judge-io that holds what only a binary needs.
pub const BINARY_FEATURE: &str = "cli";

/// It is never inlined. A library may derive from it under a [`BINARY_FEATURE`] of its own.
pub const ARGUMENT_PARSER: &str = "clap";

/// Its attribute only marks code for another tool, so a bundle does without it.
pub const MARKER_CRATE: &str = "cargo-snippet";
pub const MARKER: &str = "snippet";

/// Parsing it takes longer than all the rest of a bundle, and most solutions reach none of it. So
/// it is first given a stand-in, with the one name that judge-io imports.
pub const NOM: &str = "nom";
pub const NOM_STAND_IN: &str = "pub type IResult = ();";

/// nom needs one function of this large crate, and gets a stand-in.
pub const MEMCHR: &str = "memchr";
pub const MEMCHR_STAND_IN: &str = "pub fn memchr(needle: u8, haystack: &[u8]) -> Option<usize> {
    haystack.iter().position(|&byte| byte == needle)
}";

/// Judges compile with these conditions, or with this variable.
pub const JUDGE_CONDITIONS: [&str; 2] = [JUDGE_VARIABLE, "atcoder"];
pub const JUDGE_VARIABLE: &str = "ONLINE_JUDGE";
pub const AT_JUDGE: &str = "with `ONLINE_JUDGE` and `atcoder` set, as at a judge";
pub const JUDGE_VALUE: &str = "luogu";

/// The name that stands in for a refused construct is this prefix and the number of the refusal.
pub const REFUSED: &str = "__refused_";

const MACROS_OF_STD: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str line matches module_path option_env panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

pub fn is_macro_of_std(name: &str) -> bool {
    MACROS_OF_STD.split_whitespace().any(|of_std| of_std == name)
}

#[test]
fn no_name_has_gone_stale() {
    use crate::project::cargo;

    let graph = cargo::graph().unwrap();
    let package = |name| graph.packages.iter().find(|package| package.name == name).unwrap();
    let code_of = |name| -> String {
        let files = walkdir::WalkDir::new(cargo::folder(package(name)).join("src"));
        let read = |file: walkdir::DirEntry| std::fs::read_to_string(file.path()).ok();
        files.into_iter().map(Result::unwrap).filter_map(read).collect()
    };
    assert!(package(JUDGE_IO).features.contains_key(BINARY_FEATURE));
    let nom = code_of(NOM);
    let uses: Vec<_> = nom.split(&format!("{MEMCHR}::")).skip(1).collect();
    assert!(!uses.is_empty() && uses.iter().all(|rest| rest.starts_with("memchr(")));
    assert!(code_of(JUDGE_IO).contains(&format!("use {ARGUMENT_PARSER}::")));
}
