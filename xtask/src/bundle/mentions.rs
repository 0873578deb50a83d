//! The names that some code mentions. It errs on the side of too many.

use std::collections::BTreeSet;

use proc_macro2::{Spacing, TokenStream, TokenTree};

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Mentions {
    /// Every name, also inside macros and format strings.
    pub names: BTreeSet<String>,
    /// Every name that does not follow a `.`, with those that `::` joins to it.
    pub paths: BTreeSet<Path>,
    /// The names that are called after a `.`, or follow `::`. They may be methods of any type.
    pub members: BTreeSet<String>,
    /// The names after `fn`.
    pub functions: BTreeSet<String>,
    /// The last name before each `::*`.
    pub globbed: BTreeSet<String>,
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, &[]);
        mentions
    }

    /// `prefix` is what stands before the braces of a `use`.
    fn scan(&mut self, tokens: TokenStream, prefix: &[String]) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut path = prefix.to_vec();
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            if is_punct(token, '*') && (ends_with_colons(before) || !prefix.is_empty()) {
                self.globbed.extend(
                    if ends_with_colons(before) { path.last() } else { prefix.last() }.cloned(),
                );
            }
            if !ends_with_colons(before) && !is_punct(token, ':') {
                path = prefix.to_vec();
            }
            match token {
                TokenTree::Group(group) => {
                    self.scan(group.stream(), if ends_with_colons(before) { &path } else { &[] })
                }
                TokenTree::Literal(literal) => self.scan_format_string(&literal.to_string()),
                TokenTree::Ident(word) => {
                    let name = word.to_string().trim_start_matches("r#").to_owned();
                    let follows_dot = ends_with_dot(before);
                    let after = &tokens[index + 1..];
                    let is_called =
                        matches!(after, [TokenTree::Group(_), ..]) || starts_with_colons(after);
                    if follows_dot && is_called || ends_with_colons(before) {
                        self.members.insert(name.clone());
                    }
                    if before.last().is_some_and(|last| is_word(last, "fn")) {
                        self.functions.insert(name.clone());
                    } else if !follows_dot {
                        path.push(name.clone());
                        self.paths.insert(path.clone());
                    }
                    self.names.insert(name);
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// `"{name:WIDTH$}"` mentions two names.
    fn scan_format_string(&mut self, literal: &str) {
        for (inside, _) in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let words =
                inside.split(|character: char| !character.is_alphanumeric() && character != '_');
            for name in words
                .map(|word| word.trim_start_matches('0').to_owned())
                .filter(|name| !name.is_empty())
            {
                self.paths.insert(vec![name.clone()]);
                self.names.insert(name);
            }
        }
    }
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(second, ':'))
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// One dot, and not the two of a range.
fn ends_with_dot(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., first, last] if is_punct(last, '.') && !is_punct(first, '.'))
}
