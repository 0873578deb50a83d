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
    /// Whether `text` is short enough to be shown with no line left out.
    pub fn holds(&self, text: &[u8]) -> bool {
        text.len() < self.too_many_bytes()
            && text.trim_ascii_end().lines().count() <= self.first_lines
    }

    /// A text of this size is too long, however few lines it has.
    pub fn too_many_bytes(&self) -> usize {
        2 * self.first_lines * self.width
    }

    pub fn of(&self, text: &[u8]) -> String {
        let mut lines = text.lines();
        let start: Vec<_> = lines.by_ref().take(self.first_lines).collect();
        let end: Vec<_> = lines.by_ref().rev().take(self.last_lines).collect();
        let gap = lines.next().map(|_| "...".as_bytes());
        let shown = start.into_iter().chain(gap).chain(end.into_iter().rev());
        shown.map(|line| shortened(&line.to_str_lossy(), self.width)).collect::<Vec<_>>().join("\n")
    }
}
