//! Makes a crate's files the text of one module, by as few edits as will do.
//!
//! It works on tokens, so it reaches into macros. It resolves no name: each of a user's modules
//! gets a glob import that stands in for the crate's dependencies. What cannot be carried over is
//! replaced by a name that does not exist, so rustc objects to it only if it is in use.

mod attributes;
mod macros;
mod modules;
mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Result};
use proc_macro2::{TokenStream, TokenTree};

use super::mentions::{is_punct, is_word};
use super::sources::{Code, Origin, Source};
use attributes::Attributes;

/// Starts each name that stands in for a refused construct. Its number follows.
pub const REFUSED: &str = "__refused_";

#[derive(Default)]
pub struct Inliner {
    /// That of the workspace, where the compiler starts the names of files.
    root: PathBuf,
    refusals: Vec<String>,
    /// By a crate's module, what to import for its `#[macro_export]` macros.
    exported: BTreeMap<String, BTreeSet<String>>,
    /// The macros that any crate has defined so far. One may hide a macro of std's.
    own_macros: BTreeSet<String>,
    /// What this crate's `extern crate` items bring into every module.
    extra_externs: Vec<String>,
    /// Where this crate first names each dependency.
    first_uses: BTreeMap<String, String>,
}

/// One file, and the edits to it.
struct File<'a> {
    inliner: &'a mut Inliner,
    source: &'a Source,
    path: &'a Path,
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

/// What surrounds some tokens.
#[derive(Clone, Default)]
struct Scope {
    /// As `module_path!` gives it.
    module: String,
    /// Where the files of its modules are, and where a `#[path]` starts.
    folder: PathBuf,
    path_base: PathBuf,
    is_in_macro_rules: bool,
    is_in_exported_macro: bool,
    /// Whether it is a message for stderr, which may differ from the binary's.
    is_in_message: bool,
}

impl Inliner {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    pub fn inline(&mut self, source: &Source) -> Result<String> {
        let code = match &source.code {
            Code::StandIn(code) => format!("{code}\n"),
            Code::Root(root) => {
                let folder = root.with_file_name("");
                let module = source.package.replace('-', "_");
                self.read(
                    source,
                    root,
                    &Scope { module, path_base: folder.clone(), folder, ..Scope::default() },
                )?
            }
        };
        // An exported macro lands at the top of the bundle, but is looked for at the top of its crate.
        let exported = self.exported.get(&source.module).into_iter().flatten();
        let macros: String = exported.map(|name| format!("pub use crate::{name};\n")).collect();
        Ok(format!("pub mod {} {{\n{code}{macros}{}}}\n", source.module, source.glob_of_externs()))
    }

    /// The module of names that stand in for the dependencies of the crate just inlined.
    pub fn externs(&mut self, source: &Source) -> String {
        let mut imports = std::mem::take(&mut self.extra_externs);
        let first_uses = std::mem::take(&mut self.first_uses);
        for (name, module) in source.dependencies.iter().filter(|_| source.origin != Origin::Pinned)
        {
            let module = module.clone().unwrap_or_else(|reason| {
                self.refuse(first_uses.get(name).unwrap_or(&source.package), &reason)
            });
            imports.push(format!("{module} as {name}"));
        }
        imports.sort();
        imports.dedup();
        let imports: String =
            imports.iter().map(|import| format!("pub use crate::{import};")).collect();
        format!("pub mod {}_externs {{ {imports} }}", source.module)
    }

    /// The reason for the first refused construct that rustc's `complaint` names.
    pub fn refusal_in(&self, complaint: &str) -> Option<&String> {
        let errors = complaint.lines().filter(|line| line.contains("error"));
        let number =
            errors.filter_map(|line| line.split_once(REFUSED)?.1.split_once('_')).next()?.0;
        self.refusals.get(number.parse::<usize>().ok()?)
    }

    /// Returns the name to put in the construct's place.
    fn refuse(&mut self, place: &str, reason: &str) -> String {
        self.refusals.push(format!("{place}: {reason}"));
        format!("{REFUSED}{}_", self.refusals.len() - 1)
    }

    fn read(&mut self, source: &Source, path: &Path, scope: &Scope) -> Result<String> {
        let unreadable = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(path).with_context(unreadable)?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let tokens = text.parse().map_err(|error| anyhow!("{error}")).with_context(unreadable)?;
        let mut file = File { inliner: self, source, path, text: &text, edits: Vec::new() };
        file.walk(tokens, scope);

        let (mut edited, mut done) = (String::new(), 0);
        file.edits.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        for (range, replacement) in &file.edits {
            // An edit inside a part that has been removed is void.
            if let Some(untouched) = text.get(done..range.start) {
                edited.extend([untouched, replacement]);
                done = range.end;
            }
        }
        Ok(format!("{}\n", (edited + &text[done..]).trim_end()))
    }
}

impl Source {
    fn glob_of_externs(&self) -> String {
        match self.origin {
            Origin::Pinned => String::new(),
            _ => format!("pub use crate::{}_externs::*;\n", self.module),
        }
    }
}

impl File<'_> {
    fn walk(&mut self, tokens: TokenStream, scope: &Scope) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut index, mut attributes) = (0, Attributes::default());
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            if let Some((length, found)) = self.attributes(rest, scope) {
                (index, attributes) = (index + length, found);
                continue;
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
                _ => None,
            };
            // Attributes reach past a visibility to their item.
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

    /// Whether a user's code here may reach the program's output.
    fn is_output(&self, scope: &Scope) -> bool {
        !scope.is_in_message && self.source.origin != Origin::Pinned
    }

    fn replace(&mut self, tokens: &[TokenTree], text: String) {
        self.edits.push((start(&tokens[0])..end(&tokens[tokens.len() - 1]), text));
    }

    fn refuse(&mut self, tokens: &[TokenTree], reason: &str) {
        let name = self.refusal(&tokens[0], reason);
        self.replace(tokens, name);
    }

    fn refusal(&mut self, token: &TokenTree, reason: &str) -> String {
        let place = self.place(token);
        self.inliner.refuse(&place, reason)
    }

    fn place(&self, token: &TokenTree) -> String {
        format!("{}:{}", self.short_path(), token.span().start().line)
    }

    fn short_path(&self) -> String {
        self.path.strip_prefix(&self.inliner.root).unwrap_or(self.path).display().to_string()
    }
}

fn start(token: &TokenTree) -> usize {
    token.span().byte_range().start
}

fn end(token: &TokenTree) -> usize {
    token.span().byte_range().end
}
