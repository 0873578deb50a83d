//! Shows where two outputs first differ, on one screen however large they are.

mod cause;

use super::scan::{self, character_start, characters, common_length, last_line_start, lines};

/// What to call some bytes, and the bytes.
pub type Side<'a> = (&'a str, &'a [u8]);

const LINES_AROUND: usize = 2;

/// How many characters of a line are shown before the difference, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 90;

/// The report on two outputs whose [`first_difference`] is at `start`.
pub fn report(actual: Side, answer: Side, start: usize) -> String {
    let offset = start + common_length(&actual.1[start..], &answer.1[start..]);
    let place @ Place { line, column, line_start } = Place::of(actual.1, start);
    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer, line_start, start) {
        report += &format!("cause: {cause}\n");
    }
    report + &place.show_in(answer) + &place.show_in(actual)
}

/// Where the first character that differs starts. Two characters may share their first bytes.
pub fn first_difference(actual: &[u8], answer: &[u8]) -> usize {
    let offset = common_length(actual, answer);
    character_start(actual, offset).min(character_start(answer, offset))
}

#[derive(Clone, Copy)]
pub struct Place {
    line: usize,
    column: usize,
    line_start: usize,
}

impl Place {
    pub fn of(bytes: &[u8], offset: usize) -> Self {
        let line_start = last_line_start(&bytes[..offset]);
        let line = 1 + scan::count_line_ends(&bytes[..line_start]);
        Self { line, column: 1 + scan::count_characters(&bytes[line_start..offset]), line_start }
    }

    /// The side's name and its numbered lines, with a mark on this one.
    pub fn show_in(self, (name, bytes): Side) -> String {
        let earlier = LINES_AROUND.min(self.line - 1);
        let start =
            (0..earlier).fold(self.line_start, |start, _| last_line_start(&bytes[..start - 1]));
        let mut shown: Vec<_> = lines(&bytes[start..]).take(earlier + 1 + LINES_AROUND).collect();
        // An empty last line stands for the end, which may be where the difference is.
        shown.resize(shown.len().max(earlier + 1), b"");

        let digits = (self.line + LINES_AROUND).to_string().len();
        let mut drawn = format!("{name}:\n");
        for (number, line) in (self.line - earlier..).zip(shown) {
            let marker = if number == self.line { '>' } else { ' ' };
            let line = draw(line, self.column.saturating_sub(LEAD));
            drawn += &format!("{marker} {number:digits$} | {line}\n");
        }
        drawn
    }
}

/// A window on the line, in which nothing is invisible.
fn draw(line: &[u8], skipped: usize) -> String {
    let window = scan::skip_characters(line, skipped);
    let last_visible = scan::count_characters(window.trim_ascii_end());
    let mut drawn = String::from(if skipped > 0 { "..." } else { "" });
    let mut width = 0;
    for (index, character) in characters(window).enumerate() {
        // Escapes are wide, but must not push the difference out of the window.
        if width >= WIDTH && index > LEAD {
            return drawn + "...";
        }
        let piece = match character {
            Ok(' ') if index >= last_visible => "·".into(),
            Ok('\n') => "⏎".into(),
            Ok('\r') => "<CR>".into(),
            Ok('\t') => "<TAB>".into(),
            Ok(other) if is_invisible(other) => format!("<U+{:04X}>", u32::from(other)),
            Ok(other) => other.to_string(),
            Err(byte) => format!("<0x{byte:02X}>"),
        };
        width += piece.chars().count();
        drawn += &piece;
    }
    match line.last() {
        Some(b'\n') => drawn,
        _ => drawn + "<end>",
    }
}

fn is_invisible(character: char) -> bool {
    !character.is_ascii_graphic() && character.escape_debug().len() > 1
}
