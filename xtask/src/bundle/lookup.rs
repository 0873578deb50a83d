//! Follows a path through modules, imports and globs, much as rustc does.
//!
//! It ignores privacy and namespaces, so it may find more than rustc, but not less.

use super::tree::{Entry, Id, Kind, Tree, ROOT};

/// Ends the path of a glob, whose last name must be a module's.
const STAR: &str = "*";

#[derive(Default)]
pub struct Route {
    /// Every entry that the path needs, the targets among them.
    pub through: Vec<Id>,
    /// It is empty if the path leads out of the bundle, as into std.
    pub targets: Vec<Id>,
}

impl Tree {
    pub fn lookup(&self, module: Id, path: &[String]) -> Route {
        self.search(module, path, &mut Vec::new())
    }

    /// Where an import or a glob leads.
    pub fn lookup_import(&self, id: Id) -> Route {
        self.search_import(id, &mut Vec::new())
    }

    /// `active` holds the imports that are being followed, since globs may go in a circle.
    fn search(&self, module: Id, path: &[String], active: &mut Vec<Id>) -> Route {
        let (first, rest) = match path {
            [first, rest @ ..] if first != STAR => (first, rest),
            _ => return Route { through: Vec::new(), targets: vec![module] },
        };
        match &**first {
            "crate" => return self.search(ROOT, rest, active),
            "self" => return self.search(module, rest, active),
            "super" => return self.search(self.entries[module].parent, rest, active),
            _ => {}
        }
        let mut route = Route::default();
        for id in self.defining(module, first) {
            let step = self.search_import(id, active);
            route.extend(self.go_on(step, rest, active));
        }
        // The last name may also be meant in another namespace, and come from a glob.
        if rest.is_empty() || route.through.is_empty() {
            for (id, _) in
                self.children(module).filter(|(_, any)| matches!(any.kind, Kind::Glob(_)))
            {
                let mut step = self.search_import(id, active);
                step.targets.retain(|&target| matches!(self.entries[target].kind, Kind::Module));
                let length = step.through.len();
                active.push(id);
                let found = self.go_on(step, path, active);
                active.pop();
                if found.through.len() > length {
                    route.extend(found);
                }
            }
        }
        route
    }

    /// Any entry but an import leads to itself.
    fn search_import(&self, id: Id, active: &mut Vec<Id>) -> Route {
        let path = match &self.entries[id].kind {
            _ if active.contains(&id) => return Route::default(),
            Kind::Import(path) => path.clone(),
            Kind::Glob(path) => [path, &[STAR.into()][..]].concat(),
            _ => return Route { through: vec![id], targets: vec![id] },
        };
        active.push(id);
        let mut route = self.search(self.entries[id].parent, &path, active);
        active.pop();
        route.through.push(id);
        route
    }

    /// Follows `rest` from each module that `step` has reached.
    fn go_on(&self, step: Route, rest: &[String], active: &mut Vec<Id>) -> Route {
        let mut route = Route { through: step.through, targets: Vec::new() };
        for target in step.targets {
            match self.entries[target].kind {
                Kind::Module => route.extend(self.search(target, rest, active)),
                _ => route.targets.push(target),
            }
        }
        route
    }

    /// The entries that may define `name` in `module`. An exported macro counts as one of the root.
    fn defining(&self, module: Id, name: &str) -> Vec<Id> {
        let defines = |entry: &Entry| match &entry.kind {
            Kind::Expansion(effects) => effects.defines.contains(name),
            _ => entry.name == name,
        };
        let own = self.children(module).filter(|(_, entry)| defines(entry)).map(|(id, _)| id);
        let is_exported = |&id: &Id| {
            module == ROOT
                && matches!(self.entries[id].kind, Kind::MacroRules { is_exported: true })
        };
        own.chain(self.named(name).map(|(id, _)| id).filter(is_exported)).collect()
    }
}

impl Route {
    fn extend(&mut self, other: Self) {
        self.through.extend(other.through);
        self.targets.extend(other.targets);
    }
}
