//! Finds the dependencies that some code names. A library may list dozens of crates and use few,
//! and reading the others would take most of a bundle's time.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::inline::Inliner;
use super::known::NOM;
use super::mentions::Mentions;
use super::source::{Origin, Source};

#[derive(Default)]
pub struct Naming {
    /// The names in each crate that has been searched, under its root file.
    in_crates: HashMap<PathBuf, BTreeSet<String>>,
    /// The names in their exported macros. One may mean a dependency of any crate that calls it.
    in_macros: BTreeSet<String>,
    passed_over: BTreeSet<String>,
}

impl Naming {
    /// Whether `source` needs its `dependency`, as far as the crates searched so far can tell.
    pub fn is_needed(&mut self, dependency: &str, source: &Source) -> bool {
        let is_needed = self.search(source).is_none_or(|names| names.contains(dependency))
            || self.in_macros.contains(dependency);
        self.passed_over.extend((!is_needed).then(|| dependency.into()));
        is_needed
    }

    /// Whether a macro of these `sources` names a dependency that has been passed over since the
    /// last call. If so, [`Self::is_needed`] now knows better.
    pub fn has_missed_any(&mut self, sources: &[Source]) -> bool {
        let passed_over = std::mem::take(&mut self.passed_over);
        for source in sources.iter().filter(|_| !passed_over.is_empty()) {
            self.search(source);
        }
        !passed_over.is_disjoint(&self.in_macros)
    }

    /// The names in a crate, after `cfg` and `include!`. Our own crates and nom are not searched:
    /// they use all their dependencies, and their macros name none.
    fn search(&mut self, source: &Source) -> Option<&BTreeSet<String>> {
        let search = || {
            let mut inliner = Inliner::default();
            // A crate that cannot be inlined gets its error when it is inlined for the bundle.
            let text = inliner.inline(source).unwrap_or_default();
            self.in_macros.append(&mut inliner.names_in_exported_macros);
            Mentions::of(text.parse().unwrap_or_default()).names
        };
        (source.origin != Origin::Ours && source.package != NOM)
            .then(|| &*self.in_crates.entry(source.root_file.clone()).or_insert_with(search))
    }
}
