//! Marks what may be in use, until nothing changes.
//!
//! Users' code is never resolved. Each name in it keeps every item of that name in every module
//! that it may reach, and what acts without a name is always kept. Only within pinned crates are
//! paths followed exactly, since names alone would keep most of nom.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{anyhow, Result};

use super::mentions::{Mentions, Path};
use super::tree::{Entry, Id, Kind, Tree, ROOT};

/// Ends a path that stands for any name that users' code mentions.
const ANY: &str = "*";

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
    qualified: HashSet<String>,
    /// The methods that a pinned crate may call. None calls a method of another.
    own_calls: HashSet<(Id, String)>,
    /// The modules that users' code may reach into.
    open: BTreeSet<Id>,
    /// The pinned modules in which more than imports is kept.
    with_code: HashSet<Id>,
    followed: HashSet<(Id, Path)>,
    by_name: HashMap<&'a str, Vec<Id>>,
    reach: Reach,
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
        if entry.is_pinned && self.open.contains(&entry.parent) {
            match &entry.kind {
                Kind::Glob(_) => self.follow(entry.parent, vec![ANY.into()]),
                _ if self.users_name_item(&entry.name) => {
                    self.follow(entry.parent, vec![entry.name.clone(), ANY.into()])
                }
                _ => {}
            }
        }
        if !self.is_kept[id]
            && if entry.is_pinned {
                self.pinned_code_needs(id)
            } else {
                self.users_code_may_need(id)
            }
        {
            self.keep(id);
        }
    }

    fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.is_kept[id], true) {
            return;
        }
        let (entry, module) = (&self.tree.entries[id], self.tree.module_of(id));
        self.keep(entry.parent);
        match (&entry.kind, entry.is_pinned) {
            (Kind::Module, false) => _ = self.open.insert(id),
            (_, false) => self.note_users(Mentions::of(entry.tokens.clone())),
            (Kind::Module | Kind::MacroRules, true) => {}
            (Kind::Import(path) | Kind::Glob(path), true) => self.follow(module, path.clone()),
            (_, true) => {
                self.with_code.insert(module);
                self.note_pinned(module, Mentions::of(entry.tokens.clone()));
            }
        }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = (Id, &'a Entry)> + '_ {
        self.by_name.get(name).into_iter().flatten().map(|&id| (id, &self.tree.entries[id]))
    }

    /// Whether an impl's types and traits are kept. A user's impl knows only those beside it.
    fn has_its_owners(&self, id: Id) -> bool {
        let (tree, block) = (self.tree, &self.tree.entries[id]);
        let Kind::Impl { owners, .. } = &block.kind else { return self.is_kept[id] };
        let is_near = |other| {
            if block.is_pinned {
                tree.crate_of(other) == tree.crate_of(id)
            } else {
                tree.entries[other].parent == block.parent
            }
        };
        owners.iter().all(|name| {
            let mut found = self
                .named(name)
                .filter(|&(other, entry)| {
                    matches!(entry.kind, Kind::Type | Kind::Trait) && is_near(other)
                })
                .peekable();
            found.peek().is_none() || found.any(|(other, _)| self.is_kept[other])
        })
    }
}

/// The safe rule, for users' crates.
impl Kept<'_> {
    fn note_users(&mut self, mentions: Mentions) {
        self.qualified.extend(mentions.paths.into_iter().filter(|path| path.len() > 1).flatten());
        self.users.names.extend(mentions.names);
        self.users.members.extend(mentions.members.into_iter().chain(mentions.functions));
        self.users
            .globbed
            .extend(mentions.globbed.into_iter().filter(|name| !name.ends_with("_externs")));
    }

    fn users_code_may_need(&self, id: Id) -> bool {
        let entry = &self.tree.entries[id];
        let (is_named, is_in_reach) =
            (self.users.names.contains(&entry.name), self.open.contains(&entry.parent));
        let is_in_impl = self.tree.module_of(id) != entry.parent;
        match &entry.kind {
            Kind::Module | Kind::Definition | Kind::Type => is_in_reach && is_named,
            Kind::Trait | Kind::Glob(_) => is_in_reach,
            Kind::Import(path) => {
                is_in_reach && (is_named || entry.name == "_" || self.may_be_trait(path))
            }
            Kind::MacroRules => is_named,
            Kind::Impl { trait_name, .. } => trait_name.is_some() && self.has_its_owners(id),
            Kind::Member => is_named && self.has_its_owners(entry.parent),
            Kind::Other => !is_in_impl || self.has_its_owners(entry.parent),
        }
    }

    /// An import that nothing names can still bring a trait's methods into scope.
    fn may_be_trait(&self, path: &Path) -> bool {
        let is_std = |path: &Path| matches!(&*path[0], "std" | "core" | "alloc");
        let name = &path[path.len() - 1];
        let is_doubtful = |(_, entry): (Id, &Entry)| match &entry.kind {
            Kind::Import(other) => {
                !entry.is_pinned && (is_std(other) || other.last() != Some(name))
            }
            kind => matches!(kind, Kind::Trait),
        };
        let is_defined =
            self.named(name).any(|(_, entry)| matches!(entry.kind, Kind::Type | Kind::Definition));
        // A refused crate's trait can go: if it was needed, the bundle does not compile.
        let is_refused = self.named(&path[0]).any(|(_, entry)| matches!(&entry.kind, Kind::Import(to) if to[to.len() - 1].starts_with("__refused_")));
        let is_capitalised = name.starts_with(char::is_uppercase);
        is_std(path)
            || !is_refused && (self.named(name).any(is_doubtful) || is_capitalised && !is_defined)
    }
}

