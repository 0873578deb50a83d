//! Cuts code into the tree's entries.

use anyhow::Result;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::ext::IdentExt;
use syn::{AttrStyle, Attribute, ImplItem, Item, TraitItem, UseTree};

use super::{Entry, Id, Kind, Tree, ROOT};
use crate::bundle::effects::{Effects, ImplHead};
use crate::bundle::mentions::{call, is_word, Mentions};
use crate::bundle::source::{Origin, Pruning};

/// With one of these attributes, an item acts without being named.
const SELF_ACTING: [&str; 5] =
    ["export_name", "global_allocator", "link_section", "no_mangle", "used"];

impl Tree {
    /// Adds a file's items at the top. Its inner attributes become the root's tokens.
    pub fn add_code(&mut self, code: &str, origin: Origin, pruning: Pruning) -> Result<()> {
        let file = syn::parse_file(code)?;
        let Mentions { type_names, renames, .. } = Mentions::of(file.to_token_stream());
        self.type_names.extend(type_names);
        self.note_macros(file.to_token_stream());
        for (old, new) in renames.into_iter().filter(|(old, new)| old != new) {
            if let Some(bodies) = self.macros.get(&old).cloned() {
                self.macros.entry(new).or_default().extend(bodies);
            }
        }
        let syn::File { attrs, items, .. } = file;
        (self.origin, self.pruning) = (origin, pruning);
        self.entries[ROOT].tokens.extend(quote!(#(#attrs)*));
        items.iter().for_each(|item| self.add_item(ROOT, item));
        Ok(())
    }

    /// A macro may be called by its path before it is defined, and another macro may define it.
    fn note_macros(&mut self, code: TokenStream) {
        let tokens: Vec<_> = code.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            if index >= 3 && is_word(&tokens[index - 3], "macro_rules") {
                self.macros.entry(tokens[index - 1].to_string()).or_default().push(group.stream());
            }
            self.note_macros(group.stream());
        }
    }

    fn add(&mut self, parent: Id, name: Option<&Ident>, kind: Kind, code: &impl ToTokens) -> Id {
        let name = name.map(|name| name.unraw().to_string()).unwrap_or_default();
        let (id, tokens) = (self.entries.len(), code.to_token_stream());
        let (origin, is_exact) = (self.origin, self.pruning == Pruning::Exact);
        let mut entry = Entry { parent, name, kind, origin, is_exact, tokens, ..Entry::default() };
        self.note_effects(&mut entry);
        self.entries[parent].children.get_or_insert_default().push(id);
        self.by_name.entry(entry.name.clone()).or_default().push(id);
        self.entries.push(entry);
        id
    }

    /// An item may have an effect without being named: an impl in its body is in force everywhere.
    fn note_effects(&self, entry: &mut Entry) {
        if let Kind::Import(_) | Kind::Glob(_) | Kind::MacroRules { .. } | Kind::Expansion(_) =
            entry.kind
        {
            return;
        }
        let effects = Effects::of(entry.tokens.clone(), &self.macros);
        let holds_impl = effects.impls.len() > usize::from(matches!(entry.kind, Kind::Impl(_)));
        entry.acts_unnamed = acts_unnamed(&entry.tokens);
        match entry.kind {
            // Such an item is needed only if one of its impls is.
            Kind::Definition | Kind::Type if holds_impl || entry.name == "_" => {
                entry.kind = Kind::Expansion(effects.into())
            }
            _ => entry.acts_unnamed |= holds_impl,
        }
    }

    /// Adds a module, trait or impl without its children. Its inner attributes become outer ones.
    fn add_block(
        &mut self,
        parent: Id,
        name: Option<&Ident>,
        kind: Kind,
        item: &Item,
        attributes: &[Attribute],
    ) -> Id {
        let mut head: Vec<_> = item.to_token_stream().into_iter().collect();
        head.pop();
        let inner = attributes.iter().filter(|any| matches!(any.style, AttrStyle::Inner(_)));
        let inner = inner.map(|attribute| &attribute.meta);
        let id = self.add(parent, name, kind, &quote!(#(#[#inner])* #(#head)*));
        self.entries[id].children = Some(Vec::new());
        id
    }

    fn add_item(&mut self, module: Id, item: &Item) {
        let (name, kind) = match item {
            Item::Mod(syn::ItemMod { ident, attrs, content, .. }) => {
                let id = self.add_block(module, Some(ident), Kind::Module, item, attrs);
                let items = content.iter().flat_map(|(_, items)| items);
                return items.for_each(|item| self.add_item(id, item));
            }
            Item::Use(syn::ItemUse { attrs, vis, leading_colon, tree, .. }) => {
                let start = quote!(#(#attrs)* #vis use #leading_colon);
                return self.add_imports(module, &start, &[], tree);
            }
            Item::Trait(syn::ItemTrait { ident, attrs, items, .. })
                if self.pruning == Pruning::Exact =>
            {
                let id = self.add_block(module, Some(ident), Kind::Trait, item, attrs);
                for member in items {
                    match member {
                        TraitItem::Fn(own) => {
                            self.add(id, Some(&own.sig.ident), function_kind(&own.sig), own)
                        }
                        TraitItem::Const(own) => self.add(id, Some(&own.ident), Kind::Other, own),
                        TraitItem::Type(own) => self.add(id, Some(&own.ident), Kind::Other, own),
                        _ => self.add(id, None, Kind::Other, member),
                    };
                }
                return;
            }
            Item::Impl(block) => return self.add_impl(module, item, block),
            Item::Macro(syn::ItemMacro { ident: Some(ident), attrs, .. }) => {
                let is_exported = attrs.iter().any(|any| any.path().is_ident("macro_export"));
                (Some(ident), Kind::MacroRules { is_exported })
            }
            Item::Macro(call) => {
                let mut effects = Effects::of(call.to_token_stream(), &self.macros);
                let name = call.mac.path.segments.last().map(|last| last.ident.to_string());
                effects.is_opaque |= !name.is_some_and(|name| self.macros.contains_key(&name));
                // A glob that the macro may write gets an entry with no code, for paths to follow.
                for path in &effects.globs {
                    self.add(module, None, Kind::Glob(path.clone()), &TokenStream::new());
                }
                (None, Kind::Expansion(effects.into()))
            }
            Item::Trait(syn::ItemTrait { ident, .. }) => (Some(ident), Kind::Trait),
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. }) => (Some(ident), Kind::Definition),
            Item::Type(syn::ItemType { ident, .. }) => (Some(ident), Kind::Alias),
            Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => (Some(ident), Kind::Type),
            _ => (None, Kind::Other),
        };
        self.add(module, name, kind, item);
    }

    /// Each leaf of a `use` is an entry of its own.
    fn add_imports(&mut self, module: Id, start: &TokenStream, path: &[&Ident], tree: &UseTree) {
        let (last, new_name) = match tree {
            UseTree::Path(step) => {
                let longer = [path, &[&step.ident]].concat();
                return self.add_imports(module, start, &longer, &step.tree);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.add_imports(module, start, path, tree));
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(&leaf.rename)),
            UseTree::Glob(_) => (None, None),
        };
        let last = last.filter(|&last| last != "self" || path.is_empty());
        let target = path.iter().chain(&last).map(|part| part.unraw().to_string()).collect();
        let (kind, name) = match tree {
            UseTree::Glob(_) => (Kind::Glob(target), None),
            _ => (Kind::Import(target), new_name.or(last).or(path.last().copied())),
        };
        // The imports from one crate all start alike, so that they can be printed as one.
        let shared = if path.first().is_some_and(|&first| first == "crate") { 2 } else { 1 };
        let (head, rest) = path.split_at(shared.min(path.len()));
        let leaf = if last.is_none() && !rest.is_empty() { quote!({#tree}) } else { quote!(#tree) };
        let code = match path {
            [] => quote!(#start #leaf;),
            _ => quote!(#start #(#head::)* {#(#rest::)* #leaf};),
        };
        self.add(module, name, kind, &code);
    }

    fn add_impl(&mut self, module: Id, item: &Item, block: &syn::ItemImpl) {
        let tokens: Vec<_> = item.to_token_stream().into_iter().collect();
        let start = tokens.iter().position(|token| is_word(token, "impl")).map_or(0, |at| at + 1);
        let kind = Kind::Impl(ImplHead::of(&tokens[start..tokens.len() - 1]));
        let is_for_trait = block.trait_.is_some();
        if is_for_trait && self.pruning == Pruning::ByName {
            self.add(module, None, kind, item);
            return;
        }
        let id = self.add_block(module, None, kind, item, &block.attrs);
        for member in &block.items {
            match member {
                ImplItem::Fn(own) => {
                    self.add(id, Some(&own.sig.ident), function_kind(&own.sig), own)
                }
                ImplItem::Const(own) if !is_for_trait => {
                    self.add(id, Some(&own.ident), Kind::Member { call: None }, own)
                }
                _ => self.add(id, None, Kind::Other, member),
            };
        }
    }
}

fn function_kind(signature: &syn::Signature) -> Kind {
    let form = |_| call(&signature.ident.unraw().to_string(), signature.inputs.len() - 1);
    Kind::Member { call: signature.receiver().map(form) }
}

/// Whether an item has one of the [`SELF_ACTING`] attributes, or exports a macro from its body.
fn acts_unnamed(item: &TokenStream) -> bool {
    item.clone().into_iter().any(|token| {
        let TokenTree::Group(group) = token else { return false };
        let names = match group.delimiter() {
            Delimiter::Bracket => &SELF_ACTING[..],
            Delimiter::Brace => &["macro_export"],
            _ => return false,
        };
        Mentions::of(group.stream()).names.iter().any(|name| names.contains(&&**name))
    })
}
