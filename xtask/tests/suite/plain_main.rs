//! Bundles of crates with a `main` of their own, and of crates from outside the workspace.

use pretty_assertions::assert_eq;

use crate::scratch::{import, rust_version, Ran, Scratch};

const MAIN: &str = "crates/plain/src/main.rs";

const SCAN: &str = r#"pub use scan_derive::*;
#[macro_export]
macro_rules! input { ($name:ident) => { let $name = $crate::number(); } }
pub fn number() -> u32 { std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap() }
pub fn unused() { println!("dead code") }
pub fn show(number: u32) { println!("{number}") }
"#;

const SCAN_DERIVE: &str = "use proc_macro::TokenStream;
#[proc_macro_attribute]
pub fn quick(_: TokenStream, item: TokenStream) -> TokenStream { item }
";

/// The problem `plain` squares a number, and may use `scan`, which stands in for proconio.
fn with_plain_problem() -> Scratch {
    let scratch = Scratch::with_puppet();
    let add = |folder: &str, name: &str, more: &str| {
        let manifest =
            format!("[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '2021'\n{more}");
        scratch.write(format!("{folder}/{name}/Cargo.toml"), manifest);
    };
    add("crates", "plain", "[dependencies]\nscan.path = '../../outside/scan'\n");
    add(
        "outside",
        "scan",
        "license = 'Long OR Short'\n[dependencies]\nscan-derive.path = '../scan-derive'",
    );
    add("outside", "scan-derive", "[lib]\nproc-macro = true");
    scratch.write("outside/scan/src/lib.rs", SCAN);
    scratch.write("outside/scan/LICENSE-LONG", "The longer notice");
    scratch.write("outside/scan/LICENSE-SHORT", "The short one");
    scratch.write("outside/scan-derive/src/lib.rs", SCAN_DERIVE);
    scratch.case("plain/sample", "3", "9\n");
    scratch
}

#[test]
fn a_binary_is_bundled_as_written_and_followed_by_what_it_uses() {
    let scratch = with_plain_problem();
    let alone =
        "#![allow(non_snake_case)]\n\n// It uses only std.\nfn main() {\n    println!(\"9\");\n}\n";
    scratch.write(MAIN, alone);
    let ran = scratch.xtask(&["bundle", "plain"]).expect(0, &["there is no generator"]);
    assert_eq!(ran.stdout.split_once('\n').unwrap().1, alone);

    let main = "fn main() { input!(n); println!(\"{}\", crate::own::same(plain::solve(n))) }";
    scratch.write(
        MAIN,
        format!(
            "#![deny(dead_code)]\n#[allow(unused)] use scan::{{input, quick}};\nmod own;\n{main}"
        ),
    );
    scratch.write("crates/plain/src/own.rs", "pub fn same(n: u32) -> u32 { n }");
    scratch.write("crates/plain/src/lib.rs", "pub fn solve(n: u32) -> u32 { n * n }");
    let phrases = [
        "pub fn solve(n: u32)",
        "pub fn same(n: u32)",
        main,
        "scan 1.2.3",
        "// The short one",
        "passes 1 case",
    ];
    let bundle = scratch.xtask(&["bundle", "plain"]).expect(0, &phrases).stdout;
    assert!(!bundle.contains("dead code") && !bundle.contains("longer"), "{bundle}");
}

