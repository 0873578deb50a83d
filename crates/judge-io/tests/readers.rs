//! The readers, positions and errors, through the public API.

mod support;

use std::io::{self, Write};

use judge_io::{Input, Output, Result};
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
fn errors_say_where_and_what() {
    let cases: [(&[u8], &str, &str); 11] = [
        ("\u{202E}".as_bytes(), "1:1", "`<U+202E>` (U+202E is a text direction mark)"),
        ("é".as_bytes(), "1:1", "`é` (U+00E9 is not ASCII)"),
        (&[b'x'; 64], "1:1", "`xxxxxxxxxxxxxxxxxxxxxxxx...`"),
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

#[test]
fn every_kind_of_range_is_kept_and_named() {
    macro_rules! reading {
        ($range:expr) => {
            |input: &mut Input, output: &mut Output| {
                write!(output, "{}", input.number::<i8>("n", $range)?)
            }
        };
    }
    assert_eq!(printed("127", reading!(1..)), "127");
    assert_eq!(printed("-128", reading!(..)), "-128");
    assert_eq!(refusal("0", reading!(1..)), "1:1: expected n from 1 up, found `0`");
    assert_eq!(refusal("5", reading!(1..5)), "1:1: expected n from 1 to below 5, found `5`");
    assert_eq!(refusal("5", reading!(..5)), "1:1: expected n below 5, found `5`");
    assert_eq!(refusal("6", reading!(..=5)), "1:1: expected n up to 5, found `6`");
    assert_eq!(refusal("x", reading!(..)), "1:1: expected n, found `x`");
    assert_eq!(refusal("128", reading!(1..=5)), "1:1: expected n from 1 to 5, found `128`");
    assert_eq!(
        refusal("128", reading!(1..)),
        "1:1: expected n from 1 up, found `128`; it does not fit the type i8"
    );
    let real = |input: &mut Input, _: &mut Output| input.number::<f64>("x", ..).map(drop);
    assert_eq!(refusal("NaN", real), "1:1: expected x, found `NaN`");
}

#[test]
fn an_untrusted_count_takes_no_memory() {
    let numbers =
        |input: &mut Input, _: &mut Output| input.numbers::<u64>(usize::MAX, "n", ..).map(drop);
    let words =
        |input: &mut Input, _: &mut Output| input.words::<String>(usize::MAX, "n").map(drop);
    assert_eq!(refusal("1 2", numbers), "1:4: expected n, found the end of the input");
    assert_eq!(refusal("1 2", words), "1:4: expected n, found the end of the input");
}

#[test]
fn a_sentinel_is_a_whole_word_and_may_be_missing() {
    let solve = |input: &mut Input, output: &mut Output| {
        while input.has_word_before("0")? {
            write!(output, "[{}]", input.word::<String>("a word")?)?;
        }
        write!(output, "{}", input.has_word()?)
    };
    assert_eq!(printed("05 10 00\n0 7", solve), "[05][10][00]true");
    assert_eq!(printed("1 0", solve), "[1]false");
    assert_eq!(printed("1", solve), "[1]false");
}

#[test]
fn the_next_line_after_a_number_is_not_its_empty_rest() {
    let solve = |input: &mut Input, output: &mut Output| {
        write!(output, "[{}]", input.next_line("a title")?)?;
        let count = input.number("a count", 0..)?;
        (0..count).try_for_each(|_| write!(output, "[{}]", input.next_line("a line")?))
    };
    assert_eq!(printed(" t\n3 \r\n a, b\r\n\r\nc", solve), "[ t][ a, b][][c]");
    assert_eq!(printed("\n2 rest of it\nnext\n", solve), "[][rest of it][next]");
    assert_eq!(refusal("t\n1\n", solve), "3:1: expected a line, found the end of the input");
    assert!(refusal(b"\xFF\n", solve).ends_with("(the byte 0xFF is not UTF-8)"));
}

#[test]
fn flushing_hands_the_output_on_and_a_lent_writer_keeps_the_order() {
    let mut full = [0; 3];
    let outcome = judge_io::run(io::empty(), &mut full[..], |_, output| {
        write!(output, "a")?;
        output.with_writer(|writer| write!(writer, "b"))?;
        output.flush()?;
        let too_much =
            output.with_writer(|writer| write!(writer, "cd").and_then(|()| writer.flush()));
        assert!(too_much.is_err() && output.flush().is_err());
        Ok(())
    });
    assert!(outcome.is_err());
    assert_eq!(&full, b"abc");
}

#[test]
fn reading_inside_write_in_place_flushes_only_what_came_before() {
    let solve = |input: &mut Input, output: &mut Output| {
        write!(output, "a")?;
        output.write_in_place(2, |space| {
            space[0] = b'b';
            space[1] = input.read::<char, _>().unwrap() as u8;
            2
        })
    };
    assert_eq!(printed("c", solve), "abc");
}

#[test]
fn lines_of_any_length_and_kind_survive_the_end_of_the_buffer() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut printed, mut wanted) = (Vec::new(), String::new());
    let outcome = judge_io::run(io::empty(), &mut printed, |_, output| {
        for _ in 0..60 {
            let most = 1 << rng.u8(..19);
            let (text, numbers) =
                ("é".repeat(rng.usize(..most)), vec![7; rng.usize(..most / 4 + 1)]);
            output.line((&*text, &numbers, &text, 0.5, text.clone()))?;
            wanted += &format!("{text}{} {text} 0.5 {text}\n", " 7".repeat(numbers.len()));
        }
        output.write_in_place(0, |_| 0)
    });
    assert!(outcome.is_ok() && printed == wanted.as_bytes());
}

#[test]
fn the_lowest_readers_take_just_what_they_say() {
    let solve = |input: &mut Input, output: &mut Output| {
        input.skip_while(|byte| byte != b'|')?;
        let (column, bar) = (input.position().column, input.byte()?);
        let (words, more) = (input.has_word_before_blank_line()?, input.short_word()?.len());
        write!(output, "{column} {bar:?} {words} {more} {}", input.has_word_before_blank_line()?)
    };
    // A stray continuation byte is a column of its own.
    let text = ["é".as_bytes(), b"\xA9|\n", &[b'x'; 65], b"\n \nmore"].concat();
    assert_eq!(printed(text, solve), "3 Some(124) true 65 false");
    assert_eq!(
        refusal(" ", |input: &mut Input, _: &mut Output| input.refuse_empty("x")),
        "1:2: the input is empty; expected x, found the end of the input"
    );
}

#[test]
fn a_failed_read_is_an_error() {
    struct Broken;

    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("worn out"))
        }
    }

    let error = judge_io::run(Broken, io::sink(), numbers).unwrap_err();
    assert_eq!(error.to_string(), "cannot read the input: worn out");
}
