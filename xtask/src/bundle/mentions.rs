//! The names that some code mentions. It errs on the side of too many.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::ext::IdentExt;

pub type Path = Vec<String>;

const NAMING_A_TYPE: [&str; 6] = ["as", "enum", "struct", "trait", "type", "union"];

#[derive(Default)]
pub struct Mentions {
    /// Every name, also inside macros and format strings.
    pub names: BTreeSet<String>,
    /// Every path and each of its beginnings: `a::b` gives `a` and `a::b`. Fields and methods are
    /// left out.
    pub paths: BTreeSet<Path>,
    /// The methods called after a `.`: `name(2)` for two arguments, or `name` if their number is
    /// unclear.
    pub calls: BTreeSet<String>,
    /// Each name after a `::`, with the one before it. It may be a method too.
    pub path_steps: BTreeSet<(String, String)>,
    /// The names that it may give to a type: after `type` or the like, or as a macro's argument.
    pub type_names: BTreeSet<String>,
    /// The names after `fn`.
    pub functions: BTreeSet<String>,
    /// The last name before each `::*`, or `$` where a macro repeats the parts of that path.
    pub globbed: BTreeSet<String>,
    /// The old and the new name of each `old as new`.
    pub renames: BTreeSet<(String, String)>,
    /// The names before a `!`.
    pub macro_calls: BTreeSet<String>,
    /// Whether a macro's argument stands where a method's name could, as in `value.$name()`.
    pub has_variable_member: bool,
    /// Whether one may stand where a macro's name could, as in `$name!()`.
    pub has_variable_macro: bool,
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, &[]);
        mentions
    }

    /// `prefix` is what stands before the braces of a `use`.
    pub fn scan(&mut self, tokens: TokenStream, prefix: &[String]) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut path = prefix.to_vec();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            let is_variable = before.last().is_some_and(|last| is_punct(last, '$'));
            let continues_path = ends_with_colons(&before[..index - usize::from(is_variable)]);
            let stem = if continues_path { path.last() } else { prefix.last() };
            if is_punct(token, '*') {
                self.globbed.extend(stem.cloned().or(continues_path.then(|| "$".into())));
            }
            if let (true, Some(new)) = (is_word(token, "as"), after.first()) {
                let old = path.iter().rfind(|&name| name != "self");
                self.renames.extend(old.map(|old| (old.clone(), new.to_string())));
            }
            if !continues_path && !is_punct(token, ':') {
                path = prefix.to_vec();
            }
            let follows_fn = before.last().is_some_and(|last| is_word(last, "fn"));
            match token {
                TokenTree::Group(group) => {
                    self.scan(group.stream(), if continues_path { &path } else { &[] })
                }
                TokenTree::Literal(literal) => self.scan_format_string(&literal.to_string()),
                TokenTree::Punct(_) if is_punct(token, '$') => {
                    self.has_variable_member |=
                        continues_path || ends_with_dot(before) || follows_fn;
                    self.has_variable_macro |= after.iter().take(5).any(|next| is_punct(next, '!'));
                }
                TokenTree::Punct(_) => {}
                TokenTree::Ident(word) if is_variable && word != "crate" => {
                    path.push(format!("${word}"));
                    self.paths.insert(path.clone());
                }
                TokenTree::Ident(word) => {
                    let name = word.unraw().to_string();
                    let follows_dot = ends_with_dot(before);
                    if follows_dot {
                        self.calls.extend(method_call(&name, after));
                    } else if continues_path {
                        self.path_steps
                            .insert((path.last().cloned().unwrap_or_default(), name.clone()));
                    }
                    match after {
                        // `$name:ident!(..)` is a pattern, and calls nothing.
                        _ if index > 2 && is_punct(&before[index - 3], '$') && name == "ident" => {}
                        [bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
                            self.macro_calls.insert(name.clone());
                            self.type_names.extend(lone_names(arguments.stream()));
                        }
                        [TokenTree::Ident(next), ..] if NAMING_A_TYPE.contains(&&*name) => {
                            self.type_names.insert(next.unraw().to_string());
                        }
                        _ => {}
                    }
                    if follows_fn {
                        self.functions.insert(name.clone());
                    } else if !follows_dot {
                        path.push(name.clone());
                        self.paths.insert(path.clone());
                    }
                    self.names.insert(name);
                }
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

/// The names among `tokens` that start no longer path.
fn lone_names(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_lone = |&index: &usize| {
        matches!(tokens[index], TokenTree::Ident(_)) && !starts_with_colons(&tokens[index + 1..])
    };
    (0..tokens.len()).filter(is_lone).map(|index| tokens[index].to_string()).collect()
}

/// Writes a call as `name(2)`. The number of arguments tells `input.line()` from
/// `output.line(answer)`.
pub fn call(name: &str, arguments: usize) -> String {
    format!("{name}({arguments})")
}

/// Describes the call of the method `name`, or returns `None` if `name` is a field.
fn method_call(name: &str, after: &[TokenTree]) -> Option<String> {
    let arguments = match after {
        [next, ..] if is_punct(next, '$') => return Some(name.into()),
        [_, ..] if starts_with_colons(after) => {
            let ends_types = |pair: &&[TokenTree]| {
                is_punct(&pair[0], '>') && matches!(pair[1], TokenTree::Group(_))
            };
            after.windows(2).find(ends_types).map_or(&after[0], |pair| &pair[1])
        }
        [next @ TokenTree::Group(_), ..] => next,
        _ => return None,
    };
    let TokenTree::Group(arguments) = arguments else { return Some(name.into()) };
    let tokens: Vec<_> = arguments.stream().into_iter().collect();
    let count = tokens.split(|token| is_punct(token, ',')).filter(|part| !part.is_empty()).count();
    // A closure or a generic type may hold commas of its own, and a macro's argument any number.
    let has = |mark| tokens.iter().any(|token| is_punct(token, mark));
    let is_unclear = has('$') || count > 1 && (has('|') || has('<'));
    Some(if is_unclear { name.into() } else { call(name, count) })
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether the token is a group in braces.
pub fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(second, ':'))
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// Whether the tokens end in one dot. Two dots are a range.
fn ends_with_dot(tokens: &[TokenTree]) -> bool {
    tokens.iter().rev().take_while(|token| is_punct(token, '.')).count() == 1
}