#[test]
fn the_problems_library_keeps_its_privacy_and_its_macros_beside_the_binary() {
    let scratch = with_plain_problem();
    let library = "#[macro_export] macro_rules! inside { () => { crate::NINE } }
        #[macro_export] macro_rules! outside { () => { crate::NINE } }
        mod user { use crate::inside; pub fn nine() -> u8 { inside!() } }
        #[derive(PartialEq, Eq, PartialOrd, Ord)] pub struct Number(pub u8); const NINE: u8 = 9;
        impl Number { pub(crate) fn max(self, _: Self) -> Self { self } }
        pub fn nine() -> Number { Number(user::nine()).max(Number(0)) }";
    scratch.write("crates/plain/src/lib.rs", library);
    scratch.write(MAIN, r#"fn main() { println!("{}", plain::Number(0).max(plain::nine()).0) }"#);
    scratch.xtask(&["bundle", "plain"]).expect(0, &["fn nine() -> Number", "passes 1 case"]);
    scratch.write(MAIN, r#"const NINE: u8 = 1; fn main() { println!("{}", plain::outside!()) }"#);
    scratch
        .xtask(&["bundle", "plain", "--skip-cases"])
        .expect(1, &["lib.rs:2: `crate` in an exported"]);
}

#[test]
fn a_procedural_macro_is_refused_unless_the_judge_provides_it() {
    let scratch = with_plain_problem();
    let main = "#[macro_use]\nextern crate scan;\n#[scan::quick]\nfn main() { input!(n); scan::show(n * n) }\n";
    scratch.write(MAIN, main);
    let refusal = ["src/main.rs:3: the solution uses `scan-derive`", "procedural macro"];
    let ran = scratch.xtask(&["bundle", "plain"]).expect(1, &refusal);
    // `scan` is known only by its path, so no judge is likely to have it.
    assert!(!ran.stderr.contains("provided"), "{}", ran.stderr);

    scratch.append(
        "crates/plain/Cargo.toml",
        "[package.metadata.judge]\nprovided = ['scan', 'unused']",
    );
    let ran = scratch.xtask(&["bundle", "plain"]).expect(0, &["passes 1 case"]);
    assert_eq!(ran.stdout.split_once('\n').unwrap().1, main);
    scratch.xtask(&["bundle", "plain", "--provided", "other"]).expect(1, &refusal);
}

#[test]
fn a_macro_of_the_binary_does_not_reach_into_a_library() {
    let scratch = with_plain_problem();
    let own = "macro_rules! println { ($($any:tt)*) => { print!(\"8\") } }";
    scratch.write(MAIN, format!("#![allow(unused)] {own} fn main() {{ scan::show(9) }}"));
    scratch.xtask(&["bundle", "plain"]).expect(0, &["one of its macros", "passes 1 case"]);
}

#[test]
fn inputs_that_the_binary_refuses_count_for_nothing() {
    let scratch = with_plain_problem();
    scratch.write(MAIN, "fn main() { scan::show(scan::number().pow(2)) }");
    let generator = "crates/plain/examples/plain-generator.rs";
    scratch.write(generator, "fn main() { print!(\"x\") }");
    scratch
        .xtask(&["bundle", "plain"])
        .expect(0, &["the binary accepts none of the generator's inputs"]);
    scratch.write(
        generator,
        "fn main() { print!(\"{}\", std::env::args().nth(1).unwrap().replace('1', \"x\")) }",
    );
    scratch.xtask(&["bundle", "plain"]).expect(0, &["on 18 generated inputs"]);
}

#[test]
#[ignore = "it downloads crates, so only .ci/run runs it"]
fn proconio_itertools_and_the_ac_library_fit_together() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "plain", "atcoder", "3 1\n3 1 2\n1 3\nab", "1 2 3\n2 3 6 11 11 4\n");
    scratch.xtask(&["verify", "plain"]).expect(1, &["WA", "> 1 | 3⏎"]);
    let main = include_str!("../fixtures/three-crates.rs").replace("\r\n", "\n");
    scratch.write(MAIN, main.replace("fn main", "#[proconio::fastout]\nfn main"));
    let versions = "checked against ac-library-rs 0.2.0, itertools 0.14.0, proconio 0.5.0";
    let bundle =
        scratch.xtask(&["bundle", "plain"]).expect(0, &["--edition 2024", versions]).stdout;
    assert_eq!(bundle.split_once('\n').unwrap().1, scratch.read(MAIN));
    scratch.xtask(&["bundle", "plain", "--provided", "proconio,itertools"]).expect(0, &["fastout"]);

    scratch.write(MAIN, main);
    let advice = "\n  give the problem `edition = \"2021\"` in crates/plain/Cargo.toml";
    let phrases = ["permutations.rs:", "`itertools` is written for edition 2018", advice];
    scratch.xtask(&["bundle", "plain", "--provided", ""]).expect(1, &phrases);
    scratch.edit("crates/plain/Cargo.toml", "\"2024\"", "\"2021\"");
    let phrases = ["--edition 2021", "use itertools::{", "2024 will refuse it", "passes 1 case"];
    let bundle = scratch.xtask(&["bundle", "plain", "--provided", ""]).expect(0, &phrases).stdout;
    assert!(bundle.len() <= 65_536, "{}", bundle.len());
}

#[test]
#[ignore = "it downloads crates, so only .ci/run runs it"]
fn itertools_is_bundled_through_a_glob_import() {
    let scratch = Scratch::with_puppet();
    import(&scratch, "plain", "plain", "", "6 2\n");
    scratch.edit("crates/plain/Cargo.toml", "[dependencies]", "[dependencies]\nitertools = '0.14'");
    let counts = "(0..3).permutations(3).count(), (0..3).tuple_windows::<(_, _)>().count()";
    scratch.write(
        MAIN,
        format!("use itertools::*; fn main() {{ println!(\"{{}} {{}}\", {counts}) }}"),
    );
    let bundle = scratch.xtask(&["bundle", "plain"]).expect(0, &["passes 1 case"]).stdout;
    assert!(bundle.len() <= 65_536, "{}", bundle.len());
}

#[test]
fn provided_packages_are_found_wherever_cargo_puts_them() {
    let scratch = with_plain_problem();
    scratch.write(MAIN, "#[scan::quick]\nfn main() { scan::show(scan::number().pow(2)) }");
    let version = Ran::of(scratch.command("rustc").arg("-vV")).stdout;
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let new_layout = [("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")];
    // Earlier versions lack this layout, and later ones have it without being asked.
    let new_layout = if (93..100).contains(&rust_version()) { &new_layout[..] } else { &[] };
    let target = &[("CARGO_BUILD_TARGET", host)];
    for settings in [new_layout, target, &[new_layout, target].concat()] {
        let mut command = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        command.args(["bundle", "plain", "--provided", "scan"]).envs(settings.iter().copied());
        Ran::of(&mut command).expect(0, &["checked against scan 1.2.3", "passes 1 case"]);
        // With `build.target`, a stale procedural macro is not in the same folder as the program.
        for file in ["outside/scan-derive/src/lib.rs", MAIN] {
            let code = scratch.read(file);
            scratch.write_with_old_date(file, "not Rust");
            Ran::of(&mut command).expect(1, &["the build failed"]);
            scratch.write(file, code);
            Ran::of(&mut command).expect(0, &[]);
        }
    }
}
