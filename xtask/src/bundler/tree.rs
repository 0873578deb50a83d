//! The bundled code, cut into the entries that can be kept or dropped one by one.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::{ImplItem, Item, ItemImpl, ItemMacro, ItemTrait, TraitItem};

use super::mentions::{Import, Mentions, Path};
use super::rewrite::is_turned_off;

/// An index into [`Tree::entries`].
pub type Id = usize;

pub const ROOT: Id = 0;

/// nom's macros are opaque to syn. These write impls that matter only if this item does.
const IMPL_MACROS: [(&str, &str); 4] = [
    ("alt_trait", "Choice"),
    ("impl_parser_for_tuples", "Parser"),
    ("permutation_trait", "Permutation"),
    ("tuple_trait", "Tuple"),
];

/// And these write one function for each argument, named after it.
const FUNCTION_MACROS: [&str; 2] = ["ints", "uints"];

pub struct Tree {
    pub entries: Vec<Entry>,
    /// The entries of a module by name. Globs and impls have the empty name.
    by_name: HashMap<(Id, String), Vec<Id>>,
}

pub struct Entry {
    pub parent: Id,
    pub name: String,
    pub kind: Kind,
    /// Its code. For a module, trait or impl, that is what stands before the braces.
    pub tokens: TokenStream,
    /// What stands between those braces.
    pub children: Option<Vec<Id>>,
    pub is_live: bool,
}

pub enum Kind {
    Module,
    /// A function, type, constant or static.
    Definition,
    Alias,
    Trait,
    Import(Path),
    Glob(Path),
    /// With the paths that its trait and its type mention, and the path of the trait.
    Impl(Vec<Path>, Option<Path>),
    /// A function or constant of a trait or impl.
    Member,
    MacroRules,
    /// Code that lives whenever its parent does.
    Other,
}

