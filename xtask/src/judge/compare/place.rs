//! Shows a place in a text, on one screen however large the text is.

use bstr::ByteSlice;
use xtask_scan::{characters, count_characters, count_line_ends, last_line_start, skip_characters};

use crate::report::is_invisible;

const LINES_AROUND: usize = 2;

/// How many characters of a line are shown before the place, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 90;

/// One of the two texts that are compared.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub side: Side<'a>,
    pub offset: usize,
    pub line_start: usize,
    pub line: usize,
    pub column: usize,
}

impl<'a> Place<'a> {
    pub fn new(side: Side<'a>, offset: usize) -> Self {
        let line_start = last_line_start(&side.bytes[..offset]);
        let line = 1 + count_line_ends(&side.bytes[..line_start]);
        let column = 1 + count_characters(&side.bytes[line_start..offset]);
        Self { side, offset, line_start, line, column }
    }

    /// The text from here on.
    pub fn rest(self) -> &'a [u8] {
        &self.side.bytes[self.offset..]
    }

    /// The side's name and its numbered lines, with a mark on this one.
    pub fn show(self) -> String {
        let Side { name, bytes } = self.side;
        let earlier = LINES_AROUND.min(self.line - 1);
        let start =
            (0..earlier).fold(self.line_start, |start, _| last_line_start(&bytes[..start - 1]));
        let lines = bytes[start..].lines_with_terminator();
        let mut shown: Vec<_> = lines.take(earlier + 1 + LINES_AROUND).collect();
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

/// A part of the line, in which nothing is invisible.
fn draw(line: &[u8], skipped: usize) -> String {
    let shown = skip_characters(line, skipped);
    let visible = count_characters(shown.trim_ascii_end());
    let mut drawn = String::from(if skipped > 0 { "..." } else { "" });
    let mut width = 0;
    for (index, character) in characters(shown).enumerate() {
        // Escapes are wide, but must not push the difference out of view.
        if width >= WIDTH && index > LEAD {
            return drawn + "...";
        }
        let piece = match character {
            Ok(' ') if index >= visible => "·".into(),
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
