//! The shape of xtask's source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::{Item, UseTree};
use walkdir::WalkDir;

use crate::scratch::workspace_root;

const LAYERS: [&str; 7] = ["commands", "setup", "bundle", "project", "judge", "os", "report"];

/// The modules whose files a `#[path]` names.
const WITH_A_PATH: [&str; 2] = ["os/platform", "report/invisible"];

type Module = Vec<String>;

/// Adds the path of each thing that `tree` imports, from the crate's root.
fn add_paths(mut path: Module, tree: &UseTree, paths: &mut Vec<Module>) {
    match tree {
        UseTree::Group(group) => {
            group.items.iter().for_each(|tree| add_paths(path.clone(), tree, paths));
        }
        UseTree::Path(step) => {
            match &*step.ident.to_string() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                name => path.push(name.into()),
            }
            add_paths(path, &step.tree, paths);
        }
        UseTree::Name(leaf) => paths.push([path, vec![leaf.ident.to_string()]].concat()),
        _ => paths.push(path),
    }
}

/// For each file, the other files that it imports from.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let source = workspace_root().join("xtask/src");
    let is_file = |module: &[String]| {
        let name = module.join("/");
        WITH_A_PATH.contains(&&*name) || source.join(name + ".rs").is_file()
    };
    let mut imports = BTreeMap::new();
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Ok(text) = fs::read_to_string(&file) else { continue };
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let module: Module = name.iter().map(|part| part.display().to_string()).collect();
        let mut paths = Vec::new();
        for item in syn::parse_file(&text).unwrap().items {
            if let Item::Use(import) = item {
                add_paths(module.clone(), &import.tree, &mut paths);
            }
        }
        let file_of = |path: &Module| {
            (1..=path.len())
                .rev()
                .map(|length| path[..length].to_vec())
                .find(|start| is_file(start))
        };
        let others = paths.iter().filter_map(file_of).filter(|other| *other != module).collect();
        imports.insert(module, others);
    }
    imports
}

#[test]
fn each_layer_imports_only_from_those_below_it() {
    let depth = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]);
    for (module, others) in imports() {
        assert!(depth(&module).is_some() || module == ["main"], "{module:?} is in no layer");
        for other in others {
            assert!(depth(&other) >= depth(&module), "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn no_imports_go_in_a_circle() {
    let mut left = imports();
    assert!(left.values().flatten().count() > 100, "the imports were not found");
    while let Some((leaf, _)) =
        left.iter().find(|(_, others)| others.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "the circle is among {:?}", left.keys());
}
