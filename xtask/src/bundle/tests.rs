//! A problem with one library, `kit`, is bundled in a single attempt, compiled and run.

use std::process::Command;

use pretty_assertions::assert_eq;

use super::compile::Compiler;
use super::parts::{Form, Parts};
use super::prune::Reach;
use super::source::Pruning::{self, ByName, Exact};
use super::source::{Origin, Placement, Source};

/// The bundle must compile, and its `main` must succeed.
#[track_caller]
fn bundle_of(library: &str, pruning: Pruning, binary: &str) -> String {
    let source = |name: &str, origin, code: &str| Source {
        package: name.into(),
        module: format!("{name}_crate"),
        origin,
        stand_in: Some(code.into()),
        edition: "2021".into(),
        ..Source::default()
    };
    let kit =
        Source { features: vec!["on".into()], pruning, ..source("kit", Origin::Library, library) };
    let mut own = Source { placement: Placement::Top, ..source("own", Origin::Problem, binary) };
    own.dependencies.insert("kit".into(), Ok(kit.path()));
    let parts = Parts::new("".as_ref(), vec![kit, own], "").unwrap();
    let draft = parts.draft(Form::AsWritten, Reach::Likely).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let compiler = Compiler { rustc: None, folder: folder.path(), is_at_judge: false };
    let (errors, text) = (compiler.errors_in(&draft, &[]).unwrap(), draft.text);
    assert_eq!(errors.map(|messages| messages[0].text.clone()), None, "{text}");
    assert!(Command::new(folder.path().join("bundle")).status().unwrap().success(), "{text}");
    text
}

/// What the bundle holds of the library.
#[track_caller]
fn kept_of(library: &str, pruning: Pruning, body: &str) -> String {
    let bundle = bundle_of(library, pruning, &format!("fn main() {{ {body}; }}"));
    bundle.split_once("pub mod kit_crate").unwrap().1.into()
}

/// In each library, the word `yes` marks what must be kept, and `no` what must not.
#[track_caller]
fn assert_pruned(library: &str, pruning: Pruning, problem: &str) {
    let kept = kept_of(library, pruning, problem);
    let count = |text: &str, word| text.matches(&format!("\"{word}\"")).count();
    assert_eq!((count(&kept, "yes"), count(&kept, "no")), (count(library, "yes"), 0), "{kept}");
}

/// In each library, `f()` is 4, and would be something else if too much were dropped.
#[track_caller]
fn assert_same_meaning(libraries: &[&str]) {
    let modules = libraries.iter().enumerate().map(|(number, code)| {
        format!(
            "pub mod case{number} {{ {} }}",
            code.replace("HERE", &format!("crate::case{number}"))
        )
    });
    let calls =
        (0..libraries.len()).map(|n| format!("assert_eq!(kit::case{n}::f(), 4, \"case {n}\");"));
    let (library, body): (String, String) = (modules.collect(), calls.collect());
    for pruning in [ByName, Exact] {
        kept_of(&library, pruning, &body);
    }
}

#[test]
fn what_nothing_names_is_dropped() {
    let library =
        r#"pub fn used() { helper("yes") } fn helper(_: &str) { "yes"; } pub fn idle() { "no"; }"#;
    assert_pruned(library, ByName, "kit::used()");
    assert_pruned(library, Exact, "kit::used()");
}

#[test]
fn a_path_is_followed_exactly() {
    let library =
        r#"pub use a::f; mod a { pub fn f() { "yes"; } } pub mod b { pub fn f() { "no"; } }"#;
    assert_pruned(library, Exact, "kit::f()");
}

#[test]
fn an_impl_goes_with_its_type() {
    let library = r#"pub struct A; impl Drop for A { fn drop(&mut self) { "yes"; } }
        pub struct B; impl Drop for B { fn drop(&mut self) { "no"; } }
        impl A { pub fn called(self) { "yes"; } pub fn idle(self) { "no"; } }"#;
    assert_pruned(library, ByName, "kit::A.called()");
    assert_pruned(library, Exact, "kit::A.called()");
}

