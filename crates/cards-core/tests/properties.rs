//! Seeded checks of the model's laws.

use std::array;
use std::collections::HashSet;

use cards_core::{
    BySeat, Card, CardSet, Deal, DealError, Deck, DeckError, Rank, Seat, Shuffle, ShuffleError,
    Suit, SuitOrder,
};
use fastrand::Rng;
use pretty_assertions::assert_eq;

fn seeds() -> impl Iterator<Item = Rng> {
    (0..200).map(Rng::with_seed)
}

fn random_sources(rng: &mut Rng) -> [u8; 52] {
    let mut sources = array::from_fn(|position| position as u8);
    rng.shuffle(&mut sources);
    sources
}

fn random_shuffle(rng: &mut Rng) -> Shuffle {
    Shuffle::from_sources(random_sources(rng)).unwrap()
}

fn random_deck(rng: &mut Rng) -> Deck {
    shuffled(Deck::NEW, &[random_shuffle(rng)])
}

fn shuffled(mut deck: Deck, shuffles: &[Shuffle]) -> Deck {
    shuffles.iter().for_each(|shuffle| deck.apply(shuffle));
    deck
}

#[test]
fn dealing_splits_the_deck_into_four_hands_of_13() {
    for mut rng in seeds() {
        let (deck, dealer) = (random_deck(&mut rng), Seat::ALL[rng.usize(..4)]);
        let deal = deck.deal(dealer);
        assert_eq!(Seat::ALL.map(|seat| deal.hand(seat).len()), [13; 4]);
        let all = Seat::ALL.iter().flat_map(|&seat| deal.hand(seat).iter());
        assert_eq!(all.collect::<CardSet>(), CardSet::FULL);
        assert!(deal.hand(dealer.clockwise(1)).contains(deck.cards()[0]));
        assert!(deal.hand(dealer).contains(deck.cards()[51]));
    }
}

#[test]
fn sorting_a_set_agrees_with_sorting_a_list() {
    for mut rng in seeds() {
        let mut suits = Suit::ALL;
        rng.shuffle(&mut suits);
        let mut cards = random_deck(&mut rng).cards()[..rng.usize(..=52)].to_vec();
        let set: CardSet = cards.iter().copied().collect();
        cards.sort_by_key(|card| (suits.iter().position(|&s| s == card.suit()), card.rank()));
        let order = SuitOrder::new(suits);
        assert_eq!(set.sorted(&order).collect::<Vec<_>>(), cards);

        let deal = random_deck(&mut rng).deal(Seat::North);
        let hand = deal.sorted_hand(Seat::West, &order);
        assert!(deal.hand(Seat::West).sorted(&order).eq(hand));
    }
}

#[test]
fn shuffles_compose_and_invert() {
    for mut rng in seeds() {
        let deck = random_deck(&mut rng);
        let (first, second) = (random_shuffle(&mut rng), random_shuffle(&mut rng));
        let in_turn = shuffled(deck, &[first, second]);
        assert_eq!(shuffled(deck, &[first.then(&second)]), in_turn);
        assert_eq!(shuffled(deck, &[first, first.inverse()]), deck);
    }
}

#[test]
fn repeats_and_order_agree_with_shuffling_again_and_again() {
    for mut rng in seeds().take(20) {
        let shuffle = random_shuffle(&mut rng);
        let (mut net, mut times) = (shuffle, 1);
        while net != Shuffle::IDENTITY {
            assert_eq!(shuffle.repeated(times), net);
            (net, times) = (net.then(&shuffle), times + 1);
        }
        assert_eq!(shuffle.order() as u64, times);
    }
}

#[test]
fn the_largest_order_is_180_180() {
    let mut sources: [u8; 52] = array::from_fn(|position| position as u8);
    let mut start = 0;
    for length in [13, 11, 9, 7, 5, 4, 3] {
        sources[start..start + length].rotate_left(1);
        start += length;
    }
    assert_eq!(Shuffle::from_sources(sources).unwrap().order(), 180_180);
}

