//! The search, compiled once for each instruction set, and the choice among them at run time.

use std::convert::identity;

use super::bitboard::Wide;
use super::negamax::{Search, SearchResult};
use super::node::Node;
use super::root::Negamax;
use super::shape::Shape;
use crate::engine::search::Score;
use crate::engine::text::{joined, quoted};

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

/// The recursion for each kind of board. On the standard one the shape is a constant, which the compiler
/// folds into every mask and shift.
pub(super) struct Searches {
    pub standard: Negamax<u64, 2>,
    pub narrow: Negamax<u64, 4>,
    pub wide: Negamax<Wide, 4>,
    /// Shifts of 128 bits are much quicker by a constant, so the usual large boards have a search of their own.
    pub seven_rows: Negamax<Wide, 4>,
    pub many_columns: Negamax<Wide, 4>,
}

#[cfg_attr(optimized, inline(always))]
fn with_seven_rows(shape: Shape<Wide>) -> Shape<Wide> {
    Shape { rows: 7, stride: 8, ..shape }
}

/// The whole recursion as one function, under the given attributes. It evaluates `$lanes` moves at a time.
macro_rules! compiled {
    ($bits:ty, $words:literal, $columns:expr, $lanes:literal, $shape:expr $(, #[$features:meta])?) => {{
        $(#[$features])?
        unsafe fn negamax(search: &mut Search<'_, $bits, $words>, node: &Node<$bits, $words>, target: Score) -> SearchResult<$bits, $words> {
            let shape: Shape<$bits> = $shape(*search.shape());
            // SAFETY: this very function is running.
            let descend = |search: &mut Search<'_, $bits, $words>, node: &_, target| unsafe { negamax(search, node, target) };
            // SAFETY: on x86-64, only the searches that enable AVX2 have several lanes.
            unsafe { match (shape.cell_count() - node.played).is_multiple_of(2) {
                true if $words == 2 => search.negamax::<{ $columns }, $lanes>(node, target, &shape, true, descend),
                false if $words == 2 => search.negamax::<{ $columns }, $lanes>(node, target, &shape, false, descend),
                is_odd => search.negamax::<{ $columns }, $lanes>(node, target, &shape, is_odd, descend),
            } }
        }
        // SAFETY: only `available` makes a `Cpu`, after detecting every feature that its functions enable.
        |search, node, target| unsafe { negamax(search, node, target) }
    }};
}

/// Wide boards have a number of lanes of their own.
macro_rules! searches {
    ($lanes:literal, $wide:literal $(, #[$features:meta])?) => {
        Searches {
            standard: compiled!(u64, 2, 8, $lanes, |_| Shape::STANDARD $(, #[$features])?),
            narrow: compiled!(u64, 4, Cpu::FEW_COLUMNS, $lanes, identity $(, #[$features])?),
            wide: compiled!(Wide, 4, Cpu::FEW_COLUMNS, $wide, identity $(, #[$features])?),
            seven_rows: compiled!(Wide, 4, Cpu::FEW_COLUMNS, $wide, with_seven_rows $(, #[$features])?),
            many_columns: compiled!(Wide, 4, 32, 1, identity $(, #[$features])?),
        }
    };
}

impl Cpu {
    /// Boards of up to this many columns have searches with smaller arrays.
    pub(super) const FEW_COLUMNS: usize = 12;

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

    pub(super) fn searches(self) -> Searches {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => searches!(1, 1),
            #[cfg(target_feature = "simd128")]
            Instructions::Portable => {
                // One search less keeps the download small.
                let searches = searches!(2, 1);
                Searches { seven_rows: searches.wide, ..searches }
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => searches!(4, 4, #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => Searches {
                standard: compiled!(
                    u64, 2, 8, 8, |_| Shape::STANDARD,
                    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
                ),
                seven_rows: compiled!(
                    Wide, 4, 16, 8, with_seven_rows,
                    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
                ),
                ..Self(Instructions::Avx2).searches()
            },
        }
    }
}