#[test]
fn features_are_settled_and_tests_left_out() {
    let library = r#"#[cfg(feature = "on")] pub fn f() { "yes"; } #[cfg(test)] pub fn f() { "no"; }
        #[cfg(not(feature = "on"))] pub fn f() { "no"; } #[cfg(target_os = "none")] pub fn f() { "yes"; }"#;
    assert_pruned(library, ByName, "kit::f()");
}

#[test]
fn printing_drops_docs_and_keeps_only_the_gaps_that_matter() {
    let library =
        "/// Docs.\npub fn f<'a>(x: &'a i8) -> bool { *x / *x < -1 && (1. .. 2.).is_empty() }";
    let kept = kept_of(library, ByName, "kit::f(&1)");
    assert!(
        kept.contains("{pub fn f<'a>(x:&'a i8)->bool{*x/ *x< -1&&(1. ..2.).is_empty()}\n"),
        "{kept}"
    );
}

#[test]
fn a_file_that_needs_only_std_comes_out_as_itself() {
    let file = "#![deny(warnings)]\n// Hello.\nfn main() { let kit = cfg!(feature=\"a\"); crate::f(kit) }\nfn f(_: bool) {}\n\n#[test]\nfn t() {}\n";
    let bundle = bundle_of("pub fn f() {}", Exact, file);
    assert_eq!(bundle.split_once('\n').unwrap().1, file);
}

#[test]
fn a_trait_that_only_a_glob_brings_is_kept_for_its_method() {
    let library = r#"pub mod prelude { pub use crate::traits::*; }
        mod traits { pub trait A { fn called(&self) { "yes"; } } impl A for u8 {}
            pub trait B { fn idle(&self) { "no"; } } impl B for u8 {} }"#;
    assert_pruned(library, Exact, "use kit::prelude::*; 1_u8.called()");
    assert_pruned(library, Exact, "use kit::prelude as p; use p::*; 1_u8.called()");
}

#[test]
fn an_import_is_kept_if_its_trait_may_be_called() {
    let library = r#"pub mod a { use crate::b::{A as _, B}; pub fn f() { 1_u8.called() } }
        mod b { pub trait A { fn called(&self) { "yes"; } } impl A for u8 {}
            pub trait B { fn len(&self) { "no"; } } }"#;
    assert_pruned(library, Exact, "kit::a::f(); [1].len()");
}

#[test]
fn a_macro_call_is_kept_for_the_impls_and_items_that_it_writes() {
    let library = r#"pub struct A; pub struct B;
        macro_rules! with_drop { ($type:ty, $mark:expr) => { impl Drop for $type { fn drop(&mut self) {} } } }
        macro_rules! function { ($name:ident, $mark:expr) => { pub fn $name<T>(_: T) {} } }
        mod never_named { with_drop!(crate::A, "yes"); with_drop!(crate::B, "no"); }
        function!(used, "yes"); function!(idle, "no");"#;
    assert_pruned(library, Exact, "kit::used(kit::A)");
}

#[test]
fn a_method_that_only_a_macro_calls_is_kept() {
    let library = r#"#[macro_export] macro_rules! call { ($name:ident) => { $crate::A.$name() } }
        pub struct A; impl A { pub fn passed(self) { "yes"; } pub fn idle(self) { "no"; } }"#;
    assert_pruned(library, Exact, "kit::call!(passed)");
}

#[test]
fn a_name_of_std_is_not_taken_for_the_crates_own() {
    let library = r#"pub struct A; mod other { pub struct Product; } use std::iter::Product;
        impl Product for A { fn product<I>(_: I) -> A { "yes"; A } }"#;
    assert_pruned(library, Exact, "kit::A");
}

