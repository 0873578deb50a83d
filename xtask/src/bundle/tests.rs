//! A problem with one library, `kit`, goes through every step but the compiler.

use std::fs;

use super::assemble::{Form, Parts};
use super::inline::Inliner;
use super::prune::Reach;
use super::sources::{Code, Origin, Source};

/// What the bundle holds of the library.
fn kept_of(library: &str, origin: Origin, problem: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let source = |name: &str, origin, code, dependencies| {
        let root = folder.path().join(name);
        fs::write(&root, code).unwrap();
        Source {
            package: name.into(),
            module: format!("{name}_crate"),
            origin,
            code: Code::Root(root),
            edition: "2021".into(),
            notice: String::new(),
            features: vec!["on".into()],
            disputed_features: Vec::new(),
            dependencies,
        }
    };
    let problem = format!("pub fn solve() {{ {problem} }}");
    let sources = vec![
        source("kit", origin, library, Vec::new()),
        source("own", Origin::Problem, &problem, vec![("kit".into(), Ok("kit_crate".into()))]),
    ];
    let parts = Parts::new(&mut Inliner::new(folder.path()), sources, "solve").unwrap();
    let (text, _) = parts.assemble(Form::AsWritten, Reach::Likely).unwrap();
    text.split_once("pub mod kit_crate").unwrap().1.into()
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
    assert_pruned(library, Origin::Exact, "kit::used()");
}

#[test]
fn a_path_is_followed_exactly() {
    let library =
        r#"pub use a::f; mod a { pub fn f() { "yes" } } pub mod b { pub fn f() { "no" } }"#;
    assert_pruned(library, Origin::Exact, "kit::f()");
}

#[test]
fn an_impl_goes_with_its_type() {
    let library = r#"pub struct A; impl Drop for A { fn drop() { "yes" } }
        pub struct B; impl Drop for B { fn drop() { "no" } }
        impl A { fn called() { "yes" } fn idle() { "no" } }"#;
    assert_pruned(library, Origin::Library, "kit::A.called()");
    assert_pruned(library, Origin::Exact, "kit::A.called()");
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