#[test]
fn a_shuffle_with_one_position_replaced_is_refused() {
    for mut rng in seeds() {
        let mut sources = random_sources(&mut rng);
        let place = rng.usize(..52);
        let lost = sources[place];
        sources[place] = lost.wrapping_add(rng.u8(1..));
        let refusal = ShuffleError::Lacks(lost.into());
        assert_eq!(Shuffle::from_sources(sources), Err(refusal));
    }
}

#[test]
fn a_deck_with_one_card_replaced_is_refused() {
    for mut rng in seeds() {
        let mut cards = *random_deck(&mut rng).cards();
        let place = rng.usize(..52);
        cards[place] = cards[(place + rng.usize(1..52)) % 52];
        let refusal = DeckError::Repeated(cards[place]);
        assert_eq!(Deck::from_cards(cards), Err(refusal));
    }
}

#[test]
fn hands_that_overlap_are_no_deal() {
    let mut hands = BySeat::default();
    for seat in Seat::ALL {
        hands[seat] = CardSet::of_suit(Suit::Clubs);
    }
    let refusal = DealError::Missing(!CardSet::of_suit(Suit::Clubs));
    assert_eq!(Deal::new(Seat::North, hands), Err(refusal));
}

#[test]
fn every_card_reads_back_and_near_misses_do_not() {
    for (suit, rank) in Suit::ALL.iter().flat_map(|&s| Rank::ALL.map(|r| (s, r))) {
        let card = Card::new(suit, rank);
        assert_eq!((card.suit(), card.rank()), (suit, rank));
        assert_eq!(card.to_string().parse(), Ok(card));
    }
    for text in ["", "S", "SS", "88", "S1", "S 8", "S8x", "é8", "S\u{FE0F}8"] {
        assert!(text.parse::<Card>().is_err(), "{text:?}");
    }
}

#[test]
fn a_card_set_agrees_with_a_hash_set() {
    for mut rng in seeds() {
        let mut some_cards = || random_deck(&mut rng).cards()[..rng.usize(..=52)].to_vec();
        let (one, other) = (some_cards(), some_cards());
        let [a, b] = [&one, &other].map(|cards| CardSet::from_iter(cards.clone()));
        let [x, y] = [&one, &other].map(|cards| HashSet::<Card>::from_iter(cards.clone()));
        let results = [a | b, a & b, a ^ b, a - b];
        assert_eq!(results.map(HashSet::from_iter), [&x | &y, &x & &y, &x ^ &y, &x - &y]);
        assert_eq!((a.len(), a.is_empty()), (x.len(), x.is_empty()));

        let mut assigned = [a; 4];
        assigned[0] |= b;
        assigned[1] &= b;
        assigned[2] ^= b;
        assigned[3] -= b;
        assert_eq!(assigned, results);

        let (mut grown, mut shrunk) = (a, a);
        grown.extend(b);
        for card in &b {
            assert_eq!(shrunk.remove(card), x.contains(&card));
        }
        assert_eq!((grown, shrunk), (a | b, a - b));
    }
}

