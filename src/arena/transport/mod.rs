//! How lines travel to and from a bot's process. Each platform has one file, which alone touches pipes.

mod connection;
mod unix;

use std::io;

pub use connection::{Connection, Listener};

/// Where a process has written a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Exited(i32),
    Signalled(i32),
}

#[derive(Debug)]
pub enum SpawnError {
    /// The machine has run out of descriptors, processes or memory.
    Host(io::Error),
    Program(io::Error),
}
