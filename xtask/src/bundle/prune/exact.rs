//! Exact pruning, for large libraries, of which pruning by name would keep too much.
//!
//! An item is kept if a path leads to it. No path shows which method a call means, so these are
//! kept too: a method of the name that is called, a trait that is in scope and has such a method,
//! and an impl whose types and trait are kept. Where the rule cannot tell, it keeps.

use std::collections::{BTreeSet, HashSet};

use super::impls::is_refused;
use super::kept::Kept;
use crate::bundle::effects::Effects;
use crate::bundle::lookup::Route;
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Entry, Id, Kind, ROOT};

impl Kept<'_> {
    pub(super) fn visit_exact(&mut self, id: Id) {
        let (tree, entry) = (self.tree, &self.tree.entries[id]);
        if self.open.contains(&entry.parent) {
            self.let_users_reach(id);
        }
        if let (Kind::Glob(_), Some(calls)) = (&entry.kind, self.calls_in_scope.get(&entry.parent))
        {
            self.bring_into_scope(&entry.targets, calls.clone());
        }
        if !self.is_kept[id] && self.is_kept[tree.crate_of(id)] && self.is_needed(id) {
            self.keep(id);
        }
    }

    /// Keeps what a newly kept entry leads to.
    pub(super) fn note_exact(&mut self, id: Id) {
        let entry = &self.tree.entries[id];
        match entry.kind {
            Kind::Module | Kind::MacroRules { is_exported: false } => {}
            Kind::Import(_) | Kind::Glob(_) => self.keep_route(&self.tree.route_of(id)),
            _ => self.note_code(id),
        }
        // If it is a method of a trait's impl, the trait must keep that method.
        self.users.functions.extend(entry.acts_unnamed.then(|| entry.name.clone()));
        // An exported macro expands in users' code, so its names count as theirs.
        if let Kind::MacroRules { is_exported: true } = entry.kind {
            let paths = BTreeSet::new();
            self.note_users(Mentions { paths, ..Mentions::of(entry.tokens.clone()) });
        }
    }

    fn note_code(&mut self, entry: Id) {
        let (tree, module) = (self.tree, self.tree.module_of(entry));
        let (mut code, own_crate) =
            (Mentions::of(tree.entries[entry].tokens.clone()), tree.crate_of(module));
        let Effects { mentions, is_unknown, .. } =
            Effects::of(tree.entries[entry].tokens.clone(), &tree.macros);
        let mut calls = tree.calls_in(&mentions);
        if mentions.has_variable_member || is_unknown {
            calls.extend(mentions.names);
        }
        // A macro's body counts as part of the code that calls it. The functions that it defines
        // count as called, so that the traits which it implements keep them.
        let (mut left, mut seen) = (Vec::from_iter(code.names.clone()), HashSet::new());
        while let Some(name) = left.pop() {
            for id in self.macros_named(&name, entry).into_iter().filter(|&id| seen.insert(id)) {
                let body = Mentions::of(tree.entries[id].tokens.clone());
                calls.extend(body.functions);
                code.paths.extend(body.paths);
                left.extend(body.names);
                self.keep(id);
            }
        }
        if code.paths.iter().any(|path| path.ends_with(&["stringify".into()])) {
            self.stringifying.insert(module);
        }
        for callee in tree.dependencies.get(&own_crate).into_iter().flatten().chain([&own_crate]) {
            self.calls_into.entry(*callee).or_default().extend(calls.iter().cloned());
        }
        if code.paths.contains(&vec!["use".into()]) {
            self.keep_by_name_within_reach(module, &code.paths, &calls);
        }
        self.calls_in_scope.entry(module).or_default().extend(calls);
        for path in code.paths {
            if self.followed.insert((module, path.clone())) {
                self.keep_route(&tree.lookup(module, &path));
            }
        }
    }

    /// A `use` inside a body is not followed, and may give any name another meaning. So each name
    /// in the `paths` is looked up in every module that one of them leads to.
    fn keep_by_name_within_reach(
        &mut self,
        module: Id,
        paths: &BTreeSet<Path>,
        calls: &BTreeSet<String>,
    ) {
        let tree = self.tree;
        let names: BTreeSet<_> = paths.iter().flatten().filter(|&name| name != "super").collect();
        let mut left: Vec<_> =
            paths.iter().flat_map(|path| tree.lookup(module, path).targets).collect();
        let mut seen = HashSet::from([ROOT]);
        while let Some(id) = left.pop() {
            if tree.is_module(id) && seen.insert(id) {
                self.bring_into_scope(&[id].into(), calls.clone());
                for &name in &names {
                    let route = tree.lookup(id, std::slice::from_ref(name));
                    self.keep_route(&route);
                    left.extend(route.targets);
                }
            }
        }
    }

    /// The macros that `name` may mean in the code of `caller`.
    fn macros_named(&self, name: &str, caller: Id) -> Vec<Id> {
        let (tree, module) = (self.tree, self.tree.module_of(caller));
        let own_crate = tree.crate_of(module);
        let is_visible = |id: Id, is_exported: bool| {
            let is_dependency = |crates: &Vec<Id>| crates.contains(&tree.crate_of(id));
            tree.crate_of(id) == own_crate
                || is_exported && tree.dependencies.get(&own_crate).is_some_and(is_dependency)
        };
        let macros = tree.named(name).filter(|&(id, entry)| {
            matches!(entry.kind, Kind::MacroRules { is_exported } if is_visible(id, is_exported))
        });
        let mut macros: Vec<_> = macros.map(|(id, _)| id).collect();
        // A definition earlier in the same module hides those that stand before it elsewhere.
        let is_own = |id: Id| tree.entries[id].parent == module;
        if let Some(&last) = macros.iter().rfind(|&&id| is_own(id) && id <= caller) {
            macros.retain(|&id| is_own(id) || (last..caller).contains(&id));
        }
        macros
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
            self.keep(id);
            if self.users_glob(&entry.name) {
                self.bring_into_scope(&entry.targets, self.users_calls().clone());
            }
            self.open.extend(entry.targets.iter().filter(|&&id| self.tree.is_module(id)));
        }
    }

    /// Notes that the traits of any modules among `targets` may be what the `calls` mean.
    fn bring_into_scope(&mut self, targets: &BTreeSet<Id>, calls: BTreeSet<String>) {
        for &module in targets.iter().filter(|&&id| self.tree.is_module(id)) {
            self.calls_in_scope.entry(module).or_default().extend(calls.iter().cloned());
        }
    }

    /// Whether an entry is needed although no path leads to it.
    fn is_needed(&self, id: Id) -> bool {
        let (tree, entry) = (self.tree, &self.tree.entries[id]);
        let (module, is_in_scope) =
            (tree.module_of(id), self.calls_in_scope.contains_key(&entry.parent));
        match (&entry.kind, &tree.entries[entry.parent].kind) {
            _ if entry.acts_unnamed => true,
            (Kind::Impl(head), _) => {
                let is_idle =
                    || self.is_idle_parser(head) || self.names_refused_crate(module, head);
                head.is_for_trait && self.may_apply(module, head) && !is_idle()
            }
            (Kind::Member { .. }, Kind::Impl(head)) if head.is_for_trait => {
                self.is_kept[entry.parent] && self.trait_keeps(module, head, &entry.name)
            }
            (Kind::Member { .. }, Kind::Impl(head)) => {
                self.is_called(id) && self.may_apply(module, head)
            }
            (Kind::Member { .. }, _) => {
                // A user's impl is never pruned, so the trait must keep every method that it
                // defines.
                let is_implemented = self.users.functions.contains(&entry.name);
                self.is_kept[entry.parent] && (is_implemented || self.is_called(id))
            }
            (Kind::Other, Kind::Impl(head)) if !head.is_for_trait => self.may_apply(module, head),
            (Kind::Other, _) => self.is_kept[entry.parent],
            (Kind::Expansion(effects), _) => {
                effects.is_unknown
                    || effects.is_opaque && self.is_kept[module]
                    || self.writes_needed_impl(module, effects)
            }
            (Kind::Trait, _) => self.offers_a_call(id, module),
            (Kind::Glob(path), _) => is_in_scope && !is_refused(path),
            (Kind::Import(path), _) if is_in_scope => match entry.targets.is_empty() {
                // It leads out of the bundle, so only its spelling tells that it may be a trait.
                true => path[path.len() - 1].starts_with(char::is_uppercase) && !is_refused(path),
                false => entry.targets.iter().any(|&target| self.offers_a_call(target, module)),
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

    pub(super) fn is_called(&self, member: Id) -> bool {
        let entry = &self.tree.entries[member];
        let own_calls = self.calls_into.get(&self.tree.crate_of(member));
        entry.is_among(self.users_calls()) || own_calls.is_some_and(|calls| entry.is_among(calls))
    }
}
