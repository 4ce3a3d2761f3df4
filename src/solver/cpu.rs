//! The search, compiled once for each instruction set, and the choice among them at run time.

use super::negamax::{Search, SearchResult};
use super::node::Node;
use super::shape::Shape;
use crate::search::Score;
use crate::text::{joined, quoted};

/// Names the widest instructions to use, for tests and benchmarks of the others.
const OVERRIDE: &str = "INAROW_CPU";

#[derive(Debug, thiserror::Error)]
#[error(
    "{OVERRIDE} is {}, and this processor has only {}",
    quoted(.0), joined(Cpu::available().into_iter().map(Cpu::name), ", ")
)]
pub struct UnknownCpu(String);

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Defines a module whose functions are each the whole recursion, under the given attributes. In
/// `standard` the shape is a constant, which the compiler folds into every mask and shift; in
/// `bytewise` the shifts still are, and all columns fit one group of lanes.
macro_rules! compiled_search {
    ($name:ident $(, #[$features:meta])?) => {
        mod $name {
            use super::*;

            $(#[$features])?
            pub fn standard(search: &mut Search<'_>, node: &Node, target: Score) -> SearchResult {
                search.negamax::<1>(node, target, &Shape::STANDARD, |search, node, target| standard(search, node, target))
            }

            $(#[$features])?
            pub fn bytewise(search: &mut Search<'_>, node: &Node, target: Score) -> SearchResult {
                let shape = Shape { stride: 8, ..*search.shape() };
                search.negamax::<1>(node, target, &shape, |search, node, target| bytewise(search, node, target))
            }

            $(#[$features])?
            pub fn any_shape(search: &mut Search<'_>, node: &Node, target: Score) -> SearchResult {
                let shape = *search.shape();
                search.negamax::<4>(node, target, &shape, |search, node, target| any_shape(search, node, target))
            }
        }
    };
}

compiled_search!(portable);
#[cfg(target_arch = "x86_64")]
compiled_search!(avx2, #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]);
#[cfg(target_arch = "x86_64")]
compiled_search!(
    avx512,
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
);

impl Cpu {
    /// Every set that this processor has, narrowest first.
    pub fn available() -> Vec<Self> {
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
        let mut sets = vec![Self(Instructions::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                sets.push(Self(Instructions::Avx2));
                if has!("avx512f")
                    && has!("avx512bw")
                    && has!("avx512dq")
                    && has!("avx512vl")
                    && has!("avx512vpopcntdq")
                {
                    sets.push(Self(Instructions::Avx512));
                }
            }
        }
        sets
    }

    pub fn widest() -> Self {
        Self::requested().ok().flatten().or_else(|| Self::available().pop()).unwrap_or(Self(Instructions::Portable))
    }

    /// The set that the environment asks for, if it asks.
    pub fn requested() -> Result<Option<Self>, UnknownCpu> {
        let Some(wanted) = std::env::var_os(OVERRIDE).filter(|name| !name.is_empty()) else { return Ok(None) };
        let named = Self::available().into_iter().find(|set| wanted.eq_ignore_ascii_case(set.name()));
        named.map(Some).ok_or_else(|| UnknownCpu(wanted.to_string_lossy().into_owned()))
    }

    /// Says which sets a test cannot try here. It writes past the test harness, which would hide that.
    #[cfg(test)]
    pub fn report_skipped() {
        use std::io::Write;
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            for name in
                ["avx2", "avx512"].into_iter().filter(|&name| Self::available().iter().all(|set| set.name() != name))
            {
                writeln!(std::io::stderr(), "SKIPPED: the solver's tests with {name}, which this processor lacks")
                    .unwrap();
            }
        });
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        }
    }

    pub fn search(self, search: &mut Search<'_>, node: &Node, target: Score) -> SearchResult {
        let [standard, bytewise, any_shape]: [unsafe fn(&mut Search<'_>, &Node, Score) -> SearchResult; 3] =
            match self.0 {
                Instructions::Portable => [portable::standard, portable::bytewise, portable::any_shape],
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx2 => [avx2::standard, avx2::bytewise, avx2::any_shape],
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx512 => [avx512::standard, avx512::bytewise, avx512::any_shape],
            };
        let compiled = match *search.shape() {
            Shape::STANDARD => standard,
            Shape { stride: 8, .. } => bytewise,
            _ => any_shape,
        };
        // SAFETY: only `available` makes a `Cpu`, after detecting every feature that its functions enable.
        unsafe { compiled(search, node, target) }
    }
}

/// Asks for `place` to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
