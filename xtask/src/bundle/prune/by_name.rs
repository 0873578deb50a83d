//! The safe rule, for users' crates.
//!
//! Their code is never resolved. A name in it keeps every item of that name in every module that
//! it may reach, and what acts without being named is always kept.

use super::kept::Kept;
use crate::bundle::inline::REFUSED;
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Entry, Id, Kind};

impl Kept<'_> {
    pub(super) fn note_users(&mut self, mentions: Mentions) {
        self.qualified.extend(mentions.paths.into_iter().filter(|path| path.len() > 1).flatten());
        self.users.names.extend(mentions.names);
        self.users.members.extend(mentions.members.into_iter().chain(mentions.functions));
        self.users
            .globbed
            .extend(mentions.globbed.into_iter().filter(|name| !name.ends_with("_externs")));
    }

    pub(super) fn users_code_may_need(&self, id: Id) -> bool {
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
            Kind::Import(other) => !entry.is_exact && (is_std(other) || other.last() != Some(name)),
            kind => matches!(kind, Kind::Trait),
        };
        let is_defined =
            self.named(name).any(|(_, entry)| matches!(entry.kind, Kind::Type | Kind::Definition));
        // A refused crate's trait can go: if it was needed, the bundle does not compile.
        let is_refused = self.named(&path[0]).any(|(_, entry)| match &entry.kind {
            Kind::Import(target) => target[target.len() - 1].starts_with(REFUSED),
            _ => false,
        });
        let is_capitalised = name.starts_with(char::is_uppercase);
        is_std(path)
            || !is_refused && (self.named(name).any(is_doubtful) || is_capitalised && !is_defined)
    }
}
