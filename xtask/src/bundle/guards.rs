//! Finds an `if let` that may hold a lock or a borrow through its `else`, as only editions before
//! 2024 do.
//!
//! rustc's lint `if_let_rescope` misses a guard that is used through a method, as in
//! `cell.borrow().get(key)`, which is the usual way to write it. Without types, no search can tell
//! every call that gives a guard, so in a crate that has a cell or a lock, any call is taken for one.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, LineColumn, TokenStream, TokenTree};

use super::compile::{Message, Position, BUNDLE};
use super::mentions::{call, is_block, is_punct, is_word, starts_with_colons, Mentions};

/// The methods of std that return a guard.
const METHODS: &str = "borrow borrow_mut lock peek_mut try_borrow try_borrow_mut try_lock";

/// The types of std that give guards.
const CELLS: [&str; 3] = ["Mutex", "RefCell", "RwLock"];

/// The guards of std, beside those whose names end in `Guard`.
const TYPES: [&str; 3] = ["PeekMut", "Ref", "RefMut"];

/// What may give a guard.
pub struct Guards {
    /// The functions whose return types name a guard, and the types that hold one.
    own: BTreeSet<String>,
    /// Whether the crate moves down, where a guard that is missed would break the bundle.
    is_strict: bool,
    /// One of the `CELLS` that such a crate names.
    cell: Option<&'static str>,
}

impl Guards {
    /// `items` is the code that the crate could call. `moving_down` is the crate with its path
    /// dependencies, if it moves down.
    pub fn new(items: &TokenStream, moving_down: Option<TokenStream>) -> Self {
        let names = moving_down.map(|code| Mentions::of(code).names);
        let cell = CELLS.into_iter().find(|&cell| names.iter().any(|names| names.contains(cell)));
        let mut guards = Self { own: BTreeSet::new(), is_strict: names.is_some(), cell };
        while guards.note_items(items.clone()) {}
        guards
    }

    /// A message for each such `if let` in `code`, which is part of a bundle.
    pub fn held_through_else(&self, code: TokenStream, is_exported: bool) -> Vec<Message> {
        let tokens: Vec<_> = code.into_iter().collect();
        let (mut found, mut is_next_exported) = (Vec::new(), false);
        for index in 0..tokens.len() {
            match &tokens[index..] {
                [TokenTree::Group(group), ..]
                    if group.delimiter() == Delimiter::Bracket
                        && group.to_string().contains("macro_export") =>
                {
                    is_next_exported = true
                }
                [TokenTree::Group(group), ..] => {
                    found.extend(
                        self.held_through_else(group.stream(), is_exported || is_next_exported),
                    );
                    is_next_exported &= group.delimiter() == Delimiter::Bracket;
                }
                [first, second, rest @ ..] if is_word(first, "if") && is_word(second, "let") => {
                    let guard =
                        value_before_else(rest).and_then(|value| self.guard_in(value, is_exported));
                    let LineColumn { line, column } = first.span().start();
                    found.extend(guard.map(|guard| Message {
                        text: format!(
                            "`if let` may hold {guard} through its `else`, but only before 2024"
                        ),
                        position: Some(Position { file: BUNDLE.into(), line, column: column + 1 }),
                    }));
                }
                _ => {}
            }
        }
        found
    }

    /// Describes the guard that the `value` of an `if let` may hold.
    fn guard_in(&self, value: &[TokenTree], is_exported: bool) -> Option<String> {
        let code = TokenStream::from_iter(value.iter().cloned());
        let calls = Mentions::of(code.clone()).calls;
        match (self.cell, value) {
            (Some(cell), _) if may_call(value) => Some(format!("the guard of a `{cell}`")),
            (_, [dollar, _]) if self.is_strict && is_exported && is_punct(dollar, '$') => {
                Some("a guard from the macro's caller".into())
            }
            _ if METHODS.split(' ').any(|name| calls.contains(&call(name, 0))) => {
                Some("a guard".into())
            }
            _ => self.calls_own(code).then(|| "a guard".into()),
        }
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

/// The value of the `if let` that `tokens` follow, if it has an `else`.
fn value_before_else(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let rest = tokens.splitn(2, |token| is_punct(token, '=')).nth(1)?;
    // The value may have blocks of its own, as `unsafe { .. }` does.
    let goes_on = |next: &TokenTree| is_block(next) || is_punct(next, '.') || is_punct(next, '?');
    let body = rest.windows(2).position(|pair| is_block(&pair[0]) && !goes_on(&pair[1]))?;
    is_word(&rest[body + 1], "else").then(|| &rest[..body])
}

/// Whether `tokens` hold a call or a macro, or a macro's argument, which could be either.
fn may_call(tokens: &[TokenTree]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let TokenTree::Group(group) = token else { return is_punct(token, '$') };
        let is_called = tokens[..index].last().is_some_and(|last| match last {
            TokenTree::Punct(mark) if !">?".contains(mark.as_char()) => mark.as_char() == '!',
            _ => group.delimiter() == Delimiter::Parenthesis && !is_word(last, "mut"),
        });
        is_called || may_call(&Vec::from_iter(group.stream()))
    })
}
