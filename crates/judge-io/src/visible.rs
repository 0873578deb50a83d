//! Shows untrusted bytes in a message, with nothing hidden and nothing that a terminal obeys.

use crate::invisible::is_invisible;

/// About how long a quotation may be.
const SHOWN: usize = 24;

/// The text, with each invisible character as `<U+00A0>` and each stray byte as `<0xFF>`.
pub fn visible(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_invisible(character) {
                shown += &format!("<U+{:04X}>", u32::from(character));
            } else {
                shown.push(character);
            }
        }
        shown.extend(chunk.invalid().iter().map(|stray| format!("<0x{stray:02X}>")));
    }
    shown
}

/// The start of the text in backticks, then the name of its first character that may surprise.
pub fn quoted(bytes: &[u8]) -> String {
    let mut length = 0;
    let is_inside_character = |length: usize| length < 64 && bytes[length].leading_ones() == 1;
    while length < bytes.len()
        && (visible(&bytes[..length]).len() < SHOWN || is_inside_character(length))
    {
        length += 1;
    }
    let ellipsis = if length < bytes.len() { "..." } else { "" };
    let text = format!("`{}{ellipsis}`", visible(&bytes[..length]));

    let Some(start) = bytes.utf8_chunks().next() else { return text };
    let is_odd = |&character: &char| !(' '..='~').contains(&character);
    match (start.valid().chars().find(is_odd), start.invalid()) {
        (Some(odd), _) => format!("{text} (U+{:04X} is {})", u32::from(odd), name(odd)),
        (None, [byte, ..]) => format!("{text} (the byte 0x{byte:02X} is not UTF-8)"),
        (None, []) => text,
    }
}

fn name(character: char) -> &'static str {
    match character {
        '\0' => "a null, as in binary files and UTF-16 without a BOM",
        '\t' => "a tab",
        '\u{B}' => "a vertical tab",
        '\u{C}' => "a form feed",
        '\u{1A}' => "a DOS end-of-file mark",
        '\u{1B}' => "an escape character",
        '\u{A0}' | '\u{2007}' | '\u{202F}' => "a no-break space",
        '\u{AD}' => "a soft hyphen",
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => "a zero-width space",
        '\u{200C}' => "a zero-width non-joiner",
        '\u{200D}' => "a zero-width joiner",
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' => "a text direction mark",
        '\u{FE00}'..='\u{FE0F}' => "a variation selector",
        '\u{FF01}'..='\u{FF5E}' => "a full-width character",
        _ if character.is_control() => "a control character",
        _ if character.is_whitespace() => "an unusual space",
        _ if is_invisible(character) => "an invisible character",
        _ => "not ASCII",
    }
}
