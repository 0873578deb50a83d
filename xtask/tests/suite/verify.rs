//! Every verdict and every refusal.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn finished_runs_get_their_verdicts_in_a_stable_order() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/a.1", "1\n", "1\n");
    scratch.case("puppet/b", "1\n", "2\n");
    scratch.case("puppet/c", "1  2\n", "1 2\n");
    scratch.case("puppet/d", "!crash", "");
    scratch.case("puppet/e", "!flood", "");
    scratch.case("puppet/f", "!exit", "");
    scratch.write("testdata/puppet/f.status", "3\n");
    scratch.case("puppet/g", "", "");
    scratch.write("testdata/puppet/g.status", "1");
    scratch.case("puppet/h", "", "");
    scratch.write("testdata/puppet/h.err", "other\n");
    scratch.write("testdata/puppet/i.in", "");
    scratch.write("testdata/puppet/i.ans", "");
    scratch.write("testdata/puppet/i.err", "done\n");
    let ran = scratch
        .xtask(&["verify"])
        .expect(1, &["RE  puppet/d", "as ordered", "rerun: cargo xtask verify puppet/d\n"]);
    let unindented = ran.stdout.lines().filter(|line| !line.starts_with(' ') && !line.is_empty());
    assert_eq!(
        unindented.collect::<Vec<_>>().join(", ").replace("puppet/", ""),
        "AC  a.1, WA  b, PE  c, RE  d, OLE e, AC  f, RE  g, WA  h, AC  i, 3 passed, 6 failed"
    );
}

#[test]
fn the_output_limit_is_twice_the_answer_plus_a_mebibyte() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/at", "x".repeat(6 + (1 << 20)), "abc");
    scratch.case("puppet/over", "x".repeat(7 + (1 << 20)), "abc");
    scratch.xtask(&["verify"]).expect(1, &["WA  puppet/at", "OLE puppet/over"]);
}

#[test]
fn a_slow_program_is_stopped() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/slow", "!sleep", "");
    let phrases = ["TLE puppet/slow", "rerun: cargo xtask verify puppet/slow --time-limit 0.2\n"];
    let ran = scratch.xtask(&["verify", "--time-limit", "0.2"]).expect(1, &phrases);
    assert!(!ran.stderr.contains("built again"), "it has no library: {}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_the_programs_own() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/greedy/hog", "!hog", "");
    scratch.case("puppet/greedy/spike", "!spike", "");
    scratch.case("puppet/greedy/then", "!spike, then sleep", "");
    // As a `--program`, it has no debug build to run each failure again.
    let flags = ["--memory-limit", "30", "--program", &scratch.puppet()];
    let ran = scratch.xtask(&[&["verify"], &flags[..]].concat());
    assert_eq!(ran.verdicts(), "MLE greedy/hog, MLE greedy/spike, MLE greedy/then");

    // Holding this answer lifts xtask's own peak above that of the programs after it.
    scratch.case("puppet/later/0", "", "x".repeat(50 << 20));
    (1..=20).for_each(|number| scratch.case(&format!("puppet/later/{number}"), "!spike", ""));
    let ran = scratch.xtask(&[&["verify", "puppet/later"], &flags[..]].concat());
    assert_eq!(ran.expect(1, &["WA  puppet/later/0"]).stdout.matches("\nMLE").count(), 20);
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_stopped_too() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/any", "", "");
    let program = "sh -c 'sleep 600 & echo $! >pids; setsid sleep 600 & echo $! >>pids; wait'";
    scratch.xtask(&["verify", "--time-limit", "2", "--program", program]).expect(1, &["TLE"]);
    assert_eq!(scratch.read("pids").lines().count(), 2);
    for pid in scratch.read("pids").lines() {
        let is_gone = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty()
        };
        assert!((0..1000).any(is_gone), "{pid} lives");
    }
}

