//! Shared with the tests inside the library.

/// The size of a sample. `.ci/run` sets `INAROW_TESTS=thorough`, and takes the larger.
pub fn sized<T>(quick: T, thorough: T) -> T {
    if std::env::var_os("INAROW_TESTS").is_some_and(|value| value == "thorough") { thorough } else { quick }
}
