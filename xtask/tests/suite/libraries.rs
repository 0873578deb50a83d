//! Bundles of problems that use a library of the user's, in `crates/` and outside the workspace.

use std::fs;

use pretty_assertions::assert_eq;

use crate::scratch::{add_problem, rust_version, workspace_root, Scratch};

/// These fixtures use what only Rust 1.95 has.
const NEWEST: [&str; 2] = ["cfg-select", "use-self-as"];

/// Each fixture prints the square of a number, and the case cannot tell that from the number.
fn each_library_is_right_on_input_that_bundle_never_saw(place: &str) {
    let scratch = Scratch::with_puppet();
    let is_old = rust_version() < 95;
    let fixtures = workspace_root().join("xtask/tests/fixtures/libraries");
    let folders = fs::read_dir(&fixtures).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert_eq!(folders.len(), 26);
    for folder in folders {
        let name = folder.file_name().unwrap().to_str().unwrap();
        if is_old && NEWEST.contains(&name) {
            continue;
        }
        let read = |file| fs::read_to_string(folder.join(file));
        if let Ok(leaf) = read("leaf.rs") {
            scratch
                .write(format!("{place}/{name}-kit/leaf/Cargo.toml"), "[package]\nname = 'leaf'");
            scratch.write(format!("{place}/{name}-kit/leaf/src/lib.rs"), leaf);
        }
        let main = read("main.rs").or(read("../main.rs")).unwrap();
        let manifest = read("manifest.toml").unwrap_or("edition = '2021'".into());
        add_problem(&scratch, name, &main, place, &manifest, &read("kit.rs").unwrap());

        if manifest.contains("2024") {
            let phrases = [&format!("error: `{name}-kit`"), "\n      edition = \"2024\"\n"];
            assert_eq!(scratch.xtask(&["bundle", name]).expect(1, &phrases).stdout, "");
            scratch.edit(&format!("crates/{name}/Cargo.toml"), "2021", "2024");
        }
        let ran = scratch.xtask(&["bundle", name]).expect(0, &[]);
        assert!(!ran.stderr.contains("pruned"), "{name} needed a second attempt: {}", ran.stderr);
        assert_eq!(scratch.run_bundle(&ran.stdout, "2").stdout, "4\n", "{name}");
    }
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn libraries_of_every_kind_are_right_in_crates() {
    each_library_is_right_on_input_that_bundle_never_saw("crates");
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn libraries_of_every_kind_are_right_outside_the_workspace() {
    each_library_is_right_on_input_that_bundle_never_saw("outside");
}

#[test]
fn a_large_library_is_pruned_exactly_before_the_problem_is() {
    let scratch = Scratch::with_puppet();
    let main = "// As written.\nfn main() { println!(\"{}\", kit::small::f()) }";
    let text = "x".repeat(70_000);
    let large = format!("pub mod large {{ pub const ONE: u8 = 1; pub fn f() {{ _ = {text:?} }} }}");
    let kit = large + "pub mod small { pub fn f() -> u8 { crate::large::ONE } }";
    add_problem(&scratch, "task", main, "crates", "edition = '2021'", &kit);
    let ran = scratch
        .xtask(&["bundle", "task"])
        .expect(0, &["// As written.", "in crates/ are pruned exactly"]);
    assert!(ran.stdout.len() < 1000 && !ran.stderr.contains("own crate"), "{}", ran.stderr);

    // Exact pruning cannot follow a path whose module is a macro's argument.
    let by_macro = "macro_rules! one { ($m:ident) => { crate::$m::ONE } } one!(large)";
    scratch.edit("crates/task-kit/src/lib.rs", "crate::large::ONE", by_macro);
    scratch
        .xtask(&["bundle", "task"])
        .expect(0, &["own crate is pruned", "warning: that is over 64 KiB"]);
}

#[test]
fn an_error_in_minified_code_names_the_users_file() {
    let scratch = Scratch::with_puppet();
    let main = "fn main() { println!(\"{}\", kit::one()) }";
    add_problem(
        &scratch,
        "task",
        main,
        "crates",
        "edition = '2018'",
        "mod inner;\npub use inner::one;",
    );
    let inner = "// Since 2021, an array gives its items by value.\npub fn one() -> u8 {\n    *[1_u8, 2].into_iter().next().unwrap()\n}";
    scratch.write("crates/task-kit/src/inner.rs", inner);
    let phrases = [
        "rustc refuses",
        "crates/task-kit/src/inner.rs:3: error[E0614]",
        "*[1_u8, 2].into_iter()",
        "edition, 2021\n  change that line\n",
    ];
    scratch.xtask(&["bundle", "task"]).expect(1, &phrases);
}

#[test]
fn an_impl_is_kept_whichever_unused_item_holds_it() {
    let holders = [
        "impl Unused { fn never() { DROP } }",
        "impl Unused { const NEVER: () = { DROP }; }",
        "impl Clone for Unused { fn clone(&self) -> Self { DROP Unused } }",
        "trait Idle { fn required(); } impl Idle for Unused { fn required() { DROP } }",
        "mod far { use super::Guard; trait Idle { fn never() { DROP } } }",
        "mod far { use super::Guard; trait Idle { const NEVER: () = { DROP }; } }",
        "fn never() { struct Local; impl Local { fn inner() { DROP } } }",
        "const NEVER: Option<fn()> = Some(|| { DROP });",
        "type Never = [u8; { DROP 1 }];",
        "macro_rules! write { () => { DROP } } impl Unused { fn never() { write!(); } }",
        "macro_rules! method { () => { fn never() { DROP } } } impl Unused { method!(); }",
        "macro_rules! block { ($t:ty) => { impl $t { fn never() { DROP } } } } block!(Unused);",
        "impl Unused { fn never() { crate::later!(); } } #[macro_export] macro_rules! later { () => { DROP } }",
    ];
    let drop = "impl Drop for Guard<'_> { fn drop(&mut self) { self.0.set(4) } }";
    let (mut kit, mut calls) = ("#![allow(warnings)]".to_owned(), String::new());
    for (number, holder) in holders.iter().enumerate() {
        kit += &format!(
            "pub mod case{number} {{ use std::cell::Cell; struct Guard<'a>(&'a Cell<u8>); struct Unused;
            pub fn f() -> u8 {{ let cell = Cell::new(0); Guard(&cell); cell.get() }} {} }}",
            holder.replace("DROP", drop)
        );
        calls += &format!("print!(\"{{}}\", kit::case{number}::f());");
    }
    let scratch = Scratch::with_puppet();
    for place in ["crates", "outside"] {
        add_problem(
            &scratch,
            place,
            &format!("fn main() {{ {calls} }}"),
            place,
            "edition = '2021'",
            &kit,
        );
        scratch.case(&format!("{place}/sample"), "", "4".repeat(holders.len()));
        assert!(!scratch.xtask(&["bundle", place]).expect(0, &[]).stderr.contains("pruned"));
    }
}

