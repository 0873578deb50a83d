//! Ends a run cleanly on Ctrl-C and similar signals, and pauses all of it on Ctrl-Z.

use std::process::{self, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use anyhow::{ensure, Result};

use super::{platform, process_tree, scratch};

/// The exit status that shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

const TICK: Duration = Duration::from_millis(10);

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_LEFT_TO_COMMAND: AtomicBool = AtomicBool::new(false);

/// From now on, a signal does not end the process, but makes [`has_come`] true.
pub fn catch() {
    for signal in platform::ending_signals() {
        // Without a handler the signal still ends the run, only less tidily.
        let _ = signal_hook::flag::register(signal, Arc::clone(&HAS_COME));
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

/// Fails for a run that has ended after a signal, since its `status` may be the signal's doing.
pub(super) fn ensure_none_has_come(status: Option<ExitStatus>) -> Result<()> {
    // On Windows, Ctrl-C goes to the children too, and may reach them before it reaches us.
    if status.is_some_and(platform::was_interrupted) {
        (0..25).take_while(|_| !has_come()).for_each(|_| thread::sleep(TICK));
    }
    // The process is about to end, so nothing more is to be printed.
    while has_come() && !IS_LEFT_TO_COMMAND.load(Ordering::Relaxed) {
        thread::sleep(TICK);
    }
    ensure!(!has_come(), "interrupted");
    Ok(())
}

/// From now on, a signal only stops the children. The command must see [`has_come`], and return.
pub fn let_command_finish() {
    IS_LEFT_TO_COMMAND.store(true, Ordering::Relaxed);
}

/// From now on, a signal stops the children, removes the temporary files and ends the process.
pub fn clean_up_and_exit_on_signal() {
    catch();
    // The children have process groups of their own, so the terminal's Ctrl-Z does not reach them.
    let must_pause = Arc::<AtomicBool>::default();
    if let Some(signal) = platform::pausing_signal() {
        let _ = signal_hook::flag::register(signal, Arc::clone(&must_pause));
    }
    thread::spawn(move || {
        while !has_come() || IS_LEFT_TO_COMMAND.load(Ordering::Relaxed) {
            if has_come() {
                drop(process_tree::kill_all());
            }
            if must_pause.load(Ordering::Relaxed) {
                process_tree::pause_all();
                must_pause.store(false, Ordering::Relaxed);
            }
            thread::sleep(TICK);
        }
        // These locks keep the other threads from starting, judging or writing anything more.
        let _held_to_the_end = (process_tree::kill_all(), scratch::remove());
        process::exit(INTERRUPTED.into());
    });
}
