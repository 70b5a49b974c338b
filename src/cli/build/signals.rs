//! Holding back the signals that end a process, until the build has cleaned up.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const ENDING: &[c_int] = &[consts::SIGHUP, consts::SIGINT, consts::SIGQUIT, consts::SIGTERM];
#[cfg(not(unix))]
const ENDING: &[c_int] = &[consts::SIGINT, consts::SIGTERM];

/// The least time that an interrupted build gets to clean up.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub struct Signals {
    has_come: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
}

impl Signals {
    pub fn watch() -> io::Result<Self> {
        let (signals, ignored) = (Self::default(), ignored_signals());
        for &signal in ENDING.iter().filter(|&signal| ignored >> (signal - 1) & 1 == 0) {
            flag::register_usize(signal, signals.number.clone(), signal as usize)?;
            flag::register(signal, signals.flag())?;
        }
        // A build that waits on a pipe never sees the flag, and must still end.
        let late = signals.clone();
        thread::Builder::new().spawn(move || {
            while !late.has_come.load(Ordering::SeqCst) {
                thread::sleep(GRACE);
            }
            thread::sleep(GRACE);
            late.obey();
        })?;
        Ok(signals)
    }

    /// The flag that a signal sets.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.has_come.clone()
    }

    /// Dies of the signal that has come, if any, since that is what makes a shell stop its script.
    pub fn obey(&self) {
        if self.has_come.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(self.number.load(Ordering::SeqCst) as c_int);
        }
    }
}

/// A bit for each signal that this process was told to ignore, as `nohup` does with SIGHUP. A
/// handler would undo that. Linux says which they are; asking other systems takes unsafe code.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}
