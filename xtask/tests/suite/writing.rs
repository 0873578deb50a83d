//! The user's files appear whole or not at all.

use pretty_assertions::assert_eq;

use crate::scratch::Scratch;

#[test]
fn a_write_that_fails_leaves_everything_as_it_was() {
    let scratch = Scratch::with_puppet();
    scratch.write(
        "crates/puppet/examples/puppet-reference.rs",
        "fn main() { print!(\"{:9000}\", 1) }",
    );
    scratch.xtask(&["stress", "puppet", "--runs", "1"]).expect(1, &["WA"]);
    let users_files = || {
        (
            scratch.read("crates/puppet/Cargo.toml"),
            scratch.files_in("crates"),
            scratch.files_in("testdata"),
        )
    };
    let before = users_files();
    for (blocks, command) in [(1, "new puppet --add interactor"), (8, "stress puppet --save found")]
    {
        // A limit on the size of files stands in for a full disk.
        let ran = scratch.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; $XTASK {command}"));
        ran.expect(1, &["cannot write", "File too large"]);
        assert_eq!(users_files(), before, "{command}");
    }
}

#[test]
fn a_file_keeps_its_permissions_and_links_and_a_stream_is_written_directly() {
    let scratch = Scratch::with_one_case();
    scratch.write("crates/puppet/src/main.rs", "fn main() {}");
    let ran = scratch.shell(
        r#"set -e; umask 027; mkdir target; cd target
        bundle() { $XTASK bundle puppet --skip-cases -o $1; }
        echo >own; chmod 604 own; ln -s own link; echo >first; ln first second; ln -s later dangling
        for file in new link first dangling; do bundle $file; done
        mkfifo pipe; cat pipe >piped & bundle pipe; wait
        { bundle /dev/stdout; echo end; } >>stream
        for file in own second later piped; do cmp new $file; done
        stat -c '%n %a %F' new own link pipe; tail -n 2 stream"#,
    );
    assert_eq!(
        ran.expect(0, &[]).stdout,
        "new 640 regular file\nown 604 regular file\nlink 777 symbolic link\npipe 640 fifo\nfn main() {}\nend\n"
    );
}
