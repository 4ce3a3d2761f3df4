//! Requests to end, such as Ctrl-C or closing the console, caught so that the work can be put away first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

use super::check;
use crate::tools::os::{Children, DEADLINE};

/// As after Ctrl-C on Unix.
const STATUS: i32 = 130;

/// A console's handler takes no argument of ours.
static CATCHER: Mutex<Option<(Arc<AtomicBool>, Children)>> = Mutex::new(None);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
/// The handler waits until nobody holds this.
static DEFERRALS: RwLock<()> = RwLock::new(());

/// The request to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Termination;

impl Termination {
    pub fn exit(self) -> ! {
        std::process::exit(STATUS)
    }
}

#[derive(Default)]
pub struct Interrupt(());

impl Interrupt {
    /// From now on, a request to end raises `stop`, and a second one ends the process.
    pub fn catch(&self, stop: &Arc<AtomicBool>, children: Children) -> io::Result<()> {
        *CATCHER.lock().unwrap_or_else(PoisonError::into_inner) = Some((Arc::clone(stop), children));
        if install_handler() { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    pub fn termination(&self) -> Option<Termination> {
        IS_REQUESTED.load(Relaxed).then_some(Termination)
    }
}

/// While this lives, a request does not end the process.
pub struct DeferredInterrupts {
    _held: RwLockReadGuard<'static, ()>,
}

impl DeferredInterrupts {
    pub fn new() -> Self {
        install_handler();
        Self { _held: DEFERRALS.read().unwrap_or_else(PoisonError::into_inner) }
    }
}

fn install_handler() -> bool {
    static IS_INSTALLED: OnceLock<bool> = OnceLock::new();
    // SAFETY: the handler is a plain function, which lives as long as the process.
    *IS_INSTALLED.get_or_init(|| check(unsafe { SetConsoleCtrlHandler(Some(handle), 1) }).is_ok())
}

/// Windows calls this on a new thread for each request. For a closed console, returning would end the process.
extern "system" fn handle(_: u32) -> i32 {
    let catcher = CATCHER.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some((stop, children)) = catcher {
        if !IS_REQUESTED.swap(true, Relaxed) {
            stop.store(true, Relaxed);
            std::thread::sleep(DEADLINE);
        }
        (children.kill)();
    }
    let _no_more_writes = DEFERRALS.write();
    Termination.exit()
}
