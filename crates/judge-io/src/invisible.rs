//! Which characters a reader cannot see. xtask includes this file too, so it uses only std.

/// Whether `character` shows nothing on its own, or looks like an ordinary space.
pub fn is_invisible(character: char) -> bool {
    // `escape_debug` knows what is unprintable, but takes the blank letters for ordinary ones.
    let is_blank_letter = "\u{115F}\u{1160}\u{2800}\u{3164}\u{FFA0}".contains(character);
    !character.is_ascii_graphic() && (character.escape_debug().len() > 1 || is_blank_letter)
}
