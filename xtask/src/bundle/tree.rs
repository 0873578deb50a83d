//! The bundled code, cut into the entries that can be kept or dropped one by one.

mod cut;

use std::collections::{BTreeSet, HashMap};

use proc_macro2::TokenStream;

use super::effects::{Effects, ImplHead, Macros};
use super::mentions::{Mentions, Path};
use super::source::{Origin, Pruning};

/// An index into [`Tree::entries`].
pub type Id = usize;

pub const ROOT: Id = 0;

#[derive(Default)]
pub struct Tree {
    pub entries: Vec<Entry>,
    /// For each exactly pruned crate but ours, the crates that it depends on, directly or not.
    pub dependencies: HashMap<Id, Vec<Id>>,
    by_name: HashMap<String, Vec<Id>>,
    pub macros: Macros,
    /// The names that any of the code may give to a type.
    type_names: BTreeSet<String>,
    /// New entries get this origin and this pruning.
    origin: Origin,
    pruning: Pruning,
}

#[derive(Default)]
pub struct Entry {
    pub parent: Id,
    pub name: String,
    pub kind: Kind,
    pub origin: Origin,
    pub is_exact: bool,
    /// Whether it has an effect even if nothing names it.
    pub acts_unnamed: bool,
    /// The entry's code. If it has children, this is only what stands before the braces.
    pub tokens: TokenStream,
    pub children: Option<Vec<Id>>,
    /// What it leads to, once [`Tree::resolve_imports`] has run. Only an import leads elsewhere.
    pub targets: BTreeSet<Id>,
}

#[derive(Default)]
pub enum Kind {
    #[default]
    Module,
    /// A function, constant or static.
    Definition,
    Alias,
    /// A struct, enum or union.
    Type,
    Trait,
    Import(Path),
    Glob(Path),
    Impl(ImplHead),
    /// A function or constant of a trait or impl. For a method, `call` is as in `name(2)`.
    Member {
        call: Option<String>,
    },
    MacroRules {
        is_exported: bool,
    },
    /// A macro's call, or an item with an impl in its body.
    Expansion(Box<Effects>),
    /// Anything else, which stays with whatever holds it.
    Other,
}

impl Entry {
    /// Whether `calls` has this member, as `name` or as in `name(2)`.
    pub fn is_among(&self, calls: &BTreeSet<String>) -> bool {
        calls.contains(&self.name)
            || matches!(&self.kind, Kind::Member { call: Some(call) } if calls.contains(call))
    }
}

impl Tree {
    pub fn new() -> Self {
        let root = Entry { origin: Origin::Library, ..Entry::default() };
        Self { entries: vec![root], ..Self::default() }
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = (Id, &Entry)> {
        self.entries[id].children.iter().flatten().map(|&child| (child, &self.entries[child]))
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = (Id, &Entry)> {
        self.by_name.get(name).into_iter().flatten().map(|&id| (id, &self.entries[id]))
    }

    /// The methods that `code` may call: after a `.`, or after a name that may be a type's.
    pub fn calls_in(&self, code: &Mentions) -> BTreeSet<String> {
        let is_only_a_module = |name: &str| {
            // std has modules with the names of the primitive types, and so may a crate.
            let is_primitive = name.ends_with(char::is_numeric)
                || ["bool", "char", "str", "isize", "usize"].contains(&name);
            let may_be_type = is_primitive
                || !name.starts_with(char::is_lowercase)
                || self.type_names.contains(name);
            !may_be_type && self.named(name).any(|(_, entry)| matches!(entry.kind, Kind::Module))
        };
        let members = code.path_steps.iter().filter(|(before, _)| !is_only_a_module(before));
        members.map(|(_, name)| name).chain(&code.calls).cloned().collect()
    }

    /// The module in which an entry's paths start.
    pub fn module_of(&self, id: Id) -> Id {
        let parent = self.entries[id].parent;
        match self.entries[parent].kind {
            Kind::Module => parent,
            _ => self.entries[parent].parent,
        }
    }

    /// The module at the top that holds an entry.
    pub fn crate_of(&self, id: Id) -> Id {
        match self.entries[id].parent {
            ROOT => id,
            parent => self.crate_of(parent),
        }
    }
}
