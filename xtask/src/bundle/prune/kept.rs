//! What is kept so far.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{anyhow, Result};

use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::source::Origin;
use crate::bundle::tree::{Id, Kind, Tree, ROOT};

/// How much of the exactly pruned crates a name in users' code keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// An item must be named in a path, and a method in a call, unless a macro or a glob could
    /// hide that. If this keeps too little, the bundle does not compile.
    Likely,
    /// Any mention of its name will do.
    Possible,
}

pub struct Kept<'a> {
    pub tree: &'a Tree,
    pub is_kept: Vec<bool>,
    /// What the kept code of users mentions.
    pub users: Mentions,
    /// The names that it uses as those of items: in a longer path, as a macro, or before `as`.
    pub(super) items_named: HashSet<String>,
    /// The modules that users' code may reach into.
    pub(super) open: BTreeSet<Id>,
    /// By an exactly pruned crate, the methods that it and the crates above it call.
    pub(super) calls_into: HashMap<Id, BTreeSet<String>>,
    /// By an exactly pruned module, the methods that are called where its traits are in scope.
    pub(super) calls_in_scope: HashMap<Id, BTreeSet<String>>,
    /// By a crate from outside, those that it depends on.
    pub(super) dependencies: &'a HashMap<Id, Vec<Id>>,
    /// The exactly pruned modules whose code calls `stringify!`, itself or through a macro.
    pub(super) stringifying: HashSet<Id>,
    pub(super) followed: HashSet<(Id, Path)>,
    pub(super) reach: Reach,
}

/// `verbatim` is the code that goes in whole. If it `is_the_problem`, its entries are left out.
pub fn mark<'a>(
    tree: &'a Tree,
    dependencies: &'a HashMap<Id, Vec<Id>>,
    verbatim: &str,
    is_the_problem: bool,
    reach: Reach,
) -> Result<Kept<'a>> {
    let mut kept = Kept {
        tree,
        is_kept: (0..tree.entries.len()).map(|id| id == ROOT).collect(),
        users: Mentions::default(),
        items_named: HashSet::new(),
        open: [ROOT].into(),
        calls_into: HashMap::new(),
        calls_in_scope: HashMap::new(),
        dependencies,
        stringifying: HashSet::new(),
        followed: HashSet::new(),
        reach,
    };
    kept.note_users(Mentions::of(verbatim.parse().map_err(|error| anyhow!("{error}"))?));
    // No code names these two: the system calls one, and `write!` the other.
    kept.users.names.extend(["main".into(), "write_fmt".into()]);
    kept.users.calls.insert("write_fmt".into());
    loop {
        let progress = kept.progress();
        for (id, entry) in tree.entries.iter().enumerate().skip(1) {
            if entry.origin.is_exact() {
                kept.visit_exact(id);
            } else if !(is_the_problem && entry.origin == Origin::Problem)
                && kept.users_may_need(id)
            {
                kept.keep(id);
            }
        }
        if kept.progress() == progress {
            return Ok(kept);
        }
    }
}

impl Kept<'_> {
    pub fn has_crate(&self, module: &str) -> bool {
        self.tree.children(ROOT).any(|(id, entry)| entry.name == module && self.is_kept[id])
    }

    /// Whether the code of an entry may pass through `stringify!`.
    pub fn may_stringify(&self, id: Id) -> bool {
        self.users.names.contains("stringify")
            || self.stringifying.contains(&self.tree.module_of(id))
    }

    pub(super) fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.is_kept[id], true) {
            return;
        }
        let entry = &self.tree.entries[id];
        self.keep(entry.parent);
        match entry.kind {
            _ if entry.origin.is_exact() => self.note_exact(id),
            Kind::Module => _ = self.open.insert(id),
            _ => self.note_users(Mentions::of(entry.tokens.clone())),
        }
    }

    /// The methods that `code` may call: after a `.`, or after a name that is not a module's.
    pub(super) fn calls_in(&self, code: &Mentions) -> BTreeSet<String> {
        let is_module = |name: &str| {
            let mut namesakes = self.tree.named(name).map(|(_, entry)| &entry.kind);
            // std has modules with the names of the primitive types, and so may a crate.
            let is_primitive = name.ends_with(char::is_numeric)
                || ["bool", "char", "str", "isize", "usize"].contains(&name);
            name.starts_with(char::is_lowercase)
                && !is_primitive
                && namesakes.any(|kind| matches!(kind, Kind::Module))
        };
        let members = code.path_steps.iter().filter(|(before, _)| !is_module(before));
        members.map(|(_, name)| name).chain(&code.calls).cloned().collect()
    }

    /// Each of these only grows.
    fn progress(&self) -> [usize; 3] {
        let kept = self.is_kept.iter().filter(|&&is_kept| is_kept).count();
        [kept, self.open.len(), self.calls_in_scope.values().map(|calls| calls.len() + 1).sum()]
    }
}
