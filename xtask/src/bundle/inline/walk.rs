//! Goes through a file's tokens, and hands each construct to the module that edits it.

use proc_macro2::{TokenStream, TokenTree};

use super::attributes::Attributes;
use super::file::{File, Scope};
use crate::bundle::mentions::{is_punct, is_word};
use crate::bundle::source::Origin;

impl File<'_> {
    pub(super) fn walk(&mut self, tokens: TokenStream, scope: &Scope) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut index, mut attributes) = (0, Attributes::default());
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            if let Some((length, found)) = self.attributes(rest, scope) {
                (index, attributes) = (index + length, found);
                continue;
            }
            if let (TokenTree::Ident(word), false) = (&rest[0], self.source.origin == Origin::Ours)
            {
                self.inliner.words.insert(word.to_string());
            }
            let taken = match rest {
                [keyword, _, ..] if is_word(keyword, "mod") => {
                    self.module(rest, &attributes, scope)
                }
                [first, second, ..] if is_word(first, "extern") && is_word(second, "crate") => {
                    self.extern_crate(rest, &attributes)
                }
                [first, ..] if is_word(first, "macro_rules") => {
                    self.macro_rules(rest, &attributes, scope)
                }
                [TokenTree::Ident(_), bang, ..] if is_punct(bang, '!') => {
                    self.macro_call(before, rest, scope)
                }
                [word, equals, TokenTree::Literal(_), ..]
                    if scope.is_in_macro_call
                        && is_word(word, "feature")
                        && is_punct(equals, '=')
                        && !before.last().is_some_and(|last| is_word(last, "let")) =>
                {
                    self.feature_argument(&rest[..3], scope)
                }
                [first, second, ..] if is_word(first, "pub") && is_word(second, "use") => {
                    self.re_export_by_path(rest);
                    self.note_re_exported_macros(rest);
                    None
                }
                _ => None,
            };
            // Attributes belong to the item after `pub` or `pub(..)`, so they are remembered until
            // then.
            let is_scope_of_pub = matches!(rest[0], TokenTree::Group(_))
                && before.last().is_some_and(|last| is_word(last, "pub"));
            if !is_word(&rest[0], "pub") && !is_scope_of_pub {
                attributes = Attributes::default();
            }
            index += taken.unwrap_or_else(|| {
                self.single_token(before, rest, scope);
                1
            });
        }
    }
}
