//! The crates behind a problem, and how each gets into the bundle.

use std::collections::BTreeMap;

use anyhow::{bail, Result};
use cargo_metadata::{Artifact, Metadata, Package, PackageId, Target};

use super::known::{ARGUMENT_PARSER, BINARY_FEATURE, MARKER_CRATE, MEMCHR, NOM};
use super::licence;
use super::naming::Naming;
use super::source::{module_name, Origin, Placement, Pruning, Source};
use crate::project::{cargo, Built, Provided, FOUNDATIONS};

pub struct Sources<'a> {
    graph: &'a Metadata,
    built: &'a Built,
    /// The packages that the judge has.
    provided: &'a [Provided],
    /// Each crate comes after those that it depends on, so the problem is the last.
    pub list: Vec<Source>,
    /// The listed packages whose series the judge lacks, each with both versions.
    pub other_series: Vec<String>,
    places: BTreeMap<&'a PackageId, usize>,
    /// The provided packages that the bundle may use, each with its compiled library.
    externs: BTreeMap<&'a PackageId, &'a Artifact>,
    naming: Naming,
}

impl<'a> Sources<'a> {
    /// `root` is the library or the binary of the problem's `package`.
    pub fn of(
        package: &'a Package,
        root: &Target,
        graph: &'a Metadata,
        built: &'a Built,
        provided: &'a [Provided],
    ) -> Result<Self> {
        let mut naming = Naming::default();
        loop {
            let (list, other_series, places, externs) = Default::default();
            let mut sources =
                Self { graph, built, provided, list, other_series, places, externs, naming };
            sources.add_problem(package, root)?;
            if !sources.naming.has_missed_any(&sources.list) {
                return Ok(sources);
            }
            naming = sources.naming;
        }
    }

    fn add_problem(&mut self, package: &'a Package, root: &Target) -> Result<()> {
        if let Some(reason) = build_script(package) {
            bail!("{}", self.refusal(package, &reason, None));
        }
        let mut own = self.describe(package, root, Origin::Problem, None)?;
        if root.is_bin() {
            (own.placement, own.module) = (Placement::Top, "main".into());
            if let Some(library) = cargo::library(package) {
                let source = self.describe(package, library, Origin::Problem, None)?;
                own.dependencies.insert(library.name.clone(), Ok(source.path()));
                self.list.push(source);
            }
        }
        self.list.push(own);
        Ok(())
    }

    /// The crates, each with its rule of pruning. `libraries` is for the others in the workspace,
    /// and `registry` for those from outside.
    pub fn pruned(&self, libraries: Pruning, registry: Pruning) -> Vec<Source> {
        let rule = |source: &Source| match source.origin {
            Origin::Ours => Pruning::Exact,
            Origin::Registry => registry,
            Origin::Library => libraries,
            Origin::Problem => Pruning::ByName,
        };
        self.list.iter().map(|source| Source { pruning: rule(source), ..source.clone() }).collect()
    }

    /// Whether the problem uses other crates of the user's in the workspace.
    pub fn has_libraries(&self) -> bool {
        self.list.iter().any(|source| source.origin == Origin::Library)
    }

    pub fn note_on_provided(&self) -> Option<String> {
        let packages = self.externs.keys().map(|&id| &self.graph[id]);
        let names: Vec<_> =
            packages.map(|package| format!("{} {}", package.name, package.version)).collect();
        let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
        Some(format!("note: it is checked against {names}, and the judge's versions may differ"))
    }

    /// The arguments that give a bundle the provided packages.
    pub fn provided_args(&self) -> Vec<String> {
        let libraries = self.externs.values().map(|&made| (&*made.target.name, made));
        self.built.link_args(libraries, &self.graph.target_directory)
    }

