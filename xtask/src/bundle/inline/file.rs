//! The file that is being inlined, and what is known about all the files so far.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Result};
use proc_macro2::{TokenStream, TokenTree};

use crate::bundle::known::REFUSED;
use crate::bundle::mentions::is_punct;
use crate::bundle::source::{Origin, Placement, Source};
use crate::report::path_from;

/// Advice on a value that differs in a bundle.
pub(super) const ONLY_IN_MESSAGES: &str =
    "use it only inside `eprintln!`, `panic!` or `expect(..)`";

#[derive(Default)]
pub struct Inliner {
    /// The workspace's root, from which files are named.
    root: PathBuf,
    refusals: Vec<String>,
    /// The names in the binary, if one is the top of the bundle. Exported macros land there too.
    pub binary_names: Option<BTreeSet<String>>,
    /// Whether that binary has a glob import of its own.
    pub binary_has_glob: bool,
    /// What must stand at the top of the bundle, wherever it was written.
    pub hoisted: BTreeSet<String>,
    /// The procedural macros of the crates so far, each with the reason for refusing it.
    pub(super) refused_macros: BTreeMap<String, String>,
    /// For each crate's path, the macros that it exports, each with its path in the bundle.
    pub(super) exported: BTreeMap<String, BTreeMap<String, String>>,
    /// For each such path, when it exists: the conditions of each of its definitions.
    pub(super) conditions: BTreeMap<String, Vec<String>>,
    /// Every name in the bodies of exported macros.
    pub names_in_exported_macros: BTreeSet<String>,
    /// The macros that any crate has defined so far. One may hide a macro of std's.
    pub(super) own_macros: BTreeSet<String>,
    /// Every name so far in the crates that are not ours.
    pub(super) words: HashSet<String>,
    /// The items that bring into every module what this crate's `extern crate` items did.
    pub(super) extra_externs: BTreeSet<String>,
    /// Where this crate first names each dependency.
    pub(super) first_uses: BTreeMap<String, String>,
    /// For each crate's module, the files that it was made from, each with its text.
    pub files: BTreeMap<String, BTreeMap<String, String>>,
    /// Every file that has been read, as code or as data.
    pub paths: BTreeSet<PathBuf>,
}

/// One file, and the edits to it.
pub(super) struct File<'a> {
    pub(super) inliner: &'a mut Inliner,
    pub(super) source: &'a Source,
    pub(super) path: &'a Path,
    pub(super) text: &'a str,
    /// The macros that hide one of std's, each with its definition. These go before the items.
    pub(super) forwarders: Vec<(String, String)>,
    pub(super) edits: Vec<(Range<usize>, String)>,
}

/// What surrounds some tokens.
#[derive(Clone, Default)]
pub(super) struct Scope {
    /// The module's path, as `module_path!` gives it.
    pub(super) module: String,
    /// The conditions of the modules around them, each with a comma after it.
    pub(super) conditions: String,
    /// Where the files of the module's children are.
    pub(super) folder: PathBuf,
    /// The folder in which a `#[path]` starts.
    pub(super) path_base: PathBuf,
    pub(super) is_in_macro_rules: bool,
    pub(super) is_in_inner_macro: bool,
    /// Whether the tokens are a macro's arguments.
    pub(super) is_in_macro_call: bool,
    pub(super) is_in_exported_macro: bool,
    /// Whether a call such as `name!()` stands for `$crate::name!()`.
    pub(super) has_local_inner_macros: bool,
    /// Whether the tokens are in a message for stderr, which may differ from the binary's.
    pub(super) is_in_message: bool,
    pub(super) allows_type_name: bool,
}

impl Inliner {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// Whether the problem's `library` is needed. A binary that does not name it does without.
    pub fn may_be_used(&self, library: &Source) -> bool {
        let names = self.binary_names.as_ref();
        names.is_none_or(|names| names.contains(&library.name) || names.contains(&library.module))
    }

    pub fn inline(&mut self, source: &Source) -> Result<String> {
        let (file, module) = (&source.root_file, source.package.replace('-', "_"));
        let folder = file.with_file_name("");
        let scope = Scope { module, path_base: folder.clone(), folder, ..Scope::default() };
        let code = match &source.stand_in {
            Some(code) => self.edit(source, file, code, &scope)?,
            None => self.read(source, file, &scope)?,
        };
        self.refused_macros.extend(source.refused_macros.clone());
        // An exported macro lands at the top of the bundle, but is looked for at the top of its
        // crate.
        let exported = self.exported.get(&source.path()).into_iter().flatten();
        let own = exported.filter(|(_, path)| !path.starts_with(&format!("{}::", source.path())));
        let macros: String =
            own.map(|(name, path)| self.item(&format!("use {path} as {name}")) + "\n").collect();
        let mut code = format!("{code}{macros}{}", source.glob_of_externs());
        // An exactly pruned crate names its dependencies by their paths, and seldom needs the glob.
        if source.is_exact() && self.extra_externs.is_empty() {
            code = code.replace(&source.glob_of_externs(), "");
        }
        Ok(match source.placement {
            Placement::Module => format!("pub mod {} {{\n{code}}}\n", source.module),
            _ => code,
        })
    }

