//! What is kept so far.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{anyhow, Result};
use quote::quote;

use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Entry, Id, Kind, Tree, ROOT};

/// Ends a path that stands for any name that users' code mentions.
pub(super) const ANY: &str = "*";

/// How much of the pinned crates a name in users' code keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// An item must be named in a path and a method in a call, unless a macro or a glob could
    /// hide that. Input's nom readers also need nom to be named, as most solutions call some
    /// other `parse`. If this keeps too little, the bundle does not compile.
    Likely,
    Possible,
}

pub struct Kept<'a> {
    pub tree: &'a Tree,
    pub is_kept: Vec<bool>,
    /// What the kept code of users mentions.
    pub users: Mentions,
    /// The names in its paths of several parts.
    pub(super) qualified: HashSet<String>,
    /// The methods that a pinned crate may call. None calls a method of another.
    pub(super) own_calls: HashSet<(Id, String)>,
    /// The modules that users' code may reach into.
    pub(super) open: BTreeSet<Id>,
    /// The pinned modules in which more than imports is kept.
    pub(super) with_code: HashSet<Id>,
    pub(super) followed: HashSet<(Id, Path)>,
    by_name: HashMap<&'a str, Vec<Id>>,
    pub(super) reach: Reach,
}

/// `verbatim` is the code that goes in whole, in place of the crate `left_out` if there is one.
pub fn mark<'a>(
    tree: &'a Tree,
    verbatim: &str,
    left_out: Option<&str>,
    reach: Reach,
) -> Result<Kept<'a>> {
    let is_left_out = |id| Some(&*tree.entries[tree.crate_of(id)].name) == left_out;
    let ids: Vec<_> = (1..tree.entries.len()).filter(|&id| !is_left_out(id)).collect();
    let mut by_name = HashMap::<_, Vec<_>>::new();
    ids.iter().for_each(|&id| by_name.entry(&*tree.entries[id].name).or_default().push(id));
    let is_kept = (0..tree.entries.len()).map(|id| id == ROOT).collect();
    let mut kept = Kept {
        tree,
        is_kept,
        users: Mentions::default(),
        qualified: HashSet::new(),
        own_calls: HashSet::new(),
        open: [ROOT].into(),
        with_code: HashSet::new(),
        followed: HashSet::new(),
        by_name,
        reach,
    };

    kept.note_users(Mentions::of(verbatim.parse().map_err(|error| anyhow!("{error}"))?));
    // `write!` calls this unseen.
    kept.note_users(Mentions::of(quote!(_.write_fmt())));
    loop {
        let progress = kept.progress();
        ids.iter().for_each(|&id| kept.visit(id));
        if kept.progress() == progress {
            return Ok(kept);
        }
    }
}

impl<'a> Kept<'a> {
    pub fn has_crate(&self, module: &str) -> bool {
        self.tree.children(ROOT).any(|(id, entry)| entry.name == module && self.is_kept[id])
    }

    fn progress(&self) -> (usize, usize) {
        (self.is_kept.iter().filter(|&&is_kept| is_kept).count(), self.open.len())
    }

    fn visit(&mut self, id: Id) {
        let entry = &self.tree.entries[id];
        if entry.is_exact && self.open.contains(&entry.parent) {
            match &entry.kind {
                Kind::Glob(_) => self.follow(entry.parent, vec![ANY.into()]),
                _ if self.users_name_item(&entry.name) => {
                    self.follow(entry.parent, vec![entry.name.clone(), ANY.into()])
                }
                _ => {}
            }
        }
        let needs = if entry.is_exact { Self::exact_code_needs } else { Self::users_code_may_need };
        if !self.is_kept[id] && needs(self, id) {
            self.keep(id);
        }
    }

    pub(super) fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.is_kept[id], true) {
            return;
        }
        let (entry, module) = (&self.tree.entries[id], self.tree.module_of(id));
        self.keep(entry.parent);
        match (&entry.kind, entry.is_exact) {
            (Kind::Module, false) => _ = self.open.insert(id),
            (_, false) => self.note_users(Mentions::of(entry.tokens.clone())),
            (Kind::Module | Kind::MacroRules, true) => {}
            (Kind::Import(path) | Kind::Glob(path), true) => self.follow(module, path.clone()),
            (_, true) => {
                self.with_code.insert(module);
                self.note_exact(module, Mentions::of(entry.tokens.clone()));
            }
        }
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = (Id, &'a Entry)> + '_ {
        self.by_name.get(name).into_iter().flatten().map(|&id| (id, &self.tree.entries[id]))
    }

    /// Whether an impl's types and traits are kept. A user's impl knows only those beside it.
    pub(super) fn has_its_owners(&self, id: Id) -> bool {
        let (tree, block) = (self.tree, &self.tree.entries[id]);
        let Kind::Impl { owners, .. } = &block.kind else { return self.is_kept[id] };
        let is_near = |other| {
            if block.is_exact {
                tree.crate_of(other) == tree.crate_of(id)
            } else {
                tree.entries[other].parent == block.parent
            }
        };
        owners.iter().all(|name| {
            let is_owner = |&(other, entry): &(Id, &Entry)| {
                matches!(entry.kind, Kind::Type | Kind::Trait) && is_near(other)
            };
            let mut found = self.named(name).filter(is_owner).peekable();
            found.peek().is_none() || found.any(|(other, _)| self.is_kept[other])
        })
    }
}
