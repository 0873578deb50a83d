//! The start and the end of a long text.

use bstr::ByteSlice;

use super::text::shortened;

pub struct Excerpt {
    pub first_lines: usize,
    pub last_lines: usize,
    /// The most characters of a line.
    pub width: usize,
}

impl Excerpt {
    pub fn of(&self, text: &[u8]) -> String {
        let mut lines = text.lines();
        let start: Vec<_> = lines.by_ref().take(self.first_lines).collect();
        let end: Vec<_> = lines.by_ref().rev().take(self.last_lines).collect();
        let gap = lines.next().map(|_| "...".as_bytes());
        let shown = start.into_iter().chain(gap).chain(end.into_iter().rev());
        shown.map(|line| shortened(&line.to_str_lossy(), self.width)).collect::<Vec<_>>().join("\n")
    }
}
