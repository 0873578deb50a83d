//! Which impls of an exactly pruned crate may have an effect.

use std::collections::BTreeSet;

use super::kept::{Kept, Reach};
use crate::bundle::effects::{Effects, ImplHead};
use crate::bundle::known::REFUSED;
use crate::bundle::mentions::{call, Path};
use crate::bundle::tree::{Entry, Id, Kind};

impl Kept<'_> {
    /// Whether a macro's call may write an impl that matters. An impl for `$type` can go only if
    /// the call names types, and all of them are sure to be unused.
    pub(super) fn writes_needed_impl(&self, module: Id, effects: &Effects) -> bool {
        let names_only_unused_types = || {
            // The macro may put any path before a name.
            let named = effects.mentions.names.iter().flat_map(|name| self.tree.named(name));
            let paths = effects
                .mentions
                .paths
                .iter()
                .flat_map(|path| self.tree.lookup(module, path).targets);
            let targets = named.flat_map(|(_, entry)| entry.targets.clone()).chain(paths);
            let types: Vec<_> =
                targets.filter(|&id| self.is_type(id) || self.may_be_alias(id)).collect();
            !types.is_empty() && types.iter().all(|&id| self.is_type(id) && !self.is_kept[id])
        };
        let has_owner = |head| self.owners_of(module, head).next().is_some();
        effects.impls.iter().any(|head| {
            self.may_apply(module, head) && (has_owner(head) || !names_only_unused_types())
        })
    }

    /// Whether this is an impl of `FromStr` in a program that parses nothing.
    pub(super) fn is_idle_parser(&self, head: &ImplHead) -> bool {
        let parses = |calls: &BTreeSet<String>| {
            calls.contains(&call("parse", 0)) || calls.contains("from_str")
        };
        self.reach == Reach::Likely
            && head.trait_path.last().is_some_and(|name| name == "FromStr")
            && !self.users_calls().contains("parse")
            && !self.calls_into.values().chain([self.users_calls()]).any(parses)
    }

    /// Such an impl can matter only to code that uses the crate itself, which is then refused.
    pub(super) fn names_refused_crate(&self, module: Id, head: &ImplHead) -> bool {
        let is_import = |(_, entry): (Id, &Entry)| {
            entry.parent == module && matches!(&entry.kind, Kind::Import(path) if is_refused(path))
        };
        let mut paths = head.trait_arguments.iter().chain(&head.type_mentions);
        paths.any(|path| is_refused(path) || self.tree.named(&path[0]).any(is_import))
    }

    /// Whether the trait of an impl keeps its member `name`. std's traits keep all theirs.
    pub(super) fn trait_keeps(&self, module: Id, head: &ImplHead, name: &str) -> bool {
        let traits = self.owners(module, [&head.trait_path]).flatten();
        let members = traits.flat_map(|id| self.tree.children(id));
        let mut namesakes = members.filter(|(_, member)| member.name == name).peekable();
        namesakes.peek().is_none() || namesakes.any(|(id, _)| self.is_kept[id])
    }

    pub(super) fn may_apply(&self, module: Id, head: &ImplHead) -> bool {
        self.owners_of(module, head).all(|candidates| candidates.iter().any(|&id| self.is_kept[id]))
    }

    /// The owners of an impl: the types and traits without which it can have no effect.
    fn owners_of<'b>(
        &'b self,
        module: Id,
        head: &'b ImplHead,
    ) -> impl Iterator<Item = Vec<Id>> + 'b {
        // In `impl Trait<A> for B`, rustc may infer `A` although no code names it. That is unlikely
        // for a trait of std, which has many impls, so only there does `A` count as an owner.
        let is_foreign = self.owners(module, [&head.trait_path]).next().is_none();
        // An alias may stand for any type, whatever its arguments are.
        let is_alias = move |path: &Path| {
            self.tree.lookup(module, path).targets.iter().any(|&id| self.may_be_alias(id))
        };
        let lists =
            is_foreign.then_some(&head.trait_arguments).into_iter().chain([&head.type_mentions]);
        let paths = lists.filter(move |paths| !paths.iter().any(is_alias)).flatten();
        self.owners(module, paths.chain([&head.trait_path]))
    }

    /// For each of the `paths` that names a type or trait of the bundle, what it may mean.
    fn owners<'b>(
        &'b self,
        module: Id,
        paths: impl IntoIterator<Item = &'b Path> + 'b,
    ) -> impl Iterator<Item = Vec<Id>> + 'b {
        let targets = paths.into_iter().map(move |path| self.tree.lookup(module, path).targets);
        let is_alias = |&id: &Id| matches!(self.tree.entries[id].kind, Kind::Alias);
        let targets = targets.filter(move |targets| !targets.iter().any(is_alias));
        let owners =
            targets.map(|targets| targets.into_iter().filter(|&id| self.is_type(id)).collect());
        owners.filter(|owners: &Vec<_>| !owners.is_empty())
    }

    fn is_type(&self, id: Id) -> bool {
        matches!(self.tree.entries[id].kind, Kind::Type | Kind::Trait)
    }

    /// An alias may be unused while the type behind it is in use, and a macro may write one.
    fn may_be_alias(&self, id: Id) -> bool {
        matches!(self.tree.entries[id].kind, Kind::Alias | Kind::Expansion(_))
    }
}

pub(super) fn is_refused(path: &Path) -> bool {
    path.iter().any(|name| name.starts_with(REFUSED))
}
