//! The readers, positions and errors, through the public API.

mod support;

use std::io::{self, Write};

use judge_io::{Input, Output, Result};
use nom::character::complete::{alpha1, char, u8 as small};
use nom::multi::separated_list1;
use nom::Parser;
use pretty_assertions::assert_eq;
use support::{at_once, printed, refusal};

fn numbers(input: &mut Input, output: &mut Output) -> Result<()> {
    while input.has_word()? {
        write!(output, "[{}]", input.number("a number", -9..=99)?)?;
    }
    Ok(())
}

fn lines(input: &mut Input, output: &mut Output) -> Result<()> {
    while let Some(line) = input.line()? {
        write!(output, "[{}]", line.escape_ascii())?;
    }
    Ok(())
}

#[test]
fn every_separator_parts_words() {
    let text = "1 2\t3,4;5\u{A0}6\u{200B}7\u{3000}8\r-9\r\n10\n\x1A";
    assert_eq!(printed(text, numbers), "[1][2][3][4][5][6][7][8][-9][10]");
}

#[test]
fn lines_keep_their_separators_and_may_be_blank() {
    assert_eq!(printed("a, b \r\n\r\r\n;\nc", lines), "[a, b ][][][;][c]");
    assert_eq!(printed("a\r\n\x1A", lines), "[a]");
    assert_eq!(printed("", lines), "");
}

#[test]
fn the_end_of_input_test_skips_nothing() {
    let solve = |input: &mut Input, output: &mut Output| write!(output, "{}", input.at_end()?);
    assert_eq!(printed(",", solve), "false");
    assert_eq!(printed("\x1A", solve), "true");
}

#[test]
fn words_and_lines_may_outgrow_the_buffer() {
    let long = "x".repeat(500_000);
    let word = |input: &mut Input, output: &mut Output| {
        write!(output, "{}", input.word::<String>("a word")?)
    };
    assert!(at_once(format!("  {long} y"), word).printed == long);
    assert!(at_once(format!("{long}\r\ny"), lines).printed == format!("[{long}][y]"));
}

#[test]
fn a_parser_must_take_the_whole_word() {
    let solve = |input: &mut Input, _: &mut Output| {
        input.parse_word("a name", |text| alpha1.map(drop).parse(text))
    };
    assert_eq!(printed(" ab\n", solve), "");
    assert_eq!(refusal(" ab1\n", solve), "1:2: expected a name, found `ab1`");
    assert_eq!(refusal(" \n", solve), "2:1: expected a name, found the end of the input");
}

#[test]
fn an_error_in_a_line_points_at_where_the_parser_stopped() {
    let solve = |input: &mut Input, output: &mut Output| {
        while !input.at_end()? {
            let list =
                input.parse_line("a list", |text| separated_list1(char('-'), small).parse(text))?;
            write!(output, "{list:?}")?;
        }
        Ok(())
    };
    assert_eq!(printed("1-2\r\n3\r\n", solve), "[1, 2][3]");
    assert_eq!(refusal("1\n2-3x\n", solve), "2:4: expected a list, found `x`");
    assert_eq!(refusal("1\r\n\r\n", solve), "2:1: expected a list, found the end of the line");
}

#[test]
fn errors_say_where_and_what() {
    let cases: [(&[u8], &str, &str); 8] = [
        (b"1\r2\r\n3\n\n\r 100", "6:2", "`100`"),
        ("\u{3000}\u{A0}1\tx".as_bytes(), "1:5", "`x`"),
        (b"1\x1A 2", "1:1", "`1<U+001A>` (U+001A is a DOS end-of-file mark)"),
        (b"\x1A\x1A", "1:1", "`<U+001A>` (U+001A is a DOS end-of-file mark)"),
        (b"1 \xE2\x80", "1:3", "`<0xE2><0x80>` (the byte 0xE2 is not UTF-8)"),
        ("１".as_bytes(), "1:1", "`１` (U+FF11 is a full-width character)"),
        ("\u{3164}".as_bytes(), "1:1", "`<U+3164>` (U+3164 is an invisible character)"),
        (&[b'0'; 65], "1:1", "`000000000000000000000000...`, over 64 bytes long"),
    ];
    for (text, position, found) in cases {
        let message = format!("{position}: expected a number from -9 to 99, found {found}");
        assert_eq!(refusal(text, numbers), message);
    }
    assert_eq!(printed([b'0'; 64], numbers), "[0]");
}

#[test]
fn the_position_is_right_a_million_lines_or_columns_in() {
    let error = |text: String| at_once(text, numbers).error.unwrap();
    assert!(error("\r\n\n\r ".repeat(333_333) + "x").starts_with("1000000:2: "));
    assert!(error("\u{3000} ".repeat(500_000) + "x").starts_with("1:1000001: "));
}

#[test]
fn an_endless_word_is_refused_at_once() {
    let error = judge_io::run(io::repeat(b'7'), io::sink(), numbers).unwrap_err();
    assert!(error.to_string().ends_with("over 64 bytes long"));
}

#[test]
fn a_failed_write_is_reported_even_if_the_solution_drops_it() {
    struct FailsOnce(bool);

    impl Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match std::mem::replace(&mut self.0, true) {
                true => Ok(bytes.len()),
                false => Err(io::Error::other("no room")),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let outcome = judge_io::run(io::empty(), FailsOnce(false), |input, output| {
        writeln!(output, "lost")?;
        drop(input.at_end());
        Ok(())
    });
    assert_eq!(outcome.unwrap_err().to_string(), "cannot write the output: no room");
}
