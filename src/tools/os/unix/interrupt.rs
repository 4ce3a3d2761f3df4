//! Requests to end or to pause, such as Ctrl-C and Ctrl-Z, caught so that the work can be put away first.

use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTSTP};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level;

use super::signals::{ENDING_SIGNALS, is_ignored};
use crate::engine::parallel::spawn;
use crate::tools::os::{Children, DEADLINE};

/// Signals this close together are one request: `timeout` signals a process and then its group.
const ONE_REQUEST: Duration = Duration::from_millis(50);

/// The signal that asked the process to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Termination {
    signal: i32,
    is_from_terminal: bool,
}

impl Termination {
    /// Ends the process. A shell stops its loop or script only if its child has died of Ctrl-C.
    pub fn exit(self) -> ! {
        if self.is_from_terminal && self.signal == SIGINT {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
        low_level::exit(128 + self.signal)
    }
}

#[derive(Default)]
pub struct Interrupt(Arc<OnceLock<(Termination, Instant)>>);

impl Interrupt {
    /// From now on, a signal to end raises `stop`, and a second one ends the process.
    pub fn catch(&self, stop: &Arc<AtomicBool>, children: Children) -> io::Result<()> {
        // An inherited ignore stays, as under `nohup`.
        let caught = ENDING_SIGNALS.into_iter().chain([SIGTSTP]).filter(|&signal| !is_ignored(signal));
        let mut signals = SignalsInfo::<WithRawSiginfo>::new(caught)?;
        let (first, stop) = (Arc::clone(&self.0), Arc::clone(stop));
        let mut handle = move |info: libc::siginfo_t| {
            let termination = Termination { signal: info.si_signo, is_from_terminal: is_from_terminal(&info) };
            let end_after = move |delay: Duration| {
                std::thread::sleep(delay);
                (children.kill)();
                termination.exit()
            };
            if info.si_signo == SIGTSTP {
                (children.suspend_during)(&pause);
            } else if first.set((termination, Instant::now())).is_ok() {
                stop.store(true, Relaxed);
                let _ = spawn(Box::new(move || end_after(DEADLINE)));
            } else if first.get().is_some_and(|(_, time)| time.elapsed() > ONE_REQUEST) {
                end_after(Duration::ZERO);
            }
        };
        spawn(Box::new(move || signals.forever().for_each(&mut handle))).map(drop)
    }

    pub fn termination(&self) -> Option<Termination> {
        self.0.get().map(|&(termination, _)| termination)
    }
}

#[cfg(target_os = "linux")]
fn is_from_terminal(info: &libc::siginfo_t) -> bool {
    info.si_code == libc::SI_KERNEL
}

/// macOS names a sender even for Ctrl-C. So any signal counts that comes while the terminal's keys would reach us.
#[cfg(not(target_os = "linux"))]
fn is_from_terminal(_: &libc::siginfo_t) -> bool {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and the calls only return numbers.
    std::fs::File::open("/dev/tty")
        .is_ok_and(|terminal| unsafe { libc::tcgetpgrp(terminal.as_raw_fd()) == libc::getpgrp() })
}

/// Stops the process as Ctrl-Z would without a handler, and returns when it is continued.
fn pause() {
    let mut handler = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: an action of zeros is the default one, and `handler` is filled in before it is put back.
    unsafe {
        libc::sigaction(SIGTSTP, MaybeUninit::zeroed().as_ptr(), handler.as_mut_ptr());
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, handler.as_ptr(), std::ptr::null_mut());
    }
}