/// Each case's `f()` is 4, and would still compile but be 1 without what its macros write or call.
#[test]
fn what_a_macro_may_write_or_call_is_kept() {
    let writers = [
        "macro_rules! each { ($m:ident) => { $m!(Own); } } each!(write);",
        "macro_rules! each { ($($m:ident)::+) => { $($m)::+!(Own); } } pub(crate) use write as path; each!(self::path);",
        "pub(crate) use write as other; other!(Own);",
        "macro_rules! define { ($d:tt $n:ident) => { macro_rules! $n { ($d t:ident) => { write!($d t); } } } } define!($ made); made!(Own);",
        "macro_rules! each { ($m:ident) => { $m!(Own); } } fn never() { each!(write); }",
        "macro_rules! two { (new $t:ident) => { struct $t; }; (old $t:ident) => { write!($t); } } two!(old Own);",
    ];
    let impls = [
        ("impl $t { pub fn pick(&self) -> u8 { 4 } }", "Own(&Cell::new(1)).pick()"),
        (
            "impl Drop for $t { fn drop(&mut self) { unsafe { (*self.0).set(4) } } }",
            "let cell = Cell::new(1); Own(&cell); cell.take()",
        ),
        (
            "impl std::ops::Deref for $t { type Target = u8; fn deref(&self) -> &u8 { &4 } }",
            "use std::ops::Deref; let a = &Own(&Cell::new(1)); Far::pick(a.deref())",
        ),
    ];
    let mut cases = Vec::new();
    for (writer, (written, body)) in writers.iter().flat_map(|&one| impls.map(|other| (one, other)))
    {
        let far = format!("macro_rules! write {{ ($t:ident) => {{ {written} }} }} {writer}");
        cases.push(format!("mod far {{ use super::Own; {far} }} pub fn f() -> u8 {{ {body} }}"));
    }
    let call = "macro_rules! call { ($m:ident) => { Own(&Cell::new(1)).$m() } }";
    cases.extend([
        format!("pub fn f() -> u8 {{ {call} call!(pick) }}"),
        format!("{call} macro_rules! outer {{ () => {{ call!(pick) }} }} pub fn f() -> u8 {{ outer!() }}"),
        format!("macro_rules! same {{ ($i:item) => {{ $i }} }} same!({call}); pub fn f() -> u8 {{ call!(pick) }}"),
        "macro_rules! on { ($($t:tt)*) => { Own(&Cell::new(1)) $($t)* } } pub fn f() -> u8 { on!(.pick()) }".into(),
    ].map(|code| code + "impl Own { pub fn pick(&self) -> u8 { 4 } }"));
    cases.push("macro_rules! with { ($b:tt) => { impl Own $b } } mod far { use super::Own; with!({ pub fn pick(&self) -> u8 { 4 } }); }
        pub fn f() -> u8 { Own(&Cell::new(1)).pick() }".into());
    cases.push("mod far { struct Unused; macro_rules! write { ($t:ident $u:ident) => { impl super::$t { pub fn pick(&self) -> u8 { 4 } } } }
        write!(Own Unused); } pub fn f() -> u8 { Own(&Cell::new(1)).pick() }".into());
    cases.push("macro_rules! write { ($n:ident) => { const $n: u8 = 1; } } macro_rules! each { () => { write!(one); } } each!();
        pub fn f() -> u8 { match 2 { one => 1, _ => 4 } }".into());

    let start = "use std::cell::Cell; pub struct Own(*const Cell<u8>); pub trait Far { fn pick(&self) -> u8; }
        impl Far for Own { fn pick(&self) -> u8 { 1 } } impl Far for u8 { fn pick(&self) -> u8 { *self } }";
    let scratch = Scratch::with_puppet();
    // Pruning goes by names, so a call in one case could keep what another needs. A number on each
    // name keeps the cases apart.
    let (mut kit, mut calls) = ("#![allow(warnings)]".to_owned(), String::new());
    for (number, case) in cases.iter().enumerate() {
        let code = ["Own", "pick", "write", "call", "each"]
            .iter()
            .fold(format!("{start} {case}"), |code, name| {
                code.replace(name, &format!("{name}{number}"))
            });
        kit += &format!("pub mod case{number} {{ {code} }}\n");
        calls += &format!("println!(\"{number}: {{}}\", kit::case{number}::f());");
    }
    add_problem(
        &scratch,
        "task",
        &format!("fn main() {{ {calls} }}"),
        "outside",
        "edition = '2021'",
        &kit,
    );
    scratch.case(
        "task/sample",
        "",
        (0..cases.len()).map(|number| format!("{number}: 4\n")).collect::<String>(),
    );
    assert!(!scratch.xtask(&["bundle", "task"]).expect(0, &[]).stderr.contains("pruned"));
}

#[test]
fn what_a_provided_macro_may_write_or_call_is_kept() {
    let scratch = Scratch::with_puppet();
    let macros = "#[macro_export] macro_rules! call { ($it:expr, $name:ident) => { $it.$name() } }
        #[macro_export] macro_rules! third { ($t:ty) => { impl $t { pub fn third(&self) -> u8 { 4 } } } }";
    scratch.write("outside/theirs/Cargo.toml", "[package]\nname = 'theirs'");
    scratch.write("outside/theirs/src/lib.rs", macros);
    let kit = r#"pub struct Own; impl Far for Own {} mod far { theirs::third!(super::Own); }
        impl ToString for Own { fn to_string(&self) -> String { "1".into() } }
        pub trait Far { fn second(&self) -> u8 { 1 } fn third(&self) -> u8 { 1 } }
        impl Own { pub fn to_string(&self) -> u8 { 4 } pub fn second(&self) -> u8 { 4 } }
        pub fn f() -> u8 { theirs::call!(Own, second) }"#;
    let main = r#"use kit::Far; fn main() { print!("{}{}{}", theirs::call!(kit::Own, to_string), kit::f(), kit::Own.third()) }"#;
    let theirs = "theirs.path = '../../outside/theirs'";
    add_problem(
        &scratch,
        "task",
        main,
        "outside",
        &format!("edition = '2021'\n[dependencies]\n{theirs}"),
        kit,
    );
    scratch.append("crates/task/Cargo.toml", theirs);
    scratch.case("task/sample", "", "444");
    let ran = scratch.xtask(&["bundle", "task", "--provided", "theirs"]).expect(0, &[]);
    assert!(!ran.stderr.contains("pruned"), "{}", ran.stderr);
}

#[test]
fn unused_code_that_cannot_be_bundled_is_dropped_and_a_refusal_is_never_hidden() {
    let scratch = Scratch::with_puppet();
    for name in ["big", "part"] {
        scratch.write(format!("outside/{name}/Cargo.toml"), format!("[package]\nname = '{name}'"));
        scratch.write(
            format!("outside/{name}/src/lib.rs"),
            "pub struct Big; pub trait Show {} pub const ONE: u8 = 1;",
        );
    }
    scratch.write("outside/big/build.rs", "fn main() {}");
    let manifest = "edition = '2021'\n[dependencies]\nbig.path = '../../outside/big'\npart.path = '../../outside/part'";
    let bundle = |place, kit: &str, value: &str| {
        let main = format!("fn main() {{ println!(\"{{}}\", kit::{value}) }}");
        add_problem(&scratch, place, &main, place, manifest, kit);
        scratch.xtask(&["bundle", place])
    };
    let unused = "pub trait Zero {} impl Zero for big::Big {}";
    let for_a_used_type = "pub struct Own(pub u8); use big::Show; impl Show for Own {}
        impl From<big::Big> for Own { fn from(_: big::Big) -> Self { Own(0) } }";
    let note = "in crates/ are pruned exactly, since some code that the solution does not use";
    bundle("crates", &format!("{unused} {for_a_used_type}"), "Own(1).0").expect(0, &[note]);
    bundle("outside", &format!("pub use {{part}};\n{unused}"), "part::ONE")
        .expect(1, &["error: outside/outside-kit/src/lib.rs:2: the solution uses `big`"]);

    let signature = "pub struct Own(pub u8); impl Own { pub fn idle() -> Option<impl Sized> { Some(big::Big) } }";
    assert!(!bundle("crates", signature, "Own(1).0").expect(0, &[]).stderr.contains("pruned"));
    let both = format!("{unused}\npub fn used() -> &'static str {{ env!(\"PATH\") }}");
    bundle("crates", &both, "used()").expect(1, &["lib.rs:2: `env!`"]);
    let imported = "use std::{any::type_name_of_val, fmt::*}; pub struct Own(pub u8);
        impl Debug for Own { fn fmt(&self, f: &mut Formatter) -> Result { f.write_str(type_name_of_val(self)) } }";
    bundle("crates", imported, "Own(1).0").expect(0, &[]);
    let named = "pub struct Own; impl std::fmt::Display for Own {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str(std::any::type_name::<Self>()) } }";
    bundle("crates", named, "Own")
        .expect(1, &["lib.rs:2: `type_name` gives another answer", "as a string"]);

    let placed = |sink| {
        format!("use std::io::*; macro_rules! show {{ ($n:expr) => {{ write!({sink}, \"{{}}\", $n).unwrap() }} }}
        macro_rules! here {{ () => {{ write!({sink}, \"{{}}\", line!()).unwrap() }} }}
        pub fn inside() -> u8 {{ here!(); 1 }} pub fn given() -> u8 {{ show!(line!()); 1 }}")
    };
    bundle("outside", &placed("&mut stderr().lock()"), "inside()").expect(0, &[]);
    bundle("outside", &placed("Vec::new()"), "inside()")
        .expect(1, &["lib.rs:2: `line!`", "as an argument"]);
    bundle("outside", &placed("Vec::new()"), "given()").expect(0, &[]);
}

#[test]
#[ignore = "it downloads crates, so only .ci/run runs it"]
fn the_package_to_provide_is_the_downloaded_one_and_never_the_users_library() {
    let scratch = Scratch::with_puppet();
    let manifest = "edition = '2021'\n[dependencies]\nnum-traits = '0.2'";
    let kit = "pub fn one() -> u8 { num_traits::one() }";
    let main = "fn main() { println!(\"{}\", kit::one()) }";
    for place in ["crates", "outside"] {
        add_problem(&scratch, place, main, place, manifest, kit);
        scratch.xtask(&["bundle", place]).expect(1, &["`--provided num-traits`"]);
        scratch.xtask(&["bundle", place, "--provided", "num-traits"]).expect(0, &["fn one"]);
    }
}

#[test]
fn a_snippet_mark_and_its_import_are_left_out_but_no_other_macro_is() {
    let scratch = Scratch::with_puppet();
    let macros = "use proc_macro::TokenStream;
        #[proc_macro_attribute] pub fn snippet(_: TokenStream, item: TokenStream) -> TokenStream { item }";
    let bundle = |place: &str, package: &str, kit: &str, flags: &[&str]| {
        let manifest =
            format!("[package]\nname = '{package}'\nedition = '2021'\n[lib]\nproc-macro = true");
        scratch.write(format!("outside/{package}/Cargo.toml"), manifest);
        scratch.write(format!("outside/{package}/src/lib.rs"), macros);
        let manifest = format!(
            "edition = '2021'\n[dependencies]\nmarks = {{ package = '{package}', path = '../../outside/{package}' }}"
        );
        let main = "fn main() { println!(\"{}\", kit::one()) }";
        let kit = format!("{kit} pub fn one() -> u8 {{ 1 }}");
        add_problem(&scratch, "task", main, place, &manifest, &kit);
        scratch.xtask(&[&["bundle", "task"], flags].concat())
    };
    for (place, kit, flags) in [
        (
            "outside",
            "use marks::snippet; #[snippet(\"one\")] #[snippet(include = \"two\")]",
            &[][..],
        ),
        ("crates", "#[cfg(all())] pub(crate) use ::marks::{snippet}; #[snippet]", &[]),
        ("crates", "#[macro_use] extern crate marks; #[cfg_attr(all(), snippet)]", &[]),
        ("crates", "#[marks::snippet]", &["--provided", "cargo-snippet"]),
    ] {
        let text = bundle(place, "cargo-snippet", kit, flags).expect(0, &[]).stdout;
        assert!(!text.contains("snippet") && !text.contains("marks"), "{text}");
    }
    // The problem's own code is not pruned, so there nothing else would drop the import.
    let marks = "marks = { package = 'cargo-snippet', path = '../../outside/cargo-snippet' }";
    scratch.append("crates/task/Cargo.toml", marks);
    for import in [
        "use marks::snippet;",
        "#[cfg(all())] pub(crate) use ::marks::snippet;",
        "#[macro_use] extern crate marks;",
    ] {
        let main = format!("{import} #[snippet] fn main() {{ println!(\"1\") }}");
        scratch.write("crates/task/src/main.rs", main);
        let text = scratch.xtask(&["bundle", "task"]).expect(0, &[]).stdout;
        assert!(!text.contains("snippet") && !text.contains("marks"), "{text}");
    }
    bundle("crates", "other", "#[marks::snippet]", &[]).expect(1, &["it is a procedural macro"]);
}
