//! The inlined crates of one problem, and the text that they give.

use std::path::Path;

use anyhow::{Context, Result};

use super::inline::{end_of_inner_attributes, Inliner};
use super::known::{main_function, NOM, NOM_STAND_IN};
use super::mentions::Mentions;
use super::print;
use super::prune::{self, Kept, Reach};
use super::source::{module_name, Origin, Placement, Pruning, Source};
use super::tree::{Entry, Id, Kind, Tree, ROOT};
use crate::report::one_line;

/// What the first line of every bundle holds.
pub const MARK: &str = " in one generated file. Compile with: rustc ";

/// Our own crates need this one, so an older problem is compiled in it too.
pub const OLDEST_EDITION: &str = "2021";

/// How the problem's own crate goes in.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    AsWritten,
    Pruned,
}

pub struct Parts<'a> {
    /// The workspace's root.
    pub root: &'a Path,
    /// The crates, of which the problem is the last.
    pub sources: Vec<Source>,
    pub inliner: Inliner,
    /// The problem's library and binary, inlined.
    own_text: String,
    /// The generated `main`, which is empty if the problem brings its own.
    main: String,
    tree: Tree,
    /// The first entry of the last crate.
    last_start: Id,
}

pub struct Draft {
    pub text: String,
    pub edition: String,
    /// The modules of the crates that it holds.
    pub modules: Vec<String>,
    /// Whether a macro of the problem would take the place of one that a library calls.
    pub has_macro_clash: bool,
}

impl<'a> Parts<'a> {
    /// The last of the `sources` is the problem. Unless it is a binary, the bundle calls `solve`.
    pub fn new(root: &'a Path, sources: Vec<Source>, solve: &str) -> Result<Self> {
        let mut without_nom = sources.clone();
        let Some(nom) = without_nom.iter_mut().find(|source| source.package == NOM) else {
            return Self::of(root, sources, solve);
        };
        nom.stand_in = Some(NOM_STAND_IN.into());
        let parts = Self::of(root, without_nom, solve)?;
        match parts.draft(Form::AsWritten, Reach::Possible)?.modules.contains(&module_name(NOM)) {
            true => Self::of(root, sources, solve),
            false => Ok(parts),
        }
    }

    fn of(root: &'a Path, sources: Vec<Source>, solve: &str) -> Result<Self> {
        let own = sources.last().context("there is no crate to bundle")?;
        let (mut inliner, tree) = (Inliner::new(root), Tree::new());
        let mut main = String::new();
        if own.placement == Placement::Module {
            main = main_function(&format!("{}::{solve}", own.module));
        } else {
            let code = syn::parse_str(&Inliner::new(root).inline(own)?)?;
            let Mentions { names, globbed, .. } = Mentions::of(code);
            inliner.binary_names = Some(names);
            inliner.binary_has_glob = globbed.iter().any(|module| !module.ends_with("_externs"));
        }
        let mut parts = Self {
            root,
            sources: Vec::new(),
            inliner,
            own_text: String::new(),
            main,
            tree,
            last_start: ROOT,
        };
        for source in sources {
            let mut generated = String::new();
            match parts.add(&source).with_context(|| format!("cannot inline `{}`", source.package))
            {
                // A crate from outside that cannot be inlined must be an error only if it is used.
                Err(error) if source.origin == Origin::Registry => {
                    let name = parts.inliner.refuse(&source.package, &format!("{error:#}"));
                    generated = format!("pub mod {} {{ {name}!(); }}", source.module);
                }
                outcome => outcome?,
            }
            generated += &parts.inliner.externs(&source);
            parts.tree.add_code(&generated, Origin::Ours, Pruning::Exact)?;
            parts.sources.push(source);
        }
        parts.tree.resolve_imports();
        Ok(parts)
    }

    pub fn problem(&self) -> &Source {
        &self.sources[self.sources.len() - 1]
    }

    /// The crates in a `draft` whose edition matters. Our own code means the same in each.
    pub fn others_in<'b>(&'b self, draft: &'b Draft) -> impl Iterator<Item = &'b Source> {
        let is_ours = |source: &Source| source.origin == Origin::Ours || source.stand_in.is_some();
        self.sources.iter().filter(move |it| draft.modules.contains(&it.module) && !is_ours(it))
    }

