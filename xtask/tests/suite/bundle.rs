//! Bundles of new problems. CI bundles the workspace's own.

use std::fs;

use pretty_assertions::assert_eq;
use walkdir::WalkDir;

use crate::scratch::{workspace_root, Ran, Scratch};

const LIBRARY: &str = "crates/square/src/lib.rs";
const MANIFEST: &str = "crates/square/Cargo.toml";

fn with_starter() -> Scratch {
    Scratch::with_new_problem("square")
}

fn depend_on(scratch: &Scratch, line: &str) {
    let manifest =
        scratch.read(MANIFEST).replace("[dependencies]", &format!("[dependencies]\n{line}"));
    scratch.write(MANIFEST, manifest);
}

/// Puts `code` at the start of the starter's `solve`.
fn starter_with(code: &str) -> String {
    include_str!("../../template/cards/lib.rs")
        .replace("    while", &format!("    {code};\n    while"))
}

/// Runs `bundle.rs`, compiled in this edition.
fn run_bundle(scratch: &Scratch, edition: &str, input: &str) -> Ran {
    let bundle =
        scratch.read("bundle.rs").replace("--edition 2021", &format!("--edition {edition}"));
    scratch.run_bundle(&bundle, input)
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn the_starter_reads_as_written_and_is_small() {
    let scratch = with_starter();
    let library = scratch.read(LIBRARY);
    let phrases = [
        library.split_once("extern crate judge_print").unwrap().1,
        "fn main",
        "bytes; it compiles and passes 1 case",
        "on 30 generated inputs",
    ];
    let printed = scratch.xtask(&["bundle", "square"]).expect(0, &phrases);
    assert!(
        !printed.stderr.contains("note:") && printed.stdout.len() <= 30 * 1024,
        "{}",
        printed.stderr
    );
    assert!(printed.stdout.is_ascii());
    for unused in ["nom", "struct Shuffle", "clap", "#[doc", "#[test"] {
        assert!(!printed.stdout.contains(unused), "{unused}");
    }

    scratch.xtask(&["bundle", "square", "-o", LIBRARY]).expect(1, &["is not a bundle"]);
    scratch.write(
        "bundle.rs",
        "// old in one generated file. Compile with: rustc --edition 2021 -O\n",
    );
    scratch.xtask(&["bundle", "square", "-o", "bundle.rs"]).expect(0, &[]);
    assert!(scratch.read("bundle.rs") == printed.stdout);
    assert_eq!(run_bundle(&scratch, "2024", "\u{FEFF}1 KH").stdout, "King\n");
    scratch
        .xtask(&["bundle", "square", "--rustc", "./absent"])
        .expect(1, &["cannot run", "absent"]);
}

/// Each solution prints the square of a number, and the case cannot tell that from the number.
/// They go in together: once as modules of the problem, and once as libraries, which are pruned.
#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn solutions_of_every_kind_are_right_on_input_that_bundle_never_saw() {
    const FEATURES: &str = "[features]\ndefault = ['jokers']\njokers = []\n";
    let scratch = with_starter();
    let add_crate = |name: &str, more: &str| {
        let manifest =
            format!("[package]\nname = '{name}'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n{more}");
        scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
        depend_on(&scratch, &format!("{name}.path = '../{name}'"));
    };
    add_crate("kit", "");
    scratch.write("crates/kit/lib.rs", include_str!("../fixtures/kit.rs"));
    scratch.append(MANIFEST, FEATURES);

    let (mut modules, mut calls) = (String::new(), String::new());
    for entry in fs::read_dir(workspace_root().join("xtask/tests/fixtures/solutions")).unwrap() {
        let folder = entry.unwrap().path();
        let name = folder.file_name().unwrap().to_str().unwrap().replace('-', "_");
        for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            scratch.write(
                scratch.path(format!("crates/{name}")).join(file.file_name()),
                fs::read(file.path()).unwrap(),
            );
        }
        add_crate(&name, &format!("{FEATURES}[dependencies]\ncards-core.workspace = true\njudge-io.workspace = true\nkit.path = '../kit'"));
        // This one is refused if it is used, and must do no harm if it is not.
        if name != "cargo_variable" {
            modules += &format!("#[path = \"../../{name}/lib.rs\"] mod {name};\n");
            calls += &format!("{name}::solve(input, output)?;\n");
        }
    }
    let count = calls.lines().count();
    scratch.case("square/sample", "1\n".repeat(count), "1\n".repeat(count));
    let solve = format!("pub fn solve(input: &mut judge_io::Input, output: &mut judge_io::Output) -> judge_io::Result<()> {{ {calls} Ok(()) }}");
    scratch.write("crates/square/examples/generator.rs", "fn main() { panic!() }");

    for code in [format!("{modules} use own_exported_macro::times;"), String::new()] {
        scratch.write(LIBRARY, code + &solve);
        scratch
            .xtask(&["bundle", "square", "-o", "bundle.rs"])
            .expect(0, &["the generator failed"]);
        assert_eq!(run_bundle(&scratch, "2021", &"2\n".repeat(count)).stdout, "4\n".repeat(count));
        for unused in ["nom_crate", "dead code", "never bundled"] {
            assert!(!scratch.read("bundle.rs").contains(unused), "{unused}");
        }
    }
    scratch.write(LIBRARY, "pub use cargo_variable::solve;");
    scratch
        .xtask(&["bundle", "square"])
        .expect(1, &["crates/cargo_variable/lib.rs:5: `env!` cannot be bundled"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn nom_comes_with_its_licence_and_a_large_crate_is_pruned() {
    let scratch = with_starter();
    let code = include_str!("../fixtures/combinators.rs");
    scratch.write(LIBRARY, code.replace("a dead constant", &"dead ".repeat(14_000)));
    scratch.case("square/sample", "10,||/,-2\n", "sum  22H\n");
    let phrases = ["note: the problem's own crate is pruned", "passes 1 case"];
    scratch.xtask(&["bundle", "square", "-o", "bundle.rs"]).expect(0, &phrases);
    let bundle = scratch.read("bundle.rs");
    assert!(bundle.len() <= 65_536 && bundle.contains("Permission is hereby granted"));
    assert!(!bundle.contains("dead dead") && !bundle.contains("struct Many0"));
    assert_eq!(run_bundle(&scratch, "2024", "1,2\n").stdout, "sum   6H\n");
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_problem_with_a_tolerance_is_bundled_and_a_large_one_gets_a_warning() {
    let scratch = with_starter();
    scratch.append(MANIFEST, "[package.metadata.judge]\ntolerance = 1e-6\n");
    // This parser names nothing of nom's, and needs it all the same.
    let code = format!("input.attempt(|text| Ok((text, {:?})))", "long ".repeat(14_000));
    scratch
        .write(LIBRARY, starter_with(&code).replace("let hand", "assert!(count < 14); let hand"));
    scratch.case("square/sample", "1 TD", "10.000001");
    // What was written before a panic comes out, of the binary and of the bundle.
    scratch.case("square/panic", "1 KD 14 ", "King");
    scratch.write("testdata/square/panic.status", "101");
    scratch.xtask(&["verify", "square"]).expect(0, &[]);
    scratch.xtask(&["bundle", "square"]).expect(0, &["warning: that is over 64 KiB"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_bundle_that_would_not_do_is_never_written() {
    let scratch = with_starter();
    let refuses = |folder, phrases: &[&str]| {
        assert_eq!(
            scratch.xtask(&["bundle", folder, "-o", "bundle.rs"]).expect(1, phrases).stdout,
            ""
        );
        assert!(!scratch.path("bundle.rs").exists());
    };
    scratch.write("testdata/square/other/args", "--flag");
    refuses("square/other", &["no judge variant has the `args`"]);

    depend_on(&scratch, "anyhow.workspace = true");
    scratch.write(LIBRARY, starter_with("anyhow::Ok(()).unwrap()"));
    refuses("square", &["src/lib.rs:9: the solution uses `anyhow`, which cannot be inlined"]);
    scratch.write(LIBRARY, starter_with("Some(1).context(2).unwrap()") + "use anyhow::Context;");
    refuses("square", &["src/lib.rs:18: the solution uses `anyhow`"]);

    // What is not used is no obstacle, so these get as far as the checks.
    let unused =
        "use anyhow::ensure; pub fn other() -> anyhow::Result<()> { ensure!(false); Ok(()) }";
    let is_bundle = "std::env::args().next().unwrap().contains(\"bundle\")";
    scratch.write(
        LIBRARY,
        starter_with(&format!("if {is_bundle} {{ writeln!(output, \"!\")? }}")) + unused,
    );
    refuses("square", &["the bundle fails square/sample", "WA"]);
    let beyond_the_sample = format!("assert!(count < 5 || !{is_bundle}); let hand");
    scratch.write(LIBRARY, starter_with("").replace("let hand", &beyond_the_sample));
    refuses("square", &["the bundle differs from the binary", "seed"]);
}

/// The program writes first, and mixes std's streams with judge-io's.
#[cfg(unix)]
#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_solution_may_speak_first_and_use_the_streams_of_std() {
    let scratch = with_starter();
    scratch.xtask(&["new", "talk", "--template", "blank"]).expect(0, &[]);
    assert_eq!(scratch.files_in("crates/talk"), ["Cargo.toml", "src/lib.rs", "src/main.rs"]);
    let body = r#"std::thread::spawn(|| println!("1")).join().unwrap();
        let first = std::io::stdin().lines().next().unwrap().unwrap();
        output.line(first)?;
        output.line(unsafe { input.read::<u8, _>()?.unchecked_add(1) })?;"#;
    let library = scratch.read("crates/talk/src/lib.rs").replace("let _ = (input, output);", body);
    scratch.write("crates/talk/src/lib.rs", &library);
    scratch.write("testdata/talk/case.in", "");
    let talk = "sh -c 'read a; echo 2; read b; echo 3; read c; test $a$b$c = 124'";
    scratch.xtask(&["verify", "talk", "--interactor", talk]).expect(0, &[]);
    scratch.xtask(&["bundle", "talk", "--interactor", talk]).expect(0, &["passes 1 case"]);
}

/// Some ways to the clipboard turn any other character into `?`. Comments never enter a bundle.
#[test]
fn all_that_our_libraries_put_into_a_bundle_is_ascii() {
    for library in ["cards-core", "judge-io", "judge-print"] {
        let files = WalkDir::new(workspace_root().join("crates").join(library).join("src"));
        for file in
            files.into_iter().map(|file| file.unwrap().into_path()).filter(|path| path.is_file())
        {
            for line in fs::read_to_string(&file).unwrap().lines() {
                let is_comment = line.trim_start().starts_with("//");
                assert!(is_comment || line.is_ascii(), "{}: {line}", file.display());
            }
        }
    }
}
