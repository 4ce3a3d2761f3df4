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
    use std::io;
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixDatagram};

    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    use super::CoreError;

    pub struct Core {
        number: usize,
        /// A socket named after the core tells other matches to take another. It leaves no file behind.
        claim: io::Result<UnixDatagram>,
    }

    impl Core {
        /// Those that no other match has claimed come first, and second threads of a physical core last.
        pub fn claim(jobs: usize) -> Result<Vec<Self>, CoreError> {
            let allowed = sched_getaffinity(None).map_err(io::Error::from)?;
            let mut numbers = Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&number| allowed.is_set(number)));
            // A container's quota may be less than the cores that it can see.
            let cores = std::thread::available_parallelism()?.get();
            if jobs > cores {
                return Err(CoreError::TooFew { jobs, cores });
            }
            numbers.sort_by_cached_key(|&number| is_second_thread(number));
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

    fn is_second_thread(number: usize) -> bool {
        let path = format!("/sys/devices/system/cpu/cpu{number}/topology/thread_siblings_list");
        std::fs::read_to_string(path)
            .is_ok_and(|list| list.trim().split([',', '-']).next() != Some(&number.to_string()))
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
