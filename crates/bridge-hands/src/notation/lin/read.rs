//! LIN: a stream of `key|value|` pairs, of which five keys matter.

use cards_core::Deal;
use judge_io::{Input, Result};
use nom::bytes::streaming::{tag, take_while_m_n};
use nom::{IResult, Parser};

use crate::judge::spelling::{suit, RANKS};
use crate::judge::SOUTH_FIRST;
use crate::notation::board::Vulnerable;
use crate::notation::collector::Boards;
use crate::notation::grammar::{accept, board_number, require, short_text, unexpected_character};
use crate::notation::hands::Hands;
use crate::notation::Emit;

pub(crate) fn read(input: &mut Input, emit: Emit) -> Result<()> {
    const EXPECTED: &str = "`md|` with all the cards";
    input.refuse_empty(EXPECTED)?;
    let mut reader = Reader { boards: Boards::new(emit), board: Draft::default() };
    let outcome = reader.read_pairs(input);
    // A fault in the auction or the play does not cost the deal before it.
    reader.end_board().and(outcome)?;
    reader.boards.refuse_none(input, EXPECTED)
}

struct Reader<'a> {
    boards: Boards<'a>,
    board: Draft,
}

#[derive(Default)]
struct Draft {
    has_md: bool,
    deal: Option<Deal>,
    vulnerable: Option<Vulnerable>,
    /// From `ah|Board 3|`. It wins, since `qx` may merely count the boards of a file.
    heading_number: Option<u64>,
    /// From `qx|o3|`.
    room_number: Option<u64>,
}

impl Reader<'_> {
    fn read_pairs(&mut self, input: &mut Input) -> Result<()> {
        while input.has_word()? {
            let Some(key) = input.parse(key)? else {
                return Err(input.unexpected("a key of two letters and `|`"));
            };
            if &key == b"qx" || self.board.has_md && matches!(&key, b"pn" | b"md") {
                self.end_board()?;
            }
            let outcome = self.read_value(input, &key);
            if outcome.is_err() && matches!(&key, b"md" | b"sv" | b"ah") {
                self.board.deal = None;
            }
            outcome?;
        }
        Ok(())
    }

    fn read_value(&mut self, input: &mut Input, key: &[u8; 2]) -> Result<()> {
        let board = &mut self.board;
        match key {
            b"md" => {
                board.has_md = true;
                board.deal = read_deal(input, &mut self.boards)?;
            }
            b"sv" => board.vulnerable = board.vulnerable.or(read_vulnerable(input)?),
            b"ah" => {
                board.heading_number = board.heading_number.or(read_number(input, &["board"])?)
            }
            b"qx" => board.room_number = read_number(input, &["o", "c", ""])?,
            _ => {}
        }
        input.skip_while(|byte| byte != b'|')?;
        require(input, b'|', "`|` after the value")
    }

    fn end_board(&mut self) -> Result<()> {
        let board = std::mem::take(&mut self.board);
        let number = board.heading_number.or(board.room_number);
        board.deal.map_or(Ok(()), |deal| self.boards.show(deal, number, board.vulnerable))
    }
}

fn key(text: &[u8]) -> IResult<&[u8], [u8; 2]> {
    let name = take_while_m_n(2, 2, |byte: u8| byte.is_ascii_alphanumeric());
    let lower_case =
        |(name, _): (&[u8], _)| [name[0], name[1]].map(|byte| byte.to_ascii_lowercase());
    (name, tag("|")).map(lower_case).parse(text)
}

/// `3SAKQJHAKQDAKQCAKQ,S...,S...,`: the dealer, then the hands from South.
fn read_deal(input: &mut Input, boards: &mut Boards) -> Result<Option<Deal>> {
    skip_spaces(input)?;
    let dealer = match input.peek()? {
        Some(b'|') => return Ok(None),
        Some(digit @ b'1'..=b'4') => SOUTH_FIRST[usize::from(digit - b'1')],
        _ => {
            return Err(unexpected_character(input, "a dealer (1 South, 2 West, 3 North, 4 East)"))
        }
    };
    input.byte()?;

    let mut hands = Hands::new(boards.count_deal());
    for seat in SOUTH_FIRST {
        let mut current_suit = None;
        loop {
            skip_spaces(input)?;
            current_suit = input.parse(suit)?.or(current_suit);
            let Some(current_suit) = current_suit else {
                break;
            };
            hands.read_ranks(input, seat, current_suit)?;
            if !input.peek()?.is_some_and(|byte| b"SHDCshdc \t\r\n".contains(&byte)) {
                break;
            }
        }
        if !accept(input, b',')? && input.peek()? != Some(b'|') {
            let expected = match current_suit {
                Some(_) => format!("a suit (S, H, D, C), a rank ({RANKS}), `,` or `|`"),
                None => "a suit (S, H, D, C), `,` or `|`".into(),
            };
            return Err(hands.unexpected(input, &expected));
        }
    }
    skip_spaces(input)?;
    if input.peek()? != Some(b'|') {
        return Err(hands.unexpected(input, "`|` after the fourth hand"));
    }
    hands.finish(input, dealer, false)
}

fn read_vulnerable(input: &mut Input) -> Result<Option<Vulnerable>> {
    Ok(Some(match read_short_value(input)? {
        Some(b"") => return Ok(None),
        Some(b"o" | b"O" | b"0" | b"-") => Vulnerable::None,
        Some(b"n" | b"N") => Vulnerable::NorthSouth,
        Some(b"e" | b"E") => Vulnerable::EastWest,
        Some(b"b" | b"B") => Vulnerable::All,
        _ => return Err(input.unexpected("a vulnerability (o, n, e or b)")),
    }))
}

/// The number after one of `prefixes`. These values are free text, so they need not have one.
fn read_number(input: &mut Input, prefixes: &[&str]) -> Result<Option<u64>> {
    let value = read_short_value(input)?.unwrap_or_default().to_ascii_lowercase();
    Ok(prefixes.iter().find_map(|prefix| {
        let rest = value.strip_prefix(prefix.as_bytes())?.trim_ascii_start();
        board_number(rest.split(|byte| !byte.is_ascii_digit()).next()?)
    }))
}

fn read_short_value<'a>(input: &'a mut Input) -> Result<Option<&'a [u8]>> {
    skip_spaces(input)?;
    short_text(input, b'|')
}

fn skip_spaces(input: &mut Input) -> Result<()> {
    input.skip_while(|byte| byte.is_ascii_whitespace())
}
