//! What an impl is for, and what a macro's call may write. Both are read from tokens, since a
//! macro's body is no syntax yet.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{TokenStream, TokenTree};

use super::known::{is_macro_of_std, REFUSED};
use super::mentions::{is_block, is_punct, is_word, Mentions, Path};

/// The bodies of the macros that have been defined so far, by name.
pub type Macros = HashMap<String, Vec<TokenStream>>;

/// The names in the head of an impl. Its own parameters and their bounds are left out.
#[derive(Default)]
pub struct ImplHead {
    pub is_for_trait: bool,
    pub trait_path: Path,
    pub trait_arguments: BTreeSet<Path>,
    /// The type's own path, which is empty for a reference, a tuple or the like.
    pub type_path: Path,
    /// The paths in the type and its arguments, without which it cannot be in use.
    pub type_mentions: BTreeSet<Path>,
}

/// What some code may add to its module. It errs on the side of too much.
#[derive(Default)]
pub struct Effects {
    /// Its impls, except those for the types that it defines itself.
    pub impls: Vec<ImplHead>,
    pub defines: BTreeSet<String>,
    /// The paths that it imports everything from.
    pub globs: BTreeSet<Path>,
    /// What the code and its macros mention.
    pub mentions: Mentions,
    /// Whether it may add more names to its module than the other fields say.
    pub is_opaque: bool,
    /// Whether it calls a macro that cannot be read, and so may do anything.
    pub is_unknown: bool,
}

impl ImplHead {
    /// `tokens` are those between `impl` and the braces.
    pub fn of(tokens: &[TokenTree]) -> Self {
        let [mut generics, mut first, mut second] = [const { Vec::new() }; 3];
        let (mut depth, mut is_for_trait) = (0, false);
        for (index, token) in tokens.iter().enumerate() {
            if depth == 0 && is_word(token, "where") {
                break;
            }
            let is_arrow = index > 0 && is_punct(&tokens[index - 1], '-');
            depth += i32::from(is_punct(token, '<'));
            match depth {
                0 if is_word(token, "for") => is_for_trait = true,
                1.. if first.is_empty() => generics.push(token.clone()),
                _ if is_for_trait => second.push(token.clone()),
                _ => first.push(token.clone()),
            }
            depth -= i32::from(is_punct(token, '>') && !is_arrow);
        }
        let starts_parameter =
            |token| is_punct(token, '<') || is_punct(token, ',') || is_word(token, "const");
        let parameters = generics.windows(2).filter(|pair| starts_parameter(&pair[0]));
        let parameters: Vec<_> = parameters.map(|pair| pair[1].to_string()).collect();
        let paths = |tokens: &[TokenTree]| {
            let mut paths = Mentions::of(tokens.iter().cloned().collect()).paths;
            paths.retain(|path| !parameters.contains(&path[0]));
            paths
        };
        let leading_path = |tokens: &[TokenTree]| {
            let is_in_path = |token: &&TokenTree| {
                matches!(token, TokenTree::Ident(_)) || is_punct(token, ':') || is_punct(token, '$')
            };
            let length = tokens.iter().take_while(is_in_path).count();
            paths(&tokens[..length]).into_iter().max_by_key(Vec::len).unwrap_or_default()
        };
        let (of_trait, of_type) = if is_for_trait { (first, second) } else { (second, first) };
        // `<A as B>::C`, `name!(A)` and `[u8; A::N]` may be in use although `A` is not. With one of
        // them among its arguments, only a type's own name is sure.
        let sure_paths = |tokens: &[TokenTree]| {
            let is_plain = |part: &&[TokenTree]| {
                let text = TokenStream::from_iter(part.iter().cloned()).to_string();
                !text.contains(" as ") && !text.contains(['!', ';', '{'])
            };
            let name = tokens.split(|token| is_punct(token, '<')).next().unwrap_or_default();
            [tokens, name].into_iter().find(is_plain).map(paths).unwrap_or_default()
        };
        Self {
            is_for_trait,
            trait_path: leading_path(&of_trait),
            trait_arguments: sure_paths(&of_trait),
            type_path: leading_path(&of_type),
            type_mentions: sure_paths(&of_type),
        }
    }
}

