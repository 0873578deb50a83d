//! Follows a path through modules, imports and globs, much as rustc does.
//!
//! It ignores privacy and namespaces, so it may find more than rustc, but not less.

use std::collections::BTreeSet;

use super::tree::{Entry, Id, Kind, Tree, ROOT};

#[derive(Default)]
pub struct Route {
    /// The modules, imports, globs and items that the path names on its way. An import needs more
    /// entries, which are on the import's own route.
    pub through: BTreeSet<Id>,
    /// What the path may mean. It is empty if the path leads out of the bundle, as into std.
    pub targets: BTreeSet<Id>,
}

impl Tree {
    /// Finds the targets of every import. Imports depend on each other, even in circles, so this
    /// repeats until nothing more is found. Call it once all the code has been added.
    pub fn resolve_imports(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for id in 0..self.entries.len() {
                let targets = self.route_of(id).targets;
                has_grown |= targets.len() > self.entries[id].targets.len();
                self.entries[id].targets = targets;
            }
        }
    }

    /// Where an import or a glob leads. Any other entry leads to itself.
    pub fn route_of(&self, id: Id) -> Route {
        let Entry { kind, parent, .. } = &self.entries[id];
        match kind {
            Kind::Import(path) => self.lookup(*parent, path),
            // With `self` after it, the last name is looked up only as a module or an enum.
            Kind::Glob(path) => self.lookup(*parent, &[path, &["self".into()][..]].concat()),
            _ => Route { through: [id].into(), targets: [id].into() },
        }
    }

    pub fn lookup(&self, module: Id, path: &[String]) -> Route {
        let mut route = Route { targets: [module].into(), ..Route::default() };
        for (index, name) in path.iter().enumerate() {
            for place in std::mem::take(&mut route.targets) {
                match &**name {
                    // The rest of the path names a member or a variant of this entry.
                    _ if !self.is_module(place) => _ = route.targets.insert(place),
                    "crate" => _ = route.targets.insert(ROOT),
                    "self" => _ = route.targets.insert(place),
                    "super" => _ = route.targets.insert(self.entries[place].parent),
                    _ => self.step(place, name, index + 1 == path.len(), &mut route),
                }
            }
        }
        route
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self.entries[id].kind, Kind::Module)
    }

    /// Adds what `name` may mean in `module` to the `route`.
    fn step(&self, module: Id, name: &str, is_last: bool, route: &mut Route) {
        let (mut left, mut seen) = (vec![module], BTreeSet::from([module]));
        let (mut offering, mut globs) = (BTreeSet::new(), Vec::new());
        while let Some(module) = left.pop() {
            let mut hides_globs = false;
            for id in self.defining(module, name) {
                offering.insert(module);
                route.through.insert(id);
                route.targets.extend(&self.entries[id].targets);
                // The last name may be meant in another namespace, and come from a glob after all.
                hides_globs |=
                    !is_last && matches!(self.entries[id].kind, Kind::Module | Kind::Type);
            }
            for (glob, entry) in self.children(module) {
                if matches!(entry.kind, Kind::Glob(_)) && !hides_globs {
                    for &source in entry.targets.iter().filter(|&&id| self.is_module(id)) {
                        globs.push((glob, source));
                        left.extend(seen.insert(source).then_some(source));
                    }
                }
            }
        }
        // A glob is needed if its source offers the name, and then its own module offers it too.
        while let Some(index) = globs.iter().position(|(_, source)| offering.contains(source)) {
            let (glob, _) = globs.swap_remove(index);
            route.through.insert(glob);
            offering.insert(self.entries[glob].parent);
        }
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
