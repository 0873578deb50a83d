//! Shows where two outputs first differ, on one screen however large they are.

mod cause;

/// What to call some bytes, and the bytes.
pub type Side<'a> = (&'a str, &'a [u8]);

const LINES_AROUND: usize = 2;

/// How many characters of a line are shown before the difference, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 90;

/// The report on two outputs that should have the same bytes.
pub fn report(actual: Side, answer: Side) -> String {
    let offset = common_length(actual.1, answer.1);
    let start = first_difference(actual.1, answer.1);
    let Place { line, column, line_start } = Place::of(actual.1, start);
    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer, line_start, start) {
        report += &format!("cause: {cause}\n");
    }
    report + &lines_around(answer, start) + &lines_around(actual, start)
}

/// Where the first character that differs starts. Two characters may share their first bytes.
pub fn first_difference(actual: &[u8], answer: &[u8]) -> usize {
    let offset = common_length(actual, answer);
    character_start(actual, offset).min(character_start(answer, offset))
}

/// One side's name and its numbered lines, with a mark on the line that holds `offset`.
pub fn lines_around((name, bytes): Side, offset: usize) -> String {
    let Place { line, column, line_start } = Place::of(bytes, offset);
    let earlier: Vec<_> = lines(&bytes[..line_start]).rev().take(LINES_AROUND).collect();
    // An empty last line stands for the end, which may be where the difference is.
    let mut later = lines(&bytes[line_start..]);
    let marked = later.next().unwrap_or_default();
    let shown = earlier.iter().copied().rev().chain([marked]).chain(later.take(LINES_AROUND));

    let digits = (line + LINES_AROUND).to_string().len();
    let mut drawn = format!("{name}:\n");
    for (number, text) in (line - earlier.len()..).zip(shown) {
        let marker = if number == line { '>' } else { ' ' };
        drawn +=
            &format!("{marker} {number:digits$} | {}\n", draw(text, column.saturating_sub(LEAD)));
    }
    drawn
}

struct Place {
    line: usize,
    column: usize,
    line_start: usize,
}

impl Place {
    fn of(bytes: &[u8], offset: usize) -> Self {
        let before = &bytes[..offset];
        let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        Self { line, column: 1 + characters(&before[line_start..]).count(), line_start }
    }
}

fn common_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Each character, or each byte that is not UTF-8.
fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let stray = chunk.invalid().iter().map(|&byte| Err(byte));
        chunk.valid().chars().map(Ok).chain(stray)
    })
}

fn character_start(bytes: &[u8], offset: usize) -> usize {
    let covers_offset = |&start: &usize| {
        let first = characters(&bytes[start..bytes.len().min(start + 4)]).next();
        matches!(first, Some(Ok(character)) if start + character.len_utf8() > offset)
    };
    (offset.saturating_sub(3)..offset).find(covers_offset).unwrap_or(offset)
}

/// A window on the line, in which nothing is invisible.
fn draw(line: &[u8], skipped: usize) -> String {
    let trailing = line.iter().rev().take_while(|byte| byte.is_ascii_whitespace()).count();
    let last_visible = characters(line).count() - trailing;
    let mut drawn = String::from(if skipped > 0 { "..." } else { "" });
    let mut width = 0;
    for (index, character) in characters(line).enumerate().skip(skipped) {
        // Escapes are wide, but must not push the difference out of the window.
        if width >= WIDTH && index > skipped + LEAD {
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
