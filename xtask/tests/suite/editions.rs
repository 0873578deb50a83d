//! What `bundle` says about editions.

use crate::scratch::{add_problem, import, Ran, Scratch};

const MAIN: &str = "crates/task/src/main.rs";
const MANIFEST: &str = "crates/task/Cargo.toml";

const PRINTS_ONE: &str = "fn main() { println!(\"{}\", kit::one()) }";
const ONE: &str = "pub fn one() -> u8 { 1 }";

#[test]
fn an_edition_that_refuses_the_bundle_gets_one_line() {
    let scratch = Scratch::with_puppet();
    add_problem(&scratch, "task", "", "crates", "", "");
    let bundle = |body: &str| {
        scratch.write(MAIN, format!("fn main() {{\n    {body}\n    println!(\"1\");\n}}"));
        scratch.xtask(&["bundle", "task"])
    };
    assert!(!bundle("").expect(0, &[]).stderr.contains("note:"));
    let note = "note: a judge with edition 2024 will refuse it: crates/task/src/main.rs:2: error";
    bundle("let gen = 1; _ = gen;").expect(0, &[note, "`gen`", "passes 1 case"]);
    bundle("static mut V: Vec<u8> = Vec::new(); unsafe { V.push(1) }")
        .expect(0, &[note, "mutable static"]);
    scratch.edit("crates/task/Cargo.toml", "2021", "2024");
    bundle("if let Some(x) = Some(1) && x > 1 {}")
        .expect(0, &["edition 2021 will refuse it: crates/task/src/main.rs:2: error"]);
}

