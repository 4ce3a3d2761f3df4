use serde::{Deserialize, Serialize};

/// The time control, and the retries that a bot gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimeControl {
    pub move_ms: u64,
    pub bank_ms: u64,
    pub start_ms: u64,
    pub retries: u32,
}

/// Where one bot's clock differs from that of its match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OwnClock {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bank_ms: Option<u64>,
}

impl TimeControl {
    pub const DEFAULT: Self = Self { move_ms: 1000, bank_ms: 0, start_ms: 10_000, retries: 2 };
    pub const KAGGLE: Self = Self { move_ms: 2000, bank_ms: 60_000, retries: 0, ..Self::DEFAULT };

    #[must_use]
    pub fn with(self, OwnClock { move_ms, bank_ms }: OwnClock) -> Self {
        Self { move_ms: move_ms.unwrap_or(self.move_ms), bank_ms: bank_ms.unwrap_or(self.bank_ms), ..self }
    }
}

impl Default for TimeControl {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl OwnClock {
    pub fn differs(self) -> bool {
        self != Self::default()
    }
}
