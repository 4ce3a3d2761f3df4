//! A job object: all the processes of one bot, what they use, and their end when its handle is closed.

use std::io;
use std::os::windows::io::{AsRawHandle, IntoRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetThreadTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_SUSPEND_RESUME, PROCESS_VM_READ, THREAD_QUERY_LIMITED_INFORMATION,
};

use super::super::Measurements;
use crate::engine::parallel::locked;
use crate::tools::os::{check, duration_of, owned};

/// Only so many of a bot's processes are measured.
const MAX_MEMBERS: usize = 1024;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not hand out a child's thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
    /// No documented call suspends a whole process.
    fn NtSuspendProcess(process: HANDLE) -> i32;
    /// The documented way to list a process's threads copies those of the whole system.
    fn NtGetNextThread(
        process: HANDLE,
        last: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        next: *mut HANDLE,
    ) -> i32;
}

pub struct Job {
    handle: OwnedHandle,
    limit_kib: Option<u64>,
    sample: Mutex<Option<(Instant, Measurements)>>,
    /// Windows counts suspensions, so exactly these must be resumed.
    suspended: Mutex<Vec<OwnedHandle>>,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_MEMBERS],
}

impl Job {
    pub fn new(memory_mb: Option<u32>) -> io::Result<Self> {
        static OWN: Once = Once::new();
        // A child is in this process's job from its birth, so none is left even if we die before it is in its own.
        OWN.call_once(|| {
            if let Ok(own) = create() {
                // SAFETY: both handles are open. Only the end of this process closes the job's.
                unsafe { AssignProcessToJobObject(own.into_raw_handle(), GetCurrentProcess()) };
            }
        });
        Ok(Self {
            handle: create()?,
            limit_kib: memory_mb.map(|limit| 1024 * u64::from(limit)),
            sample: Mutex::default(),
            suspended: Mutex::default(),
        })
    }

    /// Takes in a child that was started suspended, and lets it run.
    pub fn run(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.handle.as_raw_handle(), child.as_raw_handle()) })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("a process cannot be resumed (status {status:#x})"))),
        }
    }

    pub fn enforce_limit(&self, max_age: Duration) {
        if self.limit_kib.is_some() {
            self.measure(max_age);
        }
    }

    /// It kills the processes if they hold too much.
    pub fn measure(&self, max_age: Duration) -> Measurements {
        let before = match *locked(&self.sample) {
            Some((time, sample)) if time.elapsed() < max_age => return sample,
            older => older.map(|(_, sample)| sample).unwrap_or_default(),
        };
        let memories = Vec::from_iter(self.members().into_iter().filter_map(memory));
        let resident = memories.iter().map(|memory| memory.WorkingSetSize).sum();
        let peak = memories.iter().map(|memory| memory.PeakWorkingSetSize).fold(resident, usize::max);
        let cpu = before.cpu.max(Some(self.cpu_time()));
        let peak_kib = before.peak_kib.max(Some(peak as u64 / 1024));
        let sample =
            Measurements { cpu, peak_kib, is_over_limit: self.limit_kib.is_some() && peak_kib > self.limit_kib };
        if sample.is_over_limit {
            // SAFETY: the handle is open.
            unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        }
        *locked(&self.sample) = Some((Instant::now(), sample));
        sample
    }

    pub fn cpu_time(&self) -> Duration {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: it is the structure of that class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        // The job's total includes the processes that have ended. Wine leaves it at zero, and gives the caller's own
        // time for any process, so there the threads are added up.
        match totals.TotalUserTime + totals.TotalKernelTime {
            0 => self.members().into_iter().filter_map(time_of_threads).sum(),
            ticks => Duration::from_micros(ticks as u64 / 10),
        }
    }

    /// A process that starts in this very moment may be missed.
    pub fn set_suspended(&self, is_suspended: bool) {
        let mut suspended = locked(&self.suspended);
        if !is_suspended {
            // SAFETY: the handle is open.
            suspended.drain(..).for_each(|process| _ = unsafe { NtResumeProcess(process.as_raw_handle()) });
        } else if suspended.is_empty() {
            // SAFETY: the first call returns a new handle, which is open during the second.
            suspended.extend(self.members().into_iter().filter_map(|id| unsafe {
                let process = owned(OpenProcess(PROCESS_SUSPEND_RESUME, 0, id)).ok()?;
                (NtSuspendProcess(process.as_raw_handle()) >= 0).then_some(process)
            }));
        }
    }

    fn members(&self) -> Vec<u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; _] };
        // SAFETY: it is the structure of that class.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut members) };
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// # Safety
    /// `T` must be the structure that Windows fills in for `class`. A failure leaves it valid.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, place: &mut T) {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and the size is that of `place`.
        unsafe { QueryInformationJobObject(job, class, (&raw mut *place).cast(), size, null_mut()) };
    }
}

/// A crash in it opens no dialog, which would keep the process alive.
fn create() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the first call returns a new handle, and the second only reads `limits`, whose size it is given.
    unsafe {
        let (job, size) = (owned(CreateJobObjectW(null(), null()))?, size_of_val(&limits) as u32);
        check(SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}

/// Nothing if the process has ended.
fn memory(id: u32) -> Option<PROCESS_MEMORY_COUNTERS> {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the first call returns a new handle, and the second only fills in `memory`, whose size it is given.
    unsafe {
        let process = owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, id)).ok()?;
        check(K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size_of_val(&memory) as u32)).ok()?;
    }
    Some(memory)
}

/// The CPU time of those of its threads that still run.
fn time_of_threads(id: u32) -> Option<Duration> {
    // SAFETY: the call returns a new handle.
    let process = unsafe { owned(OpenProcess(PROCESS_QUERY_INFORMATION, 0, id)) }.ok()?;
    let thread_after = |last: HANDLE| {
        let mut next = null_mut();
        // SAFETY: the handles are open or null, and on success `next` is a new one.
        unsafe {
            let status =
                NtGetNextThread(process.as_raw_handle(), last, THREAD_QUERY_LIMITED_INFORMATION, 0, 0, &mut next);
            if status >= 0 { owned(next).ok() } else { None }
        }
    };
    let time = |thread: OwnedHandle| {
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and the call only fills in the variables.
        unsafe { GetThreadTimes(thread.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user) };
        duration_of(kernel) + duration_of(user)
    };
    Some(std::iter::successors(thread_after(null_mut()), |last| thread_after(last.as_raw_handle())).map(time).sum())
}
