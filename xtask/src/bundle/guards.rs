//! Finds an `if let` that holds a lock or a borrow through its `else`, as only editions before 2024
//! do.
//!
//! rustc's lint `if_let_rescope` misses a guard that is used through a method, as in
//! `cell.borrow().get(key)`, which is the usual way to write it.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, LineColumn, TokenStream, TokenTree};

use super::compile::{Message, Position, BUNDLE};
use super::mentions::{call, is_block, is_punct, is_word, starts_with_colons, Mentions};

/// The methods of std that return a guard.
const METHODS: &str = "borrow borrow_mut lock peek_mut try_borrow try_borrow_mut try_lock";

/// In a crate with no `RwLock`, these mean input and output.
const METHODS_OF_RWLOCK: &str = "read try_read try_write write";

/// The guards of std, beside those whose names end in `Guard`.
const TYPES: [&str; 3] = ["PeekMut", "Ref", "RefMut"];

const REASON: &str = "`if let` holds its guard through the `else` only before 2024";

/// What may give a guard.
pub struct Guards {
    methods: BTreeSet<String>,
    /// The functions whose return types name a guard, and the types that hold one.
    own: BTreeSet<String>,
}

impl Guards {
    /// `code` is what users wrote of the bundle.
    pub fn new(code: &TokenStream, names_rwlock: bool) -> Self {
        let more = METHODS_OF_RWLOCK.split(' ').filter(|_| names_rwlock);
        let methods = METHODS.split(' ').chain(more).map(|name| call(name, 0)).collect();
        let mut guards = Self { methods, own: BTreeSet::new() };
        while guards.note_items(code.clone()) {}
        guards
    }

    /// A message for each such `if let` in the code of a bundle.
    pub fn held_through_else(&self, code: TokenStream) -> Vec<Message> {
        let tokens: Vec<_> = code.into_iter().collect();
        let mut found = Vec::new();
        for index in 0..tokens.len() {
            match &tokens[index..] {
                [TokenTree::Group(group), ..] => {
                    found.extend(self.held_through_else(group.stream()))
                }
                [first, second, rest @ ..] if is_word(first, "if") && is_word(second, "let") => {
                    let mut parts = rest.splitn(2, |token| is_punct(token, '='));
                    let mut parts = parts.nth(1).unwrap_or_default().splitn(2, is_block);
                    let value: TokenStream =
                        parts.next().unwrap_or_default().iter().cloned().collect();
                    let has_else =
                        matches!(parts.next(), Some([next, ..]) if is_word(next, "else"));
                    let calls_std = !Mentions::of(value.clone()).calls.is_disjoint(&self.methods);
                    if has_else && (calls_std || self.calls_own(value)) {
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

    /// Returns whether it has found an item that it did not know.
    fn note_items(&mut self, code: TokenStream) -> bool {
        let (tokens, known) = (Vec::from_iter(code), self.own.len());
        for item in tokens.split_inclusive(|token| is_block(token) || is_punct(token, ';')) {
            let is_keyword =
                |token| ["enum", "fn", "struct", "type"].iter().any(|it| is_word(token, it));
            let Some(at) = item.iter().position(is_keyword) else { continue };
            let types = match &item[at..] {
                [keyword, _, head @ .., _body] if is_word(keyword, "fn") => {
                    head.splitn(2, |token| is_punct(token, '-')).nth(1).unwrap_or_default()
                }
                definition => definition,
            };
            let is_guard = |name: &String| {
                name.ends_with("Guard") || TYPES.contains(&&**name) || self.own.contains(name)
            };
            if Mentions::of(types.iter().cloned().collect()).names.iter().any(is_guard) {
                self.own.extend(item.get(at + 1).map(ToString::to_string));
            }
        }
        for token in tokens {
            if let TokenTree::Group(group) = token {
                self.note_items(group.stream());
            }
        }
        self.own.len() > known
    }

    fn calls_own(&self, code: TokenStream) -> bool {
        let tokens = Vec::from_iter(code);
        (0..tokens.len()).any(|index| match &tokens[index..] {
            [TokenTree::Group(group), ..] => self.calls_own(group.stream()),
            [name, TokenTree::Group(next), ..] if next.delimiter() == Delimiter::Parenthesis => {
                self.own.contains(&name.to_string())
            }
            [name, rest @ ..] => starts_with_colons(rest) && self.own.contains(&name.to_string()),
            [] => false,
        })
    }
}
