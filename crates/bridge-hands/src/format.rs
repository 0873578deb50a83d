//! Prints boards in any of the six formats.

use judge_io::{Output, Result};

use crate::judge::boxes::{BlankLine, Boxes, Lang};
use crate::judge::list;
use crate::notation::board::Board;
use crate::notation::{diagram, json, lin, pbn};

/// How deals are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Drawn cards, for POJ 1786.
    Boxes {
        /// The language of the headings.
        lang: Lang,
        /// Whether a blank line follows the last deal too.
        final_blank_line: bool,
    },
    /// A line for each hand, for UVa 555.
    List,
    /// The export format of PBN 2.1.
    Pbn,
    /// A line of LIN for each board.
    Lin,
    /// A JSON object on a line for each board.
    Json,
    /// The newspaper compass. It is for people, and its layout may change.
    Diagram {
        /// Whether hearts and diamonds are red, through ANSI escapes.
        colour: bool,
    },
}

type Printer = Box<dyn FnMut(&Board, &mut Output) -> Result<()>>;

impl Format {
    pub(crate) fn printer(self) -> Printer {
        match self {
            Self::Boxes { lang, final_blank_line } => {
                let blank_line = if final_blank_line {
                    BlankLine::AfterEachDeal
                } else {
                    BlankLine::BetweenDeals
                };
                let mut boxes = Boxes::new(lang, blank_line);
                Box::new(move |board, output| boxes.write(&board.deal, output))
            }
            Self::List => Box::new(|board, output| list::write(&board.deal, output)),
            Self::Pbn => introduced(pbn::HEADER, "\r\n", pbn::write),
            Self::Lin => Box::new(lin::write),
            Self::Json => Box::new(json::write),
            Self::Diagram { colour } => {
                introduced("", "\n", move |board, output| diagram::write(board, colour, output))
            }
        }
    }
}

/// Puts `header` before the first board and `between` before each later one.
fn introduced(
    header: &'static str,
    between: &'static str,
    write: impl Fn(&Board, &mut Output) -> Result<()> + 'static,
) -> Printer {
    let mut before = header;
    Box::new(move |board, output| {
        output.write_bytes(std::mem::replace(&mut before, between).as_bytes())?;
        write(board, output)
    })
}
