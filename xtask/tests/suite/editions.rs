//! What `bundle` says about editions.

use crate::libraries::add_problem;
use crate::scratch::Scratch;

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

#[test]
fn a_guard_from_any_function_is_refused_on_the_way_down() {
    let scratch = Scratch::with_puppet();
    let kit = "#![allow(unused)] use std::cell::{Ref, RefCell}; type Cell = RefCell<Vec<u8>>;
        type Alias<'a> = Ref<'a, Vec<u8>>; struct Holder<'a> { inner: Alias<'a> }
        fn free<T>(cell: &RefCell<T>) -> Option<Ref<'_, T>> { Some(cell.borrow()) }
        fn holder(cell: &Cell) -> Holder<'_> { Holder { inner: cell.borrow() } }
        fn copy(guard: &Ref<Vec<u8>>) -> Vec<u8> { guard.to_vec() }
        struct Input; impl Input { fn read(&self) -> Vec<u8> { vec![1] } }
        pub fn one() -> u8 { let cell = Cell::new(vec![1]); let held = cell.borrow();
            let one = if let Some(one) = VALUE.first() { *one } else { 0 }; one }";
    for (value, is_guard) in [
        ("free::<Vec<u8>>(&cell).unwrap()", true),
        ("holder(&cell).inner", true),
        ("copy(&held)", false),
        ("Input.read()", false),
    ] {
        let main = "fn main() { println!(\"{}\", kit::one()) }";
        add_problem(
            &scratch,
            "task",
            main,
            "crates",
            "edition = '2024'",
            &kit.replace("VALUE", value),
        );
        let phrase = if is_guard { "lib.rs:8: `if let`" } else { "passes 1 case" };
        scratch.xtask(&["bundle", "task"]).expect(i32::from(is_guard), &[phrase]);
    }
}
