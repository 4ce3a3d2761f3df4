//! Each bot is the child of a supervisor: a second copy of this program, which kills all of the bot's
//! processes when its socket to the arena closes. That happens however the arena ends, `kill -9` included.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use rustix::io::{Errno, FdFlags};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use rustix::process::{Pid, Signal, WaitOptions};

use super::super::{ExitStatus, Invocation, SpawnError};
use super::procfs;
use crate::tools::os::ENDING_SIGNALS;

/// The only argument of a supervisor.
const ARGUMENT: &str = "__supervise";
/// Not this program's name, so that `pkill -9 inarow` leaves the supervisors to do their job.
const NAME: &str = "bot-supervisor";
/// A process that survives this many rounds of killing belongs to another user, or waits for a disk.
const MAX_ROUNDS: usize = 1000;

/// The arena's end. The supervisor sends two numbers: the bot's process ID or minus an `errno`, and
/// later its exit status or minus its signal.
pub struct Supervisor {
    child: Child,
    socket: UnixStream,
    status: Option<ExitStatus>,
}

impl Supervisor {
    /// Starts `invocation` with these as its stdin, stdout and stderr, and returns its process ID too.
    pub fn start(invocation: &Invocation, streams: [OwnedFd; 3]) -> Result<(Self, Pid), SpawnError> {
        let mut this = Self::spawn().map_err(SpawnError::Host)?;
        let number = this.request(invocation, streams).map_err(SpawnError::Host)?;
        if let Some(bot) = Pid::from_raw(number.max(0)) {
            return Ok((this, bot));
        }
        let error = io::Error::from_raw_os_error(-number);
        Err(match Errno::from_io_error(&error) {
            Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN | Errno::NOMEM) => SpawnError::Host(error),
            _ => SpawnError::Program(error),
        })
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() {
            self.status = match self.receive() {
                Ok(status @ 0..) => Some(ExitStatus::Exited(status)),
                Ok(signal) => Some(ExitStatus::Signalled(-signal)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
                // The supervisor itself has been killed.
                Err(_) => Some(ExitStatus::Signalled(Signal::KILL.as_raw())),
            };
        }
        self.status
    }

    fn spawn() -> io::Result<Self> {
        // The link still works after this program's file has been replaced, as by a new build.
        let link = Path::new("/proc/self/exe");
        let program = if link.exists() { PathBuf::from(link) } else { std::env::current_exe()? };
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = Command::new(program);
        command.arg0(NAME).arg(ARGUMENT).process_group(0);
        let child = command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { child, socket, status: None })
    }

    fn request(&mut self, invocation: &Invocation, streams: [OwnedFd; 3]) -> io::Result<i32> {
        let (descriptors, mut space) = (streams.each_ref().map(AsFd::as_fd), ancillary_space());
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        rustix::net::sendmsg(&self.socket, &[IoSlice::new(b" ")], &mut control, SendFlags::empty())?;
        self.socket.write_all((serde_json::to_string(invocation)? + "\n").as_bytes())?;
        let number = self.receive()?;
        self.socket.set_nonblocking(true).map(|()| number)
    }

    fn receive(&mut self) -> io::Result<i32> {
        let mut bytes = [0; 4];
        self.socket.read_exact(&mut bytes).map(|()| i32::from_ne_bytes(bytes))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.child.wait();
    }
}

/// If this process was started as a supervisor, does that job and exits.
pub fn supervise_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        std::process::exit(if supervise().is_ok() { 0 } else { 2 });
    }
}

fn supervise() -> io::Result<()> {
    // A scheduler signals every process of a job. A handler, unlike ignoring, is not passed on to the bot.
    for signal in ENDING_SIGNALS.into_iter().filter(|&signal| !crate::tools::os::is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    #[cfg(target_os = "linux")]
    {
        let _ = rustix::thread::set_name(&std::ffi::CString::new(NAME)?);
        // Orphans become our children, so leaving the process group or the session is no escape.
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }
    let socket = Arc::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let send = |mut socket: &File, number: i32| socket.write_all(&number.to_ne_bytes());
    let bot = match start_bot(&socket) {
        Ok(bot) => Pid::from_child(&bot),
        Err(error) => return send(&socket, -error.raw_os_error().unwrap_or(libc::EINVAL)),
    };
    let reports = Arc::clone(&socket);
    let reap = move || {
        while let Ok(Some((child, status))) = rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()))
        {
            if child == bot {
                let _ = send(&reports, status.exit_status().unwrap_or(-status.terminating_signal().unwrap_or(0)));
            }
        }
    };
    let watched = send(&socket, bot.as_raw_pid())
        .and_then(|()| std::thread::Builder::new().spawn(reap))
        .and_then(|_| io::copy(&mut &*socket, &mut io::sink()));
    kill_all(bot);
    watched.map(drop)
}

fn start_bot(socket: &File) -> io::Result<Child> {
    let (mut space, mut line) = (ancillary_space(), String::new());
    let mut control = RecvAncillaryBuffer::new(&mut space);
    rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(streams)) = control.drain().next() else {
        return Err(Errno::MFILE.into());
    };
    let streams: [OwnedFd; 3] = Vec::from_iter(streams).try_into().map_err(|_| Errno::MFILE)?;
    streams.iter().try_for_each(|stream| rustix::io::fcntl_setfd(stream, FdFlags::CLOEXEC))?;
    BufReader::new(socket).read_line(&mut line)?;
    let (Invocation { executable, arguments, folder }, [stdin, stdout, stderr]) =
        (serde_json::from_str(&line)?, streams);
    folder.iter().try_for_each(std::env::set_current_dir)?;
    Command::new(executable).args(arguments).process_group(0).stdin(stdin).stdout(stdout).stderr(stderr).spawn()
}

fn kill_all(bot: Pid) {
    // Without /proc, the bot's group is all that can be reached.
    let _ = rustix::process::kill_process_group(bot, Signal::KILL);
    for round in 0..MAX_ROUNDS {
        let left = procfs::descendants(rustix::process::getpid());
        if left.is_empty() {
            break;
        }
        left.into_iter().for_each(|process| _ = rustix::process::kill_process(process, Signal::KILL));
        std::thread::sleep(Duration::from_micros(if round < 10 { 100 } else { 1000 }));
    }
}

fn ancillary_space() -> [MaybeUninit<u8>; rustix::cmsg_space!(ScmRights(3))] {
    [MaybeUninit::uninit(); _]
}
