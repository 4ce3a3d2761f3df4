//! What Linux tells about other processes. Elsewhere, and for a process that has ended, each function finds nothing.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::Pid;

use super::super::CoreDemand;

pub const EXISTS: bool = cfg!(target_os = "linux");

/// A process's memory, in KiB.
#[derive(Clone, Copy)]
pub struct Memory {
    pub resident: u64,
    pub peak: u64,
}

/// Parents come before their children.
pub fn descendants(root: Pid) -> Vec<Pid> {
    // Only some kernels list a thread's children. Asking every process for its parent is far slower.
    static LISTS_CHILDREN: LazyLock<bool> =
        LazyLock::new(|| threads(rustix::process::getpid()).any(|thread| read(thread.join("children")).is_some()));
    let parents = (!*LISTS_CHILDREN).then(parents);
    let children = |parent: Pid| match &parents {
        None => children(parent),
        Some(parents) => parents.iter().filter(|&&(_, its)| its == parent).map(|&(child, _)| child).collect(),
    };
    let (mut found, mut next) = (children(root), 0);
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found
}

/// Of all its threads, without its children.
#[cfg(target_os = "linux")]
pub fn cpu_time(process: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, std::mem::MaybeUninit::<libc::timespec>::zeroed());
    // SAFETY: the calls only fill in the two variables, and `time` is valid as zeros too.
    let time = unsafe {
        (libc::clock_getcpuclockid(process.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0)
            .then(|| time.assume_init())?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
pub fn cpu_time(_: Pid) -> Option<Duration> {
    None
}

/// The CPU time of its children that have ended and been waited for.
pub fn reaped_cpu_time(process: Pid) -> Option<Duration> {
    let stat = stat_fields(folder(process))?;
    let ticks: u64 = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// Those of its threads that are running, or waiting for a core, with the fields of their `stat`.
fn runnable_threads(process: Pid) -> impl Iterator<Item = (PathBuf, String)> {
    let with_stat = |thread: PathBuf| stat_fields(thread.clone()).map(|stat| (thread, stat));
    threads(process).filter_map(with_stat).filter(|(_, stat)| stat.starts_with('R'))
}

#[cfg(not(target_os = "macos"))]
pub fn is_runnable(process: Pid) -> bool {
    runnable_threads(process).next().is_some()
}

/// What its threads ask of the cores, beside what the calling thread may ask.
pub fn demand(process: Pid) -> CoreDemand {
    let own = PathBuf::from("/proc/thread-self");
    let own = stat_fields(own.clone()).and_then(|stat| claim(own, &stat));
    let demand = |(thread, stat): (PathBuf, String)| match claim(thread, &stat).zip(own) {
        Some((its, own)) if its.iter().zip(&own).any(|(its, own)| its < own) => CoreDemand::Lowered,
        _ => CoreDemand::Full,
    };
    runnable_threads(process).map(demand).max().unwrap_or_default()
}

/// How often its threads have left a core while they could have run on: when preempted, and in `sched_yield`.
pub fn involuntary_switches(process: Pid) -> u64 {
    threads(process).filter_map(|thread| figure(&read(thread.join("status"))?, "nonvoluntary_ctxt_switches:")).sum()
}

/// A thread's priority, the rank of its scheduling policy, and how many cores it may use. More is better in each.
fn claim(thread: PathBuf, stat: &str) -> Option<[i64; 3]> {
    // Linux's numbers for the policies that are below the usual one.
    const BATCH: i64 = 3;
    const IDLE: i64 = 5;
    let field = |place: usize| stat.split(' ').nth(place)?.parse::<i64>().ok();
    let (nice, policy) = (field(16)?, field(38)?);
    let status = read(thread.join("status")).unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed:")).unwrap_or_default();
    let cores: u32 = mask.chars().filter_map(|digit| digit.to_digit(16)).map(u32::count_ones).sum();
    let rank = match policy {
        IDLE => 0,
        BATCH => 1,
        _ => 2,
    };
    Some([-nice, rank, cores.into()])
}

/// Where the kernel keeps no peak, as under gVisor, it is the present figure.
pub fn memory(process: Pid) -> Option<Memory> {
    let status = read(folder(process).join("status"))?;
    let resident = figure(&status, "VmRSS:")?;
    Some(Memory { resident, peak: figure(&status, "VmHWM:").unwrap_or(resident) })
}

/// Its resident KiB, with each shared page divided among its users (PSS) if the kernel tells that. This is slow for a
/// large process.
pub fn proportional_memory(process: Pid) -> Option<u64> {
    let rollup = read(folder(process).join("smaps_rollup"));
    rollup.and_then(|rollup| figure(&rollup, "Pss:")).or_else(|| Some(memory(process)?.resident))
}

fn folder(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_pid()).into()
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(process).join("task")).into_iter().flatten().flatten().map(|thread| thread.path())
}

fn children(process: Pid) -> Vec<Pid> {
    let lists: String = threads(process).filter_map(|thread| read(thread.join("children"))).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// Every process, with its parent.
fn parents() -> Vec<(Pid, Pid)> {
    let number = |text: &str| Pid::from_raw(text.parse::<i32>().ok()?.max(0));
    let with_parent = |entry: fs::DirEntry| {
        let process = number(entry.file_name().to_str()?)?;
        Some((process, number(stat_fields(entry.path())?.split(' ').nth(1)?)?))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(with_parent).collect()
}

/// The fields after the name, which may hold any bytes.
fn stat_fields(folder: PathBuf) -> Option<String> {
    Some(read(folder.join("stat"))?.rsplit_once(") ")?.1.to_owned())
}

fn figure(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

fn read(path: PathBuf) -> Option<String> {
    fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
