//! Every call that only Unix has.

use std::fs::{File, Metadata};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXFSZ};

/// The signals that ask a process to end.
const ENDING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Standard output with no buffer of its own, for callers that gather their writes themselves.
pub fn unbuffered_stdout() -> io::Result<File> {
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A pipe that holds several writes lets us and its reader work at once. Failure only costs speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&output, 256 * 1024);
    Ok(output)
}

/// A large table is much quicker on huge pages. Where they are refused, it still works.
pub fn prefer_huge_pages(memory: &memmap2::MmapRaw) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

pub fn is_same_file(first: &Metadata, second: &Metadata) -> bool {
    (first.dev(), first.ino()) == (second.dev(), second.ino())
}

pub fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// Whether the system ran out of descriptors, processes or memory.
pub fn is_exhaustion(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN | Errno::NOMEM))
}

/// Makes a write beyond the limit on file sizes fail, as on a full disk, and not end the process.
pub fn survive_file_size_limit() {
    // Unlike ignoring the signal, a handler is not passed on to bots.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// From now on, a signal to end only stores its number in `signal`, and raises `flag`.
pub fn catch_ending_signals(signal: &Arc<AtomicUsize>, flag: &Arc<AtomicBool>) -> io::Result<()> {
    // Under `nohup`, a hang-up must stay ignored.
    for number in ENDING_SIGNALS.into_iter().filter(|&number| number != SIGHUP || !is_ignored(number)) {
        signal_hook::flag::register_usize(number, Arc::clone(signal), number as usize)?;
        signal_hook::flag::register(number, Arc::clone(flag))?;
    }
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills in `action`, which is valid as zeros too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// While this lives, signals to end are kept waiting, as far as this thread is concerned.
pub struct HeldSignals(libc::sigset_t);

impl HeldSignals {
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

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the one that `new` got from the system.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}

/// A child that leads a process group of its own. Dropping it ends the whole group.
pub struct ProcessGroup(pub Child);

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Exited(i32),
    Signalled(i32),
}

impl ExitStatus {
    /// Whether it looks like the work of a scheduler or a user, and not of a bug.
    pub fn is_from_outside(self) -> bool {
        // A shell passes on its child's signal as a status above 128.
        let signal = match self {
            Self::Exited(status) => status - 128,
            Self::Signalled(signal) => signal,
        };
        signal == SIGKILL || ENDING_SIGNALS.contains(&signal)
    }
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.process_group(0).spawn().map(Self)
    }

    /// The leader is not reaped here, so the group's number cannot pass to a stranger before `drop`.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.0)), options).ok()??;
        status.exit_status().map(ExitStatus::Exited).or(status.terminating_signal().map(ExitStatus::Signalled))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // These fail only if there is nothing left to end. The leader may have left its group.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One end of a pipe, on which no read or write ever waits.
pub fn without_waiting(pipe: impl Into<std::os::fd::OwnedFd>) -> io::Result<File> {
    let file = File::from(pipe.into());
    rustix::io::ioctl_fionbio(&file, true)?;
    Ok(file)
}

/// Waits at most `limit` for one of `sources` to be readable or `sink` writable, and says which
/// sources are. A signal ends the wait early.
pub fn wait_for_pipes(sources: [Option<&File>; 2], sink: Option<&File>, limit: Duration) -> io::Result<[bool; 2]> {
    let readers = sources.iter().flatten().map(|file| PollFd::new(file, PollFlags::IN));
    let mut watched: Vec<PollFd<'_>> = readers.chain(sink.map(|file| PollFd::new(file, PollFlags::OUT))).collect();
    match rustix::event::poll(&mut watched, Some(&Timespec::try_from(limit).map_err(io::Error::other)?)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = watched.iter().map(|pipe| !pipe.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && events.next() == Some(true)))
}
