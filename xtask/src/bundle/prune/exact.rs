//! The exact rule, for our crates and those from outside. Names alone would keep most of them.
//!
//! An item is kept if a path leads to it. What no path shows is kept wherever it could change
//! which method is called: a method of the name that is called, a trait that is in scope and has
//! such a method, and an impl whose types and trait are kept.

use std::collections::{BTreeSet, HashSet};

use super::kept::{Kept, Reach};
use crate::bundle::inline::REFUSED;
use crate::bundle::lookup::Route;
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::source::Origin;
use crate::bundle::tree::{Entry, Id, Kind};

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
            for id in self.macros_named(&name, module).into_iter().filter(|&id| seen.insert(id)) {
                let body = Mentions::of(tree.entries[id].tokens.clone());
                calls.extend(self.calls_in(&body).into_iter().chain(body.functions));
                code.paths.extend(body.paths);
                if body.has_variable_member {
                    calls.extend(code.names.iter().chain(&body.names).cloned());
                }
                left.extend(body.names);
                self.keep(id);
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

    /// Those of `module`, or if it has none, those of its whole crate.
    fn macros_named(&self, name: &str, module: Id) -> Vec<Id> {
        let macros = self.tree.named(name).filter(|&(id, entry)| {
            matches!(entry.kind, Kind::MacroRules { .. })
                && self.tree.crate_of(id) == self.tree.crate_of(module)
        });
        let (own, others): (Vec<_>, _) = macros.partition(|(_, entry)| entry.parent == module);
        if own.is_empty() { others } else { own }.into_iter().map(|(id, _)| id).collect()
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
            (Kind::Impl(head), _) => {
                head.is_for_trait && self.may_apply(module, head) && !self.is_idle_parser(head)
            }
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
            (Kind::Other, Kind::Impl(head)) if !head.is_for_trait => self.may_apply(module, head),
            (Kind::Other, _) => self.is_kept[entry.parent],
            (Kind::SelfActing, _) => true,
            (Kind::Expansion(effects), _) => {
                effects.is_opaque && self.is_kept[module]
                    || self.writes_needed_impl(module, effects)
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

    /// Whether `id` may be a trait with a method that is called in the scope of `module`.
    fn offers_a_call(&self, id: Id, module: Id) -> bool {
        let Some(calls) = self.calls_in_scope.get(&module) else { return false };
        // A member without a name is a macro's call, which may write any method.
        let is_called =
            |(_, member): (Id, &Entry)| member.name.is_empty() || member.is_among(calls);
        match self.tree.entries[id].kind {
            Kind::Trait => self.tree.children(id).any(is_called),
            Kind::Expansion(_) => true,
            _ => false,
        }
    }

    fn is_called(&self, member: Id) -> bool {
        let entry = &self.tree.entries[member];
        let own_calls = self.calls_into.get(&self.tree.crate_of(member));
        let is_named = entry.is_among(self.users_calls())
            || own_calls.is_some_and(|calls| entry.is_among(calls));
        is_named && !(self.reach == Reach::Likely && self.is_for_unused_crate(member))
    }

    /// Whether a method of ours works with a crate from outside that nothing else uses. A call of
    /// that name, such as `str::parse`, is then most likely of another method.
    fn is_for_unused_crate(&self, member: Id) -> bool {
        let (tree, entry) = (self.tree, &self.tree.entries[member]);
        let is_unused = |id: Id| {
            tree.entries[id].origin == Origin::Registry && !self.is_kept[tree.crate_of(id)]
        };
        let leads_there = |path: &Path| {
            tree.lookup(tree.module_of(member), path).targets.into_iter().any(is_unused)
        };
        entry.origin == Origin::Ours
            && Mentions::of(entry.tokens.clone()).paths.iter().any(leads_there)
    }
}

fn is_refused(path: &Path) -> bool {
    path.iter().any(|name| name.starts_with(REFUSED))
}
