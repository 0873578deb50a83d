//! The bundled code, cut into the entries that can be kept or dropped one by one.

use anyhow::Result;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::ext::IdentExt;
use syn::{ImplItem, Item, ItemImpl, ItemMacro, TraitItem, UseTree};

use super::known::{FUNCTION_MACROS, IMPL_MACROS};
use super::mentions::{is_word, Mentions, Path};
use super::sources::Origin;

/// An index into [`Tree::entries`].
pub type Id = usize;

pub const ROOT: Id = 0;

/// With one of these attributes, an item acts without being named.
const SELF_ACTING: [&str; 5] =
    ["export_name", "global_allocator", "link_section", "no_mangle", "used"];

pub struct Tree {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub parent: Id,
    pub name: String,
    pub kind: Kind,
    pub is_exact: bool,
    /// Its code. For an entry with children, that is what stands before the braces.
    pub tokens: TokenStream,
    pub children: Option<Vec<Id>>,
}

pub enum Kind {
    Module,
    /// A function, constant, static or type alias.
    Definition,
    /// A struct, enum or union.
    Type,
    Trait,
    Import(Path),
    Glob(Path),
    /// With the names of the types and traits without which it can have no effect.
    Impl {
        owners: Vec<String>,
        trait_name: Option<String>,
    },
    /// A function or constant of a trait or impl.
    Member,
    MacroRules,
    /// Code whose effect is unknown, such as a macro's call.
    Other,
}

impl Tree {
    pub fn new() -> Self {
        let root = Entry {
            parent: ROOT,
            name: String::new(),
            kind: Kind::Module,
            is_exact: false,
            tokens: quote!(),
            children: Some(Vec::new()),
        };
        Self { entries: vec![root] }
    }

