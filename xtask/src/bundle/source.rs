//! One crate, as the bundler needs to know it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::known::{MEMCHR, MEMCHR_STAND_IN, NOM};
use crate::report::path_from;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// The problem's own library or binary.
    #[default]
    Problem,
    /// Another crate that a user wrote.
    Library,
    /// A crate from outside the workspace.
    Registry,
    /// One of the `FOUNDATIONS`, or code that the bundler writes.
    Ours,
}

/// How the unused code of a crate is found.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Pruning {
    /// Whatever is named is kept. This is the safer rule, and keeps far more.
    #[default]
    ByName,
    /// Paths are followed to the items that they mean.
    Exact,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Placement {
    #[default]
    Module,
    /// A binary is the top of the bundle, so its paths and attributes stay as they are.
    Top,
    /// A binary that needs no inlined crate. It is the whole bundle, and needs hardly any edit.
    Alone,
}

#[derive(Clone, Default)]
pub struct Source {
    pub package: String,
    /// Its name in the code of the problem's binary.
    pub name: String,
    /// The module that the crate becomes. Its suffix keeps it from clashing with an exported macro.
    pub module: String,
    pub origin: Origin,
    pub pruning: Pruning,
    pub placement: Placement,
    /// Whether the user can edit it: it is their problem, or a library that they depend on by path.
    pub is_local: bool,
    /// If it is downloaded, the dependency of the user's that brings it in, which may be itself.
    pub comes_with: Option<String>,
    pub manifest: PathBuf,
    /// The arguments with which rustc compiles the crate from its own files.
    pub rustc_args: Vec<String>,
    pub root_file: PathBuf,
    /// Code that is inlined in place of `root_file`.
    pub stand_in: Option<String>,
    pub edition: String,
    /// The licence notice that must go into the bundle with the crate.
    pub notice: String,
    /// The features that are on in the binary's build.
    pub features: Vec<String>,
    /// The features that are on either here or in a crate that uses this one, but not in both.
    pub disputed_features: Vec<String>,
    /// Maps each dependency's name in code to its path in the bundle, or to why it is refused.
    pub dependencies: BTreeMap<String, Result<String, String>>,
    /// Its name for the `MARKER_CRATE`, if it depends on that.
    pub marker_crate: Option<String>,
    /// The procedural macros that it defines, each with the reason for refusing it.
    pub refused_macros: BTreeMap<String, String>,
}

impl Source {
    pub fn is_exact(&self) -> bool {
        self.pruning == Pruning::Exact
    }

    /// One of its files, as messages name it. A downloaded crate's long folder is left out.
    pub fn name_of(&self, file: &Path, root: &Path) -> String {
        let downloads = self.root_file.ancestors().nth(3).filter(|_| self.comes_with.is_some());
        path_from(downloads.unwrap_or(root), file)
    }

    pub fn path(&self) -> String {
        format!("crate::{}", self.module)
    }

    /// Notes the `features` of a crate that uses this one, and returns the path for it to use.
    pub fn used_by(&mut self, features: &[String]) -> String {
        let either = features.iter().chain(&self.features);
        let disputed =
            either.filter(|&one| !features.contains(one) || !self.features.contains(one));
        self.disputed_features.extend(disputed.cloned());
        self.path()
    }

    pub fn memchr_for_nom() -> Self {
        let (module, stand_in) = (format!("{MEMCHR}_for_{NOM}"), Some(MEMCHR_STAND_IN.into()));
        Self { module, stand_in, origin: Origin::Ours, ..Self::default() }
    }

    /// Each procedural macro becomes an ordinary one, so that an unused import of it does no harm.
    pub fn stand_in_for_macros(&mut self, reason: &str) -> Result<()> {
        let mut code = String::new();
        for item in syn::parse_file(&fs::read_to_string(&self.root_file)?)?.items {
            let syn::Item::Fn(function) = item else { continue };
            let derived = function.attrs.iter().find_map(|attribute| {
                let list = attribute.meta.require_list().ok()?;
                list.tokens
                    .clone()
                    .into_iter()
                    .next()
                    .filter(|_| list.path.is_ident("proc_macro_derive"))
            });
            // The only public functions of such a crate are its macros.
            if matches!(function.vis, syn::Visibility::Public(_)) {
                let name = derived.map_or(function.sig.ident.to_string(), |name| name.to_string());
                code +=
                    &format!("#[macro_export] macro_rules! {name} {{ (not inlined) => {{}} }}\n");
                self.refused_macros.insert(name, reason.into());
            }
        }
        self.stand_in = Some(code);
        Ok(())
    }
}

pub(super) fn module_name(package: &str) -> String {
    format!("{}_crate", package.replace('-', "_"))
}
