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