    pub fn add_code(&mut self, code: &str, origin: Origin) -> Result<()> {
        let items = syn::parse_file(code)?.items;
        let mut builder = Builder { tree: self, is_exact: origin == Origin::Exact };
        items.into_iter().for_each(|item| builder.add_item(ROOT, item));
        Ok(())
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = (Id, &Entry)> {
        self.entries[id].children.iter().flatten().map(|&child| (child, &self.entries[child]))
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

struct Builder<'a> {
    tree: &'a mut Tree,
    is_exact: bool,
}

impl Builder<'_> {
    fn add(&mut self, parent: Id, name: Option<&Ident>, kind: Kind, tokens: TokenStream) -> Id {
        let name = name.map(|name| name.unraw().to_string()).unwrap_or_default();
        let is_by_name = matches!(kind, Kind::Definition | Kind::Type | Kind::Member);
        let kind = if is_by_name && (name == "_" || !self.is_exact && acts_unnamed(&tokens)) {
            Kind::Other
        } else {
            kind
        };
        let entries = &mut self.tree.entries;
        let id = entries.len();
        entries[parent].children.get_or_insert_default().push(id);
        entries.push(Entry { parent, name, kind, is_exact: self.is_exact, tokens, children: None });
        id
    }

    /// Adds an entry whose children follow. Inner attributes stay at the start of its braces.
    fn add_block(
        &mut self,
        parent: Id,
        name: Option<&Ident>,
        kind: Kind,
        item: TokenStream,
        attributes: &[syn::Attribute],
    ) -> Id {
        let mut head: Vec<_> = item.into_iter().collect();
        head.pop();
        let inner = attributes
            .iter()
            .filter(|attribute| matches!(attribute.style, syn::AttrStyle::Inner(_)));
        let inner = inner.map(|attribute| &attribute.meta);
        let id = self.add(parent, name, kind, quote!(#(#[#inner])* #(#head)*));
        self.tree.entries[id].children = Some(Vec::new());
        id
    }

    fn add_item(&mut self, module: Id, item: Item) {
        let tokens = item.to_token_stream();
        match item {
            Item::Mod(item) => {
                let id =
                    self.add_block(module, Some(&item.ident), Kind::Module, tokens, &item.attrs);
                item.content
                    .into_iter()
                    .flat_map(|(_, items)| items)
                    .for_each(|item| self.add_item(id, item));
            }
            Item::Use(syn::ItemUse { attrs, vis, leading_colon, tree, .. }) => {
                self.add_imports(module, &quote!(#(#attrs)* #vis use #leading_colon), &[], &tree);
            }
            Item::Trait(item) if self.is_exact => {
                let id =
                    self.add_block(module, Some(&item.ident), Kind::Trait, tokens, &item.attrs);
                for member in &item.items {
                    let name = if let TraitItem::Fn(function) = member {
                        Some(&function.sig.ident)
                    } else {
                        None
                    };
                    self.add_member(id, name, member);
                }
            }
            Item::Trait(item) => _ = self.add(module, Some(&item.ident), Kind::Trait, tokens),
            Item::Impl(item) => self.add_impl(module, &item, tokens),
            Item::Macro(item) => self.add_macro(module, &item, tokens),
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                _ = self.add(module, Some(&ident), Kind::Definition, tokens)
            }
            Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => {
                _ = self.add(module, Some(&ident), Kind::Type, tokens)
            }
            _ => _ = self.add(module, None, Kind::Other, tokens),
        }
    }

    /// Each leaf of a `use` is an entry of its own.
    fn add_imports(&mut self, module: Id, start: &TokenStream, path: &[&Ident], tree: &UseTree) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                return self.add_imports(
                    module,
                    start,
                    &[path, &[&step.ident]].concat(),
                    &step.tree,
                )
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_imports(module, start, path, tree))
            }
            UseTree::Name(leaf) => (Some(&leaf.ident).filter(|&ident| ident != "self"), None),
            UseTree::Rename(leaf) => {
                (Some(&leaf.ident).filter(|&ident| ident != "self"), Some(&leaf.rename))
            }
            UseTree::Glob(_) => (None, None),
        };
        let target = path.iter().chain(&last).map(|part| part.unraw().to_string()).collect();
        let (kind, name) = match tree {
            UseTree::Glob(_) => (Kind::Glob(target), None),
            _ => (Kind::Import(target), name.or(last).or(path.last().copied())),
        };
        self.add(module, name, kind, quote!(#start #(#path::)* {#tree};));
    }

    fn add_impl(&mut self, module: Id, item: &ItemImpl, tokens: TokenStream) {
        let (trait_path, self_type) = (item.trait_.as_ref().map(|(path, _)| path), &item.self_ty);
        let trait_name =
            trait_path.and_then(|path| path.segments.last()).map(|last| last.ident.to_string());
        let type_path = match &**self_type {
            syn::Type::Path(path) if path.qself.is_none() => Some(&path.path),
            _ => None,
        };
        let bare_names =
            trait_path.into_iter().chain(type_path).filter(|path| path.segments.len() == 1);
        let mut owners: Vec<_> = match self.is_exact {
            true => Mentions::of(quote!(#trait_path #self_type)).names.into_iter().collect(),
            false => bare_names.map(|path| path.segments[0].ident.to_string()).collect(),
        };
        owners.retain(|name| item.generics.type_params().all(|parameter| parameter.ident != name));
        let kind = Kind::Impl { owners, trait_name };
        if trait_path.is_some() && !self.is_exact {
            self.add(module, None, kind, tokens);
            return;
        }
        let id = self.add_block(module, None, kind, tokens, &item.attrs);
        for member in &item.items {
            let name = match member {
                ImplItem::Fn(function) => Some(&function.sig.ident),
                ImplItem::Const(constant) if trait_path.is_none() => Some(&constant.ident),
                _ => None,
            };
            self.add_member(id, name, member);
        }
    }

    fn add_member(&mut self, block: Id, name: Option<&Ident>, member: &impl ToTokens) {
        self.add(
            block,
            name,
            if name.is_some() { Kind::Member } else { Kind::Other },
            member.to_token_stream(),
        );
    }

    fn add_macro(&mut self, module: Id, item: &ItemMacro, tokens: TokenStream) {
        let path = &item.mac.path;
        let is = |name| self.is_exact && path.is_ident(name);
        if let Some(name) = &item.ident {
            self.add(module, Some(name), Kind::MacroRules, tokens);
        } else if let Some((_, owner)) = IMPL_MACROS.iter().find(|(name, _)| is(name)) {
            self.add(
                module,
                None,
                Kind::Impl { owners: vec![owner.to_string()], trait_name: Some(String::new()) },
                tokens,
            );
        } else if FUNCTION_MACROS.iter().any(is) {
            for token in item.mac.tokens.clone() {
                let TokenTree::Ident(name) = token else { continue };
                self.add(module, Some(&name), Kind::Definition, quote!(#path! { #name }));
            }
        } else {
            self.add(module, None, Kind::Other, tokens);
        }
    }
}

/// Whether an item has such an attribute, or an impl or an exported macro in its body.
fn acts_unnamed(item: &TokenStream) -> bool {
    item.clone().into_iter().any(|token| {
        let TokenTree::Group(group) = token else { return false };
        let names = Mentions::of(group.stream()).names;
        match group.delimiter() {
            Delimiter::Bracket => SELF_ACTING.iter().any(|name| names.contains(*name)),
            Delimiter::Brace => {
                names.contains("macro_export")
                    || group.stream().into_iter().any(|token| is_word(&token, "impl"))
            }
            _ => false,
        }
    })
}
