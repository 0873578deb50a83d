//! Pruning by name, the safer rule. The code that it prunes is called users' code here.
//!
//! No path in that code is followed. A name in it keeps every item of that name in every module
//! that it may reach, and what acts without being named is always kept.

use std::collections::BTreeSet;

use super::impls::is_refused;
use super::kept::{Kept, Reach};
use crate::bundle::effects::calls_unknown_macro;
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Entry, Id, Kind};

impl Kept<'_> {
    pub(super) fn note_users(&mut self, code: Mentions) {
        self.users.calls.extend(self.tree.calls_in(&code));
        if calls_unknown_macro(&code, &self.tree.macros) {
            self.users.calls.extend(code.type_names);
        }
        self.items_named.extend(code.paths.into_iter().filter(|path| path.len() > 1).flatten());
        self.items_named
            .extend(code.renames.iter().map(|(old, _)| old.clone()).chain(code.macro_calls));
        self.users.names.extend(code.names);
        self.users.functions.extend(code.functions);
        self.users
            .globbed
            .extend(code.globbed.into_iter().filter(|name| !name.ends_with("_externs")));
        self.users.renames.extend(code.renames);
        self.users.has_variable_member |= code.has_variable_member;
    }

    /// The names of the methods that users' code may call.
    pub(super) fn users_calls(&self) -> &BTreeSet<String> {
        if self.is_any_name_enough() {
            &self.users.names
        } else {
            &self.users.calls
        }
    }

    pub(super) fn users_name_item(&self, name: &str) -> bool {
        let may_stand_alone = self.is_any_name_enough() || !self.users.globbed.is_empty();
        self.items_named.contains(name) || may_stand_alone && self.users.names.contains(name)
    }

    /// Whether users' code may import everything from a module of this name.
    pub(super) fn users_glob(&self, name: &str) -> bool {
        let Mentions { globbed, renames, .. } = &self.users;
        let is_passed_on =
            |new: &String| globbed.contains(new) || renames.iter().any(|(old, _)| old == new);
        let may_be_argument = globbed.iter().any(|name| name.starts_with('$'));
        may_be_argument
            || globbed.contains(name)
            || renames.iter().any(|(old, new)| old == name && is_passed_on(new))
    }

    pub(super) fn users_may_need(&self, id: Id) -> bool {
        let entry = &self.tree.entries[id];
        let (is_named, is_in_reach) =
            (self.users.names.contains(&entry.name), self.open.contains(&entry.parent));
        match &entry.kind {
            _ if entry.acts_unnamed => true,
            Kind::Module | Kind::Definition | Kind::Alias | Kind::Type => is_in_reach && is_named,
            Kind::Trait | Kind::Glob(_) => is_in_reach,
            Kind::Import(path) => {
                is_in_reach && (is_named || entry.name == "_" || self.may_be_trait(path))
            }
            Kind::MacroRules { .. } => is_named,
            Kind::Impl(head) => head.is_for_trait && self.has_its_owners(id),
            Kind::Member { .. } => {
                (is_named || self.is_called(id)) && self.has_its_owners(entry.parent)
            }
            Kind::Expansion(_) | Kind::Other => self.has_its_owners(entry.parent),
        }
    }

    fn is_any_name_enough(&self) -> bool {
        self.reach == Reach::Possible || self.users.has_variable_member
    }

    /// Whether an entry can matter. An impl cannot if its type or trait, defined in the same
    /// module, is not kept.
    fn has_its_owners(&self, id: Id) -> bool {
        let block = &self.tree.entries[id];
        let Kind::Impl(head) = &block.kind else { return true };
        [&head.trait_path, &head.type_path].into_iter().filter(|path| path.len() == 1).all(|path| {
            let is_owner = |(_, entry): &(Id, &Entry)| {
                matches!(entry.kind, Kind::Type | Kind::Trait) && entry.parent == block.parent
            };
            let mut found = self.tree.named(&path[0]).filter(is_owner).peekable();
            found.peek().is_none() || found.any(|(owner, _)| self.is_kept[owner])
        })
    }

    /// An import that nothing names can still bring a trait's methods into scope.
    fn may_be_trait(&self, path: &Path) -> bool {
        let is_std = |path: &Path| matches!(&*path[0], "std" | "core" | "alloc");
        let name = &path[path.len() - 1];
        let is_doubtful = |(_, entry): (Id, &Entry)| match &entry.kind {
            Kind::Import(other) => !entry.is_exact && (is_std(other) || other.last() != Some(name)),
            kind => matches!(kind, Kind::Trait),
        };
        let is_defined = self
            .tree
            .named(name)
            .any(|(_, entry)| matches!(entry.kind, Kind::Type | Kind::Alias | Kind::Definition));
        // An import from a refused crate is dropped. If it was needed, the bundle will not compile.
        let mut sources = self.tree.named(&path[0]).map(|(_, entry)| &entry.kind);
        let is_refused = sources.any(|kind| matches!(kind, Kind::Import(path) if is_refused(path)));
        let is_capitalised = name.starts_with(char::is_uppercase);
        is_std(path)
            || !is_refused
                && (self.tree.named(name).any(is_doubtful) || is_capitalised && !is_defined)
    }
}
