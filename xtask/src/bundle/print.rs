//! Writes the live code with no more white space than it needs.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::tree::{Id, Kind, Tree, ROOT};

/// One line for each item but the imports, so that a compiler's message still finds its place.
pub fn live_code(tree: &Tree) -> String {
    let mut text = String::new();
    write_children(tree, ROOT, &mut text);
    text
}

fn write_children(tree: &Tree, parent: Id, text: &mut String) {
    for &id in tree
        .children(parent)
        .iter()
        .filter(|&&id| tree.entries[id].is_live)
    {
        let entry = &tree.entries[id];
        write_tokens(entry.tokens.clone(), text);
        if entry.children.is_some() {
            text.push('{');
            write_children(tree, id, text);
            text.push('}');
        }
        if !matches!(entry.kind, Kind::Import(_) | Kind::Glob(_)) {
            text.push('\n');
        }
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