    fn add(&mut self, source: &Source) -> Result<()> {
        self.last_start = self.tree.entries.len();
        let text = self.inliner.inline(source)?;
        self.tree.add_code(&text, source.origin, source.pruning)?;
        if source.placement == Placement::Top {
            // The library comes first, but nothing may stand before the binary's inner attributes.
            let (head, items) = text.split_at(end_of_inner_attributes(&syn::parse_str(&text)?));
            self.own_text = format!("{head}\n{}\n{items}", self.own_text).trim_start().into();
        } else if source.origin == Origin::Problem && self.inliner.may_be_used(source) {
            self.own_text = text;
        }
        if source.is_exact() && source.origin != Origin::Ours {
            let is_linked = |name| {
                source.dependencies.values().flatten().any(|path| *path == format!("crate::{name}"))
            };
            let direct = self.tree.children(ROOT).filter(|(_, entry)| is_linked(&entry.name));
            let all = direct.flat_map(|(id, _)| {
                self.tree.dependencies.get(&id).into_iter().flatten().copied().chain([id])
            });
            self.tree.dependencies.insert(self.last_start, all.collect());
        }
        Ok(())
    }

    pub fn draft(&self, form: Form, reach: Reach) -> Result<Draft> {
        let is_as_written = form == Form::AsWritten;
        let verbatim = match form {
            Form::AsWritten => format!("{}\n{}", self.own_text, self.main),
            Form::Pruned => format!("{}{}", self.tree.entries[ROOT].tokens, self.main),
        };
        let mentions = Mentions::of(syn::parse_str(&verbatim)?);
        let kept = prune::mark(&self.tree, mentions, is_as_written, reach);
        if is_as_written && self.problem().placement == Placement::Top && self.needs_nothing(&kept)
        {
            return self.alone();
        }

        let edition = self.problem().edition.as_str().max(OLDEST_EDITION);
        // From 2024 this lint is an error, and an older library may well have a `static mut`.
        let lints = if edition < "2024" { "warnings" } else { "warnings, static_mut_refs" };
        let mut text = format!("{}#![allow({lints})]\n\n{verbatim}\n", self.first_line(edition));
        let mut modules = Vec::new();
        for source in &self.sources {
            if kept.has_crate(&source.module) || source.origin == Origin::Problem {
                text.extend(source.notice.lines().map(comment));
                modules.push(source.module.clone());
            }
        }
        let libraries = print::kept_code(&kept);
        // `alloc` is known in every module only if the top of the bundle declares it.
        let declares_it = |entry: &Entry| entry.tokens.to_string().ends_with("crate alloc ;");
        let is_declared = self.tree.children(ROOT).any(|(_, entry)| declares_it(entry));
        if !is_declared && (libraries.contains("alloc::") || verbatim.contains("alloc::")) {
            text += "extern crate alloc;\n";
        }
        text.extend(self.inliner.hoisted.iter().map(String::as_str));
        let has_macro_clash = is_as_written && self.hides_a_macro_of(&libraries);
        Ok(Draft { text: text + &libraries, edition: edition.into(), modules, has_macro_clash })
    }

    /// Whether the binary uses no inlined crate. Its own module of externs is kept even then.
    fn needs_nothing(&self, kept: &Kept) -> bool {
        kept.is_kept.iter().skip(1).filter(|&&is_kept| is_kept).count() <= 1
    }

    /// The binary with no more changes than it takes to be one file.
    fn alone(&self) -> Result<Draft> {
        let source = Source { placement: Placement::Alone, ..self.problem().clone() };
        let mut inliner = Inliner::new(self.root);
        let mut text = self.first_line(&source.edition) + &inliner.inline(&source)?;
        text.extend(inliner.hoisted);
        Ok(Draft { text, edition: source.edition, modules: Vec::new(), has_macro_clash: false })
    }

    fn first_line(&self, edition: &str) -> String {
        format!("// {}{MARK}--edition {edition} -O\n", self.problem().package)
    }

    /// Whether a macro of the binary has the name of one that the `libraries` call. It would take
    /// that one's place, since a macro at the top is in force in all the code after it.
    fn hides_a_macro_of(&self, libraries: &str) -> bool {
        let own = self.tree.entries[self.last_start..].iter();
        let mut macros = own.filter(|entry| matches!(entry.kind, Kind::MacroRules { .. }));
        let ends_word_or_path = |last: char| last.is_alphanumeric() || "_:".contains(last);
        let is_called = |name: &str| {
            let call = format!("{name}!");
            let mut calls = libraries.match_indices(&call);
            calls.any(|(at, _)| !libraries[..at].ends_with(ends_word_or_path))
        };
        self.problem().placement == Placement::Top && macros.any(|entry| is_called(&entry.name))
    }
}

fn comment(line: &str) -> String {
    format!("// {}", one_line(line.replace('\t', " "))).trim_end().to_owned() + "\n"
}
