//! Every call that only Unix has.

use std::fs::{File, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;

/// Standard output with no buffer of its own, for callers that gather their writes themselves.
pub fn unbuffered_stdout() -> io::Result<File> {
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A pipe that holds several writes lets us and its reader work at once. Failure only costs speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&output, 256 * 1024);
    Ok(output)
}

/// What a newly created file asks for, before the user's umask applies.
pub fn new_file_permissions() -> Permissions {
    Permissions::from_mode(0o666)
}

/// A large table is much quicker on huge pages. Where they are refused, it still works.
pub fn prefer_huge_pages(memory: &memmap2::MmapRaw) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
