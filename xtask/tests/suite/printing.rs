//! All that a solution prints comes out, and in order.

use pretty_assertions::assert_eq;

use crate::scratch::{import, Ran, Scratch};

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn neither_an_exit_nor_a_println_upsets_the_output_of_a_binary_or_its_bundle() {
    let scratch = Scratch::with_new_problem("cards");
    import(&scratch, "blank", "blank", "exit", "1\n");
    for name in ["blank", "cards"] {
        let library = format!("crates/{name}/src/lib.rs");
        let template = scratch.read(&library);
        let (first_lines, _) = template.split_once("\nuse ").unwrap();
        scratch.write(&library, [first_lines, include_str!("../fixtures/printing.rs")].concat());
        let racing = format!("1\n{}end\n", "2\n".repeat(220_000));
        for (order, printed) in [
            ("exit", "1\n"),
            ("exit-in-line", "1\n<"),
            ("exit-in-println", "1\n<"),
            ("exit-on-a-thread", "1\n"),
            ("exit-beside-a-lock", "1\n"),
            ("exit-in-an-iterator", "1\n2 3"),
            ("exit-in-a-tuple", "1\n2 <"),
            ("panic-in-line", "1\n2 <"),
            ("println-on-a-thread", "1\n2\nend\n"),
            ("println-in-place", "1\n2\n3end\n"),
            ("exit-in-place", "1\n"),
            ("read-in-place", "1\nend\n"),
            ("racing", &racing),
            ("mixed", "1\n2 3\n4\n5\n\nend\n"),
            ("argument", "1\n2\n3\nend\n"),
            ("println-in-line", "1\n<2>\nend\n"),
            ("line-in-println", "1\n<2>\nend\n"),
        ] {
            // Windows flushes only at an exit on the solution's own thread.
            let is_lost =
                cfg!(windows) && ["exit-on-a-thread", "exit-beside-a-lock"].contains(&order);
            scratch.case(&format!("{name}/{order}"), order, if is_lost { "" } else { printed });
        }
        scratch.write(format!("testdata/{name}/panic-in-line.status"), "101");
    }
    scratch.case("cards/sample", "exit", "1\n");
    let ran = scratch.xtask(&["verify", "blank", "cards"]).expect(0, &["36 passed"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    #[cfg(target_os = "linux")]
    for order in ["exit", "exit-beside-a-lock"] {
        let run = |stdout: std::process::Stdio| {
            let input = format!("testdata/blank/{order}.in");
            let mut command = scratch.command(env!("CARGO_BIN_EXE_xtask"));
            Ran::of(command.args(["run", "blank", "--input", &input]).stdout(stdout))
        };
        let error = "\nerror: cannot write the output: No space left on device (os error 28)\n";
        run(std::fs::File::create("/dev/full").unwrap().into()).expect(1, &[error, "status: 1"]);
        let (_, closed_pipe) = std::io::pipe().unwrap();
        assert!(!run(closed_pipe.into()).expect(0, &[]).stderr.contains("error"));
    }
    for edition in ["edition.workspace = true", "edition = '2024'"] {
        scratch.edit("crates/blank/Cargo.toml", "edition.workspace = true", edition);
        let bundle = scratch.xtask(&["bundle", "blank"]).expect(0, &["passes 18 cases"]);
        assert!(!bundle.stderr.contains("note"), "{}", bundle.stderr);
        scratch.write("blank.rs", bundle.stdout);
    }
    // A static C library drops no thread-local at an exit.
    if cfg!(target_os = "linux") {
        let flags = ["--edition=2024", "-Ctarget-feature=+crt-static", "blank.rs"];
        Ran::of(scratch.command("rustc").args(flags)).expect(0, &[]);
        scratch.xtask(&["verify", "blank", "--program", "./blank"]).expect(0, &["18 passed"]);
    }
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_library_that_prints_takes_the_same_three_lines() {
    let scratch = Scratch::with_new_problem("task");
    scratch.write(
        "crates/kit/Cargo.toml",
        "[package]\nname = 'kit'\nedition = '2021'\n[dependencies]\n",
    );
    scratch.edit("crates/task/Cargo.toml", "[dependencies]", "[dependencies]\nkit.path = '../kit'");
    let solve = "use judge_io::*; pub fn solve(_: &mut Input, output: &mut Output) -> Result<()> {
        output.line(1)?; kit::say(2); output.line(3) }";
    scratch.write("crates/task/src/lib.rs", solve);
    scratch.case("task/sample", "", "1\n2\n3\n");
    let kit = r#"pub fn say(number: u8) { println!("{number}") }"#;
    scratch.write("crates/kit/src/lib.rs", kit);
    scratch.xtask(&["verify", "task"]).expect(1, &["cause: the same lines in another order"]);

    let readme = include_str!("../../../crates/judge-print/README.md");
    let lines = readme.lines().skip_while(|&line| line != "```rust").skip(1).take(3);
    scratch.write("crates/kit/src/lib.rs", Vec::from_iter(lines.chain([kit])).join("\n"));
    scratch.append("crates/kit/Cargo.toml", "judge-print.workspace = true");
    scratch.xtask(&["verify", "task"]).expect(0, &[]);
    scratch.xtask(&["bundle", "task"]).expect(0, &["passes 1 case"]);
}

/// `cli::print` gives standard output a second buffer.
#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn several_writers_and_flushes_on_other_threads_lose_nothing_and_split_no_line() {
    let scratch = Scratch::with_new_problem("task");
    let template = scratch.read("crates/task/src/lib.rs");
    let (first_lines, _) = template.split_once("\nuse ").unwrap();
    scratch.write(
        "crates/task/src/lib.rs",
        [first_lines, include_str!("../fixtures/writers.rs")].concat(),
    );
    let printed = |order: &str| {
        scratch.write("input", order);
        scratch.xtask(&["run", "task", "--input", "input"]).expect(0, &[]).stdout
    };
    assert_eq!(printed("nested"), "1\n2\n3\n4\n5\n6\n7\n");
    assert_eq!(printed("nested-in-place"), "1\n2\n3\n");
    assert_eq!(printed("exit-in-nested"), "1\n2\n3\n");

    for (order, counts) in [("two-threads", [30_000, 30_000, 0]), ("race", [300_000, 0, 10_000])] {
        let text = printed(order);
        for (name, count) in ["a", "b", "c"].into_iter().zip(counts) {
            let own = text.lines().filter(|line| line.starts_with(name));
            assert!(own.eq((0..count).map(|n| format!("{name} {n} {n}"))), "{order}: {name}");
        }
        assert_eq!(text.lines().count(), counts.iter().sum::<usize>());
    }
}
