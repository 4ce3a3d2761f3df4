//! The terminal on stdin, while a line editor is not reading it.

use std::io;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, kill_current_process_group};

/// The most that a terminal holds of a line.
const MAX_LINE: usize = 4096;

/// A line whose Enter has been pressed, or nothing. It is empty at the end of the input.
pub fn typed_line() -> io::Result<Option<Vec<u8>>> {
    let (stdin, mut line) = (io::stdin(), vec![0; MAX_LINE]);
    if !matches!(poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&Timespec::default())), Ok(1..)) {
        return Ok(None);
    }
    let length = rustix::io::read(&stdin, &mut line[..])?;
    line.truncate(length);
    Ok(Some(line))
}

/// Does what the terminal would have done at Ctrl-C.
pub fn press_interrupt() {
    let _ = kill_current_process_group(Signal::INT);
}
