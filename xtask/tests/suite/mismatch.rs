//! What `verify` says about outputs that differ.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn the_report_shows_the_place_and_fits_a_screen() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/it's", "1\n2\n3\né \r\n5", "1\n2\n3\né\n5\n6\n7\n");
    let expected = r#"WA  puppet/it's
    first difference at line 4, column 2 (byte offset 8)
    cause: trailing space in the output
    the answer file:
      2 | 2⏎
      3 | 3⏎
    > 4 | é⏎
      5 | 5⏎
      6 | 6⏎
    the output:
      2 | 2⏎
      3 | 3⏎
    > 4 | é·<CR>⏎
      5 | 5<end>
    stderr:
        done
    input: testdata/puppet/it's.in
        1
        2
        3
        é
        5
    the wrong output came after reading:
      4 | é
      the fault may lie earlier: the output has 5 lines, and the answer 7
    rerun: cargo xtask verify "puppet/it's"
0 passed, 1 failed
"#;
    assert_eq!(scratch.xtask(&["verify"]).stdout, expected);

    let (lines, long) = ("line\n".repeat(100_000), "xé♠x".repeat(25_000));
    scratch.case(
        "puppet/large",
        format!("{lines}{long}A{long}\n{lines}"),
        format!("{lines}{long}B{long}\n{lines}"),
    );
    let phrases = ["line 100001, column 100001 (byte offset 675000)", "xBx", "xAx"];
    let report = scratch.xtask(&["verify", "puppet/large"]).expect(1, &phrases).stdout;
    assert!(
        report.lines().count() <= 24 && report.lines().all(|line| line.chars().count() <= 120),
        "{report}"
    );
}

#[test]
fn no_cause_blames_what_the_comparison_ignores() {
    let scratch = Scratch::with_puppet();
    let reordered = Some("the same lines in another order");
    let missing = Some("1 missing line in the output, compared with the answer file");
    let by_lines = [
        ("4\n\n", "3\n", None),
        ("4", "3 \r\n\n", None),
        ("3\t\n", "3 4\n", None),
        ("3", "3\n4\n\n\n", missing),
        ("3\n\n\n", "3\n4", missing),
        ("B \r\na\n\n", "a\nb", reordered),
        ("a\na\nb\n", "a\nb\nb\n", None),
    ];
    for (flags, cases) in [
        (&["--compare", "lines", "--ignore-case"][..], &by_lines[..]),
        (&["--compare", "tokens"], &[("b \na\n\n", "a\nb", reordered), ("B\na", "a\nb", None)]),
        (&[], &[("b\na\n", "a\nb\n", reordered), ("b \na\n", "a\nb\n", None)]),
    ] {
        for &(output, answer, cause) in cases {
            scratch.case("puppet/case", output, answer);
            let report = scratch.xtask(&[&["verify"], flags].concat()).expect(1, &[]).stdout;
            let found = report.lines().find_map(|line| line.strip_prefix("    cause: "));
            assert_eq!(found, cause, "{output:?}");
        }
    }
}

#[test]
fn a_hint_names_the_setting_under_which_the_output_passes() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "5.5\n", "5.5000000000\n");
    scratch.xtask(&["verify"]).expect(1, &["they are equal as numbers", "`tolerance = 1e-6`"]);
    scratch.case("puppet/case", "5.50001\n", "5.5\n");
    scratch.xtask(&["verify"]).expect(1, &["by at most 1e-4", "`tolerance = 1e-6`"]);

    let names_lines = |flags: &[&str]| {
        let ran = scratch.xtask(&[&["verify"], flags].concat()).expect(1, &["PE"]);
        ran.stdout.contains("`compare = \"lines\"`")
    };
    scratch.case("puppet/case", "1  2\n", "1 2\n");
    assert!(!names_lines(&[]));
    scratch.case("puppet/case", "1 2 \n", "1 2\n");
    assert!(names_lines(&[]) && !names_lines(&["--compare", "bytes"]));
    scratch.judge_puppet_by("compare = 'bytes'");
    assert!(!names_lines(&[]));
    scratch.judge_puppet_by("compare = 'lines'");
    scratch.xtask(&["verify"]).expect(0, &[]);
}

#[test]
fn an_input_is_shown_if_it_is_under_2000_bytes() {
    let scratch = Scratch::with_puppet();
    for (length, is_shown) in [(1999, true), (2000, false)] {
        scratch.case("puppet/case", "x".repeat(length), "");
        let report = scratch.xtask(&["verify"]).expect(1, &[]).stdout;
        assert_eq!(report.contains("case.in\n        x"), is_shown, "{report}");
    }
}
