//! A verdict is about the sources as they are now, whatever their dates.

use pretty_assertions::assert_eq;

use crate::scratch::{add_problem, old_date, Ran, Scratch};

const MAIN: &str = "crates/task/src/main.rs";
const AGAIN: &str = "note: building again";

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}) }}")
}

#[test]
fn a_file_with_an_old_date_is_built_wherever_it_is() {
    let scratch = Scratch::with_puppet();
    let main = printing("kit::one() * include!(\"../../../in cluded\")");
    add_problem(&scratch, "task", &main, "outside", "", "pub fn one() -> u8 { 1 }");
    scratch.write("in cluded", "1");
    let run = |flags: &[&str]| scratch.xtask(&[&["run", "task"], flags].concat());
    for flags in [&[][..], &["--debug"]] {
        assert_eq!(run(flags).expect(0, &[]).stdout, "1\n");
    }

    scratch.write_with_old_date("in cluded", "2");
    assert_eq!(run(&["--debug"]).stdout, "2\n");
    // This text has been built before, but not last.
    scratch.write_with_old_date("in cluded", "1");
    assert_eq!(run(&["--debug"]).stdout, "1\n");
    // The library is stale beneath a program that cargo does build again.
    scratch.write(MAIN, main + "\n");
    scratch.write_with_old_date("outside/task-kit/src/lib.rs", "pub fn one() -> u8 { 3 }");
    assert_eq!(run(&[]).stdout, "3\n");

    scratch.write_with_old_date(MAIN, "not Rust");
    scratch.xtask(&["verify", "task"]).expect(1, &["the build failed"]);
    assert_eq!(scratch.path(MAIN).metadata().unwrap().modified().unwrap(), old_date());
}

#[test]
fn only_what_has_no_record_is_built_twice() {
    let scratch = Scratch::with_puppet();
    for name in ["task", "broken"] {
        scratch.write(format!("crates/{name}/Cargo.toml"), format!("[package]\nname = '{name}'"));
        scratch.write(format!("crates/{name}/src/main.rs"), "not Rust");
        scratch.case(&format!("{name}/case"), "", "1\n");
    }
    let verify = |phrase| scratch.xtask(&["verify", "task", "broken"]).expect(1, &[phrase]).stderr;
    // The two are built together, and the error in one must not cost the other its record.
    scratch.write(MAIN, printing("1"));
    assert!(!verify("AC  task").contains(AGAIN));
    assert!(!verify("AC  task").contains("Compiling task"));
    std::fs::remove_dir_all(scratch.path("target/xtask.stamps")).unwrap();
    assert!(verify("AC  task").contains("Compiling task"));
}

#[test]
fn a_checkout_is_not_judged_by_the_build_of_another() {
    let [one, other] = [(); 2].map(|()| Scratch::with_puppet());
    for (scratch, status) in [(&one, "0"), (&other, "1")] {
        let checker = "fn main() { std::process::exit(kit::STATUS) }";
        let library =
            r#"pub const STATUS: i32 = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/status"));"#;
        scratch.write("crates/puppet/examples/puppet-checker.rs", checker);
        scratch.append("crates/puppet/Cargo.toml", "[dependencies]\nkit.path = '../kit'");
        scratch.write("crates/kit/Cargo.toml", "[package]\nname = 'kit'");
        scratch.write("crates/kit/src/lib.rs", library);
        scratch.write("crates/kit/status", status);
        scratch.case("puppet/case", "", "");
    }
    for (scratch, status) in [(&other, 1), (&one, 0)] {
        let mut command = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        command.arg("verify").env("CARGO_TARGET_DIR", one.path("shared"));
        Ran::of(&mut command).expect(status, &[]);
    }
}

#[test]
fn what_a_build_script_reads_and_what_changes_during_a_build_count_too() {
    let scratch = Scratch::with_puppet();
    let kit = r#"pub const N: u8 = include!(concat!(env!("OUT_DIR"), "/n"));"#;
    add_problem(&scratch, "task", &printing("kit::N"), "crates", "edition = '2021'", kit);
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=n");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n", std::fs::read("n").unwrap()).unwrap();
    }"#;
    scratch.write("crates/task-kit/build.rs", script);
    for number in ["1", "2"] {
        scratch.write_with_old_date("crates/task-kit/n", number);
        assert_eq!(scratch.xtask(&["run", "task"]).stdout.trim(), number);
    }

    assert!(!scratch.xtask(&["run", "task"]).stderr.contains("Compiling"));

    #[cfg(unix)]
    {
        scratch.write_with_old_date("other.rs", &printing("4"));
        scratch.write(
            "swap",
            format!("#!/bin/sh\n\"$@\" && case \"$*\" in *main.rs*) mv other.rs {MAIN}; esac"),
        );
        let run = "RUSTC_WRAPPER=$PWD/swap $XTASK run task";
        scratch.write(MAIN, printing("3"));
        assert_eq!(scratch.shell(&format!("chmod +x swap; {run}")).stdout, "3\n");
        assert_eq!(scratch.xtask(&["run", "task"]).stdout, "4\n");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_or_a_link_that_is_swapped_during_a_build_counts_too() {
    for (start, swap) in [
        ("mv old crates/task/src", "mv crates/task/src old; mv new crates/task/src"),
        ("ln -s ../../old crates/task/src", "ln -sfn ../../new crates/task/src"),
        (
            "ln -s old near; mkdir crates/task/src; ln -s ../../../near/main.rs crates/task/src",
            "ln -sfn new near",
        ),
    ] {
        let scratch = Scratch::with_puppet();
        scratch.write("crates/task/Cargo.toml", "[package]\nname = 'task'");
        scratch.write_with_old_date("old/main.rs", &printing("1"));
        scratch.write_with_old_date("new/main.rs", &printing("2"));
        scratch
            .write("swap", format!("#!/bin/sh\n\"$@\" && case \"$*\" in *main.rs*) {swap}; esac"));
        let run = format!("{start}; chmod +x swap; RUSTC_WRAPPER=$PWD/swap $XTASK run task");
        assert_eq!(scratch.shell(&run).stdout, "1\n");
        assert_eq!(scratch.xtask(&["run", "task"]).stdout, "2\n", "{swap}");
    }
}
