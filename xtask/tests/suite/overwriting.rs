//! Neither a program nor `bundle -o` may replace a file of the user's.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Scratch};

const MAIN: &str = "crates/task/src/main.rs";

#[test]
fn each_run_of_a_problems_own_program_gets_an_empty_folder() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "", "0\n");
    let program = r#"fn main() {
        println!("{}", std::fs::read_dir(".").unwrap().count());
        std::fs::write("sample-1.out", "written").unwrap();
    }"#;
    for file in
        [MAIN, "crates/task/examples/task-generator.rs", "crates/task/examples/task-reference.rs"]
    {
        scratch.write(file, program);
    }
    scratch.case("task/wrong/case", "", "a failure, so that the debug build runs");
    let inside = |args: &[&str]| scratch.xtask_from("testdata/task", args);
    inside(&["verify", "task"]).expect(1, &["1 passed, 1 failed"]);
    std::fs::remove_dir_all(scratch.path("testdata/task/wrong")).unwrap();
    inside(&["stress", "--runs", "3"]).expect(0, &[]);
    inside(&["stress", "--size", "1", "--runs", "1"]).expect(0, &[]);
    inside(&["bundle"]).expect(0, &["on 30 generated inputs"]);
    assert_eq!(scratch.read("testdata/task/sample-1.out"), "0\n");

    scratch.write("elsewhere/only", "");
    assert_eq!(scratch.xtask_from("elsewhere", &["run", "task"]).stdout, "1\n");
    scratch.write("testdata/task/args", "only");
    scratch.case("task/sample-1", "", "2\n");
    scratch.xtask_from("elsewhere", &["verify", "task"]).expect(0, &[]);
}

#[cfg(unix)]
#[test]
fn a_bundle_replaces_no_source_however_its_path_is_spelt() {
    let (scratch, far) = (Scratch::with_puppet(), tempfile::tempdir().unwrap());
    let far = far.path().display();
    let main = "// task in one generated file. Compile with: rustc --edition 2021 -O
        mod linked; fn main() { println!(\"{}\", kit::ONE * include_bytes!(\"data\").len()) }";
    crate::scratch::add_problem(&scratch, "task", main, "outside", "", "pub const ONE: usize = 1;");
    let script = format!(
        "mv outside/task-kit {far}/kit; sed -i s,../../outside/task-kit,{far}/kit, crates/task/Cargo.toml
        (cd {far}; touch module other; echo >data; ln data twin)
        ln -s {far}/module crates/task/src/linked.rs; ln -s {far}/data crates/task/src/data
        ln -s {far}/other crates/puppet/other"
    );
    scratch.shell(&script).expect(0, &[]);
    let outside =
        ["kit/src/lib.rs", "kit/Cargo.toml", "module", "twin"].map(|file| format!("{far}/{file}"));
    let inside = [MAIN, "out/../crates/puppet/src/main.rs", "crates/puppet/other"];
    for path in outside.iter().map(String::as_str).chain(inside) {
        scratch
            .xtask(&["bundle", "task", "--skip-cases", "-o", path])
            .expect(1, &["not overwritten"]);
    }
    assert!(scratch.read(MAIN) == main && !scratch.path("out").exists());
}

#[test]
fn a_failure_says_that_the_earlier_bundle_is_still_there() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "", "");
    let bundle = |file| scratch.xtask(&["bundle", "task", "-o", file]);
    bundle("a.rs").expect(0, &[]);
    for main in ["not Rust", "fn main() { panic!() }"] {
        scratch.write(MAIN, main);
        bundle("a.rs").expect(1, &["error: ", "a.rs still holds the earlier bundle"]);
    }
    assert!(!bundle("b.rs").expect(1, &[]).stderr.contains("earlier"));
}