#[test]
fn a_call_keeps_only_the_methods_that_it_could_be() {
    let library = r#"pub struct A; pub struct B; impl B { pub fn two(self, _: u8, _: u8) -> A { A } }
        impl A { pub fn new() -> A { "yes"; A } pub fn one<T>(self) -> B { "yes"; B } pub fn two(self, _: u8) { "no"; } }
        impl A { pub fn three(self, _: u8) -> A { "yes"; A } pub fn four(self, _: fn(u8, u8) -> u8) { "yes"; } }"#;
    assert_pruned(
        library,
        Exact,
        "kit::A::new().one::<(u8,)>().two(1, 2).three(3,).four(|a, b| a)",
    );
}

#[test]
fn local_inner_macros_are_looked_for_in_their_own_crate() {
    let library = r#"#[macro_export(local_inner_macros)] macro_rules! outer { () => { if !(inner!()) {} } }
        #[macro_export] macro_rules! inner { () => { "yes".is_empty() } }"#;
    assert_pruned(library, Exact, "kit::outer!()");
}

#[test]
fn a_constant_never_turns_into_a_pattern_that_matches_all() {
    let sizes = "pub mod outer { pub mod sizes { pub const ONE: u8 = 1; } }";
    let choice = "match 2 { ONE => 1, _ => 4 }";
    assert_same_meaning(&[
        &format!("{sizes} pub fn f() -> u8 {{ use HERE::outer as o; use o::sizes::{{*}}; {choice} }}"),
        &format!("{sizes} pub fn f() -> u8 {{ use outer::*; use sizes::ONE; {choice} }}"),
        &format!(
            "{sizes} macro_rules! bring {{ ($m:ident) => {{ use HERE::outer::$m::*; }} }}
            pub fn f() -> u8 {{ bring!(sizes); {choice} }}"
        ),
        &format!(
            "{sizes} macro_rules! same {{ ($i:item) => {{ $i }} }} same!(use outer::sizes::*;);
            pub fn f() -> u8 {{ {choice} }}"
        ),
        &format!(
            "{sizes} macro_rules! bring {{ ($m:ident) => {{ use HERE::outer::$m::*; }} }} bring!(sizes);
            pub fn f() -> u8 {{ {choice} }}"
        ),
        &format!(
            "{sizes} macro_rules! bring {{ ($($m:ident)::+) => {{ use $($m)::+::*; }} }} bring!(outer::sizes);
            pub fn f() -> u8 {{ {choice} }}"
        ),
        "macro_rules! define { ($name:ident) => { const $name: u8 = 1; } } define!(one);
        pub fn f() -> u8 { match 2 { one => 1, _ => 4 } }",
    ]);
}

#[test]
fn no_method_gives_way_to_another_of_its_name() {
    let traits = "pub struct A; pub trait Far { fn get(&self) -> u8 { 1 } } impl Far for A {}
        pub mod near { pub trait Near: Sized { fn get(self) -> u8 { 4 } } impl Near for super::A {} }";
    assert_same_meaning(&[
        &format!("{traits} pub fn f() -> u8 {{ use near::*; A.get() }}"),
        &format!("{traits} impl A {{ fn other() {{ {{ impl A {{ fn get(self) -> u8 {{ 4 }} }} }} }} }} pub fn f() -> u8 {{ A.get() }}"),
        "pub struct A; trait Far { fn get(&self) -> u8 { 1 } } impl Far for A {}
        struct Unused; trait Has { type It; } impl Has for Unused { type It = A; }
        trait Near: Sized { fn get(self) -> u8 { 4 } } impl Near for <Unused as Has>::It {}
        pub fn f() -> u8 { A.get() }",
        "pub mod a { pub struct A(pub u8); impl A { pub fn from(_: u8) -> A { A(4) } }
            impl From<u8> for A { fn from(n: u8) -> A { A(n) } } }
        pub fn f() -> u8 { use HERE::a::A as a; a::from(1).0 }",
    ]);
}

