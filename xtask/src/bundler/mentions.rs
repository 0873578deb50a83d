//! The names that some code mentions. It errs on the side of too many.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::UseTree;

use super::rewrite::{is_punct, precedes_member, starts_with_colons};

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<Path>,
    /// Names after `.` or `::`, which may be methods of any type.
    pub members: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    /// The functions that it defines.
    pub functions: BTreeSet<String>,
    /// What `use` brings in inside a body.
    pub imports: Vec<Import>,
}

/// One leaf of a `use`.
pub struct Import {
    pub path: Vec<Ident>,
    /// What it is called where it is imported. A glob has no name.
    pub name: Option<Ident>,
}

impl Import {
    pub fn flatten(tree: &UseTree, prefix: &[Ident]) -> Vec<Self> {
        let path_to = |last: &Ident| match last == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, std::slice::from_ref(last)].concat(),
        };
        let (path, name) = match tree {
            UseTree::Path(step) => return Self::flatten(&step.tree, &path_to(&step.ident)),
            UseTree::Group(group) => {
                return group.items.iter().flat_map(|tree| Self::flatten(tree, prefix)).collect()
            }
            UseTree::Name(leaf) => (path_to(&leaf.ident), path_to(&leaf.ident).pop()),
            UseTree::Rename(leaf) => (path_to(&leaf.ident), Some(leaf.rename.clone())),
            UseTree::Glob(_) => (prefix.to_vec(), None),
        };
        vec![Self { path, name }]
    }

    pub fn target(&self) -> Path {
        self.path.iter().map(Ident::to_string).collect()
    }
}

impl Mentions {
    pub fn of(tokens: &TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens.clone());
        mentions
    }

    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(literal) => self.scan_format_string(&literal.to_string()),
                TokenTree::Ident(word) if word == "use" => self.scan_use(&tokens[index + 1..]),
                TokenTree::Ident(word) => {
                    self.scan_name(word, &tokens[..index], &tokens[index + 1..])
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn scan_name(&mut self, word: &Ident, before: &[TokenTree], mut after: &[TokenTree]) {
        if after.first().is_some_and(|next| is_punct(next, '!')) {
            self.macros.insert(word.to_string());
            if word == "write" || word == "writeln" {
                self.members.insert("write_fmt".into());
            }
        }
        if precedes_member(before) {
            self.members.insert(word.to_string());
        } else if matches!(before, [.., TokenTree::Ident(keyword)] if keyword == "fn") {
            self.functions.insert(word.to_string());
        } else {
            let mut path = vec![word.to_string()];
            while let (true, [_, _, TokenTree::Ident(next), rest @ ..]) =
                (starts_with_colons(after), after)
            {
                path.push(next.to_string());
                after = rest;
            }
            self.paths.insert(path);
        }
    }

    fn scan_use(&mut self, after: &[TokenTree]) {
        let tree = after.iter().take_while(|token| !is_punct(token, ';')).cloned().collect();
        for import in syn::parse2(tree).iter().flat_map(|tree| Import::flatten(tree, &[])) {
            self.paths.insert(import.target());
            self.imports.push(import);
        }
    }

    /// `"{name:WIDTH$}"` mentions two names.
    fn scan_format_string(&mut self, literal: &str) {
        for (inside, _) in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let words =
                inside.split(|character: char| !character.is_alphanumeric() && character != '_');
            self.paths.extend(words.map(|word| vec![word.trim_start_matches('0').to_owned()]));
        }
    }
}
