//! What a contestant does with a problem that came from the browser.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Scratch};

const MAIN: &str = "crates/task/src/main.rs";
const MANIFEST: &str = "crates/task/Cargo.toml";

/// The problem `task`, whose sample has this `answer`, and whose `main` has this `body`.
fn imported(answer: &str, body: &str) -> Scratch {
    let scratch = Scratch::with_puppet();
    import(&scratch, "task", "plain", "1\n", answer);
    scratch.write(MAIN, format!("fn main() {{ {body} }}"));
    scratch
}

fn add_key(scratch: &Scratch, line: &str) {
    scratch.edit(MANIFEST, "time-limit", &format!("{line}\ntime-limit"));
}

#[test]
fn a_tolerance_is_suggested_for_decimals_and_wins_over_lines() {
    let scratch = imported("2.5000000000 100000\n", r#"println!("2.5 100000")"#);
    scratch.case("task/far", "", "2.51 100000");
    scratch.case("task/integer", "", "2.5 100001");
    let report =
        scratch.xtask(&["verify", "task"]).expect(1, &["WA  task/sample-1", "`tolerance = 1e-6`"]);
    assert_eq!(report.stdout.matches("`tolerance").count(), 1);
    add_key(&scratch, "tolerance = 1e-6");
    assert_eq!(
        scratch.xtask(&["verify", "task"]).verdicts(),
        "WA task/far, WA task/integer, AC task/sample-1"
    );
}

#[test]
fn an_example_checker_decides_unless_a_flag_or_the_key_replaces_it() {
    let scratch = imported("one answer\n", r#"println!("another")"#);
    let manifest = scratch.read(MANIFEST);
    scratch.xtask(&["new", "task", "--add", "checker"]).expect(0, &[]);
    assert_eq!(scratch.read(MANIFEST), manifest);
    scratch.write("crates/task/examples/task-checker.rs", "fn main() {}");
    for key in ["", "ignore-case = true", "tolerance = 1e6"] {
        add_key(&scratch, key);
        let ran = scratch.xtask(&["verify", "task"]).expect(0, &[]);
        assert!(!ran.stderr.contains("note"), "{}", ran.stderr);
    }
    scratch.xtask(&["verify", "task", "--compare", "lines"]).expect(1, &["WA"]);
    add_key(&scratch, "checker = 'rustc --no-such-flag'");
    scratch.xtask(&["verify", "task"]).expect(1, &["WA", "no-such-flag"]);
    std::fs::remove_dir_all(scratch.path("crates/task/examples")).unwrap();
    scratch.write(MANIFEST, manifest);
    add_key(&scratch, "checker = 'rustc --version --'");
    scratch.xtask(&["verify", "task"]).expect(0, &[]);
}

#[test]
fn each_starter_fails_until_it_is_written_and_overwrites_nothing() {
    let scratch = imported("1\n", r#"println!("1")"#);
    let file = |role: &str| format!("crates/task/examples/task-{role}.rs");
    let write = |role: &str, code: &str| {
        let starter = scratch.read(&file(role));
        scratch.edit(
            &file(role),
            starter.lines().find(|line| line.contains("not written")).unwrap(),
            code,
        );
    };
    let add = |roles| scratch.xtask_from("crates/task", &["new", ".", "--add", roles]);
    let stress = || scratch.xtask(&["stress", "task", "--runs", "1"]);
    add("generator,reference").expect(0, &[&file("generator"), &file("reference")]);
    stress().expect(1, &["the generator is not written yet"]);
    write("generator", "");
    stress().expect(1, &["the reference is not written yet"]);
    write("reference", "");
    // The second number of SplitMix64 for seed 0 is 7960286522194355700.
    scratch.edit(MAIN, "1", "2");
    stress().expect(1, &["WA from task", "input:\n1\n1\n1\n"]);
    scratch.edit(MAIN, "2", "1");

    add_key(&scratch, "ignore-case = true");
    add("reference,checker").expect(0, &["exists already", &file("checker")]);
    assert!(!scratch.read(&file("reference")).contains("not written"));
    scratch.xtask(&["verify", "task"]).expect(1, &["the checker is not written yet"]);
    write(
        "checker",
        r#"if [input.read::<u8>()?, output.read()?] == [1, 1] && input.word().is_none() && answer.read::<u8>()? == 1 { Ok(()) } else { Err("no".into()) }"#,
    );
    scratch.xtask(&["verify", "task"]).expect(0, &[]);
    stress().expect(1, &["the checker says:\n        no"]);
    add("checker").expect(1, &["nothing was added"]);

    add("interactor").expect(0, &["testdata/task/1.in"]);
    let ran = scratch.xtask(&["verify", "task"]).expect(1, &["the interactor is not written yet"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    write("interactor", "");
    scratch.xtask(&["verify", "task"]).expect(1, &["WA", "`1` is wrong"]);
    let crash = format!("{} --crash", scratch.puppet());
    scratch
        .xtask(&["verify", "task", "--program", &crash])
        .expect(1, &["RE", "the solution said no more"]);
}

#[test]
fn what_the_cases_cannot_judge_is_bundled_only_on_request() {
    let scratch = imported("one answer\n", "");
    let mark = scratch.path("ran");
    scratch.write(MAIN, format!("fn main() {{ std::fs::write({mark:?}, []).unwrap() }}"));
    scratch
        .xtask(&["bundle", "task", "--skip-cases"])
        .expect(0, &["fn main", "was not run on any input"]);
    assert!(!mark.exists());
    scratch
        .xtask(&["bundle", "task"])
        .expect(1, &["the bundle fails task/sample-1", "--skip-cases"]);
    assert!(mark.exists());

    let is_binary = r#"!std::env::args().next().unwrap().contains("bundle")"#;
    scratch.write(MAIN, format!(r#"fn main() {{ if {is_binary} {{ println!("one answer") }} }}"#));
    let ran = scratch.xtask(&["bundle", "task"]).expect(1, &["the bundle fails task/sample-1"]);
    assert!(!ran.stderr.contains("--skip-cases"), "{}", ran.stderr);

    std::fs::remove_dir_all(scratch.path("testdata/task")).unwrap();
    scratch
        .xtask(&["bundle", "task"])
        .expect(1, &["testdata/task has no case", "sample.in", "--skip-cases"]);
    scratch.write(MAIN, "not Rust");
    scratch.xtask(&["bundle", "task", "--skip-cases"]).expect(1, &["the build failed"]);
}

#[test]
fn a_forgotten_trace_gets_a_warning() {
    let scratch = imported("1\n", r#"println!("{}", dbg!(1))"#);
    scratch
        .xtask(&["bundle", "task"])
        .expect(0, &["warning: the bundle writes to stderr on task/sample-1", "1 = 1"]);
    scratch.edit(MAIN, "dbg!(1)", "if cfg!(debug_assertions) { dbg!(1) } else { 1 }");
    assert!(!scratch.xtask(&["bundle", "task"]).expect(0, &[]).stderr.contains("warning"));
}

#[test]
fn a_path_names_a_problem_or_a_case_unless_it_has_a_meaning_already() {
    let scratch = imported("1\n", r#"println!("1")"#);
    scratch.case("task/more/other", "", "1");
    scratch.case("puppet/case", "", "");
    for (folder, filter, count) in [
        ("", "crates/task/", 2),
        ("", "./testdata/task", 2),
        ("", "testdata/task/sample-1.out", 1),
        ("crates/task/src", ".", 2),
        ("crates/task", "../../testdata/task/more", 1),
        ("testdata/task", "sample-1.in", 1),
        ("crates/task", "./", 3),
    ] {
        scratch.xtask_from(folder, &["verify", filter]).expect(0, &[&format!("\n{count} passed")]);
    }
    for folder in ["crates/task/src", "testdata/task/more"] {
        scratch.xtask_from(folder, &["verify"]).expect(0, &["\n2 passed"]);
    }
    scratch.xtask_from("testdata", &["verify"]).expect(0, &["\n3 passed"]);
    scratch.xtask_from("testdata/task", &["verify", "--testdata", ".."]).expect(0, &["\n3 passed"]);
    scratch.xtask_from("crates/task", &["verify", "typo"]).expect(1, &["matches no case"]);
    scratch.xtask_from("crates/task", &["run", "typo"]).expect(1, &["no crate solves `typo`"]);
    scratch.xtask(&["run", "crates/task"]).expect(0, &["1\n"]);
    scratch.xtask(&["bundle", "testdata/task/"]).expect(0, &["task: "]);
    scratch
        .xtask(&["stress", "crates/puppet", "--runs", "1"])
        .expect(0, &["puppet: no difference"]);
    scratch.xtask_from("crates/puppet", &["bench", ".", "--size", "1"]).expect(0, &["\npuppet "]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_bundle_runs_main_unless_a_variant_names_a_function() {
    let scratch = Scratch::with_new_problem("other");
    import(&scratch, "task", "blank", "", "2\n");
    let function = |name, number| {
        format!("pub fn {name}(_: &mut judge_io::Input, output: &mut judge_io::Output) -> judge_io::Result<()> {{ output.line({number}) }}\n")
    };
    let library = format!("{}pub mod second {{ {} }}", function("solve", 1), function("solve", 2));
    scratch.write("crates/task/src/lib.rs", &library);
    let printed = || {
        let ran = scratch.xtask(&["bundle", "task", "--skip-cases"]).expect(0, &[]);
        assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
        (scratch.run_bundle(&ran.stdout, "").stdout, ran.stdout)
    };
    for solve in ["task::second::solve", "solve", "|input, output| solve(input, output)"] {
        let main = format!("#[allow(unused)] use task::second::solve;\nfn main() -> std::process::ExitCode {{ judge_io::main!({solve}) }}");
        scratch.write(MAIN, format!("//! Docs.\n{main}"));
        let (output, bundle) = printed();
        assert_eq!(output, "2\n");
        assert!(bundle.find(function("solve", 1).as_str()).unwrap() < bundle.find(&main).unwrap());
    }
    let plain = "fn main() { println!(\"3\") }\n";
    scratch.write(MAIN, plain);
    assert_eq!(printed().1.split_once('\n').unwrap().1, plain);

    scratch.edit(MANIFEST, "[dependencies]", "[dependencies]\nclap.workspace = true");
    scratch.write(MAIN, "fn main() {\n    clap::Command::new(\"task\").get_matches();\n}");
    let ran =
        scratch.xtask(&["bundle", "task"]).expect(1, &["main.rs:2: the solution uses `clap`"]);
    scratch.append(MANIFEST, ran.stderr.split_once("Cargo.toml:").unwrap().1);
    assert_eq!(printed().0, "1\n");
}
