use pretty_assertions::assert_eq;

use super::*;

/// Each of these files holds its own name.
fn folder_with(files: &str) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for name in files.split_whitespace() {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), name).unwrap();
    }
    root
}

/// Each case among these files, with the name of its answer's file or with its fault.
fn cases_among(files: &str) -> Vec<String> {
    let root = folder_with(files);
    let describe = |case: &Case| match case.input().and_then(|_| case.expected()) {
        Ok(expected) => String::from_utf8(expected.stdout.unwrap_or_default()).unwrap(),
        Err(fault) => fault.to_string(),
    };
    let cases = find(root.path()).unwrap();
    cases.iter().map(|case| format!("{}: {}", case.name, describe(case))).collect()
}

#[test]
fn files_that_share_a_name_are_a_case_and_hidden_ones_are_not() {
    let found = cases_among("a.in a.out b/c.IN b/c.ans d.ans notes.txt .e.in .git/f.in");
    assert_eq!(found, ["a: a.out", "b/c: b/c.ans", "d: there is a .ans file but no .in"]);
}

#[test]
fn a_word_for_output_in_place_of_the_word_for_input_names_the_answer() {
    let found = cases_among(
        "1.inp 1.out 1.err 2.inp 2.in 2.out 3.inp t1/SUM.INP t1/SUM.OUT f.in1 f.out1 1.in.txt 1.out.txt
         in1.txt out1.txt in2.txt out2.txt ans2.txt in3.txt input1.txt Output1.txt é-in é-out
         input4.txt output4.txt ans4.txt main.txt maout.txt transcript-1.input.txt transcript-1.output.txt",
    );
    let expected = [
        "1: 1.out",
        "1.in.txt: 1.out.txt",
        "2: 2.out",
        "f.in1: f.out1",
        "in1.txt: out1.txt",
        "in2.txt: ans2.txt",
        "input1.txt: Output1.txt",
        "input4.txt: ans4.txt",
        "t1/SUM: t1/SUM.OUT",
        "é-in: é-out",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_programs_output_or_a_backup_is_never_the_answer() {
    for (files, found) in [
        ("input.txt output.txt expected_output.txt", "input.txt: expected_output.txt"),
        ("input.txt output.txt ExpectedOutput.txt", "input.txt: ExpectedOutput.txt"),
        ("input.txt output.txt expected.txt", "input.txt: expected.txt"),
        ("in1 out1 exp1 in2 out2 out-correct2", "in1: exp1, in2: out-correct2"),
        ("1.inp 1.out 1.exp 1.err 2.in 2.EXP 3.exp", "1: 1.exp, 2: 2.EXP"),
        ("1.in 1.out 1.exp", "1: 1.out and 1.exp differ: keep only the answer"),
        ("in/1.in out/1.out out/1.exp", "in/1: 1.out and 1.exp differ: keep only the answer"),
        ("in/1 out/1 out/1.exp", "in/1: 1 and 1.exp differ: keep only the answer"),
        ("in1 input1 output1", "input1: output1"),
        ("in1 out1 input1 expected1 output1", "in1: out1, input1: expected1"),
        ("in1 expected1 input1 output1", "input1: it is unclear which of expected1 and output1 is the answer to which of in1 and input1: rename them"),
        ("in1 out1 input1 ans1", "in1: it is unclear which of ans1 and out1 is the answer to which of input1 and in1: rename them"),
        ("in1~ out1~ 1.in.bak 1.out.bak in/1.orig out/1.orig 1.in.download 1.ans.download", ""),
        ("z-in.inp z-in.out z-out.inp z-out.out", "z-in: z-in.out, z-out: z-out.out"),
        ("z-in.inp z-out.inp z-out.out", "z-out: z-out.out"),
        ("problem.yaml data/in1.txt data/out1.txt attachments/in attachments/out", ""),
    ] {
        assert_eq!(cases_among(files).join(", "), found);
    }
}

#[test]
fn only_in_a_kattis_package_are_some_files_no_cases() {
    let files = "sample/1.in sample/1.ans sample/1.out
        secret/invalid_input/2.in secret/invalid_input/2.ans
        invalid_input/3.in invalid_output/4.in invalid_output/4.ans valid_output/deep/5.out";
    let files: Vec<_> = files.split_whitespace().map(|file| format!("data/{file}")).collect();
    let in_package = [
        "data/sample/1: data/sample/1.ans",
        "data/secret/invalid_input/2: data/secret/invalid_input/2.ans",
    ];
    assert_eq!(cases_among(&(files.join(" ") + " problem.yaml")), in_package);
    let elsewhere = cases_among(&files.join(" "));
    assert_eq!(elsewhere.len(), 5);
    assert_eq!(elsewhere[2], "data/sample/1: there is both a .out and a .ans: keep one");
}

#[test]
fn the_other_parts_of_a_package_are_no_cases() {
    let kattis = "data/invalid_answer/1.in data/testing_tool_test/1.in data/secret/1.in
        data/secret/1.ans data/secret/1.files/deep/a.in data/secret/x.files/2.in data/secret/x.files/2.ans";
    let cases =
        ["data/secret/1: data/secret/1.ans", "data/secret/x.files/2: data/secret/x.files/2.ans"];
    assert_eq!(cases_among(&format!("{kattis} problem.yaml")), cases);
    let polygon = "tests/01 tests/01.a files/tests/checker-tests/01 files/tests/checker-tests/01.a
        statement-sections/english/input.tex statement-sections/english/output.tex
        statements/english/1.in statements/english/1.out";
    assert_eq!(cases_among(&format!("{polygon} problem.xml")), ["tests/01: tests/01.a"]);
    assert_eq!([kattis, polygon].map(|files| cases_among(files).len()), [5, 4]);
}

#[test]
fn the_folders_of_older_kattis_packages_are_no_cases() {
    let folders = ["invalid_inputs", "invalid_answers", "invalid_outputs", "valid_outputs", "bad"];
    let files = folders.map(|name| format!("data/{name}/1.in data/{name}/1.ans ")).concat();
    assert_eq!(["", "problem.yaml"].map(|more| cases_among(&(files.clone() + more)).len()), [5, 0]);
}

#[test]
fn a_case_with_no_answer_gets_the_args_that_it_would_get_with_one() {
    for (files, args) in [
        ("args in/5.in", "args"),
        ("args in/5.in out/5.out", "args"),
        ("args in/5.in in/args", "in/args"),
        ("args in/5.in in/5.ans", ""),
        ("args in/5.in in/5.exp", ""),
        ("args deep/5.in", ""),
    ] {
        let root = folder_with(files);
        assert_eq!(find(root.path()).unwrap()[0].args().unwrap().concat(), args, "{files}");
    }
}

#[test]
fn a_file_that_looks_like_the_inputs_beside_it_lacks_an_answer() {
    for (files, lacking) in [
        (
            "in/1.txt out/1.txt in/10.txt in/2.txt in/notes.md in/3.in in/4.txt~",
            "out/2.txt out/10.txt",
        ),
        ("in/1 out/1 in/two in/args other/in/3", "out/two"),
        ("input/input00.txt output/output00.txt input/input01.txt", "output/output01.txt"),
        ("01 01.a 02 README 04 04.a 04.in 04.out deep/03", "02.a"),
        ("problem.xml tests/01 tests/notes files/02 scripts/03", "tests/01.a"),
        ("tests/01 in/1.txt in/in1.txt in/out1.txt", ""),
    ] {
        let root = folder_with(files);
        let (_, inputs) = find_with_unanswered(root.path()).unwrap();
        let name = |input: &Unanswered| with_slashes(input.answer.strip_prefix(&root).unwrap());
        assert_eq!(Vec::from_iter(inputs.iter().map(name)).join(" "), lacking);
    }
}

#[test]
fn the_judges_layouts_give_their_complete_pairs_in_natural_order() {
    let found = cases_among(
        "a/in/10.txt a/out/10.txt a/in/2 a/out/2 a/in/3.in a/out/3.in a/in/lone a/out/other
         b/in/x.in b/out/x.out b/in/y.in b/in/y.out b/out/y
         c/input/input00.txt c/output/output00.txt c/input/input01.txt
         d/01 d/01.a d/02 d/03.a d/04 d/04.a d/04.in d/04.out",
    );
    let expected = [
        "a/in/2: a/out/2",
        "a/in/3: a/out/3.in",
        "a/in/10.txt: a/out/10.txt",
        "b/in/x: b/out/x.out",
        "b/in/y: b/in/y.out",
        "c/input/input00.txt: c/output/output00.txt",
        "d/01: d/01.a",
        "d/04: d/04.out",
    ];
    assert_eq!(found, expected);
}