#[test]
fn ranks_and_suits_have_their_numbers_letters_and_names() {
    assert_eq!(Rank::ALL.map(Rank::number_ace_high), [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    assert_eq!(Rank::ALL.map(Rank::number_ace_low), [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1]);
    for rank in Rank::ALL {
        assert_eq!(Rank::from_number(rank.number_ace_high()), Some(rank));
    }
    assert_eq!(format!("{}{:>2}", Rank::Ten, Suit::Clubs), "T C");
    assert_eq!((Rank::Ten.name(), Rank::Jack.name()), ("10", "Jack"));
    assert_eq!((Suit::Hearts.name(), Suit::Hearts.symbol()), ("Hearts", '♥'));
    assert_eq!(Seat::ALL.map(|seat| (seat.letter(), seat.name()))[3], ('W', "West"));
    assert_eq!(
        ['s', 'E', 'x', 'é'].map(Seat::from_char),
        [Some(Seat::South), Some(Seat::East), None, None]
    );
}

#[test]
fn the_named_sets_hold_their_cards() {
    let such_that = |holds: &dyn Fn(Card) -> bool| {
        Deck::NEW.cards().iter().copied().filter(|&card| holds(card)).collect::<CardSet>()
    };
    for &card in Deck::NEW.cards() {
        assert_eq!(CardSet::of_card(card), CardSet::from_iter([card, card]));
        assert_eq!(!CardSet::of_card(card), such_that(&|other| other != card));
        assert_eq!(CardSet::of_suit(card.suit()), such_that(&|other| other.suit() == card.suit()));
        assert_eq!(CardSet::of_rank(card.rank()), such_that(&|other| other.rank() == card.rank()));
    }
}

#[test]
fn a_shuffle_takes_each_card_from_its_source_and_a_new_dealer_moves_none() {
    for mut rng in seeds() {
        let sources = random_sources(&mut rng);
        let deck = shuffled(Deck::NEW, &[Shuffle::from_sources(sources).unwrap()]);
        assert_eq!(deck.cards().map(|card| card.index() as u8), sources);

        let deal = deck.deal(Seat::North);
        let redealt = deal.with_dealer(Seat::West);
        assert_eq!(
            (redealt.dealer(), redealt.hand(Seat::East)),
            (Seat::West, deal.hand(Seat::East))
        );
    }
}

#[test]
fn ranks_suits_and_seats_parse_from_their_letters_and_names() {
    fn spellings(letter: impl ToString, name: &str) -> [String; 4] {
        let letter = letter.to_string();
        [letter.to_lowercase(), letter, name.into(), name.to_uppercase()]
    }
    for rank in Rank::ALL {
        assert_eq!(spellings(rank, rank.name()).map(|word| word.parse()), [Ok(rank); 4]);
    }
    for suit in Suit::ALL {
        assert_eq!(spellings(suit, suit.name()).map(|word| word.parse()), [Ok(suit); 4]);
    }
    for seat in Seat::ALL {
        assert_eq!(spellings(seat, seat.name()).map(|word| word.parse()), [Ok(seat); 4]);
    }
    assert_eq!(("♥\u{FE0F}".parse(), Seat::West.to_string()), (Ok(Suit::Hearts), "W".into()));
    for word in ["", "1", "SA", "AS", "Nor", "é"] {
        assert!(word.parse::<Rank>().is_err() && word.parse::<Suit>().is_err(), "{word}");
        assert!(word.parse::<Seat>().unwrap_err().to_string().starts_with("a seat is"), "{word}");
    }
    let error = "ten".parse::<Rank>().unwrap_err().to_string();
    assert_eq!(error, "a rank is 2 to 10, T, J, Q, K or A, or Jack, Queen, King or Ace");
}

#[test]
fn a_card_comes_back_from_its_index() {
    let cards: Vec<_> = (0..300).filter_map(Card::from_index).collect();
    assert_eq!(cards, Deck::NEW.cards());
}

#[test]
fn a_set_is_walked_from_both_ends_and_infers_the_cards_that_it_collects() {
    let set: CardSet = ["SA", "C2", "H9"].iter().map(|word| word.parse().unwrap()).collect();
    let mut cards = set.iter();
    assert_eq!((cards.len(), cards.next_back(), cards.len()), (3, "SA".parse().ok(), 2));
    assert_eq!(format!("{:?}", cards.rev().collect::<Vec<_>>()), "[H9, C2]");
}

#[test]
fn a_width_applies_to_a_whole_card_or_set() {
    let card = Card::new(Suit::Hearts, Rank::Ten);
    let set: CardSet = [card, Card::new(Suit::Clubs, Rank::Two)].into_iter().collect();
    assert_eq!(format!("{card:>4}|{:-<4}|{set:^7}", card.rank_first()), "  HT|TH--| C2 HT ");
}
