//! Shows where two outputs first differ, on one screen however large they are.

mod cause;

/// What to call some bytes, and the bytes.
pub type Side<'a> = (&'a str, &'a [u8]);

const LINES_AROUND: usize = 2;

/// How many characters of a line are shown before the difference, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 90;

pub fn report(actual: Side, answer: Side) -> String {
    let offset = actual.1.iter().zip(answer.1).take_while(|(a, b)| a == b).count();
    // Two characters may share their first bytes.
    let start = character_start(actual.1, offset).min(character_start(answer.1, offset));
    let common = &actual.1[..start];
    let line_start = common.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = 1 + common.iter().filter(|&&byte| byte == b'\n').count();
    let column = 1 + characters(&common[line_start..]).count();

    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer, line_start, start) {
        report += &format!("cause: {cause}\n");
    }
    let skipped = column.saturating_sub(LEAD);
    let earlier: Vec<_> = lines(&common[..line_start]).rev().take(LINES_AROUND).collect();
    let first_shown = line - earlier.len();
    let digits = (line + LINES_AROUND).to_string().len();
    for (name, bytes) in [answer, actual] {
        report += &format!("{name}:\n");
        // An empty last line stands for the end, which may be where the difference is.
        let mut later = lines(&bytes[line_start..]);
        let differing = later.next().unwrap_or_default();
        let shown =
            earlier.iter().copied().rev().chain([differing]).chain(later.take(LINES_AROUND));
        for (number, text) in (first_shown..).zip(shown) {
            let marker = if number == line { '>' } else { ' ' };
            report += &format!("{marker} {number:digits$} | {}\n", draw(text, skipped));
        }
    }
    report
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