#[test]
fn args_reach_their_own_folder_and_no_foreign_program() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/own/args", "\u{FEFF}'a b' $c\r\n");
    scratch.case("puppet/own/case", "", "[a b]\n[$c]\n");
    scratch.case("puppet/own/below/case", "", "");
    scratch.xtask(&["verify"]).expect(0, &["2 passed, 0 failed"]);

    scratch.write("other/puppet/args", "ignored");
    scratch.write("other/puppet/case.in", "");
    scratch.write("other/puppet/case.out", "[x;y]\n");
    scratch.write("other/puppet/case.err", "ignored");
    let program = format!("{} 'x;y'", scratch.puppet());
    scratch
        .xtask(&["verify", "--testdata", "other", "--program", &program])
        .expect(0, &["1 passed, 0 failed"]);
    scratch
        .xtask(&["verify", "--program", "no-such-program"])
        .expect(1, &["cannot start `no-such-program`"]);
}

#[test]
fn args_and_a_status_may_be_utf_16_as_powershell_writes_them() {
    let scratch = Scratch::with_puppet();
    let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    scratch.case("puppet/exit", "!exit", "");
    scratch.write("testdata/puppet/exit.status", utf_16("\u{FEFF}3\r\n"));
    scratch.case("puppet/echo", "", "[é]\n");
    scratch.write("testdata/puppet/args", utf_16("\u{FEFF}é\r\n"));
    scratch.xtask(&["verify"]).expect(0, &["2 passed"]);
    scratch.write("testdata/puppet/args", b"\xE9");
    scratch.xtask(&["verify"]).expect(1, &["args: it is neither UTF-8 nor UTF-16"]);
}

#[test]
fn filters_match_whole_parts_of_a_path() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/one/a", "", "");
    scratch.case("puppet/one/ab", "", "wrong");
    scratch.case("puppet/two/b", "", "");
    scratch
        .xtask(&["verify", "puppet/one/a", "puppet/two/", "puppet/two/b.in"])
        .expect(0, &["2 passed, 0 failed"]);
    scratch
        .xtask(&["verify", "puppet/two", "puppet/on"])
        .expect(1, &["`puppet/on` matches no case", "1 passed, 1 failed"]);
}

#[test]
fn it_cannot_pass_by_accident() {
    let scratch = Scratch::with_puppet();
    scratch
        .xtask(&["verify"])
        .expect(1, &["puppet: the problem has no cases", "0 passed, 1 failed"]);
    scratch.xtask(&["verify", "--testdata", "testdata"]).expect(1, &["there are no cases"]);
    scratch
        .xtask(&["verify", "--testdata", "absent"])
        .expect(1, &["cannot read absent", "0 passed, 1 failed"]);

    scratch.case("no-crate/case", "", "");
    scratch.case("stray", "", "");
    scratch.write("testdata/puppet/a.in", "");
    scratch.write("testdata/puppet/b.ans", "");
    scratch.case("puppet/c", "", "");
    scratch.write("testdata/puppet/c.ans", "");
    scratch.case("puppet/d", "", "");
    scratch.write("testdata/puppet/d.status", "zero");
    scratch.case("puppet/e/case", "", "");
    scratch.write("testdata/puppet/e/args", "'open");
    let phrases = [
        "no crate solves `no-crate`",
        "stray: a case must be inside its problem's folder",
        "puppet/a: the .in has no answer",
        "puppet/b: there is a .ans file but no .in",
        "puppet/c: there is both a .out and a .ans",
        "puppet/d: the .status file must hold one number",
        "has an unclosed quote",
        "0 passed, 7 failed",
    ];
    scratch.xtask(&["verify"]).expect(1, &phrases);

    scratch.write("crates/puppet/src/main.rs", "broken");
    scratch.xtask(&["verify", "puppet/c"]).expect(1, &["the build failed", "0 passed, 1 failed"]);
}

