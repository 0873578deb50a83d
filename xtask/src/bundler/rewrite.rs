//! Adjusts a crate's paths and attributes to life as a module.
//!
//! It works on tokens, and so reaches into the bodies of macros.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

use super::sources::Source;

/// Attributes that change nothing in the program.
const DROPPED: [&str; 9] = [
    "allow",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "warn",
];

pub fn rewrite(tokens: TokenStream, source: &Source) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut result = TokenStream::new();
    let mut index = 0;
    while index < tokens.len() {
        let (before, rest) = tokens.split_at(index);
        if let Some((length, meta)) = attribute_at(rest) {
            let opening = &rest[..length - 1];
            result.extend(attribute(meta, source).iter().map(|meta| quote!(#(#opening)* [#meta])));
            index += length;
            continue;
        }
        result.extend(match &rest[0] {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), rewrite(group.stream(), source)).into_token_stream()
            }
            token => crate_path(before, rest, source).unwrap_or_else(|| token.to_token_stream()),
        });
        index += 1;
    }
    result
}

/// Whether the attributes at the start of rewritten `tokens` rule them out.
pub fn is_turned_off(tokens: TokenStream) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let Some((length, meta)) = attribute_at(rest) {
        if meta.to_token_stream().to_string() == quote!(cfg(any())).to_string() {
            return true;
        }
        rest = &rest[length..];
    }
    false
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(second, ':'))
}

/// Whether `before` ends in `::` or a single `.`, so that a name after it starts no path.
pub fn precedes_member(before: &[TokenTree]) -> bool {
    match before {
        [.., first, last] if is_punct(last, '.') => !is_punct(first, '.'),
        _ => starts_with_colons(&before[before.len().saturating_sub(2)..]),
    }
}

/// The new path of `crate` or of a dependency, if `rest` starts a path with one.
fn crate_path(before: &[TokenTree], rest: &[TokenTree], source: &Source) -> Option<TokenStream> {
    let TokenTree::Ident(first) = &rest[0] else {
        return None;
    };
    let follows_use = matches!(before, [.., TokenTree::Ident(word)] if word == "use");
    if !(starts_with_colons(&rest[1..]) || follows_use) || precedes_member(before) {
        return None;
    }
    let module = match first == "crate" {
        true => &source.name,
        false => &source.dependencies.iter().find(|(name, _)| first == name)?.1,
    };
    let module = format_ident!("{module}");
    Some(quote!(crate::#module))
}

/// The length in tokens, and the content, of `#[...]` or `#![...]`.
fn attribute_at(tokens: &[TokenTree]) -> Option<(usize, Meta)> {
    let length = 2 + usize::from(is_punct(tokens.get(1)?, '!'));
    match tokens.get(length - 1)? {
        TokenTree::Group(group)
            if is_punct(&tokens[0], '#') && group.delimiter() == Delimiter::Bracket =>
        {
            Some((length, syn::parse2(group.stream()).ok()?))
        }
        _ => None,
    }
}

/// The attributes that take the place of `meta`.
fn attribute(meta: Meta, source: &Source) -> Vec<TokenStream> {
    let is = |name| meta.path().is_ident(name);
    if DROPPED.into_iter().any(is) {
        return Vec::new();
    }
    if is("test") {
        return vec![quote!(cfg(any()))];
    }
    match arguments(&meta).split_first() {
        Some((condition, [])) if is("cfg") => match evaluate(condition, source) {
            Condition::Known(true) => Vec::new(),
            other => vec![quote!(cfg(#other))],
        },
        Some((condition, inner)) if is("cfg_attr") => {
            let inner = inner.iter().flat_map(|meta| attribute(meta.clone(), source));
            match evaluate(condition, source) {
                Condition::Known(holds) => inner.filter(|_| holds).collect(),
                open => inner.map(|meta| quote!(cfg_attr(#open, #meta))).collect(),
            }
        }
        _ => vec![rewrite(meta.to_token_stream(), source)],
    }
}

enum Condition {
    Known(bool),
    /// It depends on the judge's machine, so its compiler decides.
    Open(TokenStream),
}

impl ToTokens for Condition {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(condition) => condition.clone(),
        });
    }
}

fn evaluate(meta: &Meta, source: &Source) -> Condition {
    let name = meta.path();
    let parts: Vec<_> = arguments(meta).iter().map(|part| evaluate(part, source)).collect();
    let count = |value| {
        parts
            .iter()
            .filter(|part| matches!(part, Condition::Known(known) if *known == value))
            .count()
    };
    Condition::Known(match (&*name.to_token_stream().to_string(), meta) {
        ("test" | "doc" | "doctest" | "docsrs", _) => false,
        ("feature", Meta::NameValue(pair)) => {
            let wanted = pair.value.to_token_stream().to_string();
            source.features.iter().any(|feature| feature == wanted.trim_matches('"'))
        }
        ("all", _) if count(false) > 0 => false,
        ("any", _) if count(true) > 0 => true,
        ("all", _) if count(true) == parts.len() => true,
        ("any", _) if count(false) == parts.len() => false,
        ("not", _) if count(true) + count(false) == 1 => count(false) == 1,
        ("all" | "any" | "not", _) => return Condition::Open(quote!(#name(#(#parts),*))),
        _ => return Condition::Open(meta.to_token_stream()),
    })
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parse = |list: &syn::MetaList| {
        list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
    };
    meta.require_list().and_then(parse).map(Vec::from_iter).unwrap_or_default()
}
