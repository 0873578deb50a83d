//! Ends a run cleanly on Ctrl-C and its kin.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{linux, process_tree};
use crate::os::scratch;

/// From now on, a signal to end first stops the children and removes the temporary files.
pub fn watch_signals() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let has_come = Arc::new(AtomicBool::new(false));
        let signals = [
            SIGINT,
            SIGTERM,
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
            #[cfg(unix)]
            signal_hook::consts::SIGQUIT,
        ];
        for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
            // Without a handler the signal still ends the run, only less tidily.
            let _ = signal_hook::flag::register(signal, Arc::clone(&has_come));
        }
        thread::spawn(move || {
            while !has_come.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(10));
            }
            // These locks keep the other threads from starting, judging or writing anything more.
            let _held_to_the_end = (process_tree::kill_all(), scratch::remove());
            process::exit(130);
        });
    });
}

/// Whether we were started with `signal` ignored, as under `nohup`. Only Linux tells.
fn is_ignored(signal: i32) -> bool {
    let mask = linux::field("self", "status", "SigIgn:");
    let mask = mask.and_then(|mask| u64::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