#[test]
fn code_that_moves_up_to_an_edition_in_which_it_means_something_else_is_quoted() {
    let scratch = Scratch::with_puppet();
    let locks = |name: &str| {
        format!("pub fn {name}(lock: &std::sync::Mutex<Option<u8>>) -> u8 {{ // this fn holds the lock
            if let Some(value) = *std::sync::Mutex::lock(lock).unwrap() {{ return value }} else {{ drop(lock.try_lock()) }}
            0
        }}\n")
    };
    let reads = "pub struct Input; impl Input { fn read(&self) -> Option<u8> { None } }
        pub fn reads() {\n if let Some(n) = Input.read() { _ = n } else { print!(\"\") }\n }";
    let main = "fn main() { kit::reads(); println!(\"{}\", kit::used(&Some(1).into())) }";
    add_problem(
        &scratch,
        "task",
        main,
        "outside",
        "edition = '2021'",
        &(locks("idle") + &locks("used") + reads),
    );
    scratch.edit("crates/task/Cargo.toml", "2021", "2024");
    let ran = scratch
        .xtask(&["bundle", "task"])
        .expect(0, &["warning: `task-kit`", "task-kit/src/lib.rs:6:"]);
    assert_eq!(ran.stderr.matches("may behave differently").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_newer_library_is_refused_and_either_piece_of_advice_mends_that() {
    let scratch = Scratch::with_puppet();
    let refusal = "error: `task-kit` is written for edition 2024, but a bundle has its problem's edition, 2021
  if your judge has 2024, replace the `edition` line in crates/task/Cargo.toml with:
      edition = \"2024\"
  if it does not:
      make `task-kit` edition 2021, in outside/task-kit/Cargo.toml\n";
    for (manifest, old, new) in
        [(MANIFEST, "2021", "2024"), ("outside/task-kit/Cargo.toml", "2024", "2021")]
    {
        add_problem(&scratch, "task", PRINTS_ONE, "outside", "edition = '2024'", ONE);
        // No compiler is needed to see it.
        let ran = scratch.xtask(&["bundle", "task", "--rustc", "none"]).expect(1, &[]);
        assert!(ran.stdout.is_empty() && ran.stderr.ends_with(refusal), "{}", ran.stderr);
        scratch.edit(manifest, old, new);
        let ran = scratch.xtask(&["bundle", "task"]).expect(0, &[&format!("--edition {new}")]);
        assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    }
}

#[test]
fn an_older_problem_counts_as_2021_unless_it_needs_no_crate() {
    let scratch = Scratch::with_puppet();
    add_problem(&scratch, "task", PRINTS_ONE, "crates", "edition = '2021'", ONE);
    scratch.edit(MANIFEST, "2021", "2018");
    let note = "`task` is written for edition 2018, but is compiled as 2021";
    scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2021", note]);
    scratch.edit(MAIN, "kit::one()", "1");
    scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2018"]);
}

#[test]
fn a_newer_crate_that_only_unused_code_names_is_no_obstacle() {
    let scratch = Scratch::with_puppet();
    scratch.write("outside/new/Cargo.toml", "[package]\nname = 'new'\nedition = '2024'");
    scratch.write("outside/new/src/lib.rs", "pub struct New(pub u8);");
    let macros = "[package]\nname = 'macros'\nedition = '2024'\n[lib]\nproc-macro = true";
    scratch.write("outside/macros/Cargo.toml", macros);
    let same = "use proc_macro::TokenStream; #[proc_macro] pub fn same(it: TokenStream) -> TokenStream { it }";
    scratch.write("outside/macros/src/lib.rs", same);
    let manifest = "edition = '2021'\n[dependencies]
        new.path = '../../outside/new'\nmacros.path = '../../outside/macros'";
    // Pruning by name keeps every function `one`.
    let kit = format!(
        "pub use macros::*; {ONE} pub mod other {{ pub fn one() -> u8 {{ new::New(1).0 }} }}"
    );
    let main = "fn main() { let other = kit::one(); println!(\"{other}\") }";
    add_problem(&scratch, "task", main, "crates", manifest, &kit);
    scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2021", "are pruned exactly"]);
    scratch.edit(MAIN, "kit::one", "kit::other::one");
    scratch.xtask(&["bundle", "task"]).expect(1, &["`new` is written for edition 2024"]);
}

#[test]
fn a_problem_of_2024_never_falls_back_to_2021() {
    let scratch = Scratch::with_puppet();
    let bundle = |kit: &str| {
        add_problem(&scratch, "task", PRINTS_ONE, "crates", "edition = '2021'", kit);
        scratch.edit(MANIFEST, "2021", "2024");
        scratch.xtask(&["bundle", "task"])
    };
    let shared = "static mut ALL: Vec<u8> = Vec::new();
        pub fn one() -> u8 { unsafe { ALL.push(1); ALL[0] } }";
    let ran = bundle(shared).expect(0, &["--edition 2024"]);
    assert_eq!(scratch.run_bundle(&ran.stdout, "").stdout, "1\n");

    let advice =
        "change that line, or give the problem `edition = \"2021\"` in crates/task/Cargo.toml";
    for kit in [
        "pub fn one() -> u8 {\n    let gen = 1; gen }",
        "pub fn one() -> u8 { unsafe { abs(-1) as u8 } }\nextern \"C\" { fn abs(number: i32) -> i32; }",
    ] {
        bundle(kit).expect(1, &["crates/task-kit/src/lib.rs:2: error", advice]);
        scratch.edit(MANIFEST, "2024", "2021");
        scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2021"]);
    }
}

#[test]
#[ignore = "it downloads crates, so only .ci/run runs it"]
fn a_newer_download_is_refused_and_can_be_provided_or_replaced_by_an_older_one() {
    let scratch = Scratch::with_new_problem("other");
    import(&scratch, "task", "blank", "", "1\n");
    scratch.edit(MANIFEST, "[dependencies]", "[dependencies]\nindexmap = '2'");
    let count = "indexmap::IndexSet::from([7, 7]).len()";
    scratch.write(MAIN, format!("fn main() {{ println!(\"{{}}\", {count}) }}"));
    let phrases = ["take an older `indexmap`", "your dependency `indexmap`", "in `provided`\n"];
    let ran = scratch.xtask(&["bundle", "task"]).expect(1, &phrases);
    // Neither its own dependencies nor main.rs are in the way.
    assert!(
        !ran.stderr.contains("`hashbrown`") && !ran.stderr.contains("if main.rs"),
        "{}",
        ran.stderr
    );
    scratch.xtask(&["bundle", "task", "--provided", "indexmap"]).expect(0, &[]);
    let older = ["update", "indexmap", "--precise", "2.13.0"];
    Ran::of(scratch.command(env!("CARGO")).args(older)).expect(0, &[]);
    scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2021", "passes 1 case"]);
}
