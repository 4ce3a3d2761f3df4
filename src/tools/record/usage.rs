use serde::Serialize;

/// What a bot has used in one game. A figure is lacking where it cannot be measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu_micros: Option<u64>,
    pub peak_mb: Option<f64>,
    pub refused: u32,
}

/// What a bot has used in many games.
#[derive(Clone, Copy, Default)]
pub struct UsageTotals {
    cpu_micros: u128,
    /// The turns that `cpu_micros` is for.
    turns: u64,
    peak_mb: Option<f64>,
    refused: Option<u64>,
}

/// The keys of a bot's usage in JSON.
#[derive(Clone, Copy, Serialize)]
pub struct UsageFigures {
    /// For a move.
    pub cpu_ms: Option<f64>,
    pub peak_mb: Option<f64>,
    pub refused: Option<u64>,
}

impl UsageTotals {
    /// `turns` is how often the bot was to move.
    pub fn add(&mut self, usage: Usage, turns: u64) {
        if let Some(micros) = usage.cpu_micros {
            (self.cpu_micros, self.turns) = (self.cpu_micros + u128::from(micros), self.turns + turns);
        }
        self.peak_mb = self.peak_mb.into_iter().chain(usage.peak_mb).reduce(f64::max);
        *self.refused.get_or_insert(0) += u64::from(usage.refused);
    }

    pub fn figures(&self) -> UsageFigures {
        let cpu_ms = self.cpu_micros.checked_div(self.turns.into()).map(|micros| micros as f64 / 1000.0);
        UsageFigures { cpu_ms, peak_mb: self.peak_mb, refused: self.refused }
    }
}
