use pretty_assertions::assert_eq;

use super::{bytes, lines, tokens, Mismatch, Side};
use crate::judge::verdict::{Ruling, ACCEPTED};

fn sides<'a>(output: &'a [u8], answer: &'a [u8]) -> (Side<'a>, Side<'a>) {
    (Side { name: "ours", bytes: output }, Side { name: "theirs", bytes: answer })
}

fn ruling(mismatch: Option<Mismatch>) -> Ruling {
    mismatch.map_or(ACCEPTED, |found| (found.verdict, found.report))
}

fn by_bytes(output: &[u8], answer: &[u8]) -> Ruling {
    let (output, answer) = sides(output, answer);
    ruling(bytes(output, answer))
}

fn by_tokens(output: &str, answer: &str, tolerance: Option<f64>) -> Ruling {
    let (output, answer) = sides(output.as_bytes(), answer.as_bytes());
    ruling(tokens(output, answer, false, tolerance))
}

#[test]
fn the_cause_is_named_with_its_side() {
    let cases: [(&[u8], &[u8], &str); 15] = [
        (b"a \nb\n", b"a\nb\n", "trailing space in ours"),
        (b"a\n", b"a\t\n", "trailing space in theirs"),
        (b"a", b"a\n", "no final newline in ours"),
        (b"a\n", b"a", "no final newline in theirs"),
        (b"a\n", b"a\r\n", "CRLF line ends in theirs"),
        (b"\xEF\xBB\xBFa\n", b"a\n", "a BOM (byte order mark) in ours"),
        (b"a\n", b"\xFF\xFEa\0\n\0", "UTF-16, as PowerShell's `>` writes, in theirs"),
        (b"\xC3x\n", "é\n".as_bytes(), "invalid UTF-8 (the byte 0xC3) in ours"),
        (b"a b\n", "a\u{A0}b\n".as_bytes(), "a no-break space (U+00A0) in theirs"),
        ("a：\n".as_bytes(), b"a:\n", "a full-width character (U+FF1A) in ours"),
        (b"a\n\n", b"a\n", "1 extra line (blank) in ours, compared with theirs"),
        (b"a\nd\n", b"a\nb\nc\nd\n", "2 missing lines in ours, compared with theirs"),
        (b"", b"\n", "1 missing line (blank) in ours, compared with theirs"),
        (b"\x1B[31ma\n", b"a\n", "an invisible character (U+001B) in ours"),
        ("a\u{3164}".as_bytes(), b"a", "an invisible character (U+3164) in ours"),
    ];
    for (output, answer, cause) in cases {
        assert_eq!(by_bytes(output, answer).1.lines().nth(1), Some(&*format!("cause: {cause}")));
    }
}

#[test]
fn only_white_space_makes_a_presentation_error() {
    for (output, verdict) in [("a b", "AC"), ("ab\n", "PE"), ("a\u{3000}b", "PE"), ("a c", "WA")] {
        assert_eq!(by_bytes(output.as_bytes(), b"a b").0.name(), verdict, "{output:?}");
    }
}

#[test]
fn tokens_ignore_white_space_and_point_at_the_first_that_differs() {
    for (output, headline) in [
        (" 1\r\n\tb", None),
        ("1\n\nc", Some("token 2 differs: expected `b`, found `c`")),
        ("1 bb", Some("token 2 differs: expected `b`, found `bb`")),
        ("1", Some("token 2 differs: expected `b`, found the end")),
        ("1 b c", Some("token 3 differs: expected the end, found `c`")),
        ("1b", Some("token 1 differs: expected `1`, found `1b`")),
        ("1.0 b", Some("token 1 differs: expected `1`, found `1.0`")),
    ] {
        assert_eq!(by_tokens(output, "1 b\n", None).1.lines().next(), headline);
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    let right = [("0.301", "0.3"), ("-0.0009", "0"), ("1000999", "1e6"), ("nan x", "nan x")];
    let wrong =
        [("0.3011", "0.3"), ("nan", "1"), ("inf", "1e308"), ("1e999", "inf"), ("YES", "yes")];
    let verdict = |(output, answer)| by_tokens(output, answer, Some(1e-3)).0.name();
    assert_eq!((right.map(verdict), wrong.map(verdict)), (["AC"; 4], ["WA"; 5]));
    let report = by_tokens("0.3011", "0.3", Some(1e-3)).1;
    assert!(report.contains("the error is 1.10e-3 absolute and 3.67e-3 relative"), "{report}");
}

#[test]
fn lines_ignore_only_the_blanks_at_their_ends_and_empty_lines_at_the_end() {
    let by_lines = |output: &str| {
        let (output, answer) = sides(output.as_bytes(), b"a b \r\n\nc\n\n");
        ruling(lines(output, answer, false))
    };
    for (verdict, outputs) in [
        ("AC", &["a b\n\nc", "a b\t\n \r\nc \n \n\n"][..]),
        ("PE", &[" a b\n\nc", "a  b\n\nc", "a b\nc", "a\nb\n\nc", "\na b\n\nc", "a b\r\rc"]),
        ("WA", &["a b\n\nC", "a b", "a b\n\nc\n\nd", ""]),
    ] {
        for output in outputs {
            assert_eq!(by_lines(output).0.name(), verdict, "{output:?}");
        }
    }
    let report = by_lines("a b\n\ncd\n\n").1;
    assert!(report.starts_with("first difference at line 3, column 2 (byte offset 6)\ntheirs:"));
}

#[test]
fn letter_case_can_be_ignored_in_lines_and_in_tokens() {
    let verdicts = |output: &str| {
        let (output, answer) = sides(output.as_bytes(), b"Yes 1.5 no\n");
        let by_tokens = |tolerance| tokens(output, answer, true, tolerance);
        [lines(output, answer, true), by_tokens(None), by_tokens(Some(0.1))]
            .map(|mismatch| ruling(mismatch).0.name())
    };
    assert_eq!(verdicts("YES 1.5 No"), ["AC", "AC", "AC"]);
    assert_eq!(verdicts("yes  1.5 NO"), ["PE", "AC", "AC"]);
    assert_eq!(verdicts("yes 1.51 NO"), ["WA", "WA", "AC"]);
    assert_eq!(verdicts("yes 1.5 NOT"), ["WA", "WA", "WA"]);
}
