//! What `verify` says about outputs that differ.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn the_cause_is_named_with_its_side() {
    let cases: [(&[u8], &[u8], &str); 14] = [
        (b"a \nb\n", b"a\nb\n", "trailing space in the output"),
        (b"a\n", b"a\t\n", "trailing space in the answer file"),
        (b"a", b"a\n", "no final newline in the output"),
        (b"a\n", b"a", "no final newline in the answer file"),
        (b"a\n", b"a\r\n", "CRLF line ends in the answer file"),
        (b"\xEF\xBB\xBFa\n", b"a\n", "a BOM (byte order mark) in the output"),
        (b"a\n", b"\xFF\xFEa\0\n\0", "UTF-16, as PowerShell's `>` writes, in the answer file"),
        (b"\xC3x\n", "é\n".as_bytes(), "invalid UTF-8 (the byte 0xC3) in the output"),
        (b"a b\n", "a\u{A0}b\n".as_bytes(), "a no-break space (U+00A0) in the answer file"),
        ("a：\n".as_bytes(), b"a:\n", "a full-width character (U+FF1A) in the output"),
        (b"a\n\n", b"a\n", "1 extra line (blank) in the output, compared with the answer file"),
        (
            b"a\nd\n",
            b"a\nb\nc\nd\n",
            "2 missing lines in the output, compared with the answer file",
        ),
        (b"", b"\n", "1 missing line (blank) in the output, compared with the answer file"),
        (b"\x1B[31ma\n", b"a\n", "an invisible character (U+001B) in the output"),
    ];
    let scratch = Scratch::with_puppet();
    for (index, (output, answer, _)) in cases.iter().enumerate() {
        scratch.case(&format!("puppet/{index:02}"), output, answer);
    }
    let report = scratch.xtask(&["verify"]).stdout;
    let causes: Vec<_> =
        report.lines().filter_map(|line| line.strip_prefix("    cause: ")).collect();
    assert_eq!(causes, cases.map(|(_, _, cause)| cause));
}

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