#[test]
fn an_impl_for_a_type_that_its_name_does_not_tell_is_kept() {
    let with = |it: &str| {
        format!(
            "struct Unused; impl Unused {{ const ONE: usize = 1; }} trait Has {{ type It; }}
            impl<T> Has for T {{ type It = [u8; 1]; }} type Alias<T> = <T as Has>::It;
            macro_rules! any {{ ($t:ty) => {{ [u8; 1] }} }} trait Get {{ fn get(self) -> u8; }}
            impl Get for &[u8; 1] {{ fn get(self) -> u8 {{ 1 }} }} pub fn f() -> u8 {{ [0].get() }}
            impl Get for {it} {{ fn get(self) -> u8 {{ 4 }} }}"
        )
    };
    let types = ["Alias<Unused>", "any!(Unused)", "[u8; Unused::ONE]", "(<Unused as Has>::It)"];
    assert_same_meaning(&types.map(with).each_ref().map(String::as_str));
    let named = r#"pub trait A {} pub struct B<T>(T); impl A for B<[u8; "no".len()]> {}"#;
    assert_pruned(named, Exact, "None::<&dyn kit::A>");
}

#[test]
fn no_drop_is_lost() {
    let start = "use std::cell::Cell; pub struct Guard<'a>(&'a Cell<u8>);
        macro_rules! with_drop { ($t:ty) => { impl<'a> Drop for $t { fn drop(&mut self) { self.0.set(4) } } } }
        pub fn f() -> u8 { let cell = Cell::new(1); Guard(&cell); cell.get() }";
    assert_same_meaning(&[
        &format!("{start} macro_rules! alias {{ ($n:ident) => {{ type $n<'a> = Guard<'a>; }} }} alias!(B); with_drop!(B<'_>);"),
        &format!("{start} mod far {{ use super::Guard as G; type B<'a> = G<'a>; with_drop!(B<'_>); }}"),
        &format!("{start} fn never_called() {{ with_drop!(Guard<'_>); }}"),
    ]);
}

#[test]
fn a_condition_or_an_attribute_that_a_macro_is_given_keeps_its_meaning() {
    let either = "macro_rules! either { ($c:meta) => { #[cfg($c)] pub fn f() -> u8 { 4 } #[cfg(not($c))] pub fn f() -> u8 { 1 } } }";
    assert_same_meaning(&[
        &format!(r#"{either} either!(feature = "on");"#),
        &format!(r#"{either} either!(all(feature = "on", not(feature = "off")));"#),
        r#"macro_rules! when { (#[cfg($($c:meta),*)] $i:item) => { #[cfg($($c),*)] $i } }
        when! { #[cfg(feature = "on")] pub fn f() -> u8 { 4 } }"#,
        r#"macro_rules! marked { ($(#[$m:meta] $i:item)*) => { $(#[$m] $i)* } }
        marked! { #[cfg(feature = "on")] pub fn f() -> u8 { 4 } #[cfg(test)] pub fn f() -> u8 { 1 } #[allow(unused)] fn g() {} }"#,
        "macro_rules! length { ($(#[doc = $text:literal])*) => { pub fn f() -> u8 { 0 $(+ $text.len() as u8)* } } }
        length! {
            ///four
        }",
    ]);
}

#[test]
fn macro_use_hides_a_macro_of_std_in_every_module_unless_it_lists_others() {
    let library = "#[macro_export] macro_rules! line { () => { 0 } } #[macro_export] macro_rules! column { () => { 0 } }";
    let binary = "//! Docs.\nmod early { pub fn f() -> u32 { line!() } }
        #[macro_use(line)] extern crate kit; fn main() { assert!(early::f() == 0 && column!() > 0) }";
    for pruning in [ByName, Exact] {
        bundle_of(library, pruning, binary);
    }
}

#[test]
fn a_macro_or_a_crate_can_be_used_under_another_name() {
    let library = "extern crate alloc as heap; pub fn four() -> u8 { ::heap::vec![4][0] }
        pub mod m { #[macro_export] macro_rules! four { () => { $crate::four() } } pub use four; }
        pub use four as column;";
    let binary = "#[macro_use] extern crate kit; fn main() { assert!(kit::m::four!() == 4 && column!() == 4) }";
    for pruning in [ByName, Exact] {
        bundle_of(library, pruning, binary);
    }
}