    /// The module of names that stand in for the dependencies of the crate just inlined.
    pub fn externs(&mut self, source: &Source) -> String {
        let mut imports = std::mem::take(&mut self.extra_externs);
        let first_uses = std::mem::take(&mut self.first_uses);
        for (name, path) in source.dependencies.iter().filter(|_| !source.is_exact()) {
            let path = path.clone().unwrap_or_else(|reason| {
                format!(
                    "crate::{}",
                    self.refuse(first_uses.get(name).unwrap_or(&source.package), &reason)
                )
            });
            imports.insert(format!("use {path} as {name}"));
        }
        let imports: String = imports.iter().map(|import| self.item(import)).collect();
        format!("pub mod {}_externs {{ {imports} }}", source.module)
    }

    /// Makes an `import` an item. If it names an exported macro, it exists only when that does.
    fn item(&self, import: &str) -> String {
        let conditions = import.split(' ').nth(1).and_then(|path| self.conditions.get(path));
        match conditions.filter(|all| !all.contains(&String::new())) {
            Some(all) => format!("#[cfg(any(all({})))] pub {import};", all.join("), all(")),
            None => format!("pub {import};"),
        }
    }

    /// The reason for the refused construct that a `message` of rustc names.
    pub fn refusal_in(&self, message: &str) -> Option<&String> {
        let (number, _) = message.split_once(REFUSED)?.1.split_once('_')?;
        self.refusals.get(number.parse::<usize>().ok()?)
    }

    /// Records why a construct is refused, and returns the name to put in its place.
    pub fn refuse(&mut self, place: &str, reason: &str) -> String {
        self.refusals.push(format!("{place}: {reason}"));
        format!("{REFUSED}{}_", self.refusals.len() - 1)
    }

    pub(super) fn read(&mut self, source: &Source, path: &Path, scope: &Scope) -> Result<String> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        self.paths.insert(path.into());
        self.edit(source, path, &text, scope)
    }

    fn edit(&mut self, source: &Source, path: &Path, text: &str, scope: &Scope) -> Result<String> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let tokens =
            text.parse().map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
        let files = self.files.entry(source.module.clone()).or_default();
        files.insert(source.name_of(path, &self.root), text.clone());
        let start = end_of_inner_attributes(&tokens);
        let (forwarders, edits) = Default::default();
        let mut file = File { inliner: self, source, path, text: &text, forwarders, edits };
        file.walk(tokens, scope);
        let named =
            file.forwarders.into_iter().filter(|(name, _)| file.inliner.words.contains(name));
        file.edits.extend(named.map(|(_, definition)| (start..start, definition)));

        let (mut edited, mut done) = (String::new(), 0);
        file.edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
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
    pub(super) fn glob_of_externs(&self) -> String {
        match self.placement == Placement::Alone {
            true => String::new(),
            false => format!("pub use crate::{}_externs::*;\n", self.module),
        }
    }

    /// Whether each `cfg` may stay as written, since it will mean the same at the judge.
    pub(super) fn keeps_conditions(&self) -> bool {
        self.placement == Placement::Alone && self.features.is_empty()
    }
}

impl File<'_> {
    /// Whether a value here may reach the program's output. Our own crates print none of these.
    pub(super) fn is_output(&self, scope: &Scope) -> bool {
        !scope.is_in_message && self.source.origin != Origin::Ours
    }

    pub(super) fn replace(&mut self, tokens: &[TokenTree], text: String) {
        self.edits.push((start(&tokens[0])..end(&tokens[tokens.len() - 1]), text));
    }

    pub(super) fn refuse(&mut self, tokens: &[TokenTree], reason: &str) {
        let name = self.refusal(&tokens[0], reason);
        self.replace(tokens, name);
    }

    pub(super) fn refusal(&mut self, token: &TokenTree, reason: &str) -> String {
        let place = self.place(token);
        self.inliner.refuse(&place, reason)
    }

    pub(super) fn place(&self, token: &TokenTree) -> String {
        format!("{}:{}", self.short_path(), token.span().start().line)
    }

    pub(super) fn short_path(&self) -> String {
        path_from(&self.inliner.root, self.path)
    }
}

pub fn end_of_inner_attributes(file: &TokenStream) -> usize {
    let tokens: Vec<_> = file.clone().into_iter().collect();
    let is_inner = |three: &&[TokenTree]| is_punct(&three[0], '#') && is_punct(&three[1], '!');
    tokens.chunks_exact(3).take_while(is_inner).last().map_or(0, |three| end(&three[2]))
}

pub(super) fn start(token: &TokenTree) -> usize {
    token.span().byte_range().start
}

pub(super) fn end(token: &TokenTree) -> usize {
    token.span().byte_range().end
}
