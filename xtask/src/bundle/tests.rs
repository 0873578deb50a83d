//! A problem with one library, `kit`, goes through every step but the compiler.

use super::parts::{Form, Parts};
use super::prune::Reach;
use super::source::{Origin, Placement, Source};

fn bundle_of(library: &str, origin: Origin, binary: &str) -> String {
    let source = |name: &str, origin, code: &str| Source {
        package: name.into(),
        module: format!("{name}_crate"),
        origin,
        stand_in: Some(code.into()),
        edition: "2021".into(),
        ..Source::default()
    };
    let kit = Source { features: vec!["on".into()], ..source("kit", origin, library) };
    let mut own = Source { placement: Placement::Top, ..source("own", Origin::Problem, binary) };
    own.dependencies.insert("kit".into(), Ok(kit.path()));
    let sources = [kit, own];
    let parts = Parts::new("".as_ref(), &sources, "", Origin::Registry).unwrap();
    parts.draft(Form::AsWritten, Reach::Likely, "2021").unwrap().text
}

/// What the bundle holds of the library.
fn kept_of(library: &str, origin: Origin, body: &str) -> String {
    let bundle = bundle_of(library, origin, &format!("fn main() {{ {body} }}"));
    bundle.split_once("pub mod kit_crate").unwrap().1.into()
}

/// In each library, the word `yes` marks what must be kept, and `no` what must not.
#[track_caller]
fn assert_pruned(library: &str, origin: Origin, problem: &str) {
    let kept = kept_of(library, origin, problem);
    let count = |text: &str, word| text.matches(&format!("\"{word}\"")).count();
    assert_eq!((count(&kept, "yes"), count(&kept, "no")), (count(library, "yes"), 0), "{kept}");
}

#[test]
fn what_nothing_names_is_dropped() {
    let library = r#"pub fn used() { helper("yes") } fn helper() { "yes" } pub fn idle() { "no" }"#;
    assert_pruned(library, Origin::Library, "kit::used()");
    assert_pruned(library, Origin::Registry, "kit::used()");
}

#[test]
fn a_path_is_followed_exactly() {
    let library =
        r#"pub use a::f; mod a { pub fn f() { "yes" } } pub mod b { pub fn f() { "no" } }"#;
    assert_pruned(library, Origin::Registry, "kit::f()");
}

#[test]
fn an_impl_goes_with_its_type() {
    let library = r#"pub struct A; impl Drop for A { fn drop() { "yes" } }
        pub struct B; impl Drop for B { fn drop() { "no" } }
        impl A { fn called(self) { "yes" } fn idle(self) { "no" } }"#;
    assert_pruned(library, Origin::Library, "kit::A.called()");
    assert_pruned(library, Origin::Registry, "kit::A.called()");
}

#[test]
fn features_are_settled_and_tests_left_out() {
    let library = r#"#[cfg(feature = "on")] pub fn f() { "yes" } #[cfg(test)] pub fn f() { "no" }
        #[cfg(not(feature = "on"))] pub fn f() { "no" } #[cfg(windows)] pub fn f() { "yes" }"#;
    assert_pruned(library, Origin::Library, "kit::f()");
}

#[test]
fn printing_drops_docs_and_keeps_only_the_gaps_that_matter() {
    let library = "/// Docs.\npub fn f<'a>(x: &'a u8) -> bool { *x / *x < -1 && 1. .. 2. }";
    let kept = kept_of(library, Origin::Library, "kit::f()");
    assert!(kept.contains("{pub fn f<'a>(x:&'a u8)->bool{*x/ *x< -1&&1. ..2.}\n"), "{kept}");
}

#[test]
fn a_file_that_needs_only_std_comes_out_as_itself() {
    let file = "#![deny(warnings)]\n// Hello.\nfn main() { let kit = cfg!(feature=\"a\"); crate::f() }\n\n#[test]\nfn t() {}\n";
    let bundle = bundle_of("pub fn f() {}", Origin::Registry, file);
    assert_eq!(bundle.split_once('\n').unwrap().1, file);
}

#[test]
fn a_trait_that_only_a_glob_brings_is_kept_for_its_method() {
    let library = r#"pub mod prelude { pub use crate::traits::*; }
        mod traits { pub trait A { fn called(self) { "yes" } } pub trait B { fn idle(self) { "no" } } }"#;
    assert_pruned(library, Origin::Registry, "use kit::prelude::*; 1.called()");
    assert_pruned(library, Origin::Registry, "use kit::prelude as p; use p::*; 1.called()");
}

#[test]
fn an_import_is_kept_if_its_trait_may_be_called() {
    let library = r#"pub mod a { use crate::b::{A as _, B}; pub fn f() { 1.called() } }
        mod b { pub trait A { fn called(self) { "yes" } } pub trait B { fn idle(self) { "no" } } }"#;
    assert_pruned(library, Origin::Registry, "kit::a::f(); 1.idle()");
}

#[test]
fn a_macro_call_is_kept_for_the_impls_and_items_that_it_writes() {
    let library = r#"pub struct A; pub struct B;
        macro_rules! with_drop { ($type:ty, $mark:expr) => { impl Drop for $type {} } }
        macro_rules! function { ($name:ident, $mark:expr) => { pub fn $name() {} } }
        mod never_named { with_drop!(crate::A, "yes"); with_drop!(crate::B, "no"); }
        function!(used, "yes"); function!(idle, "no");"#;
    assert_pruned(library, Origin::Registry, "kit::used(kit::A)");
}

#[test]
fn a_method_that_only_a_macro_calls_is_kept() {
    let library = r#"#[macro_export] macro_rules! call { ($name:ident) => { $crate::A.$name() } }
        pub struct A; impl A { fn passed(self) { "yes" } fn idle(self) { "no" } }"#;
    assert_pruned(library, Origin::Registry, "kit::call!(passed)");
}

#[test]
fn a_name_of_std_is_not_taken_for_the_crates_own() {
    let library = r#"pub struct A; mod other { pub struct Product; }
        use std::iter::Product; impl Product for A { fn product() { "yes" } }"#;
    assert_pruned(library, Origin::Registry, "kit::A");
}

#[test]
fn a_call_keeps_only_the_methods_that_it_could_be() {
    let library = r#"pub struct A; pub mod m { pub fn free() {} }
        impl A { fn one(self) { "yes" } fn two(self, n: u8) { "no" } fn free(self) { "no" } }
        impl A { fn new() { "yes" } fn three(self, n: u8) { "yes" } fn four(self, f: F) { "yes" } }"#;
    let body = "kit::A::new().one::<(u8,)>().two::<u8>().two(1, 2).three(3,).four(|a, b| a); kit::m::free()";
    assert_pruned(library, Origin::Registry, body);
}

#[test]
fn local_inner_macros_are_looked_for_in_their_own_crate() {
    let library = r#"#[macro_export(local_inner_macros)] macro_rules! outer { () => { if !(inner!()) {} } }
        #[macro_export] macro_rules! inner { () => { "yes" } }"#;
    let kept = kept_of(library, Origin::Registry, "kit::outer!()");
    assert!(kept.contains("if!($crate::kit_crate::inner!())") && kept.contains("yes"), "{kept}");
}
