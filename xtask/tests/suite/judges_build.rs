//! A verdict is about the program as a judge builds it.

use pretty_assertions::assert_eq;

use crate::scratch::{add_problem, import, Ran, Scratch};

const MAIN: &str = "crates/task/src/main.rs";

#[test]
fn the_optimised_build_has_no_checks_whatever_the_workspace_says() {
    let scratch = Scratch::with_puppet();
    let code = "pub fn wrapped(n: u8) -> u8 { debug_assert!(false); n + 200 }";
    let main = format!("{code} fn main() {{ println!(\"{{}}\", wrapped(kit::wrapped(113))) }}");
    add_problem(&scratch, "task", &main, "outside", "", code);
    let checks = "\noverflow-checks = true\ndebug-assertions = true\n";
    scratch.append("Cargo.toml", checks);
    for package in ["'*'", "task", "task-kit"] {
        scratch.append("Cargo.toml", &format!("[profile.release.package.{package}]{checks}"));
    }
    scratch.xtask(&["verify", "task"]).expect(0, &[]);
}

#[test]
fn only_the_debug_build_and_bench_get_the_users_rustflags() {
    let scratch = Scratch::with_puppet();
    let main = r#"#![allow(unexpected_cfgs)] fn main() { assert!(!cfg!(local), "it is local") }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.case("puppet/case", "", "");
    let mut verify = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    Ran::of(verify.arg("verify").env("RUSTFLAGS", "--cfg local")).expect(0, &[]);

    scratch.write(".cargo/config.toml", "build.rustflags = ['--cfg', 'local']");
    scratch.xtask(&["run", "puppet", "--debug"]).expect(1, &["it is local"]);
    scratch.xtask(&["bench", "--size", "1"]).expect(1, &["it is local"]);
    scratch.xtask(&["verify"]).expect(0, &[]);
    scratch.xtask(&["run", "puppet"]).expect(0, &[]);
}

#[test]
fn code_that_asks_whether_it_is_at_a_judge_is_checked_both_ways() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "", "1\n");
    scratch.write("crates/task/examples/task-generator.rs", "fn main() {}");
    let bundle = |is_at_judge: &str, there: &str| {
        let body = format!("if {is_at_judge} {{ println!(\"{{}}\", {there}) }} else {{ println!(\"{{}}\", dbg!(2)) }}");
        scratch.write(MAIN, format!("#![allow(unexpected_cfgs)] fn main() {{ {body} }}"));
        scratch.xtask(&["bundle", "task"])
    };
    for test in [
        "cfg!(ONLINE_JUDGE)",
        "cfg!(atcoder)",
        "option_env!(\"ONLINE_JUDGE\").is_some()",
        "std::env::var(\"ONLINE_JUDGE\").is_ok()",
    ] {
        let ran = bundle(test, "1").expect(0, &[test, "passes 1 case with", "on 30 generated"]);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
    let ran = scratch.xtask(&["stress", "task", "--size", "1", "--runs", "1"]).expect(0, &[]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    bundle("cfg!(atcoder)", "3").expect(1, &["fails task/sample-1 with `ONLINE_JUDGE`", "WA"]);

    let kit = "#![allow(unexpected_cfgs)] #[cfg(not(atcoder))] pub fn one() -> u8 { 1 }
        #[cfg(atcoder)] pub fn one() -> u8 { only_there() } #[allow(unused)] fn only_there() -> u8 { 1 }";
    add_problem(
        &scratch,
        "other",
        "fn main() { println!(\"{}\", kit::one()) }",
        "outside",
        "",
        kit,
    );
    scratch.xtask(&["bundle", "other"]).expect(0, &["fn only_there"]);
    scratch.edit("outside/other-kit/src/lib.rs", "{ only_there() }", "{ missing_there() }");
    let phrases = ["as at a judge", "lib.rs:2: error", "missing_there"];
    scratch.xtask(&["bundle", "other", "--skip-cases"]).expect(1, &phrases);
}

#[test]
fn an_exported_macro_may_exist_on_one_side_only() {
    let scratch = Scratch::with_puppet();
    let kit = "#![allow(unexpected_cfgs)]
        #[cfg(not(atcoder))] mod local { #[macro_export] macro_rules! trace { () => {} } }
        #[cfg(not(atcoder))] #[macro_export] macro_rules! here { () => {} }
        #[cfg(not(atcoder))] #[macro_export] macro_rules! one { () => { 1 } }
        #[cfg(atcoder)] #[macro_export] macro_rules! one { () => { $crate::ONE } }
        pub const ONE: u8 = 1;";
    let main = r#"#![allow(unexpected_cfgs)] #[macro_use] extern crate kit;
        fn main() { #[cfg(not(atcoder))] { trace!(); kit::here!(); } println!("{}", one!()) }"#;
    for place in ["crates", "outside"] {
        add_problem(&scratch, place, main, place, "edition = '2021'", kit);
        scratch.xtask(&["bundle", place]).expect(0, &["passes 1 case with"]);
    }
}

#[test]
fn a_package_of_another_series_than_the_judges_is_not_provided() {
    let scratch = Scratch::with_puppet();
    let main = "fn main() { println!(\"{}\", kit::ONE) }";
    add_problem(&scratch, "task", main, "outside", "version = '0.8.5'", "pub const ONE: u8 = 1;");
    let bundle = |listed| scratch.xtask(&["bundle", "task", "--skip-cases", "--provided", listed]);
    for (listed, is_inlined) in [("task-kit@0.8.1", false), ("task-kit@0.9.2", true)] {
        assert_eq!(bundle(listed).expect(0, &[]).stdout.contains("const ONE"), is_inlined);
    }
    scratch.write("outside/task-kit/build.rs", "fn main() {}");
    let ran = bundle("task-kit@0.9.2")
        .expect(1, &["cannot be inlined", "task-kit 0.9.2 in place of 0.8.5"]);
    assert!(!ran.stderr.contains("list it in"), "{}", ran.stderr);
}
