//! All the processes of one bot: what they use, and suspending them. One thread samples every bot's tree.

use std::sync::{Arc, Mutex, Once, Weak};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};

use super::super::{CoreDemand, Measurements};
use super::procfs;
use crate::engine::parallel::{locked, spawn};

/// The time between samples of a bot that has a limit on its memory, and of any other.
const CLOSE_INTERVAL: Duration = Duration::from_millis(20);
const USUAL_INTERVAL: Duration = Duration::from_millis(100);
/// Sampling takes at most one part in this many of a core, however many bots there are.
const SAMPLING_SHARE: u32 = 20;

static TREES: Mutex<Vec<Weak<Mutex<ProcessTree>>>> = Mutex::new(Vec::new());

pub struct ProcessTree {
    supervisor: Pid,
    leader: Pid,
    /// As of the last sample. Finding them is slow, and reading their clocks is not.
    members: Vec<Pid>,
    sampled_at: Instant,
    reaped_cpu: Duration,
    measurements: Measurements,
    limit_kib: Option<u64>,
    is_suspended: bool,
    /// The CPU time before the sampler's last sample. Until that grows, another would show nothing new.
    settled_cpu: Option<Duration>,
}

impl ProcessTree {
    pub fn watch(supervisor: Pid, leader: Pid, memory_mb: Option<u32>) -> Arc<Mutex<Self>> {
        static SAMPLER: Once = Once::new();
        // Without the thread, the samples that the jobs take themselves must do.
        SAMPLER.call_once(|| drop(spawn(Box::new(sample_for_ever))));
        let tree = Arc::new(Mutex::new(Self {
            supervisor,
            leader,
            members: vec![leader],
            sampled_at: Instant::now(),
            reaped_cpu: Duration::ZERO,
            measurements: Measurements::default(),
            limit_kib: memory_mb.map(|limit| 1024 * u64::from(limit)),
            is_suspended: false,
            settled_cpu: None,
        }));
        let mut trees = locked(&TREES);
        trees.retain(|tree| tree.strong_count() > 0);
        trees.push(Arc::downgrade(&tree));
        tree
    }

    /// The CPU time is read now. The rest is from a sample, which is taken anew if it is older than `max_age`.
    pub fn measure(&mut self, max_age: Duration) -> Measurements {
        let mut cpu = self.cpu_time().filter(|_| self.sampled_at.elapsed() < max_age);
        if cpu.is_none() && procfs::EXISTS {
            self.sample();
            cpu = self.cpu_time();
        }
        self.measurements.cpu = self.measurements.cpu.max(cpu);
        self.measurements
    }

    /// Nothing if a process has ended since the sample, as its time has then moved to its parent.
    fn cpu_time(&self) -> Option<Duration> {
        self.members
            .iter()
            .try_fold(self.reaped_cpu, |sum, &process| Some(sum + procfs::cpu_time(process)?))
            .filter(|_| procfs::EXISTS)
    }

    #[cfg(target_os = "macos")]
    pub fn is_runnable(&self) -> bool {
        super::macos::is_runnable(self.leader)
    }

    #[cfg(not(target_os = "macos"))]
    pub fn is_runnable(&self) -> bool {
        procfs::descendants(self.supervisor).into_iter().any(procfs::is_runnable)
    }

    pub fn demand(&self) -> CoreDemand {
        procfs::descendants(self.supervisor).into_iter().map(procfs::demand).max().unwrap_or_default()
    }

    pub fn involuntary_switches(&self) -> u64 {
        self.members.iter().copied().map(procfs::involuntary_switches).sum()
    }

    pub fn set_suspended(&mut self, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            self.signal(if is_suspended { Signal::STOP } else { Signal::CONT });
            // A new child that has left the process group must be found first.
            if is_suspended && self.sampled_at.elapsed() > CLOSE_INTERVAL {
                self.sample();
            }
        }
    }

    /// The supervisor does this too, unless it has been killed itself.
    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
    }

    fn signal(&self, signal: Signal) {
        // These fail only for a process that has ended. The group holds those that started since the sample.
        let _ = rustix::process::kill_process_group(self.leader, signal);
        self.members.iter().for_each(|&process| _ = rustix::process::kill_process(process, signal));
    }

    fn sample(&mut self) {
        (self.members, self.sampled_at) = (procfs::descendants(self.supervisor), Instant::now());
        self.reaped_cpu =
            self.members.iter().chain([&self.supervisor]).filter_map(|&parent| procfs::reaped_cpu_time(parent)).sum();
        let memories = Vec::from_iter(self.members.iter().filter_map(|&process| procfs::memory(process)));
        let mut peak = memories.iter().map(|memory| memory.peak).max().max(self.measurements.peak_kib);
        if memories.len() > 1 && Some(memories.iter().map(|memory| memory.resident).sum()) > peak {
            // Between `vfork` and `exec`, a child shows its parent's memory as its own, so a new peak must last.
            let shared_once = || self.members.iter().filter_map(|&process| procfs::proportional_memory(process)).sum();
            let mut sums = (0..3).map(|_| Some(shared_once()).filter(|&sum: &u64| Some(sum) > peak));
            peak = sums.try_fold(u64::MAX, |least, sum| Some(least.min(sum?))).or(peak);
        }
        self.measurements.peak_kib = peak;
        if self.limit_kib.is_some() && peak > self.limit_kib {
            self.measurements.is_over_limit = true;
            self.kill();
        } else if self.is_suspended {
            self.signal(Signal::STOP);
        }
    }
}

fn all_trees() -> Vec<Arc<Mutex<ProcessTree>>> {
    locked(&TREES).iter().filter_map(Weak::upgrade).collect()
}

fn sample_for_ever() {
    loop {
        let (started, mut interval) = (Instant::now(), USUAL_INTERVAL);
        for tree in all_trees() {
            let mut tree = locked(&tree);
            interval = if tree.limit_kib.is_some() { CLOSE_INTERVAL } else { interval };
            let cpu = tree.cpu_time();
            if cpu.is_none() || cpu != tree.settled_cpu {
                tree.sample();
                // With no process left, nothing would tell of one that the sample has missed.
                tree.settled_cpu = cpu.filter(|_| !tree.members.is_empty());
            }
        }
        std::thread::sleep(interval.max(SAMPLING_SHARE * started.elapsed()));
    }
}

/// Suspends every bot while `pause` runs.
pub fn suspend_all_during(pause: &dyn Fn()) {
    let trees = all_trees();
    let mut running = Vec::from_iter(trees.iter().map(|tree| locked(tree)));
    running.retain(|tree| !tree.is_suspended);
    for tree in &mut running {
        tree.is_suspended = true;
        tree.sample();
    }
    pause();
    running.iter_mut().for_each(|tree| tree.set_suspended(false));
}

/// Kills every bot, for an exit that leaves no time to end them one by one.
pub fn kill_all() {
    all_trees().iter().for_each(|tree| locked(tree).kill());
}
