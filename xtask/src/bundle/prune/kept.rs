//! What is kept so far.

use std::collections::{BTreeSet, HashMap, HashSet};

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
    /// The names that users' code uses for items: in a longer path, as a macro, or before `as`.
    pub(super) items_named: HashSet<String>,
    /// The modules that users' code may reach into, which are called open.
    pub(super) open: BTreeSet<Id>,
    /// For each crate, the methods that exactly pruned code may call in it.
    pub(super) calls_into: HashMap<Id, BTreeSet<String>>,
    /// For each exactly pruned module, the methods that are called where its traits are in scope.
    pub(super) calls_in_scope: HashMap<Id, BTreeSet<String>>,
    /// The exactly pruned modules whose code calls `stringify!`, itself or through a macro.
    pub(super) stringifying: HashSet<Id>,
    pub(super) followed: HashSet<(Id, Path)>,
    pub(super) reach: Reach,
    holds_problem: bool,
}

/// Marks what `verbatim` needs, which is the code that goes into the bundle whole. If that code
/// `holds_problem`, the problem's own entries are left out, since it is printed as written.
pub fn mark(tree: &Tree, verbatim: Mentions, holds_problem: bool, reach: Reach) -> Kept<'_> {
    let mut kept = Kept {
        tree,
        is_kept: (0..tree.entries.len()).map(|id| id == ROOT).collect(),
        users: Mentions::default(),
        items_named: HashSet::new(),
        open: [ROOT].into(),
        calls_into: HashMap::new(),
        calls_in_scope: HashMap::new(),
        stringifying: HashSet::new(),
        followed: HashSet::new(),
        reach,
        holds_problem,
    };
    kept.note_users(verbatim);
    // These two are called without being named: `main` by the system, and `write_fmt` by `write!`.
    kept.users.names.extend(["main".into(), "write_fmt".into()]);
    kept.users.calls.insert("write_fmt".into());
    loop {
        let progress = kept.progress();
        for (id, entry) in tree.entries.iter().enumerate().skip(1) {
            if entry.is_exact {
                kept.visit_exact(id);
            } else if kept.users_may_need(id) {
                kept.keep(id);
            }
        }
        if kept.progress() == progress {
            return kept;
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
        let entry = &self.tree.entries[id];
        let is_verbatim = self.holds_problem && entry.origin == Origin::Problem;
        if is_verbatim || std::mem::replace(&mut self.is_kept[id], true) {
            return;
        }
        self.keep(entry.parent);
        match entry.kind {
            _ if entry.is_exact => self.note_exact(id),
            Kind::Module => _ = self.open.insert(id),
            _ => self.note_users(Mentions::of(entry.tokens.clone())),
        }
    }

    /// Counts that only grow. When none of them has changed, the marking is complete.
    fn progress(&self) -> [usize; 3] {
        let kept = self.is_kept.iter().filter(|&&is_kept| is_kept).count();
        [kept, self.open.len(), self.calls_in_scope.values().map(|calls| calls.len() + 1).sum()]
    }
}
