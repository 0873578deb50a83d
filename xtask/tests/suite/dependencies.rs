//! `bundle` reads only the dependencies that some code names.

use crate::scratch::{add_problem, Ran, Scratch};

/// The problem prints `kit::one()`. Its library has these `dependencies`, and that `code`.
fn bundle(scratch: &Scratch, dependencies: &str, code: &str) -> Ran {
    let manifest =
        format!("edition = '2021'\n[features]\noff = []\n[dependencies]\n{dependencies}");
    let main = "fn main() { println!(\"{}\", kit::one()) }";
    add_problem(scratch, "task", main, "crates", &manifest, code);
    scratch.xtask(&["bundle", "task"])
}

/// The crate is of edition 2015.
fn add_crate(scratch: &Scratch, name: &str, code: &str) {
    scratch.write(format!("crates/{name}/Cargo.toml"), format!("[package]\nname = '{name}'"));
    scratch.write(format!("crates/{name}/src/lib.rs"), code);
}

#[test]
fn a_dependency_that_nothing_names_is_not_read() {
    let scratch = Scratch::with_puppet();
    // Reading it is an error, since `async` has become a keyword.
    add_crate(&scratch, "old", "pub fn async() {}");
    add_crate(&scratch, "leaf", "macro_rules! private { () => { old } } pub const ONE: u8 = 1;");
    let dependencies = "old.path = '../old'\nleaf.path = '../leaf'";
    let one = "pub fn one() -> u8 { leaf::ONE }";
    let unused = "#[cfg(feature = \"off\")] use old as _; #[cfg(test)] mod tests { use old as _; }";
    bundle(&scratch, dependencies, &format!("// old\n{unused} {one}")).expect(0, &[]);
    bundle(&scratch, dependencies, &format!("use old as _; {one}"))
        .expect(1, &["cannot inline `old`"]);
}

#[test]
fn a_dependency_is_read_however_it_is_named() {
    let scratch = Scratch::with_puppet();
    add_crate(
        &scratch,
        "leaf",
        "pub const ONE: u8 = 1; #[macro_export] macro_rules! one { () => { 1 } }",
    );
    scratch.write("crates/task-kit/src/included.rs", "leaf::ONE");
    let (leaf, renamed) =
        ("leaf.path = '../leaf'", "new-name = { package = 'leaf', path = '../leaf' }");
    for (dependency, items, value) in [
        (renamed, "", "new_name::ONE"),
        (leaf, "extern crate leaf as other;", "other::ONE"),
        (leaf, "#[macro_use] extern crate leaf;", "one!()"),
        (leaf, "", "include!(\"included.rs\")"),
    ] {
        let code = format!("{items} pub fn one() -> u8 {{ {value} }}");
        bundle(&scratch, dependency, &code).expect(0, &["passes 1 case"]);
    }
}

#[test]
fn a_dependency_that_only_another_crates_macro_names_is_read() {
    let scratch = Scratch::with_puppet();
    add_crate(&scratch, "leaf", "pub const ONE: u8 = 1;");
    // One of these is met before `leaf`, and the other after it.
    for name in ["early", "macros"] {
        add_crate(&scratch, name, "#[macro_export] macro_rules! one { () => { leaf::ONE } }");
        let dependencies = format!("leaf.path = '../leaf'\n{name}.path = '../{name}'");
        let code = format!("pub fn one() -> u8 {{ {name}::one!() }}");
        bundle(&scratch, &dependencies, &code).expect(0, &["passes 1 case"]);
    }
}
