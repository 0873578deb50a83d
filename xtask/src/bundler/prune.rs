//! Marks what `main` needs, until nothing changes.
//!
//! Paths are followed exactly. Methods go by name alone, since their types are unknown here.

use std::collections::{BTreeSet, HashSet};

use super::mentions::{Mentions, Path};
use super::resolve::resolve;
use super::tree::{Id, Kind, Tree, ROOT};

/// Returns those of the `foreign` crates that live code imports and seems not to use.
pub fn mark(tree: &mut Tree, foreign: &[&str]) -> Vec<String> {
    let is_trait = |&id: &Id| matches!(tree.entries[id].kind, Kind::Trait);
    let mut marker = Marker {
        traits: (0..tree.entries.len()).filter(is_trait).collect(),
        foreign: foreign.iter().flat_map(|name| tree.named(ROOT, name)).copied().collect(),
        tree,
        followed: HashSet::new(),
        expanded: HashSet::new(),
        members: HashSet::new(),
        with_code: BTreeSet::new(),
        left_out: BTreeSet::new(),
    };
    marker.follow(ROOT, vec!["main".into()]);
    let live_count =
        |marker: &Marker| marker.tree.entries.iter().filter(|entry| entry.is_live).count();
    loop {
        let before = live_count(&marker);
        marker.keep_what_no_path_names();
        if live_count(&marker) == before {
            return marker.left_out.into_iter().collect();
        }
    }
}

struct Marker<'a> {
    tree: &'a mut Tree,
    traits: Vec<Id>,
    foreign: Vec<Id>,
    followed: HashSet<(Id, Path)>,
    /// Macros, by the module that calls them.
    expanded: HashSet<(Id, String)>,
    /// The names of the members that live code may call.
    members: HashSet<String>,
    /// The modules in which more than imports is live.
    with_code: BTreeSet<Id>,
    left_out: BTreeSet<String>,
}

impl Marker<'_> {
    fn follow(&mut self, module: Id, path: Path) {
        if self.followed.insert((module, path.clone())) {
            resolve(self.tree, module, &path).trail.into_iter().for_each(|id| self.keep(id));
        }
    }

    fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.tree.entries[id].is_live, true) {
            return;
        }
        self.keep(self.tree.entries[id].parent);
        let (entry, module) = (&self.tree.entries[id], self.tree.module_of(id));
        match &entry.kind {
            Kind::Module | Kind::MacroRules => {}
            Kind::Import(path) | Kind::Glob(path) => self.follow(module, path.clone()),
            _ => {
                self.with_code.insert(module);
                self.scan(module, Mentions::of(&entry.tokens));
            }
        }
    }

    fn scan(&mut self, module: Id, mentions: Mentions) {
        self.members.extend(mentions.members);
        mentions.paths.into_iter().for_each(|path| self.follow(module, path));
        for name in mentions.macros {
            if !self.expanded.insert((module, name.clone())) {
                continue;
            }
            for id in 0..self.tree.entries.len() {
                let entry = &self.tree.entries[id];
                if matches!(entry.kind, Kind::MacroRules) && entry.name == name {
                    // A macro's paths start where it is called, and its impls are kept whole.
                    let mut body = Mentions::of(&entry.tokens);
                    body.members.append(&mut body.functions);
                    self.keep(id);
                    self.scan(module, body);
                }
            }
        }
    }

    fn keep_what_no_path_names(&mut self) {
        for id in 0..self.tree.entries.len() {
            if !self.tree.entries[id].is_live && self.is_needed(id) {
                self.keep(id);
            }
        }
        // A trait may be imported only for its methods.
        for id in self.traits.clone() {
            if self.has_called_member(id) {
                let name = self.tree.entries[id].name.clone();
                self.with_code
                    .clone()
                    .into_iter()
                    .for_each(|module| self.follow(module, vec![name.clone()]));
            }
        }
    }

    fn is_needed(&mut self, id: Id) -> bool {
        let (entry, module) = (&self.tree.entries[id], self.tree.module_of(id));
        let parent = &self.tree.entries[entry.parent];
        let targets = |path: &Path| {
            resolve(self.tree, module, path).targets.into_iter().map(|id| &self.tree.entries[id])
        };
        match &entry.kind {
            Kind::Other => parent.is_live,
            Kind::Impl(header, trait_path) => {
                let is_pointless =
                    trait_path.is_none() && entry.children.is_some() && !self.has_called_member(id);
                !is_pointless
                    && header
                        .iter()
                        .flat_map(targets)
                        .all(|target| target.is_live || matches!(target.kind, Kind::Alias))
            }
            Kind::Member if parent.is_live => {
                // std calls the members of its own traits unseen.
                let is_for_std = matches!(&parent.kind, Kind::Impl(_, Some(path)) if targets(path).next().is_none());
                is_for_std || self.members.contains(&entry.name)
            }
            Kind::Import(path) | Kind::Glob(path) if self.with_code.contains(&module) => {
                let found = resolve(self.tree, module, path);
                if let Some(&foreign) = found.trail.iter().find(|id| self.foreign.contains(id)) {
                    self.left_out.insert(self.tree.entries[foreign].name.clone());
                    return false;
                }
                // No path shows the use of std's traits, of an enum's variants, or of a trait
                // that is imported under another name.
                match &entry.kind {
                    Kind::Glob(_) => {
                        !targets(path).any(|target| matches!(target.kind, Kind::Module))
                    }
                    _ if found.targets.is_empty() => !entry.name.starts_with(char::is_lowercase),
                    _ => found
                        .targets
                        .iter()
                        .any(|id| self.traits.contains(id) && self.has_called_member(*id)),
                }
            }
            _ => false,
        }
    }

    fn has_called_member(&self, id: Id) -> bool {
        let mut members = self.tree.children(id).iter().map(|&member| &self.tree.entries[member]);
        members.any(|member| self.members.contains(&member.name))
    }
}