    /// The arguments with which rustc compiles `target` from its own files, as cargo did.
    fn rustc_args(
        &self,
        package: &'a Package,
        target: &Target,
        features: &[String],
    ) -> Vec<String> {
        let mut libraries = cargo::dependencies(self.graph, package);
        if target.is_bin() {
            libraries.extend(cargo::library(package).map(|library| (&*library.name, package)));
        }
        let made = libraries
            .into_iter()
            .filter_map(|(name, library)| Some((name, self.built.library_of(library)?)));
        let mut args = self.built.link_args(made, &self.graph.target_directory);
        args.extend(features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        args.push(format!("--crate-type={}", if target.is_bin() { "bin" } else { "lib" }));
        args
    }

    /// Describes a crate, and adds its dependencies to the list. If it is from outside the
    /// workspace, `via` is the first downloaded package on the way to it, or else the crate itself.
    fn describe(
        &mut self,
        package: &'a Package,
        target: &Target,
        origin: Origin,
        via: Option<&'a Package>,
    ) -> Result<Source> {
        let mut features =
            self.built.library_of(package).map(|made| made.features.clone()).unwrap_or_default();
        features.retain(|feature| origin != Origin::Ours || feature != BINARY_FEATURE);
        let mut source = Source {
            package: package.name.to_string(),
            name: target.name.clone(),
            origin,
            root_file: target.src_path.clone().into(),
            edition: target.edition.to_string(),
            is_local: origin != Origin::Ours && package.source.is_none(),
            comes_with: via.filter(|via| via.source.is_some()).map(|via| via.name.to_string()),
            manifest: package.manifest_path.clone().into(),
            rustc_args: self.rustc_args(package, target, &features),
            features,
            ..Source::default()
        };
        if target.is_proc_macro() {
            source.stand_in_for_macros(&self.refusal(package, "it is a procedural macro", via))?;
        } else {
            self.link_dependencies(package, &mut source, via)?;
        }
        // Two versions of one package need two modules.
        let twins = self.list.iter().filter(|other| other.package == source.package).count();
        source.module = module_name(&package.name) + &"_".repeat(twins);
        if origin == Origin::Registry && source.stand_in.is_none() {
            source.notice = licence::notice(package, &source.module)?;
        }
        Ok(source)
    }

    fn link_dependencies(
        &mut self,
        package: &'a Package,
        source: &mut Source,
        via: Option<&'a Package>,
    ) -> Result<()> {
        for (name, dependency) in cargo::dependencies(self.graph, package) {
            let is_optional =
                package.dependencies.iter().any(|own| own.optional && *dependency.name == own.name);
            let is_for_binary = source.origin == Origin::Ours && is_optional;
            // The graph also lists optional dependencies that this build did not use.
            let Some(made) = self.built.library_of(dependency).filter(|_| !is_for_binary) else {
                continue;
            };
            let is_member = self.graph.workspace_members.contains(&dependency.id);
            let via = via
                .filter(|via| via.source.is_some() || is_member)
                .or((!is_member).then_some(dependency));
            let is_marker = dependency.name == MARKER_CRATE;
            if is_marker {
                source.marker_crate = Some(name.into());
            }
            let link = if !is_member && !is_marker && self.is_provided(dependency, made) {
                self.externs.insert(&dependency.id, made);
                if name == made.target.name {
                    continue;
                }
                Ok(format!("::{}", made.target.name))
            } else if package.name == NOM && dependency.name == MEMCHR {
                self.list.push(Source::memchr_for_nom());
                Ok(Source::memchr_for_nom().path())
            } else if dependency.name == ARGUMENT_PARSER {
                Err(self.refusal(dependency, "a judge passes no arguments", None))
            } else if let Some(reason) =
                build_script(dependency).filter(|_| !made.target.is_proc_macro())
            {
                Err(self.refusal(dependency, &reason, via))
            } else if is_marker || self.naming.is_needed(name, source) {
                Ok(self.add(dependency, &made.target, via)?.used_by(&source.features))
            } else {
                continue;
            };
            source.dependencies.insert(name.into(), link);
        }
        Ok(())
    }

    fn add(
        &mut self,
        package: &'a Package,
        target: &Target,
        via: Option<&'a Package>,
    ) -> Result<&mut Source> {
        if !self.places.contains_key(&package.id) {
            let origin = match via {
                Some(_) => Origin::Registry,
                None if FOUNDATIONS.contains(&package.name.as_str()) => Origin::Ours,
                None => Origin::Library,
            };
            let source = self.describe(package, target, origin, via)?;
            self.places.insert(&package.id, self.list.len());
            self.list.push(source);
        }
        Ok(&mut self.list[self.places[&package.id]])
    }

    fn is_provided(&mut self, package: &Package, made: &Artifact) -> bool {
        let Package { name, version, .. } = package;
        let listed =
            || self.provided.iter().filter(|one| one.names(name) || one.names(&made.target.name));
        let fits = listed().any(|one| one.fits(version));
        let other =
            listed().next().filter(|_| !fits).map(|one| format!("{one} in place of {version}"));
        self.other_series.extend(other.filter(|other| !self.other_series.contains(other)));
        fits
    }

    /// `via` is the package to list in `provided`, unless it is there already. No judge has a
    /// package that is known only by its path.
    fn refusal(&self, package: &Package, reason: &str, via: Option<&Package>) -> String {
        let via = via.filter(|via| via.source.is_some()).map(|via| &via.name);
        let advice = via.filter(|via| !self.provided.iter().any(|one| one.names(via))).map(|via| {
            format!("\nif the judge has `{via}`, list it in `provided`, or pass `--provided {via}`")
        });
        let (name, advice) = (&package.name, advice.unwrap_or_default());
        format!("the solution uses `{name}`, which cannot be inlined: {reason}{advice}")
    }
}

fn build_script(package: &Package) -> Option<String> {
    let script = package.targets.iter().find(|target| target.is_custom_build())?;
    Some(format!("it has a build script, {}:1", script.src_path))
}
