//! What rustc needs to link with the libraries of a build, when it runs without cargo.
//!
//! Cargo's folders differ from one version and configuration to the next, so each is taken from its
//! messages.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;

use cargo_metadata::camino::Utf8Path;
use cargo_metadata::{Artifact, Package};

use super::built::{triple_of, Built};

impl Built {
    /// What cargo built of `package`: its library, if it has one. A library that a procedural macro
    /// also uses is built twice, and the optimised build is the program's.
    pub fn library_of(&self, package: &Package) -> Option<&Artifact> {
        let made = self.0.iter().filter(|made| made.package_id == package.id);
        made.filter(|made| !made.target.is_custom_build())
            .max_by_key(|made| (!made.target.is_bin(), made.profile.opt_level != "0"))
    }

    /// The arguments that give rustc these `libraries`, each under its name in code.
    pub fn link_args<'a>(
        &self,
        libraries: impl Iterator<Item = (&'a str, &'a Artifact)>,
        target_folder: &Utf8Path,
    ) -> Vec<String> {
        let files =
            libraries.flat_map(|(name, made)| made.filenames.iter().map(move |file| (name, file)));
        // Beside a procedural macro, cargo also lists its debug information and the like.
        let is_library = |extension| ["rlib", "rmeta", DLL_EXTENSION].contains(&extension);
        let files = files.filter(|(_, file)| file.extension().is_some_and(is_library));
        let mut args: Vec<_> =
            files.map(|(name, file)| format!("--extern={name}={file}")).collect();
        if !args.is_empty() {
            args.extend(self.search_args(target_folder));
        }
        args
    }

    /// Where rustc finds the libraries' own dependencies.
    fn search_args(&self, target_folder: &Utf8Path) -> BTreeSet<String> {
        let programs = self.0.iter().filter(|made| made.target.is_bin());
        let triples = programs.filter_map(|made| triple_of(made, &[target_folder.as_ref()]));
        let folders =
            self.0.iter().flat_map(|made| &made.filenames).filter_map(|file| file.parent());
        let searches = folders.map(|folder| format!("-Ldependency={folder}"));
        searches.chain(triples.map(|triple| format!("--target={triple}"))).collect()
    }
}
