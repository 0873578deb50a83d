//! Writes the live code with no more white space than it needs.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::tree::{Id, Kind, Tree, ROOT};

/// One line for each item but the imports, so that a compiler's message still finds its place.
pub fn live_code(tree: &Tree) -> String {
    let mut text = String::new();
    write_children(tree, ROOT, &mut text);
    text
}

fn write_children(tree: &Tree, parent: Id, text: &mut String) {
    let entries = tree.children(parent).iter().map(|&id| (id, &tree.entries[id]));
    let mut imports = BTreeMap::<String, Vec<String>>::new();
    for (id, entry) in entries.filter(|(_, entry)| entry.is_live) {
        let mut code = String::new();
        write_tokens(entry.tokens.clone(), &mut code);
        match (&entry.kind, code.trim_end_matches(';').rsplit_once("::")) {
            (Kind::Import(_) | Kind::Glob(_), Some((source, leaf))) => {
                imports.entry(source.into()).or_default().push(leaf.into());
            }
            _ if entry.children.is_some() => {
                *text += &format!("{code}{{");
                write_children(tree, id, text);
                *text += "}\n";
            }
            _ => *text += &format!("{code}\n"),
        }
    }
    for (source, leaves) in imports {
        *text += &format!("{source}::{{{}}};", leaves.join(","));
    }
}

fn write_tokens(tokens: TokenStream, text: &mut String) {
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        if previous.is_some_and(|previous| would_merge(&previous, &token)) {
            text.push(' ');
        }
        match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ('(', ')'),
                    Delimiter::Brace => ('{', '}'),
                    Delimiter::Bracket => ('[', ']'),
                    Delimiter::None => (' ', ' '),
                };
                text.push(open);
                write_tokens(group.stream(), text);
                text.push(close);
            }
            other => text.push_str(&other.to_string()),
        }
        previous = Some(token);
    }
}

/// Whether the two would read as other tokens with nothing between them.
fn would_merge(first: &TokenTree, second: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    const PAIRS: &str =
        ":: -> => <- == != <= >= && || << >> .. .= += -= *= /= %= ^= &= |= // /* ##";
    match (first, second) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        (Ident(_) | Literal(_), Punct(next)) if "'#".contains(next.as_char()) => true,
        (Literal(number), Punct(next)) => {
            next.as_char() == '.' && number.to_string().ends_with('.')
        }
        (Punct(last), Punct(next)) if last.spacing() == Spacing::Alone => {
            PAIRS.contains(&String::from_iter([last.as_char(), next.as_char()]))
        }
        _ => false,
    }
}
