//! What macOS tells about other processes.

use std::mem::MaybeUninit;

use rustix::process::Pid;

/// Only so many of a group's processes are looked at.
const MAX_MEMBERS: usize = 1024;

/// Whether a thread in the process group is running, or waiting for a core.
pub fn is_runnable(group: Pid) -> bool {
    let mut members: [libc::pid_t; MAX_MEMBERS] = [0; _];
    let size = size_of_val(&members) as libc::c_int;
    // SAFETY: the call only fills in the array, whose size it is given.
    unsafe { libc::proc_listpgrppids(group.as_raw_pid(), members.as_mut_ptr().cast(), size) };
    members.into_iter().filter(|&process| process > 0).any(|process| runnable_threads(process) > 0)
}

/// None for a process that has ended.
fn runnable_threads(process: libc::pid_t) -> i32 {
    let (mut task, size) = (MaybeUninit::<libc::proc_taskinfo>::zeroed(), size_of::<libc::proc_taskinfo>());
    // SAFETY: the call only fills in `task`, whose size it is given, and which is valid as zeros too.
    unsafe {
        libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, task.as_mut_ptr().cast(), size as libc::c_int);
        task.assume_init().pti_numrunning
    }
}
