//! One crate, as the bundler needs to know it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::known::{MEMCHR, MEMCHR_STAND_IN, NOM};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// The problem's library, if the bundle calls its `solve`, or else its binary.
    #[default]
    Problem,
    /// Another crate that a user wrote.
    Library,
    /// A crate from outside the workspace.
    Registry,
    /// cards-core, judge-io, or code that the bundler writes.
    Ours,
}

impl Origin {
    /// Whether such a crate is pruned by following its paths, and not by names alone.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Registry | Self::Ours)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Placement {
    #[default]
    Module,
    /// A binary is the top of the bundle, so its paths and attributes stay as they are.
    Top,
    /// A binary after which nothing follows.
    Alone,
}

#[derive(Clone, Default)]
pub struct Source {
    pub package: String,
    /// The module that it becomes. The suffix keeps it apart from exported macros.
    pub module: String,
    pub origin: Origin,
    pub placement: Placement,
    pub root_file: PathBuf,
    /// The code to take in place of that file.
    pub stand_in: Option<String>,
    pub edition: String,
    /// The licence that must go with it.
    pub notice: String,
    /// Those of the binary's own build.
    pub features: Vec<String>,
    /// The features that are on either here or in a crate that uses this one, but not in both.
    pub disputed_features: Vec<String>,
    /// By the name that this crate knows each by: its path in the bundle, or why it has none.
    pub dependencies: BTreeMap<String, Result<String, String>>,
    /// The procedural macros that it defines, each with the reason for refusing it.
    pub refused_macros: BTreeMap<String, String>,
}

impl Source {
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
            // Such a crate can make nothing else public.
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
