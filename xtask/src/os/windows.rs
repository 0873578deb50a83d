//! Processes on Windows.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::time::{Instant, SystemTime};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use wait4::Wait4;

pub use super::portable::Sampler;
use super::usage::Usage;

/// What Codeforces gives. Windows itself gives 1 MiB.
const STACK: u32 = 256 << 20;

/// Measures one run of a program.
pub struct Meter {
    started: Instant,
}

impl Meter {
    /// Also returns the command that starts `program`, whose stack [`keep_program`] has set.
    pub fn new(program: &Path, _stack: Option<u64>) -> Result<(Self, Command)> {
        Ok((Self { started: Instant::now() }, Command::new(program)))
    }

    pub fn wait(self, mut child: Child) -> Result<(ExitStatus, Option<Usage>)> {
        let end = child.wait4()?;
        Ok((end.status, Some(Usage::new(self.started.elapsed(), end.rusage, 0))))
    }
}

pub fn spawn(command: &mut Command, _has_own_group: bool) -> io::Result<Child> {
    command.spawn()
}

pub fn serve_as_launcher() -> Option<ExitCode> {
    None
}

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

/// Windows has no signal for Ctrl-Z.
pub fn pausing_signal() -> Option<i32> {
    None
}

pub fn pause_with(_leaders: &BTreeSet<u32>) {}

pub fn was_interrupted(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT as i32)
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(&escape_backslashes(text))
}

/// When a file was last written. std cannot tell when it was moved.
pub fn last_change(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

/// std cannot tell this here.
pub fn has_hard_links(_file: &Metadata) -> bool {
    false
}

/// Files have no run bit here.
pub fn is_runnable(_file: &Path) -> bool {
    false
}

pub fn make_runnable(_file: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(windows)]
pub fn is_pipe(stream: &impl winapi_util::AsHandleRef) -> bool {
    winapi_util::file::typ(stream).is_ok_and(|kind| kind.is_pipe())
}

/// std cannot tell this here.
pub fn is_stderr_full() -> bool {
    false
}

/// std cannot tell this here, so every interactor seems to have read all that it was sent.
pub fn unread_bytes(_pipe: &PipeReader) -> u64 {
    0
}

pub fn kill_tree(leader: u32, has_leader_exited: bool) {
    // The id of a process that has exited may be a stranger's by now.
    if !has_leader_exited {
        let ids = super::portable::members(leader).flat_map(|id| ["/PID".into(), id.to_string()]);
        let _ = Command::new("taskkill").arg("/F").args(ids).output();
    }
}

/// Makes the program that was built at `built` ready to be judged at `kept`.
///
/// Its stack is set in its file, as `editbin /STACK` does. A linker flag would clash with the
/// user's own `RUSTFLAGS`, and would make cargo build every dependency again.
pub fn keep_program(built: &Path, kept: &Path) -> io::Result<()> {
    let mut image = fs::read(built)?;
    enlarge_stack(&mut image).ok_or_else(|| io::Error::other("it is no Windows program"))?;
    fs::write(kept, image)
}

/// The offsets are those of the PE format. A stack that is larger already stays as it is.
fn enlarge_stack(image: &mut [u8]) -> Option<()> {
    let signature = u32::from_le_bytes(*image.get(0x3C..)?.first_chunk()?) as usize;
    let header = image.get_mut(signature..).filter(|header| header.starts_with(b"PE\0\0"))?;
    // This is `SizeOfStackReserve`, or in a 64-bit program its lower half.
    let reserve = header.get_mut(96..)?.first_chunk_mut()?;
    *reserve = u32::from_le_bytes(*reserve).max(STACK).to_le_bytes();
    Some(())
}

/// A backslash is part of a path, so splitting must not take it for an escape.
fn escape_backslashes(text: &str) -> String {
    let (mut escaped, mut open_quote) = (String::new(), None);
    for character in text.chars() {
        match (character, open_quote) {
            ('\\', None | Some('"')) => escaped.push('\\'),
            ('"' | '\'', None) => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}

#[test]
fn a_windows_path_keeps_its_backslashes_however_it_is_quoted() {
    let words = shlex::split(&escape_backslashes(r#".\a.exe "C:\it's\" '\\host\b c'"#));
    assert_eq!(words.unwrap(), [r".\a.exe", r"C:\it's\", r"\\host\b c"]);
}

#[test]
fn a_programs_stack_is_enlarged_and_never_shrunk() {
    let image = |stack: u64| {
        let dos_header = [&[0; 0x3C][..], &64_u32.to_le_bytes()].concat();
        // The file header has 20 bytes, and the stack's size is 72 bytes into the next header.
        [&dos_header[..], b"PE\0\0", &[7; 20 + 72], &stack.to_le_bytes(), &[7; 8]].concat()
    };
    for (before, after) in [(1 << 20, 256 << 20), (1 << 30, 1 << 30)] {
        let mut program = image(before);
        enlarge_stack(&mut program).unwrap();
        assert_eq!(program, image(after));
    }
    assert_eq!(enlarge_stack(&mut [0; 200]), None);
}
