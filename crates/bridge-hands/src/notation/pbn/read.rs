//! PBN's import format: which tags make a game, and what they mean.

use cards_core::{Deal, Seat};
use judge_io::{Error, Input, Result};

use super::syntax::{self, Item, Scanner, Tag};
use super::{deal, fast};
use crate::judge::spelling::seat_named;
use crate::notation::board::{dealer_of_board, Vulnerable};
use crate::notation::collector::Boards;
use crate::notation::grammar::board_number;
use crate::notation::Emit;

pub(crate) fn read(input: &mut Input, emit: Emit) -> Result<()> {
    const EXPECTED: &str = "a Deal tag with all the cards";
    // Looking for a word would pass over the semicolon that starts a comment.
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    if input.at_end()? {
        return input.refuse_empty(EXPECTED);
    }
    let mut reader = Reader {
        boards: Boards::new(emit),
        game: Game::default(),
        last_number: None,
        carried_number: None,
    };
    let outcome = reader.read_games(input);
    // A fault in some other tag or in a comment does not cost the deal before it.
    reader.end_game().and(outcome)?;
    reader.boards.refuse_none(input, EXPECTED)
}

struct Reader<'a> {
    boards: Boards<'a>,
    game: Game,
    /// What a Board of `#` repeats.
    last_number: Option<u64>,
    /// What a Board of `##3` gives every later game that has none.
    carried_number: Option<u64>,
}

#[derive(Default)]
struct Game {
    has_tags: bool,
    has_board_tag: bool,
    has_deal_tag: bool,
    number: Option<u64>,
    dealer: Option<Seat>,
    vulnerable: Option<Vulnerable>,
    deal: Option<Deal>,
    /// A bad value, which matters only if the game turns out to have a deal.
    fault: Option<Error>,
}

impl Reader<'_> {
    fn read_games(&mut self, input: &mut Input) -> Result<()> {
        let mut scanner = Scanner::default();
        while let Some(item) = scanner.next(input)? {
            let Item::Tag(tag) = item else {
                self.end_game()?;
                continue;
            };
            // Some generators print no blank line between games.
            let is_second = tag == Tag::Deal || tag == Tag::Board && self.game.has_board_tag;
            if is_second && self.game.has_deal_tag {
                self.end_game()?;
            }
            let outcome = self.read_tag(input, tag);
            if outcome.is_err() && tag != Tag::Other {
                self.game.deal = None;
            }
            outcome?;
            while input.attempt(fast::other_tag).is_some() {}
        }
        Ok(())
    }

    fn read_tag(&mut self, input: &mut Input, tag: Tag) -> Result<()> {
        let game = &mut self.game;
        game.has_tags = true;
        syntax::open_value(input)?;
        match tag {
            Tag::Deal => {
                game.has_deal_tag = true;
                game.deal = deal::read(input, &mut self.boards)?;
            }
            Tag::Board if game.number.is_none() => {
                game.has_board_tag = true;
                let number = game.value(input, "a board number from 1", |value| match value {
                    b"#" => Some(self.last_number),
                    [b'#', b'#', number @ ..] => {
                        self.carried_number = board_number(number);
                        self.carried_number.map(Some)
                    }
                    number => board_number(number).map(Some),
                })?;
                game.number = number.flatten();
            }
            Tag::Dealer if game.dealer.is_none() => {
                game.dealer = game.value(input, "a dealer (N, E, S or W)", seat_named)?;
            }
            Tag::Vulnerable if game.vulnerable.is_none() => {
                let expected = "a vulnerability (None, NS, EW or All)";
                game.vulnerable = game.value(input, expected, vulnerable)?;
            }
            _ => {}
        }
        syntax::close_value(input)
    }

    fn end_game(&mut self) -> Result<()> {
        let game = std::mem::take(&mut self.game);
        let number = game.number.or(self.carried_number);
        if game.has_tags {
            self.last_number = number;
        }
        let Some(deal) = game.deal else { return Ok(()) };
        if let Some(fault) = game.fault {
            return Err(fault);
        }
        let dealer = game.dealer.or(number.map(dealer_of_board));
        let deal = deal.with_dealer(dealer.unwrap_or(deal.dealer()));
        self.boards.show(deal, number, game.vulnerable)
    }
}

impl Game {
    /// Reads a short value. It is `None` if it is absent or bad.
    fn value<T>(
        &mut self,
        input: &mut Input,
        expected: &str,
        interpret: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<Option<T>> {
        let value = match syntax::short_value(input)? {
            Some(b"" | b"?") => return Ok(None),
            text => text.and_then(interpret),
        };
        if value.is_none() && self.fault.is_none() {
            self.fault = Some(input.unexpected(expected));
        }
        Ok(value)
    }
}

fn vulnerable(value: &[u8]) -> Option<Vulnerable> {
    match &value.to_ascii_lowercase()[..] {
        b"none" | b"love" | b"-" => Some(Vulnerable::None),
        b"ns" | b"n-s" => Some(Vulnerable::NorthSouth),
        b"ew" | b"e-w" => Some(Vulnerable::EastWest),
        b"all" | b"both" => Some(Vulnerable::All),
        _ => None,
    }
}