#[test]
fn a_program_of_ones_own_runs_any_tree() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "");
    scratch.xtask(&["verify"]).expect(0, &[]);
    for file in
        ["flat.in", "flat.out", "sample/1.in", "sample/1.ans", "secret/a/B.IN", "secret/a/B.OUT"]
    {
        scratch.write(format!("data/{file}"), "1\n");
    }
    let ran = scratch.xtask(&["verify", "--testdata", "data", "--program", &scratch.puppet()]);
    assert_eq!(ran.expect(0, &[]).verdicts(), "AC flat, AC sample/1, AC secret/a/B");
}

#[test]
fn a_broken_problem_does_not_hide_the_others() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "");
    for (name, table, code) in [
        ("broken", "", "not Rust"),
        ("typo", "[package.metadata.judge]\ntolerence = 1", "fn main() {}"),
        ("variant", "[package.metadata.judge-variants]\na.slove = 'a'", "fn main() {}"),
    ] {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{table}");
        scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
        scratch.write(format!("crates/{name}/src/main.rs"), code);
        scratch.case(&format!("{name}/case"), "", "");
    }
    let phrases = [
        "broken: the build failed",
        "`tolerence`: unknown key",
        "`slove`",
        "AC  puppet/case",
        "1 passed, 3 failed",
    ];
    scratch.xtask(&["verify"]).expect(1, &phrases);
    scratch.xtask(&["verify", "puppet"]).expect(0, &["1 passed, 0 failed"]);
}

#[test]
fn judges_files_run_beside_a_sample_with_the_args_of_their_folder() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/puppet/args", "a");
    scratch.case("puppet/sample", "", "[a]\n");
    for (file, text) in
        [("in/10", ""), ("out/10", "[a]\n"), ("in/9", ""), ("out/9", ""), ("01", ""), ("01.a", "")]
    {
        scratch.write(format!("testdata/puppet/{file}"), text);
    }
    assert_eq!(scratch.xtask(&["verify"]).verdicts(), "WA 01, WA in/9, AC in/10, AC sample");
    let ran =
        scratch.xtask(&["verify", "--testdata", "testdata/puppet", "--program", &scratch.puppet()]);
    assert_eq!(ran.verdicts(), "AC 01, AC in/9, WA in/10, WA sample");
}

#[test]
fn each_problem_is_judged_by_its_own_binary_or_not_at_all() {
    let scratch = Scratch::with_puppet();
    for (name, binaries) in [("one", "a"), ("two", "a"), ("named", "a named"), ("unclear", "a b")] {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'");
        scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
        for binary in binaries.split(' ') {
            let code = format!("fn main() {{ print!(\"{name} {binary}\") }}");
            scratch.write(format!("crates/{name}/src/bin/{binary}.rs"), code);
            scratch.case(&format!("{name}/case"), "", format!("{name} {binary}"));
        }
    }
    let ran = scratch.xtask(&["verify", "one", "two", "named", "unclear"]);
    let ran = ran.expect(1, &["unclear: it has the binaries a, b"]);
    assert_eq!(ran.verdicts(), "error unclear, AC named/case, AC one/case, AC two/case");
}

#[test]
fn a_failure_is_traced_to_an_overflow_or_a_debug_assertion() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/assert", "!assert", "right");
    scratch.case("puppet/overflow", "!overflow", "900\n");
    let phrases = [
        "possible cause: a debug assertion fails at crates/puppet/src/main.rs:",
        "(no lines)",
        "possible cause: overflow at crates/puppet/src/main.rs:",
    ];
    scratch.xtask(&["verify"]).expect(1, &phrases);
}

