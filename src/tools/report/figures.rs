//! Numbers and names, as people read them.

use crate::engine::text::{joined, shortened};
use crate::tools::record::{Header, OwnClock, Settings, TimeControl};
use crate::tools::stats::{Rating, Share};

pub const NOTHING: &str = "-";

/// A record may come from anywhere, so a name in it may hold anything.
pub fn shown(name: &str) -> String {
    shortened(name, 100)
}

pub fn name_of(header: &Header, bot: usize) -> String {
    shown(&header.settings.bots[bot].name)
}

/// A forfeit's cause, and then the bot's last output.
pub fn detail_lines(detail: &str) -> impl Iterator<Item = String> {
    detail.lines().take(10).map(|line| shortened(line, 400))
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or(NOTHING.to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

pub fn share_interval(share: Option<Share>) -> String {
    share.map_or(NOTHING.to_owned(), |share| format!("{} to {}", percent(Some(share.low)), percent(Some(share.high))))
}

pub fn milliseconds(ms: Option<f64>) -> String {
    ms.map_or(NOTHING.to_owned(), |ms| format!("{ms:.2} ms"))
}

pub fn signed(elo: f64, decimals: usize) -> String {
    let text = format!("{elo:+.decimals$}");
    // Zero has no sign, however it was reached.
    if text.bytes().any(|digit| (b'1'..=b'9').contains(&digit)) { text } else { text[1..].to_owned() }
}

pub fn interval(rating: &Rating) -> Option<String> {
    match (rating.low.map(|low| signed(low, 0)), rating.high.map(|high| signed(high, 0))) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}")),
        (Some(low), None) => Some(format!("at least {low}")),
        (None, Some(high)) => Some(format!("at most {high}")),
        (None, None) => None,
    }
}

/// With the limits on what a bot may use.
pub fn time_control(Settings { time_control, resources, .. }: &Settings) -> Option<String> {
    let TimeControl { move_ms, bank_ms, retries, .. } = (*time_control)?;
    let parts = [
        Some(format!("{move_ms} ms a move")),
        (bank_ms > 0).then(|| format!("{bank_ms} ms in the bank")),
        (retries != TimeControl::DEFAULT.retries).then(|| format!("retries {retries}")),
        resources.fair.then(|| "a core for each game".to_owned()),
        (resources.ponder == Some(true)).then(|| "pondering allowed".to_owned()),
        resources.memory_mb.map(|limit| format!("at most {limit} MB")),
    ];
    Some(joined(parts.into_iter().flatten(), ", "))
}

pub fn own_clock(OwnClock { move_ms, bank_ms }: OwnClock) -> String {
    let parts = [move_ms.map(|ms| format!("{ms} ms a move")), bank_ms.map(|ms| format!("{ms} ms in the bank"))];
    joined(parts.into_iter().flatten(), " and ")
}