/// The cleverer rules, for pinned crates.
impl Kept<'_> {
    fn is_any_name_enough(&self) -> bool {
        self.reach == Reach::Possible || self.users.names.contains("macro_rules")
    }

    fn users_name_item(&self, name: &str) -> bool {
        let is_unqualified = self.is_any_name_enough() || !self.users.globbed.is_empty();
        self.qualified.contains(name) || is_unqualified && self.users.names.contains(name)
    }

    fn is_called(&self, member: Id) -> bool {
        let name = &self.tree.entries[member].name;
        // `write!` calls `write_fmt` unseen.
        name == "write_fmt"
            || self.users.members.contains(name)
            || self.is_any_name_enough() && self.users.names.contains(name)
            || self.own_calls.contains(&(self.tree.crate_of(member), name.clone()))
    }

    fn note_pinned(&mut self, module: Id, mentions: Mentions) {
        let own_crate = self.tree.crate_of(module);
        self.own_calls.extend(mentions.members.into_iter().map(|name| (own_crate, name)));
        mentions.paths.into_iter().for_each(|path| self.follow(module, path));
        for name in mentions.names {
            let is_own_macro = |&(id, entry): &(Id, &Entry)| {
                matches!(entry.kind, Kind::MacroRules) && self.tree.crate_of(id) == own_crate
            };
            let Some((id, entry)) = self.named(&name).find(is_own_macro) else { continue };
            if self.followed.insert((module, vec![name, "!".into()])) {
                // A macro's paths start where it is called, and its impls are kept whole.
                let mut body = Mentions::of(entry.tokens.clone());
                body.members.append(&mut body.functions);
                self.keep(id);
                self.note_pinned(module, body);
            }
        }
    }

    /// Keeps all that `path` leads through, from `module`.
    fn follow(&mut self, module: Id, path: Path) {
        let Some((first, rest)) = path.split_first() else { return };
        if !self.followed.insert((module, path.clone())) {
            return;
        }
        match &**first {
            "crate" => return self.follow(ROOT, rest.into()),
            "self" => return self.follow(module, rest.into()),
            "super" => return self.follow(self.tree.entries[module].parent, rest.into()),
            ANY => _ = self.open.insert(module),
            _ => {}
        }
        let is_own = self.tree.children(module).any(|(_, entry)| entry.name == *first);
        for (id, entry) in self.tree.children(module) {
            match &entry.kind {
                Kind::Glob(source)
                    if !is_own && matches!(&*source[0], "crate" | "self" | "super") =>
                {
                    self.keep(id);
                    self.follow(module, [source, &path[..]].concat());
                }
                _ if entry.name != *first => {}
                Kind::MacroRules => self.note_pinned(
                    module,
                    Mentions { names: [first.clone()].into(), ..Mentions::default() },
                ),
                kind => {
                    self.keep(id);
                    match kind {
                        Kind::Module => self.follow(id, rest.into()),
                        Kind::Import(source) if source[0] != *first => {
                            self.follow(module, [source, rest].concat())
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn pinned_code_needs(&self, id: Id) -> bool {
        let entry = &self.tree.entries[id];
        let traits = |name| {
            self.named(name)
                .filter(|(_, other)| other.is_pinned && matches!(other.kind, Kind::Trait))
        };
        match (&entry.kind, &self.tree.entries[entry.parent].kind) {
            (Kind::Impl { trait_name, .. }, _) => trait_name.is_some() && self.has_its_owners(id),
            // std calls the members of its own traits unseen.
            (Kind::Member, Kind::Impl { trait_name: Some(name), .. })
                if traits(name).next().is_none() =>
            {
                self.is_kept[entry.parent]
            }
            (Kind::Member, _) => {
                let may_use_nom = self.reach == Reach::Possible || self.has_crate("nom_crate");
                self.is_called(id)
                    && self.has_its_owners(entry.parent)
                    && (may_use_nom
                        || !Mentions::of(entry.tokens.clone()).names.contains("IResult"))
            }
            (Kind::Other, _) => self.is_kept[entry.parent],
            // No path shows the use of a trait that is imported for its methods, or of a variant.
            (Kind::Import(path), _) if self.with_code.contains(&entry.parent) => {
                let name = &path[path.len() - 1];
                let is_ours = self
                    .named(name)
                    .any(|(_, other)| other.is_pinned && !matches!(other.kind, Kind::Import(_)));
                let is_own_trait = |&(other, _): &(Id, &Entry)| {
                    self.tree.crate_of(other) == self.tree.crate_of(id)
                };
                traits(name).filter(is_own_trait).any(|(other, _)| {
                    self.tree.children(other).any(|(member, _)| self.is_called(member))
                }) || !is_ours && name.starts_with(char::is_uppercase)
            }
            (Kind::Glob(_), _) => self.with_code.contains(&entry.parent),
            _ => false,
        }
    }
}
