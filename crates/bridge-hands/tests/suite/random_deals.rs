//! Random judge input, built without the crate's own model.

use fastrand::Rng;

pub struct RandomDeal {
    pub dealer: &'static str,
    /// Suit and rank.
    pub cards: Vec<(char, char)>,
}

pub fn random_deals(rng: &mut Rng, count: usize) -> Vec<RandomDeal> {
    let mut deal = || {
        let cards_of = |suit| "23456789TJQKA".chars().map(move |rank| (suit, rank));
        let mut cards: Vec<_> = "CDSH".chars().flat_map(cards_of).collect();
        rng.shuffle(&mut cards);
        let dealer = ["North", "East", "South", "West"][rng.usize(..4)];
        RandomDeal { dealer, cards }
    };
    (0..count).map(|_| deal()).collect()
}

/// As the statement lays it out.
pub fn clean_text(deals: &[RandomDeal]) -> String {
    let mut text = String::new();
    for deal in deals {
        text += &deal.dealer[..1];
        for row in deal.cards.chunks(26) {
            text.push('\n');
            text.extend(row.iter().flat_map(|&(suit, rank)| [suit, rank]));
        }
        text.push('\n');
    }
    text + "#\n"
}
