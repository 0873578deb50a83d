//! What `bundle` says about editions.

use crate::libraries::add_problem;
use crate::scratch::{Ran, Scratch};

const MAIN: &str = "crates/task/src/main.rs";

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
    let chain = "pub fn chain(n: Option<u8>) { if let Some(n) = n && n > 1 {} }";
    let main =
        locks("own") + "fn main() { kit::chain(None); println!(\"{}\", own(&Some(1).into())) }";
    add_problem(&scratch, "task", &main, "outside", "edition = '2024'", chain);
    let warning = "warning: `task` may behave differently in edition 2024: crates/task/src/main.rs:2: `if let`";
    scratch.xtask(&["bundle", "task"]).expect(0, &["--edition 2024", warning, "Mutex::lock(lock)"]);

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

/// Bundles a library of edition 2024 that has these `items`, and an `if let` on line 2 with this `value`.
fn bundle_with(scratch: &Scratch, items: &str, value: &str) -> Ran {
    let kit = format!(
        "#![allow(unused)] {items} pub fn one() -> u8 {{ let plain = (Some(1), [Some(1)]);
        let one = if let Some(one) = {value} {{ one }} else {{ 0 }}; one }}"
    );
    let main = "fn main() { println!(\"{}\", kit::one()) }";
    let manifest = "edition = '2024'\n[dependencies]\nleaf.path = 'leaf'";
    add_problem(scratch, "task", main, "crates", manifest, &kit);
    scratch.write("crates/task-kit/leaf/Cargo.toml", "[package]\nname = 'leaf'\nedition = '2021'");
    let leaf = "pub fn locked() -> impl std::ops::Deref<Target = Option<u8>> {
        static LOCK: std::sync::Mutex<Option<u8>> = std::sync::Mutex::new(Some(1)); LOCK.lock().unwrap() }";
    scratch.write("crates/task-kit/leaf/src/lib.rs", leaf);
    scratch.xtask(&["bundle", "task"])
}

#[test]
fn on_the_way_down_any_call_is_refused_if_the_bundle_keeps_a_cell_or_a_lock() {
    let scratch = Scratch::with_puppet();
    let items = "fn get<T>() -> Option<u8> { std::cell::RefCell::new(Some(1)).into_inner() }
        macro_rules! get { () => { get::<u8>() } }"
        .replace('\n', "");
    for value in ["get::<u8>()", "get! {}", "unsafe { (get::<u8>)() }.or(None)"] {
        let phrase = "lib.rs:2: `if let` may hold the guard of a `RefCell`";
        bundle_with(&scratch, &items, value).expect(1, &[phrase, "the same `edition`"]);
    }
    bundle_with(&scratch, "", "*leaf::locked()").expect(1, &["may hold the guard of a `Mutex`"]);

    bundle_with(&scratch, "", "plain.0.or(None)").expect(0, &[]);
    let kept = format!("{items} const _: fn() -> Option<u8> = get::<u8>;");
    bundle_with(&scratch, &kept, "*&mut (plain.1)[(0)].clone()").expect(1, &["`RefCell`"]);
    bundle_with(&scratch, &kept, "*&(plain.1)[0]").expect(0, &[]);
}

#[test]
fn without_a_cell_only_a_call_that_gives_a_guard_is_refused() {
    let scratch = Scratch::with_puppet();
    let items =
        "struct OwnGuard(Option<u8>); type Alias = OwnGuard; struct Holder { inner: Alias } \
        fn holder() -> Holder { Holder { inner: OwnGuard(Some(1)) } } \
        struct Ref(Option<u8>); fn free<T>() -> Option<Ref> { Some(Ref(Some(1))) } \
        fn copy(guard: Option<&OwnGuard>) -> Option<u8> { Some(1) } \
        struct Input; impl Input { fn read(&self) -> Option<u8> { Some(1) } }";
    for value in ["holder().inner.0", "free::<Vec<u8>>().unwrap().0"] {
        bundle_with(&scratch, items, value).expect(1, &["lib.rs:2: `if let` may hold a guard"]);
    }
    bundle_with(&scratch, items, "copy(None).or(Input.read())").expect(0, &[]);
}

#[test]
fn an_exported_macro_may_get_a_guard_from_its_caller() {
    let scratch = Scratch::with_puppet();
    let or_zero =
        "macro_rules! or_zero { ($it:expr) => { if let Some(it) = $it { it } else { 0 } } }";
    bundle_with(&scratch, or_zero, "Some(or_zero!(plain.0))").expect(0, &[]);
    let exported = format!("#[macro_export] #[doc(hidden)] {or_zero}");
    let phrase = "lib.rs:1: `if let` may hold a guard from the macro's caller";
    bundle_with(&scratch, &exported, "Some(or_zero!(plain.0))").expect(1, &[phrase]);
}
