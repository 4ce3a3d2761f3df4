//! The summary for a terminal, and for a spreadsheet.

use std::fmt;

use super::figures::{name_of, percent};
use super::summary::Summary;
use super::views::{FailureNote, results};
use crate::tools::output::CsvColumns;
use crate::tools::record::{Header, Scoreboard, Tally};

const COLUMNS: &str = "name wins draws losses forfeits score elo elo_low elo_high as_bot1/wins as_bot1/draws as_bot1/losses \
    as_bot2/wins as_bot2/draws as_bot2/losses mean_ms max_ms cpu_ms peak_mb refused command left_out";

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.headline())?;
        if self.has_results() {
            write!(out, "\n{}\n{}\n{}", self.standings(), self.cross_table(), self.sides_and_times())?;
            self.usage().iter().try_for_each(|table| write!(out, "\n{table}"))?;
        }
        let failure_notes = self.failure_notes(None).iter().map(FailureNote::to_string).collect();
        for lines in
            [self.legend(), failure_notes, self.findings(), self.cautions()].iter().filter(|lines| !lines.is_empty())
        {
            writeln!(out, "\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}

impl Summary {
    /// A row for each bot, in the order of the JSON.
    pub fn csv(&self) -> serde_json::Result<String> {
        CsvColumns::new(COLUMNS).table(&self.bots)
    }
}

impl fmt::Display for FailureNote {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.heading, if self.cause.is_empty() { "" } else { ":\n  " }, self.cause)?;
        self.output_tail.iter().try_for_each(|line| write!(out, "\n  | {line}"))
    }
}

/// A few words for a progress bar: how the first of two bots stands, or who leads among more.
pub fn running_score(header: &Header, scoreboard: &Scoreboard) -> String {
    let tallies = scoreboard.bots.iter().map(|bot| bot.sides[0].plus(bot.sides[1])).enumerate();
    let score = |&(_, tally): &(usize, Tally)| tally.score().unwrap_or_default();
    let candidates = if scoreboard.bots.len() == 2 { 1 } else { usize::MAX };
    let Some((bot, tally)) = tallies.take(candidates).max_by(|a, b| score(a).total_cmp(&score(b))) else {
        return String::new();
    };
    let llr = header.settings.sprt.map(|_| format!(", LLR {:.2}", scoreboard.sprt.llr)).unwrap_or_default();
    format!("{} {} ({}){llr}", name_of(header, bot), results(tally), percent(tally.score()))
}
