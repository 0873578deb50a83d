//! Finds an `if let` that holds a lock or a borrow through its `else`, as only editions before 2024 do.
//!
//! rustc's lint `if_let_rescope` misses a guard that is used through a method, as in
//! `cell.borrow().get(key)`, which is the usual way to write it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::mentions::{call, is_punct, is_word, Mentions};

/// The methods of std that return a guard.
const GUARDS: [&str; 9] = [
    "borrow",
    "borrow_mut",
    "lock",
    "peek_mut",
    "read",
    "try_borrow",
    "try_borrow_mut",
    "try_lock",
    "write",
];

/// The line of each such `if let`.
pub fn held_through_else(code: TokenStream) -> Vec<usize> {
    let tokens: Vec<_> = code.into_iter().collect();
    let mut lines = Vec::new();
    for index in 0..tokens.len() {
        match &tokens[index..] {
            [TokenTree::Group(group), ..] => lines.extend(held_through_else(group.stream())),
            [first, second, rest @ ..] if is_word(first, "if") && is_word(second, "let") => {
                let value = rest.iter().skip_while(|token| !is_punct(token, '='));
                let is_block = |token: &&TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
                let calls = Mentions::of(
                    value.clone().take_while(|token| !is_block(token)).cloned().collect(),
                )
                .calls;
                let after_block = value.skip_while(|token| !is_block(token)).nth(1);
                let has_guard = GUARDS.iter().any(|name| calls.contains(&call(name, 0)));
                if has_guard && after_block.is_some_and(|next| is_word(next, "else")) {
                    lines.push(first.span().start().line);
                }
            }
            _ => {}
        }
    }
    lines
}
