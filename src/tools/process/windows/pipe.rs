//! Pipes that never block. Anonymous pipes cannot be waited for, so these are named ones with overlapped I/O.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::ptr::{NonNull, null, null_mut};
use std::thread::{self, ThreadId};

use windows_sys::Win32::Foundation::{ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, ERROR_OPERATION_ABORTED};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::CreateEventW;

use crate::tools::os::{check, owned};

/// As on Linux.
const CAPACITY: usize = 64 * 1024;

/// What the system holds on to while a read or a write is under way.
struct Operation {
    overlapped: OVERLAPPED,
    bytes: [u8; CAPACITY],
}

enum State {
    /// With the length of the last operation.
    Idle(usize),
    Pending,
    Closed,
}

/// Our end, with at most one operation under way.
struct Pipe {
    handle: OwnedHandle,
    /// Set unless an operation is under way.
    event: OwnedHandle,
    /// No `Box`, as the system writes to it behind our back.
    operation: NonNull<Operation>,
    state: State,
}

// SAFETY: the pipe owns its operation, and handles work on any thread.
unsafe impl Send for Pipe {}

pub struct Reader {
    pipe: Pipe,
    /// How much of the last read has been handed on.
    taken: usize,
    /// The last to look for bytes.
    thread: Option<ThreadId>,
}

pub struct Writer(Pipe);

impl Pipe {
    /// With the child's end, which blocks as programs expect.
    fn new(capacity: usize) -> io::Result<(Self, File)> {
        let name = format!(r"\\.\pipe\inarow-{}-{:x}", std::process::id(), RandomState::new().hash_one(()));
        let (wide, size) = (Vec::from_iter(name.encode_utf16().chain([0])), capacity as u32);
        let mode = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        // SAFETY: the name ends in a zero, and both calls return a new handle.
        let (handle, event) = unsafe {
            let handle =
                owned(CreateNamedPipeW(wide.as_ptr(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1, size, size, 0, null()))?;
            (handle, owned(CreateEventW(null(), 1, 1, null()))?)
        };
        let theirs = File::options().read(true).write(true).open(name)?;
        let operation = Box::leak(Box::new(Operation { overlapped: OVERLAPPED::default(), bytes: [0; _] })).into();
        Ok((Self { handle, event, operation, state: State::Idle(0) }, theirs))
    }

    /// Only while no operation is under way.
    fn bytes(&mut self) -> &mut [u8] {
        debug_assert!(!matches!(self.state, State::Pending));
        // SAFETY: the system is not using them, and the borrow of `self` keeps an operation from starting.
        unsafe { &mut self.operation.as_mut().bytes }
    }

    /// Starts to write this many of the bytes, or else to read. No operation may be under way.
    fn start(&mut self, written: Option<usize>) {
        let (handle, operation) = (self.handle.as_raw_handle(), self.operation.as_ptr());
        // SAFETY: the operation's memory is left alone until it has ended, which `drop` waits for.
        let started = check(unsafe {
            let (overlapped, bytes) = (&raw mut (*operation).overlapped, (&raw mut (*operation).bytes).cast::<u8>());
            overlapped.write(OVERLAPPED { hEvent: self.event.as_raw_handle(), ..OVERLAPPED::default() });
            match written {
                Some(length) => WriteFile(handle, bytes, length as u32, null_mut(), overlapped),
                None => ReadFile(handle, bytes, CAPACITY as u32, null_mut(), overlapped),
            }
        });
        let has_failed = started.is_err_and(|error| error.raw_os_error() != Some(ERROR_IO_PENDING as i32));
        self.state = if has_failed { State::Closed } else { State::Pending };
    }

    /// Notes whether the operation has ended.
    fn update(&mut self, waits: bool) {
        if let State::Pending = self.state {
            let (handle, mut length) = (self.handle.as_raw_handle(), 0);
            // SAFETY: it is the structure that the operation was started with.
            let ended = check(unsafe { GetOverlappedResult(handle, self.overlapped(), &mut length, waits.into()) });
            self.state = match ended.map_err(|error| error.raw_os_error().unwrap_or_default() as u32) {
                Ok(()) => State::Idle(length as usize),
                Err(ERROR_IO_INCOMPLETE) => State::Pending,
                // The end of a thread cancels what it has started, and a bot outlives the thread that started it.
                Err(ERROR_OPERATION_ABORTED) => State::Idle(0),
                Err(_) => State::Closed,
            };
        }
    }

    /// Ends the operation, if one is under way. What it has already read is kept.
    fn cancel(&mut self) {
        // SAFETY: the handle is open.
        unsafe { CancelIoEx(self.handle.as_raw_handle(), null()) };
        self.update(true);
    }

    fn overlapped(&self) -> *const OVERLAPPED {
        self.operation.as_ptr().wrapping_byte_add(std::mem::offset_of!(Operation, overlapped)).cast()
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.cancel();
        // SAFETY: it came from a `Box`, and the system has let go of it.
        drop(unsafe { Box::from_raw(self.operation.as_ptr()) });
    }
}

impl Reader {
    pub fn new() -> io::Result<(Self, File)> {
        Pipe::new(CAPACITY).map(|(pipe, theirs)| (Self { pipe, taken: 0, thread: None }, theirs))
    }

