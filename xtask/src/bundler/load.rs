//! Reads a crate's files into one module, without what `cfg` turns off.

use std::fs;
use std::path::Path;

use anyhow::{anyhow, Context, Result};
use proc_macro2::TokenStream;
use quote::{format_ident, ToTokens};
use syn::{parse_quote, Item};

use super::rewrite::{is_turned_off, rewrite};
use super::sources::{Origin, Source};

pub fn as_module(source: &Source) -> Result<Item> {
    let items = match &source.origin {
        Origin::Files { root, .. } => read_file(source, root, root.parent().unwrap_or(root))?,
        Origin::StandIn(code) => syn::parse_file(code)?.items,
        Origin::Foreign => Vec::new(),
    };
    let name = format_ident!("{}", source.name);
    Ok(parse_quote!(mod #name { #(#items)* }))
}

/// `folder` is where the files of its modules are.
fn read_file(source: &Source, path: &Path, folder: &Path) -> Result<Vec<Item>> {
    let parse = || {
        let tokens: TokenStream =
            fs::read_to_string(path)?.parse().map_err(|error| anyhow!("{error}"))?;
        anyhow::Ok(syn::parse2::<syn::File>(rewrite(tokens, source))?)
    };
    let file = parse().with_context(|| format!("cannot read {}", path.display()))?;
    let is_off = file.attrs.iter().any(|attribute| is_turned_off(attribute.to_token_stream()));
    expand(source, if is_off { Vec::new() } else { file.items }, folder)
}

fn expand(source: &Source, mut items: Vec<Item>, folder: &Path) -> Result<Vec<Item>> {
    items.retain(|item| !is_turned_off(item.to_token_stream()));
    for item in &mut items {
        // Only a crate's root may say `#[macro_use] extern crate alloc`, and std has all of it.
        if matches!(item, Item::ExternCrate(other) if other.ident == "alloc") {
            *item = parse_quote!(
                use std as alloc;
            );
        }
        let Item::Mod(module) = item else { continue };
        let folder = folder.join(syn::ext::IdentExt::unraw(&module.ident).to_string());
        let beside = folder.with_extension("rs");
        let items = match module.content.take() {
            Some((_, items)) => expand(source, items, &folder)?,
            None if beside.exists() => read_file(source, &beside, &folder)?,
            None => read_file(source, &folder.join("mod.rs"), &folder)?,
        };
        (module.content, module.semi) = (Some((Default::default(), items)), None);
    }
    Ok(items)
}
