//! Finds an `if let` that holds a lock or a borrow through its `else`, as only editions before 2024
//! do.
//!
//! rustc's lint `if_let_rescope` misses a guard that is used through a method, as in
//! `cell.borrow().get(key)`, which is the usual way to write it.

use proc_macro2::{LineColumn, TokenStream, TokenTree};

use super::compile::{Message, Position, BUNDLE};
use super::mentions::{call, is_block, is_punct, is_word, Mentions};

/// The methods of std that return a guard. `read` and `write` far more often mean input and output.
const GUARDS: &str = "borrow borrow_mut lock peek_mut try_borrow try_borrow_mut try_lock";

const REASON: &str = "`if let` holds its guard through the `else` only before 2024";

/// A message for each such `if let` in the code of a bundle.
pub fn held_through_else(code: TokenStream) -> Vec<Message> {
    let tokens: Vec<_> = code.into_iter().collect();
    let mut found = Vec::new();
    for index in 0..tokens.len() {
        match &tokens[index..] {
            [TokenTree::Group(group), ..] => found.extend(held_through_else(group.stream())),
            [first, second, rest @ ..] if is_word(first, "if") && is_word(second, "let") => {
                let mut parts = rest.splitn(2, |token| is_punct(token, '='));
                let mut parts = parts.nth(1).unwrap_or_default().splitn(2, is_block);
                let value = parts.next().unwrap_or_default().iter().cloned().collect();
                let has_else = matches!(parts.next(), Some([next, ..]) if is_word(next, "else"));
                let calls = Mentions::of(value).calls;
                if has_else && GUARDS.split(' ').any(|name| calls.contains(&call(name, 0))) {
                    let LineColumn { line, column } = first.span().start();
                    let position = Position { file: BUNDLE.into(), line, column: column + 1 };
                    found.push(Message { text: REASON.into(), position: Some(position) });
                }
            }
            _ => {}
        }
    }
    found
}