    /// Whether there are bytes or the end to be read. If not, the event is set once there may be.
    pub fn is_ready(&mut self) -> bool {
        // A read ends by way of the thread that started it, so any other thread would see its bytes late.
        let current = thread::current().id();
        if self.thread.replace(current).is_some_and(|last| last != current) {
            self.pipe.cancel();
        }
        // An operation that was cancelled gives no bytes, and must be followed by another.
        for _ in 0..2 {
            if matches!(self.pipe.state, State::Idle(length) if length == self.taken) {
                self.taken = 0;
                self.pipe.start(None);
            }
            self.pipe.update(false);
        }
        !matches!(self.pipe.state, State::Pending)
    }

    /// Nothing at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Option<usize> {
        match self.pipe.state {
            State::Closed => None,
            State::Pending => Some(0),
            State::Idle(length) => {
                let count = buffer.len().min(length - self.taken);
                buffer[..count].copy_from_slice(&self.pipe.bytes()[self.taken..][..count]);
                self.taken += count;
                Some(count)
            }
        }
    }

    pub fn event(&self) -> RawHandle {
        self.pipe.event.as_raw_handle()
    }
}

impl Writer {
    pub fn new() -> io::Result<(Self, File)> {
        Pipe::new(CAPACITY).map(|(pipe, theirs)| (Self(pipe), theirs))
    }

    /// A write to it is pending until the child has read all of it.
    pub fn unbuffered() -> io::Result<(Self, File)> {
        Pipe::new(0).map(|(pipe, theirs)| (Self(pipe), theirs))
    }

    /// Whether the last write has succeeded.
    pub fn has_finished(&mut self) -> bool {
        self.0.update(false);
        matches!(self.0.state, State::Idle(_))
    }

    /// How many of `bytes` it has taken, which is none while the pipe is full. Nothing once that is closed.
    pub fn write(&mut self, bytes: &[u8]) -> Option<usize> {
        self.0.update(false);
        match self.0.state {
            State::Closed => None,
            State::Pending => Some(0),
            State::Idle(_) => {
                let count = bytes.len().min(CAPACITY);
                self.0.bytes()[..count].copy_from_slice(&bytes[..count]);
                self.0.start(Some(count));
                Some(count)
            }
        }
    }

    pub fn is_pending(&mut self) -> bool {
        self.0.update(false);
        matches!(self.0.state, State::Pending)
    }

    /// It is set once there is room.
    pub fn event(&self) -> RawHandle {
        self.0.event.as_raw_handle()
    }
}
