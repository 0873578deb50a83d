//! The exact rule, for our crates and those from outside. Names alone would keep most of them.
//!
//! An item is kept if a path leads to it. What no path shows is kept wherever it could change
//! which method is called: a method of the name that is called, a trait that is in scope and has
//! such a method, and an impl whose types and trait are kept.

use std::collections::{BTreeSet, HashSet};

use super::kept::Kept;
use crate::bundle::effects::ImplHead;
use crate::bundle::inline::REFUSED;
use crate::bundle::lookup::Route;
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Id, Kind};

impl Kept<'_> {
    pub(super) fn visit_exact(&mut self, id: Id) {
        let (tree, entry) = (self.tree, &self.tree.entries[id]);
        if self.open.contains(&entry.parent) {
            self.let_users_reach(id);
        }
        if let (Kind::Glob(_), Some(calls)) = (&entry.kind, self.calls_in_scope.get(&entry.parent))
        {
            self.bring_into_scope(&tree.lookup_import(id).targets, calls.clone());
        }
        if !self.is_kept[id] && self.is_kept[tree.crate_of(id)] && self.is_needed(id) {
            self.keep(id);
        }
    }

    /// Keeps what a newly kept entry leads to.
    pub(super) fn note_exact(&mut self, id: Id) {
        let (entry, module) = (&self.tree.entries[id], self.tree.module_of(id));
        match entry.kind {
            Kind::Module | Kind::MacroRules { is_exported: false } => {}
            Kind::Import(_) | Kind::Glob(_) => self.keep_route(&self.tree.lookup_import(id)),
            _ => self.note_code(module, Mentions::of(entry.tokens.clone())),
        }
        // An exported macro's code ends up among users' code.
        if let Kind::MacroRules { is_exported: true } = entry.kind {
            let paths = BTreeSet::new();
            self.note_users(Mentions { paths, ..Mentions::of(entry.tokens.clone()) });
        }
    }

    fn note_code(&mut self, module: Id, mut code: Mentions) {
        let (tree, own_crate) = (self.tree, self.tree.crate_of(module));
        let mut calls = self.calls_in(&code);
        // A macro's paths start where it is called, and its impls are kept whole.
        let (mut left, mut seen) = (Vec::from_iter(code.names.clone()), HashSet::new());
        while let Some(name) = left.pop() {
            for (id, entry) in tree.named(&name) {
                let is_macro = matches!(entry.kind, Kind::MacroRules { .. });
                if is_macro && tree.crate_of(id) == own_crate && seen.insert(id) {
                    let body = Mentions::of(entry.tokens.clone());
                    calls.extend(self.calls_in(&body).into_iter().chain(body.functions));
                    code.paths.extend(body.paths);
                    if body.has_variable_member {
                        calls.extend(code.names.iter().chain(&body.names).cloned());
                    }
                    left.extend(body.names);
                    self.keep(id);
                }
            }
        }
        if code.paths.iter().any(|path| path.ends_with(&["stringify".into()])) {
            self.stringifying.insert(module);
        }
        for callee in self.dependencies.get(&own_crate).into_iter().flatten().chain([&own_crate]) {
            self.calls_into.entry(*callee).or_default().extend(calls.iter().cloned());
        }
        self.calls_in_scope.entry(module).or_default().extend(calls);
        for path in code.paths {
            if self.followed.insert((module, path.clone())) {
                self.keep_route(&tree.lookup(module, &path));
            }
        }
    }

    fn keep_route(&mut self, route: &Route) {
        route.through.iter().for_each(|&id| self.keep(id));
    }

    /// Keeps an entry of an open module if users' code names it, and opens what it leads to.
    fn let_users_reach(&mut self, id: Id) {
        let entry = &self.tree.entries[id];
        let is_reached = match &entry.kind {
            Kind::Glob(path) => !is_refused(path),
            Kind::Expansion(effects) => {
                effects.defines.iter().any(|name| self.users_name_item(name))
            }
            Kind::MacroRules { .. } => false,
            _ => self.users_name_item(&entry.name),
        };
        if is_reached {
            let route = self.tree.lookup_import(id);
            self.keep_route(&route);
            let is_module = |&id: &Id| matches!(self.tree.entries[id].kind, Kind::Module);
            let modules: Vec<_> = route.targets.into_iter().filter(is_module).collect();
            if self.users_glob(&entry.name) {
                self.bring_into_scope(&modules, self.users_calls().clone());
            }
            self.open.extend(modules);
        }
    }

    fn bring_into_scope(&mut self, modules: &[Id], calls: BTreeSet<String>) {
        for &module in
            modules.iter().filter(|&&id| matches!(self.tree.entries[id].kind, Kind::Module))
        {
            self.calls_in_scope.entry(module).or_default().extend(calls.iter().cloned());
        }
    }

    /// Whether an entry is needed although no path leads to it.
    fn is_needed(&self, id: Id) -> bool {
        let (tree, entry) = (self.tree, &self.tree.entries[id]);
        let (module, is_in_scope) =
            (tree.module_of(id), self.calls_in_scope.contains_key(&entry.parent));
        match (&entry.kind, &tree.entries[entry.parent].kind) {
            (Kind::Impl(head), _) => head.is_for_trait && self.may_apply(module, head),
            (Kind::Member { .. }, Kind::Impl(head)) if head.is_for_trait => {
                self.is_kept[entry.parent] && self.trait_keeps(module, head, &entry.name)
            }
            (Kind::Member { .. }, Kind::Impl(head)) => {
                self.is_called(id) && self.may_apply(module, head)
            }
            (Kind::Member { .. }, _) => {
                // A user's impl of the trait is kept whole.
                let is_implemented = self.users.functions.contains(&entry.name);
                self.is_kept[entry.parent] && (is_implemented || self.is_called(id))
            }
            (Kind::Other, Kind::Impl(head)) => self.may_apply(module, head),
            (Kind::Other, _) => self.is_kept[entry.parent],
            (Kind::SelfActing, _) => true,
            (Kind::Expansion(effects), _) => {
                // An impl for `$type` matters if one of the types that the call names does.
                let names_kept_type =
                    || self.owners(module, &effects.mentions).flatten().any(|id| self.is_kept[id]);
                let matters = |head| {
                    self.may_apply(module, head)
                        && (self.owners_of(module, head).next().is_some() || names_kept_type())
                };
                effects.is_opaque && self.is_kept[module] || effects.impls.iter().any(matters)
            }
            (Kind::Trait, _) => self.offers_a_call(id, module),
            (Kind::Glob(path), _) => is_in_scope && !is_refused(path),
            (Kind::Import(path), _) if is_in_scope => match &tree.lookup_import(id).targets[..] {
                // It leads out of the bundle, so only its spelling tells that it may be a trait.
                [] => path[path.len() - 1].starts_with(char::is_uppercase) && !is_refused(path),
                targets => targets.iter().any(|&target| self.offers_a_call(target, module)),
            },
            _ => false,
        }
    }

    /// Whether `id` may be a trait with a method that is called where the names of `module` are in scope.
    fn offers_a_call(&self, id: Id, module: Id) -> bool {
        let Some(calls) = self.calls_in_scope.get(&module) else { return false };
        match self.tree.entries[id].kind {
            Kind::Trait => self
                .tree
                .children(id)
                .any(|(_, member)| member.name.is_empty() || member.is_among(calls)),
            Kind::Expansion(_) => true,
            _ => false,
        }
    }

    fn is_called(&self, member: Id) -> bool {
        let entry = &self.tree.entries[member];
        let own_calls = self.calls_into.get(&self.tree.crate_of(member));
        entry.is_among(self.users_calls()) || own_calls.is_some_and(|calls| entry.is_among(calls))
    }

    /// Whether the trait of an impl keeps its member `name`. std's traits keep all theirs.
    fn trait_keeps(&self, module: Id, head: &ImplHead, name: &str) -> bool {
        let traits = self.owners(module, [&head.trait_path]).flatten();
        let members = traits.flat_map(|id| self.tree.children(id));
        let mut namesakes = members.filter(|(_, member)| member.name == name).peekable();
        namesakes.peek().is_none() || namesakes.any(|(id, _)| self.is_kept[id])
    }

    fn may_apply(&self, module: Id, head: &ImplHead) -> bool {
        self.owners_of(module, head).all(|candidates| candidates.iter().any(|&id| self.is_kept[id]))
    }

    /// The types and traits without which an impl can have no effect.
    fn owners_of<'b>(
        &'b self,
        module: Id,
        head: &'b ImplHead,
    ) -> impl Iterator<Item = Vec<Id>> + 'b {
        // The arguments of a trait with few impls may be inferred, and so never be named.
        let is_foreign = self.owners(module, [&head.trait_path]).next().is_none();
        let arguments = head.trait_arguments.iter().filter(move |_| is_foreign);
        self.owners(module, arguments.chain([&head.trait_path]).chain(&head.type_mentions))
    }

    /// For each of the `paths` that names a type or a trait of the bundle, the entries that it may mean.
    fn owners<'b>(
        &'b self,
        module: Id,
        paths: impl IntoIterator<Item = &'b Path> + 'b,
    ) -> impl Iterator<Item = Vec<Id>> + 'b {
        let is_owner = |&id: &Id| matches!(self.tree.entries[id].kind, Kind::Type | Kind::Trait);
        let targets = paths.into_iter().map(move |path| self.tree.lookup(module, path).targets);
        let owners = targets.map(move |targets| targets.into_iter().filter(is_owner).collect());
        owners.filter(|owners: &Vec<_>| !owners.is_empty())
    }
}

fn is_refused(path: &Path) -> bool {
    path.iter().any(|name| name.starts_with(REFUSED))
}
