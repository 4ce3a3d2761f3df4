//! One program for all targets, so that there is one build. FUZZ_TARGET names the one to run.
#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is not set");
    inarow::fuzz_targets::TARGETS.into_iter().find(|(name, _)| *name == wanted).expect("no such target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
