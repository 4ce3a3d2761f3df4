use std::mem::MaybeUninit;

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};

/// The signals that ask a process to end.
pub const ENDING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Whether a user or a scheduler sends `signal` to end a process.
pub fn is_termination(signal: i32) -> bool {
    signal == SIGKILL || ENDING_SIGNALS.contains(&signal)
}

pub fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills in `action`, which is valid as zeros too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// While this lives, this thread blocks the signals that would end the process.
pub struct DeferredInterrupts(libc::sigset_t);

impl DeferredInterrupts {
    pub fn new() -> Self {
        let [mut held, mut before] = [MaybeUninit::<libc::sigset_t>::zeroed(); 2];
        // SAFETY: both sets are valid as zeros, and outlive the calls that fill them in.
        unsafe {
            libc::sigemptyset(held.as_mut_ptr());
            for signal in ENDING_SIGNALS {
                libc::sigaddset(held.as_mut_ptr(), signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, held.as_ptr(), before.as_mut_ptr());
            Self(before.assume_init())
        }
    }
}

impl Drop for DeferredInterrupts {
    fn drop(&mut self) {
        // SAFETY: the set is the one that `new` got from the system.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}
