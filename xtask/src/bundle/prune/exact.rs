//! The cleverer rules, for the crates that we write or pin.
//!
//! Paths within them are followed exactly, since names alone would keep most of nom.

use super::kept::{Kept, Reach, ANY};
use crate::bundle::known::{NOM, NOM_RESULT};
use crate::bundle::mentions::{Mentions, Path};
use crate::bundle::tree::{Entry, Id, Kind, ROOT};

impl Kept<'_> {
    fn is_any_name_enough(&self) -> bool {
        self.reach == Reach::Possible || self.users.names.contains("macro_rules")
    }

    pub(super) fn users_name_item(&self, name: &str) -> bool {
        let is_unqualified = self.is_any_name_enough() || !self.users.globbed.is_empty();
        self.qualified.contains(name) || is_unqualified && self.users.names.contains(name)
    }

    fn is_called(&self, member: Id) -> bool {
        let name = &self.tree.entries[member].name;
        self.users.members.contains(name)
            || self.is_any_name_enough() && self.users.names.contains(name)
            || self.own_calls.contains(&(self.tree.crate_of(member), name.clone()))
    }

    pub(super) fn note_exact(&mut self, module: Id, mentions: Mentions) {
        let own_crate = self.tree.crate_of(module);
        self.own_calls.extend(mentions.members.into_iter().map(|name| (own_crate, name)));
        mentions.paths.into_iter().for_each(|path| self.follow(module, path));
        for name in mentions.names {
            let is_own_macro = |&(id, entry): &(Id, &Entry)| {
                matches!(entry.kind, Kind::MacroRules) && self.tree.crate_of(id) == own_crate
            };
            let Some((id, entry)) = self.named(&name).find(is_own_macro) else { continue };
            if self.followed.insert((module, vec![name, "!".into()])) {
                // A macro's paths start where it is called, and its impls are kept whole.
                let mut body = Mentions::of(entry.tokens.clone());
                body.members.append(&mut body.functions);
                self.keep(id);
                self.note_exact(module, body);
            }
        }
    }

    /// Keeps all that `path` leads through, from `module`.
    pub(super) fn follow(&mut self, module: Id, path: Path) {
        let Some((first, rest)) = path.split_first() else { return };
        if !self.followed.insert((module, path.clone())) {
            return;
        }
        match &**first {
            "crate" => return self.follow(ROOT, rest.into()),
            "self" => return self.follow(module, rest.into()),
            "super" => return self.follow(self.tree.entries[module].parent, rest.into()),
            ANY => _ = self.open.insert(module),
            _ => {}
        }
        let is_own = self.tree.children(module).any(|(_, entry)| entry.name == *first);
        for (id, entry) in self.tree.children(module) {
            match &entry.kind {
                Kind::Glob(source)
                    if !is_own && matches!(&*source[0], "crate" | "self" | "super") =>
                {
                    self.keep(id);
                    self.follow(module, [source, &path[..]].concat());
                }
                _ if entry.name != *first => {}
                Kind::MacroRules => self.note_exact(
                    module,
                    Mentions { names: [first.clone()].into(), ..Mentions::default() },
                ),
                kind => {
                    self.keep(id);
                    match kind {
                        Kind::Module => self.follow(id, rest.into()),
                        Kind::Import(source) if source[0] != *first => {
                            self.follow(module, [source, rest].concat())
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    pub(super) fn exact_code_needs(&self, id: Id) -> bool {
        let entry = &self.tree.entries[id];
        let traits = |name| {
            self.named(name)
                .filter(|(_, other)| other.is_exact && matches!(other.kind, Kind::Trait))
        };
        match (&entry.kind, &self.tree.entries[entry.parent].kind) {
            (Kind::Impl { trait_name, .. }, _) => trait_name.is_some() && self.has_its_owners(id),
            // std calls the members of its own traits unseen.
            (Kind::Member, Kind::Impl { trait_name: Some(name), .. })
                if traits(name).next().is_none() =>
            {
                self.is_kept[entry.parent]
            }
            (Kind::Member, _) => {
                let may_use_nom =
                    self.reach == Reach::Possible || self.has_crate(&format!("{NOM}_crate"));
                self.is_called(id)
                    && self.has_its_owners(entry.parent)
                    && (may_use_nom
                        || !Mentions::of(entry.tokens.clone()).names.contains(NOM_RESULT))
            }
            (Kind::Other, _) => self.is_kept[entry.parent],
            // No path shows the use of a trait that is imported for its methods, or of a variant.
            (Kind::Import(path), _) if self.with_code.contains(&entry.parent) => {
                let name = &path[path.len() - 1];
                let is_ours = self
                    .named(name)
                    .any(|(_, other)| other.is_exact && !matches!(other.kind, Kind::Import(_)));
                let is_own_trait = |&(other, _): &(Id, &Entry)| {
                    self.tree.crate_of(other) == self.tree.crate_of(id)
                };
                traits(name).filter(is_own_trait).any(|(other, _)| {
                    self.tree.children(other).any(|(member, _)| self.is_called(member))
                }) || !is_ours && name.starts_with(char::is_uppercase)
            }
            (Kind::Glob(_), _) => self.with_code.contains(&entry.parent),
            _ => false,
        }
    }
}