impl Tree {
    pub fn new(items: Vec<Item>) -> Self {
        let mut tree = Self { entries: Vec::new(), by_name: HashMap::new() };
        tree.add(ROOT, "", Kind::Module, TokenStream::new());
        items.into_iter().for_each(|item| tree.add_item(ROOT, item));
        tree
    }

    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        self.by_name.get(&(module, name.to_owned())).map_or(&[], Vec::as_slice)
    }

    pub fn children(&self, id: Id) -> &[Id] {
        self.entries[id].children.as_deref().unwrap_or_default()
    }

    pub fn uses_crate(&self, name: &str) -> bool {
        self.named(ROOT, name).iter().any(|&id| self.entries[id].is_live)
    }

    /// The module in which an entry's paths start.
    pub fn module_of(&self, id: Id) -> Id {
        let parent = self.entries[id].parent;
        match self.entries[parent].kind {
            Kind::Module => parent,
            _ => self.entries[parent].parent,
        }
    }

    fn add(&mut self, parent: Id, name: impl ToString, kind: Kind, tokens: TokenStream) -> Id {
        let (id, name) = (self.entries.len(), name.to_string());
        let is_code = matches!(kind, Kind::Definition | Kind::Member);
        let inner_imports = if is_code { Mentions::of(&tokens).imports } else { Vec::new() };
        let children = matches!(kind, Kind::Module).then(Vec::new);
        self.entries.push(Entry {
            parent,
            name: name.clone(),
            kind,
            tokens,
            children,
            is_live: false,
        });
        if id != ROOT {
            self.entries[parent].children.get_or_insert_default().push(id);
            self.by_name.entry((parent, name)).or_default().push(id);
        }
        // A `use` in a body counts as one of the module's, but is printed only where it stands.
        for import in inner_imports {
            self.add_import(self.module_of(id), &import, TokenStream::new());
        }
        id
    }

    fn add_item(&mut self, module: Id, item: Item) {
        let tokens = item.to_token_stream();
        match item {
            Item::Mod(syn::ItemMod { attrs, vis, ident, content, .. }) => {
                let outer = attrs
                    .iter()
                    .filter(|attribute| matches!(attribute.style, syn::AttrStyle::Outer));
                let id = self.add(module, &ident, Kind::Module, quote!(#(#outer)* #vis mod #ident));
                content
                    .into_iter()
                    .flat_map(|(_, items)| items)
                    .for_each(|item| self.add_item(id, item));
            }
            Item::Use(syn::ItemUse { attrs, vis, tree, .. }) => {
                for import in Import::flatten(&tree, &[]) {
                    let path = &import.path;
                    let end = match &import.name {
                        None => quote!(::*),
                        Some(name) if Some(name) == path.last() => quote!(),
                        Some(name) => quote!(as #name),
                    };
                    self.add_import(module, &import, quote!(#(#attrs)* #vis use #(#path)::* #end;));
                }
            }
            Item::Trait(item) => self.add_trait(module, &item),
            Item::Impl(item) => self.add_impl(module, &item),
            Item::Macro(item) => self.add_macro(module, &item),
            Item::Type(item) => _ = self.add(module, item.ident, Kind::Alias, tokens),
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. }) => {
                _ = self.add(module, ident, Kind::Definition, tokens)
            }
            _ => _ = self.add(module, "", Kind::Other, tokens),
        }
    }

    fn add_import(&mut self, module: Id, import: &Import, tokens: TokenStream) {
        match &import.name {
            Some(name) => self.add(module, name, Kind::Import(import.target()), tokens),
            None => self.add(module, "", Kind::Glob(import.target()), tokens),
        };
    }

    fn add_trait(&mut self, module: Id, item: &ItemTrait) {
        let members = item.items.iter().map(|member| match member {
            TraitItem::Fn(function) => (Some(&function.sig.ident), member.to_token_stream()),
            _ => (None, member.to_token_stream()),
        });
        self.add_block(module, item.ident.to_string(), Kind::Trait, item, members);
    }

    fn add_impl(&mut self, module: Id, item: &ItemImpl) {
        let (trait_path, self_type) = (item.trait_.as_ref().map(|(path, _)| path), &item.self_ty);
        let is_generic =
            |path: &Path| item.generics.type_params().any(|param| param.ident == path[0]);
        let header = Mentions::of(&quote!(#trait_path for #self_type)).paths;
        let header = header.into_iter().filter(|path| !is_generic(path)).collect();
        let trait_path = trait_path
            .map(|path| path.segments.iter().map(|part| part.ident.to_string()).collect());
        let is_inherent = item.trait_.is_none();
        let members = item.items.iter().map(|member| match member {
            ImplItem::Fn(function) => (Some(&function.sig.ident), member.to_token_stream()),
            ImplItem::Const(constant) if is_inherent => {
                (Some(&constant.ident), member.to_token_stream())
            }
            _ => (None, member.to_token_stream()),
        });
        self.add_block(module, String::new(), Kind::Impl(header, trait_path), item, members);
    }

    fn add_block<'a>(
        &mut self,
        module: Id,
        name: String,
        kind: Kind,
        block: &impl ToTokens,
        members: impl Iterator<Item = (Option<&'a syn::Ident>, TokenStream)>,
    ) {
        let mut head: Vec<_> = block.to_token_stream().into_iter().collect();
        head.pop();
        let id = self.add(module, name, kind, head.into_iter().collect());
        self.entries[id].children = Some(Vec::new());
        for (name, tokens) in members.filter(|(_, tokens)| !is_turned_off(tokens.clone())) {
            match name {
                Some(name) => self.add(id, name, Kind::Member, tokens),
                None => self.add(id, "", Kind::Other, tokens),
            };
        }
    }

    fn add_macro(&mut self, module: Id, item: &ItemMacro) {
        let (path, tokens) = (&item.mac.path, item.to_token_stream());
        if let Some(name) = &item.ident {
            self.add(module, name, Kind::MacroRules, tokens);
        } else if let Some((_, owner)) = IMPL_MACROS.iter().find(|(name, _)| path.is_ident(name)) {
            self.add(module, "", Kind::Impl(vec![vec![owner.to_string()]], None), tokens);
        } else if FUNCTION_MACROS.iter().any(|name| path.is_ident(name)) {
            for name in item.mac.tokens.clone() {
                self.add(module, &name, Kind::Definition, quote!(#path! { #name }));
            }
        } else {
            self.add(module, "", Kind::Other, tokens);
        }
    }
}
