//! Follows a path through modules, imports and globs.
//!
//! Bare names would keep far too much: `ErrorKind::Many0` must not keep `struct Many0`.

use super::tree::{Id, Kind, Tree, ROOT};

#[derive(Default)]
pub struct Resolution {
    /// What the path may mean. A module and a function can share a name. Empty for std.
    pub targets: Vec<Id>,
    /// Every entry that the path needs, the targets included.
    pub trail: Vec<Id>,
}

pub fn resolve(tree: &Tree, module: Id, path: &[String]) -> Resolution {
    Resolver { tree, open: Vec::new() }.path(module, path)
}

struct Resolver<'a> {
    tree: &'a Tree,
    /// The imports being followed, since globs can form a cycle.
    open: Vec<Id>,
}

impl Resolver<'_> {
    fn path(&mut self, module: Id, path: &[String]) -> Resolution {
        let mut found = Resolution { targets: vec![module], trail: Vec::new() };
        for name in path {
            // Past anything but a module, the rest of a path names variants and members.
            let (modules, others) =
                found.targets.iter().partition::<Vec<Id>, _>(|&&id| self.is_module(id));
            found.targets = others;
            for module in modules {
                match name.as_str() {
                    "crate" => found.targets.push(ROOT),
                    "self" => found.targets.push(module),
                    "super" => found.targets.push(self.tree.entries[module].parent),
                    _ => found.add(self.name(module, name)),
                }
            }
        }
        found
    }

    fn name(&mut self, module: Id, name: &str) -> Resolution {
        let tree = self.tree;
        let mut found = Resolution::default();
        for &id in tree.named(module, name).iter().chain(tree.named(module, "")) {
            if self.open.contains(&id) {
                continue;
            }
            self.open.push(id);
            match &tree.entries[id].kind {
                Kind::Import(path) => {
                    found.trail.push(id);
                    found.add(self.path(module, path));
                }
                Kind::Glob(path) => {
                    let source = self.path(module, path);
                    for &inner in
                        source.targets.iter().filter(|&&id| self.is_module(id)).collect::<Vec<_>>()
                    {
                        let inside = self.name(inner, name);
                        if !inside.trail.is_empty() {
                            found.trail.extend(source.trail.iter().chain([&id]));
                            found.add(inside);
                        }
                    }
                }
                Kind::Module | Kind::Definition | Kind::Alias | Kind::Trait => {
                    found.add(Resolution { targets: vec![id], trail: vec![id] });
                }
                _ => {}
            }
            self.open.pop();
        }
        found
    }

    fn is_module(&self, id: Id) -> bool {
        matches!(self.tree.entries[id].kind, Kind::Module)
    }
}

impl Resolution {
    fn add(&mut self, other: Self) {
        self.targets.extend(other.targets);
        self.trail.extend(other.trail);
    }
}