impl Effects {
    /// The effects of `code` and of the `macros` that it calls, directly or not.
    pub fn of(code: TokenStream, macros: &Macros) -> Self {
        let mut all = Mentions::of(code.clone());
        let (given, arguments) = (all.paths.clone(), &all.names - &all.macro_calls);
        let (mut codes, mut seen) = (vec![code], BTreeSet::new());
        loop {
            let called = if all.has_variable_macro { &all.names } else { &all.macro_calls };
            let is_new = |name: &&String| macros.contains_key(*name) && !seen.contains(*name);
            let Some(name) = called.iter().find(is_new).cloned() else { break };
            macros[&name].iter().for_each(|body| all.scan(body.clone(), &[]));
            codes.extend(macros[&name].iter().cloned());
            seen.insert(name);
        }

        // A macro may pass a name to another macro, so the names in its body count as arguments too.
        let (mut effects, arguments) = (Self::default(), &arguments | &all.type_names);
        codes.into_iter().for_each(|code| effects.scan(code, &arguments, false));
        for path in all.paths.iter().filter(|path| all.globbed.contains(&path[path.len() - 1])) {
            effects.globs.extend(with_arguments(path, &given));
        }
        if all.globbed.contains("$") {
            effects.globs.extend(given);
        }
        Self { is_unknown: calls_unknown_macro(&all, macros), mentions: all, ..effects }
    }

    /// A name that a macro takes from its caller may be any of the `arguments`. In a function's
    /// signature, `impl` starts a type and no item.
    fn scan(&mut self, code: TokenStream, arguments: &BTreeSet<String>, mut is_in_signature: bool) {
        let tokens: Vec<_> = code.into_iter().collect();
        let (first_impl, mut own_types) = (self.impls.len(), BTreeSet::<String>::new());
        let mut index = 0;
        while let [token, rest @ ..] = &tokens[index..] {
            is_in_signature &= !is_block(token) && !is_punct(token, ';');
            is_in_signature |= is_word(token, "fn") && !matches!(rest, [TokenTree::Group(_), ..]);
            index += 1;
            let word = match token {
                TokenTree::Ident(word) => word.to_string(),
                TokenTree::Group(group) => {
                    self.scan(group.stream(), arguments, is_in_signature);
                    continue;
                }
                _ => continue,
            };
            match (&*word, rest.first()) {
                ("impl", _) if !is_in_signature => {
                    // The braces may come from a macro's argument.
                    let length = rest.iter().position(is_block);
                    self.impls.push(ImplHead::of(&rest[..length.unwrap_or(rest.len())]));
                    let Some(length) = length else { continue };
                    let mut methods = Self::default();
                    methods.scan(rest[length].clone().into(), arguments, false);
                    self.impls.extend(methods.impls);
                    index += length + 1;
                }
                ("use" | "mod" | "macro_rules", _) => self.is_opaque = true,
                (
                    "fn" | "struct" | "enum" | "union" | "trait" | "type" | "const" | "static",
                    Some(name),
                ) => {
                    if is_punct(name, '$') {
                        let fits = |name: &&String| match &*word {
                            // A constant that is lost would turn into a pattern that matches all.
                            "const" => true,
                            _ => name.starts_with(char::is_uppercase) != (word == "fn"),
                        };
                        self.defines.extend(arguments.iter().filter(fits).cloned());
                    }
                    if matches!(&*word, "struct" | "enum" | "union") {
                        let length = 1 + usize::from(is_punct(name, '$'));
                        own_types
                            .insert(rest.iter().take(length).map(ToString::to_string).collect());
                    }
                    // Two words are taken, because of `static mut NAME`.
                    let names =
                        rest.iter().take(2).take_while(|name| matches!(name, TokenTree::Ident(_)));
                    self.defines.extend(names.map(ToString::to_string));
                }
                _ => {}
            }
        }
        // An impl for a type that is defined beside it can matter only if the code is kept anyway.
        let is_own =
            |head: &ImplHead| matches!(&head.type_path[..], [name] if own_types.contains(name));
        self.impls.extract_if(first_impl.., |head| is_own(head)).for_each(drop);
    }
}

/// Whether `code` calls a macro that is neither std's nor in the bundle, such as a provided one.
pub fn calls_unknown_macro(code: &Mentions, macros: &Macros) -> bool {
    let is_known = |name: &str| {
        macros.contains_key(name) || is_macro_of_std(name) || name.starts_with(REFUSED)
    };
    // In `if !(a && b)`, the word is a keyword.
    code.macro_calls
        .iter()
        .any(|name| !is_known(name) && syn::parse_str::<syn::Ident>(name).is_ok())
}

/// What `path` may be, if a macro's variable in it stands for one of the `given` paths.
fn with_arguments(path: &Path, given: &BTreeSet<Path>) -> Vec<Path> {
    match path.iter().position(|name| name.starts_with('$')) {
        Some(at) => {
            given.iter().map(|given| [&path[..at], given, &path[at + 1..]].concat()).collect()
        }
        None => vec![path.clone()],
    }
}
