//! What a search asks of the system around it. In the npm package, JavaScript answers.

use std::time::Duration;

/// The time since some fixed moment.
#[cfg(not(javascript))]
pub fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// Whether the search is to stop, where no other thread can raise its flag.
#[cfg(not(javascript))]
pub fn is_interrupted() -> bool {
    false
}

#[cfg(javascript)]
#[link(wasm_import_module = "host")]
// SAFETY: the package's runtime gives both, with these types, and neither touches the module's memory.
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn interrupted() -> i32;
}

#[cfg(javascript)]
pub fn now() -> Duration {
    Duration::from_micros((milliseconds() * 1000.0) as u64)
}

#[cfg(javascript)]
pub fn is_interrupted() -> bool {
    interrupted() != 0
}
