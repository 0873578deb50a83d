//! All that the bundler knows by name about particular crates.

/// The one crate from outside that is inlined, and its dependency.
pub const NOM: &str = "nom";
pub const MEMCHR: &str = "memchr";

/// judge-io's readers that take a nom parser all name this type.
pub const NOM_RESULT: &str = "IResult";

/// All that nom asks of memchr.
pub const MEMCHR_STAND_IN: &str = "pub fn memchr(needle: u8, haystack: &[u8]) -> Option<usize> {
    haystack.iter().position(|&byte| byte == needle)
}";

/// The feature of judge-io that holds what only a binary needs.
pub const BINARY_FEATURE: &str = "cli";

/// Macros of pinned crates that write impls, which matter only if this item does.
pub const IMPL_MACROS: [(&str, &str); 5] = [
    ("alt_trait", "Choice"),
    ("impl_parser_for_tuples", "Parser"),
    ("operators", "CardSet"),
    ("permutation_trait", "Permutation"),
    ("tuple_trait", "Tuple"),
];

/// And these write one function for each argument, named after it.
pub const FUNCTION_MACROS: [&str; 2] = ["ints", "uints"];

#[test]
fn no_name_has_gone_stale() {
    use crate::project::cargo;

    let graph = cargo::graph().unwrap();
    let package = |name| graph.packages.iter().find(|package| package.name == name).unwrap();
    let code_of = |name| -> String {
        let files = walkdir::WalkDir::new(cargo::folder(package(name)).join("src"));
        files
            .into_iter()
            .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok())
            .collect()
    };
    assert!(package("judge-io").features.contains_key(BINARY_FEATURE));
    assert!(code_of("judge-io").contains(&format!("use {NOM}::{NOM_RESULT};")));
    let nom = code_of(NOM);
    let mut uses = nom.split(&format!("{MEMCHR}::")).skip(1).collect::<Vec<_>>().into_iter();
    assert!(uses.len() > 0 && uses.all(|rest| rest.starts_with("memchr(")));
    let code = nom + &code_of("cards-core");
    for name in IMPL_MACROS.map(|(name, _)| name).iter().chain(&FUNCTION_MACROS) {
        assert!(code.contains(&format!("macro_rules! {name}")), "{name}");
    }
}
