//! Writes the kept code with no more white space than it needs.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::mentions::{is_punct, is_word};
use super::prune::Kept;
use super::source::Origin;
use super::tree::{Id, Kind, ROOT};

/// Each item gets a line of its own, so that a judge's error message is still of some use.
pub fn kept_code(kept: &Kept) -> String {
    let mut text = String::new();
    write_children(kept, ROOT, &mut text);
    text
}

fn write_children(kept: &Kept, parent: Id, text: &mut String) {
    let mut imports = BTreeMap::<String, Vec<String>>::new();
    for (id, entry) in kept.tree.children(parent).filter(|&(id, _)| kept.is_kept[id]) {
        let keeps_gaps = entry.origin != Origin::Ours && kept.may_stringify(id);
        let mut printer = Printer { text: String::new(), keeps_gaps };
        printer.write(entry.tokens.clone(), Within::Code);
        let code = printer.text;
        match (&entry.kind, code.strip_suffix("};").and_then(|code| code.split_once('{'))) {
            (Kind::Import(_) | Kind::Glob(_), Some((source, leaf))) => {
                imports.entry(source.into()).or_default().push(leaf.into());
            }
            _ if entry.children.is_some() => {
                *text += &format!("{code}{{");
                write_children(kept, id, text);
                *text += "}\n";
            }
            _ if code.is_empty() => {}
            _ => *text += &format!("{code}\n"),
        }
    }
    for (source, leaves) in imports {
        *text += &format!("{source}{{{}}};", leaves.join(","));
    }
}

struct Printer {
    text: String,
    /// `stringify!` tells `a+b` from `a + b`, so a macro's arguments may have to keep their gaps.
    keeps_gaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Macro,
}

impl Printer {
    fn write(&mut self, tokens: TokenStream, within: Within) {
        let mut tokens: Vec<_> = tokens.into_iter().collect();
        while let Some(doc) = tokens.windows(2).position(is_doc).filter(|_| within == Within::Code)
        {
            tokens.drain(doc..doc + 2);
        }
        for (index, token) in tokens.iter().enumerate() {
            let previous = index.checked_sub(1).map(|index| &tokens[index]);
            let has_gap = |previous: &TokenTree| previous.span().end() != token.span().start();
            if previous.is_some_and(|previous| {
                would_merge(previous, token, within)
                    || self.keeps_gaps && within == Within::Macro && has_gap(previous)
            }) {
                self.text.push(' ');
            }
            let TokenTree::Group(group) = token else {
                self.text += &token.to_string();
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ('(', ')'),
                Delimiter::Brace => ('{', '}'),
                Delimiter::Bracket => ('[', ']'),
                Delimiter::None => (' ', ' '),
            };
            let is_macro =
                tokens[index.saturating_sub(2)..index].iter().any(|token| is_punct(token, '!'));
            self.text.push(open);
            self.write(group.stream(), if is_macro { Within::Macro } else { within });
            self.text.push(close);
        }
    }
}

fn is_doc(pair: &[TokenTree]) -> bool {
    let [hash, TokenTree::Group(group)] = pair else { return false };
    is_punct(hash, '#')
        && group.stream().into_iter().next().is_some_and(|first| is_word(&first, "doc"))
}

/// Whether the two would read as other tokens with nothing between them.
fn would_merge(first: &TokenTree, second: &TokenTree, within: Within) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    const PAIRS: &str =
        ":: -> => <- == != <= >= && || << >> .. .= += -= *= /= %= ^= &= |= // /* ##";
    match (first, second) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        (Ident(_) | Literal(_), Punct(next)) if "'#".contains(next.as_char()) => true,
        (Literal(number), Punct(next)) => {
            next.as_char() == '.' && number.to_string().ends_with('.')
        }
        // rustc takes `>>` apart where it closes two lists of types, but a macro would not.
        _ if within == Within::Code && is_punct(first, '>') && is_punct(second, '>') => false,
        (Punct(last), Punct(next)) if last.spacing() == Spacing::Alone => {
            PAIRS.contains(&String::from_iter([last.as_char(), next.as_char()]))
        }
        _ => false,
    }
}
