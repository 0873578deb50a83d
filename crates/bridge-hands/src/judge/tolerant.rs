//! The tolerant reader. It takes all that the fast parser leaves: other spellings, a deal across
//! the edge of a block, and every fault.

use cards_core::{Deal, Deck, Seat, DECK_SIZE};
use judge_io::{Error, Input, Result};

use super::repeats::Repeats;
use super::spelling::{card, rank, seat_named, suit, DEALER};

/// Reads the deal of that number, or returns `None` when the deals are over.
pub(super) fn deal(input: &mut Input, number: u64) -> Result<Option<Deal>> {
    let Some(dealer) = dealer(input, number)? else { return Ok(None) };
    Ok(Some(deck(input, number)?.deal(dealer)))
}

fn dealer(input: &mut Input, number: u64) -> Result<Option<Seat>> {
    input.peek()?;
    let end_of_last_deck = input.position();
    if !input.has_word()? {
        input.warn("there is no `#` after the last deal, so the input may be cut short")?;
        return Ok(None);
    }
    if input.peek()? == Some(b'#') {
        input.byte()?;
        if !input.is_terminal() && input.has_word()? {
            input.warn("the text after `#` is not dealt")?;
        }
        return Ok(None);
    }

    let stands_alone = number == 1 || input.position() != end_of_last_deck;
    let word = input.short_word()?;
    let seat = seat_named(word);
    if seat.is_some() && stands_alone {
        return Ok(seat);
    }
    let is_joined = seat.is_some() || seat_named(&word[..1]).is_some() && card(&word[1..]).is_ok();
    let is_card = card(word).is_ok();
    let error = input.unexpected(DEALER);
    Err(if is_joined {
        error.help("the dealer must be a word of its own")
    } else if is_card && number > 1 {
        error.note(format_args!("deal {} already has its 52 cards", number - 1))
    } else {
        error
    })
}

fn deck(input: &mut Input, number: u64) -> Result<Deck> {
    let mut repeats = Repeats::new(number);
    let mut cards = *Deck::NEW.cards();
    for slot in &mut cards {
        input.has_word()?;
        let Some(card) = input.parse_streaming(card)? else {
            repeats.refuse()?;
            return Err(no_card(input, &repeats)?);
        };
        repeats.add(card, input);
        *slot = card;
    }
    // If a card was typed twice, the deck goes on past 52, so read on before naming what is missing.
    for _ in 0..DECK_SIZE {
        if !repeats.has_any() || !input.has_word_on_line()? {
            break;
        }
        let Some(card) = input.parse_streaming(card)? else {
            break;
        };
        repeats.add(card, input);
    }
    repeats.refuse()?;
    Ok(Deck::from_cards(cards).expect("a repeat has been refused"))
}

/// Explains what stands where a card should.
fn no_card(input: &mut Input, repeats: &Repeats) -> Result<Error> {
    let starts_line = input.position().column == 1;
    let word = input.short_word()?;
    // A lone `S` is South or half a spade, and only its place can tell.
    let is_dealer =
        seat_named(word).is_some() && (starts_line || word.len() > 1 || suit(word).is_err());
    if word.is_empty() || word[0] == b'#' || is_dealer {
        return Ok(repeats.cut_short(input.unexpected("a card")));
    }

    let is_half = matches!(suit(word), Ok(([], _))) || matches!(rank(word), Ok(([], _)));
    let mut character_starts = (0..word.len()).filter(|&at| word[at].leading_ones() != 1);
    let two_characters = character_starts.nth(2).unwrap_or(word.len());
    input.narrow(0..two_characters);
    let error = input.unexpected("a card");
    let error = error.note("a card is a suit (C, D, S, H) and a rank (2-9, T or 10, J, Q, K, A)");
    Ok(match is_half {
        true => error.help("nothing may stand between the suit and the rank"),
        false => error,
    })
}
