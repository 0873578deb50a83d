//! Ends a run cleanly on Ctrl-C and similar signals.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use super::{platform, process_tree, scratch};

/// The exit status that shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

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

/// From now on, a signal only stops the children. The command must see [`has_come`], and return.
pub fn let_command_finish() {
    IS_LEFT_TO_COMMAND.store(true, Ordering::Relaxed);
}

/// From now on, a signal stops the children, removes the temporary files and ends the process.
pub fn clean_up_and_exit_on_signal() {
    catch();
    thread::spawn(|| {
        while !has_come() || IS_LEFT_TO_COMMAND.load(Ordering::Relaxed) {
            if has_come() {
                drop(process_tree::kill_all());
            }
            thread::sleep(Duration::from_millis(10));
        }
        // These locks keep the other threads from starting, judging or writing anything more.
        let _held_to_the_end = (process_tree::kill_all(), scratch::remove());
        process::exit(INTERRUPTED.into());
    });
}