#[test]
fn a_feature_that_one_problem_turns_on_does_not_reach_another() {
    let scratch = Scratch::with_puppet();
    scratch.write("crates/kit/Cargo.toml", "[package]\nname = 'kit'\n[features]\nmore = []");
    scratch.write("crates/kit/src/lib.rs", r#"pub const MORE: bool = cfg!(feature = "more");"#);
    for (name, more, answer) in [
        ("asks", "features = ['more'] }", "true"),
        ("plain", "features = [] }", "false"),
        ("passes-on", "features = [] }\n[features]\ndefault = ['kit/more']", "true"),
    ] {
        let manifest =
            format!("[package]\nname = '{name}'\n[dependencies]\nkit = {{ path = '../kit', {more}");
        scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
        scratch.write(
            format!("crates/{name}/src/main.rs"),
            r#"fn main() { print!("{}", kit::MORE) }"#,
        );
        scratch.case(&format!("{name}/case"), "", answer);
    }
    scratch.xtask(&["verify", "asks", "plain", "passes-on"]).expect(0, &["3 passed"]);
}

#[test]
fn a_long_run_ends_with_the_names_of_the_problems_that_failed() {
    let scratch = Scratch::with_puppet();
    (0..19).for_each(|number| scratch.case(&format!("data/right/{number}"), "", ""));
    scratch.case("data/wrong/1", "", "other");
    let program = scratch.puppet();
    let verify =
        || scratch.xtask(&["verify", "--testdata", "testdata/data", "--program", &program]);
    assert_eq!(verify().expect(1, &["19 passed, 1 failed\n"]).stderr, "");
    scratch.write("testdata/data/unanswered/1.in", "");
    assert_eq!(
        verify().expect(1, &["19 passed, 2 failed\n"]).stderr,
        "failed: unanswered, wrong\n"
    );
}

#[test]
fn a_second_answer_file_must_agree_with_the_first() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/1", "same", "same");
    scratch.write("testdata/puppet/1.exp", "same");
    scratch.xtask(&["verify"]).expect(0, &["1 passed"]);
    scratch.write("testdata/puppet/1.exp", "other");
    scratch.xtask(&["verify"]).expect(1, &["error: puppet/1: 1.out and 1.exp differ"]);
}

#[test]
fn a_problem_or_a_folder_without_cases_is_one_failure() {
    let scratch = Scratch::with_puppet();
    scratch.xtask(&["new", "round-x", "--template", "plain"]).expect(0, &[]);
    scratch.write("testdata/stray/notes.txt", "");
    for filter in ["round-x", "round", "round-x/sample", "stray"] {
        scratch.xtask(&["verify", filter]).expect(1, &["error: ", "\n0 passed, 1 failed"]);
    }
}

#[test]
fn inputs_with_no_answer_are_counted_but_change_no_verdict() {
    let scratch = Scratch::with_puppet();
    for file in ["a/in/1.txt", "a/out/1.txt", "a/in/2.txt", "b/01", "b/01.a", "b/02"] {
        scratch.write(format!("testdata/puppet/{file}"), "");
    }
    let note = "note: 2 inputs with no answer did not run; the first, puppet/a/in/2.txt, needs \
        testdata/puppet/a/out/2.txt\n2 passed, 0 failed\n";
    scratch.xtask(&["verify"]).expect(0, &[note]);
    scratch.write("testdata/puppet/a/out/2.txt", "");
    let ran = scratch.xtask(&["verify", "puppet/a"]).expect(0, &["2 passed"]);
    assert!(!ran.stdout.contains("note"), "{}", ran.stdout);

    scratch.write("package/problem.xml", "");
    scratch.write("package/tests/01", "");
    let package = ["verify", "--testdata", "package", "--program", "rustc -V"];
    scratch.xtask(&package).expect(1, &["there are no cases", "1 input with no", "01.a\n0 passed"]);
    let dialogue = [&package[..], &["--interactor", "rustc -V --"]].concat();
    scratch.xtask(&dialogue).expect(1, &["an empty one will do"]);
    scratch.write("package/tests/01.a", "");
    scratch.xtask(&dialogue).expect(0, &["1 passed"]);
    scratch.judge_puppet_by("interactor = 'rustc -V --'");
    scratch.xtask(&["verify"]).expect(0, &["needs testdata/puppet/b/02.a, and with an interactor"]);
}
