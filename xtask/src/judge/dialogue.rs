//! The last lines that a program and its interactor exchanged.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use bstr::ByteSlice;

use crate::report::{shortened, WIDTH};

const LINES_KEPT: usize = 8;

struct Line {
    speaker: &'static str,
    text: Vec<u8>,
}

/// Its clones share the lines.
#[derive(Clone, Default)]
pub(super) struct Dialogue(Arc<Mutex<VecDeque<Line>>>);

impl Dialogue {
    pub(super) fn record(&self, speaker: &'static str, bytes: &[u8]) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for piece in bytes.lines_with_terminator() {
            match lines.back_mut() {
                Some(line) if line.speaker == speaker && !line.text.ends_with(b"\n") => {
                    line.text.truncate(4 * WIDTH);
                    line.text.extend(piece);
                }
                _ => lines.push_back(Line { speaker, text: piece.into() }),
            }
            if lines.len() > LINES_KEPT {
                lines.pop_front();
            }
        }
    }

    pub(super) fn to_text(&self) -> String {
        let lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let draw = |Line { speaker, text }: &Line| {
            format!("{speaker:>10} | {}\n", shortened(text.to_str_lossy().trim_end(), WIDTH))
        };
        lines.iter().map(draw).collect()
    }
}
