//! Cores that a job has to itself.

use std::io;

#[cfg(target_os = "linux")]
pub use linux::Core;

#[derive(Debug, thiserror::Error)]
pub enum CoreError {
    #[cfg(not(target_os = "linux"))]
    #[error("only on Linux can a bot be kept on one core")]
    Unsupported,
    #[cfg(target_os = "linux")]
    #[error("{jobs} jobs cannot each have a core of their own, as there are only {cores}")]
    TooFew { jobs: usize, cores: usize },
    #[error("a job cannot be kept on one core here")]
    System(#[from] io::Error),
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::{HashMap, HashSet};
    use std::io;
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixDatagram};
    use std::time::Duration;

    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use super::CoreError;

    /// For how long the cores' load is measured. The kernel counts it in hundredths of a second.
    const LOAD_WINDOW: Duration = Duration::from_millis(60);

    pub struct Core {
        number: usize,
        /// A socket named after the core tells other matches to take another. It leaves no file behind.
        /// Matches in another network namespace, as in another container, do not see it.
        claim: io::Result<UnixDatagram>,
    }

    impl Core {
        /// Those that no other match has claimed come first. Among them, idle cores come before busy ones.
        pub fn claim(jobs: usize) -> Result<Vec<Self>, CoreError> {
            let allowed = sched_getaffinity(None).map_err(io::Error::from)?;
            let mut numbers = Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&number| allowed.is_set(number)));
            // A container's quota may be less than the cores that it can see.
            let cores = std::thread::available_parallelism()?.get();
            if jobs > cores {
                return Err(CoreError::TooFew { jobs, cores });
            }
            if jobs < numbers.len() {
                let read = || std::fs::read_to_string("/proc/stat").unwrap_or_default();
                let before = read();
                std::thread::sleep(LOAD_WINDOW);
                let (busy, here) = (busy_cores(&before, &read()), sched_getcpu());
                // Matches that start together see the same load, but the kernel tends to put them on different cores.
                numbers.sort_by_cached_key(|&number| (busy.contains(&number), is_second_thread(number), number < here));
            } else {
                numbers.sort_by_cached_key(|&number| is_second_thread(number));
            }
            let (mut free, mut shared) = (Vec::new(), Vec::new());
            for number in numbers {
                if free.len() < jobs {
                    let name = SocketAddr::from_abstract_name(format!("inarow-core-{number}"))?;
                    let core = Self { number, claim: UnixDatagram::bind_addr(&name) };
                    if core.is_shared() { shared.push(core) } else { free.push(core) }
                }
            }
            Ok(free.into_iter().chain(shared).take(jobs).collect())
        }

        /// Whether another match has claimed it too.
        pub fn is_shared(&self) -> bool {
            self.claim.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse)
        }

        /// Does `work` on this core. The processes that it starts stay there.
        pub fn run<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
            let (before, mut only) = (sched_getaffinity(None)?, CpuSet::new());
            only.set(self.number);
            sched_setaffinity(None, &only)?;
            let done = work();
            sched_setaffinity(None, &before)?;
            Ok(done)
        }
    }

    /// Those that mostly worked between two readings of /proc/stat, which counts the work of other containers too.
    fn busy_cores(before: &str, after: &str) -> HashSet<usize> {
        let balance = |line: &str| {
            let mut words = line.strip_prefix("cpu")?.split(' ');
            let number: usize = words.next()?.parse().ok()?;
            let ticks = Vec::from_iter(words.filter_map(|word| word.parse::<i64>().ok()));
            let &[user, nice, system, idle, waiting, ..] = &ticks[..] else { return None };
            Some((number, user + nice + system - idle - waiting))
        };
        let before: HashMap<usize, i64> = before.lines().filter_map(balance).collect();
        let has_worked = |(number, now): &(usize, i64)| before.get(number).is_some_and(|then| now > then);
        after.lines().filter_map(balance).filter(has_worked).map(|(number, _)| number).collect()
    }

    fn is_second_thread(number: usize) -> bool {
        let path = format!("/sys/devices/system/cpu/cpu{number}/topology/thread_siblings_list");
        std::fs::read_to_string(path)
            .is_ok_and(|list| list.trim().split([',', '-']).next() != Some(&number.to_string()))
    }

    #[test]
    fn a_core_is_busy_if_it_has_mostly_worked_of_late() {
        let before = "cpu  910 0 0 910 0\ncpu0 900 0 0 10 0 0\ncpu2 10 0 0 900 0 0\nintr 5";
        let after = "cpu  914 0 2 916 0\ncpu0 901 0 0 15 0 0\ncpu2 13 0 2 901 0 0\nintr 9";
        assert_eq!(busy_cores(before, after), HashSet::from([2]));
    }

    #[test]
    fn the_kernel_shows_a_core_that_spins_as_busy() {
        let read = || std::fs::read_to_string("/proc/stat").unwrap();
        let core = Core::claim(1).unwrap().remove(0);
        let spin = || {
            let (before, started) = (read(), std::time::Instant::now());
            while started.elapsed() < 4 * LOAD_WINDOW {}
            busy_cores(&before, &read())
        };
        assert!(core.run(spin).unwrap().contains(&core.number));
    }
}

#[cfg(not(target_os = "linux"))]
pub enum Core {}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn claim(_: usize) -> Result<Vec<Self>, CoreError> {
        Err(CoreError::Unsupported)
    }

    pub fn is_shared(&self) -> bool {
        match *self {}
    }

    pub fn run<T>(&self, _: impl FnOnce() -> T) -> io::Result<T> {
        match *self {}
    }
}
