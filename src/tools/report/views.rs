//! A summary's tables and sentences, which the terminal and the page both show.

use super::figures::{NOTHING, detail_lines, interval, milliseconds, own_clock, percent, shown, signed};
use super::summary::{Cause, Conclusion, Forfeits, PairingResult, SprtResult, Standing, Summary};
use super::table::Table;
use crate::engine::text::{counted, joined, shortened};
use crate::tools::job::Remedy;
use crate::tools::record::{Tally, UsageFigures};
use crate::tools::stats::Decision;

/// With more bots than this, the cross table has numbers for names and one figure in a cell.
const MAX_IN_FULL: usize = 5;
const GAPS_NAMED: usize = 12;

/// Something that went wrong for a bot: a heading, the cause, and the bot's last output.
pub struct FailureNote {
    pub heading: String,
    pub cause: String,
    pub output_tail: Vec<String>,
    pub example: Option<u64>,
}

impl FailureNote {
    pub fn new(heading: String, detail: &str, example: Option<u64>) -> Self {
        let mut lines = detail_lines(detail);
        Self { heading, cause: lines.next().unwrap_or_default(), output_tail: lines.collect(), example }
    }

    pub fn left_out(name: &str, cause: &str) -> Self {
        Self::new(format!("{} was left out, as it cannot start", shown(name)), cause, None)
    }
}

pub fn results(tally: Tally) -> String {
    format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)
}

impl Summary {
    pub(super) fn headline(&self) -> String {
        let (title, games) = (self.rules.title(), counted(self.games, "game"));
        let source = match self.matches.len() {
            0 => String::new(),
            1 => ", from 1 match".to_owned(),
            count => format!(", from {count} matches"),
        };
        format!("{title}: {games}, {} distinct{source}", self.distinct_games)
    }

    /// Whether any game has been finished.
    pub(super) fn has_results(&self) -> bool {
        !self.pairings.is_empty()
    }

    /// The bots that took part, from the strongest down.
    pub(super) fn ranked(&self) -> impl Iterator<Item = (usize, &Standing)> {
        self.order
            .iter()
            .map(|&bot| (bot, &self.bots[bot]))
            .filter(|(_, bot)| bot.left_out.is_none() || bot.score.is_some())
    }

    pub(super) fn standings(&self) -> Table {
        let head = ["Bot", "Score", "Won", "Drawn", "Lost", "Forfeits", "Elo", "95% interval", "Over next"];
        // With two bots there is one Elo difference, which a sentence gives below the table.
        let width = if self.bots.len() > 2 {
            head.len()
        } else if self.anchors.is_empty() {
            6
        } else {
            8
        };
        let row = |(_, bot): (usize, &Standing)| {
            let counts =
                [bot.tally.wins, bot.tally.draws, bot.tally.losses, bot.forfeits].map(|count| count.to_string());
            let rating = [bot.rating.elo.map(|elo| signed(elo, 0)), interval(&bot.rating)];
            let cells = [shown(&bot.name), percent(bot.score)].into_iter().chain(counts);
            cells
                .chain(rating.map(|cell| cell.unwrap_or(NOTHING.to_owned())))
                .chain([percent(bot.over_next)])
                .take(width)
                .collect()
        };
        Table::new(&head[..width], self.ranked().map(row))
    }

    pub(super) fn sides_and_times(&self) -> Table {
        let row = |(_, bot): (usize, &Standing)| {
            let sides = [shown(&bot.name), results(bot.as_bot1), results(bot.as_bot2)];
            sides.into_iter().chain([bot.mean_ms, bot.max_ms].map(milliseconds)).collect()
        };
        Table::new(&["Won-drawn-lost", "As bot 1", "As bot 2", "Mean move", "Slowest move"], self.ranked().map(row))
    }

    /// Nothing if the record lacks these figures.
    pub(super) fn usage(&self) -> Option<Table> {
        let is_known = self.bots.iter().any(|bot| bot.usage.refused.is_some());
        let row = |(_, bot): (usize, &Standing)| {
            let UsageFigures { cpu_ms, peak_mb, refused } = bot.usage;
            let figures = [peak_mb.map(|peak| format!("{peak:.1} MB")), refused.map(|count| count.to_string())];
            [shown(&bot.name), milliseconds(cpu_ms)]
                .into_iter()
                .chain(figures.map(|cell| cell.unwrap_or(NOTHING.to_owned())))
                .collect()
        };
        is_known.then(|| Table::new(&["Bot", "CPU a move", "Peak memory", "Refused moves"], self.ranked().map(row)))
    }

    pub(super) fn cross_table(&self) -> Table {
        let bots: Vec<(usize, &Standing)> = self.ranked().collect();
        let is_full = bots.len() <= MAX_IN_FULL;
        let cell = |bot: usize, other: usize| match self.tally_of(bot, other) {
            None => NOTHING.to_owned(),
            Some(tally) if is_full => results(tally),
            Some(tally) => format!("{:.0}", 100.0 * tally.score().unwrap_or_default()),
        };
        let mut head = vec![if is_full { "Row against column" } else { "Row's score in %" }.to_owned()];
        let mut rows = Vec::new();
        for (rank, &(bot, standing)) in (1..).zip(&bots) {
            let name = shown(&standing.name);
            head.push(if is_full { name.clone() } else { rank.to_string() });
            let label = if is_full { name } else { format!("{rank:>2} {name}") };
            rows.push([label].into_iter().chain(bots.iter().map(|&(other, _)| cell(bot, other))).collect());
        }
        Table { head, rows }
    }

    /// The conclusions, in sentences.
    pub(super) fn findings(&self) -> Vec<String> {
        let mut findings = match &self.pairings[..] {
            [] => Vec::new(),
            [only] if self.bots.len() == 2 => comparison(only),
            _ => vec![format!(
                "Elo is relative to {}. \"Over next\" is the likelihood of being stronger than the next bot.",
                self.zero_point()
            )],
        };
        findings.extend(self.sprt.iter().flat_map(|test| self.conclusion(test)));
        findings
    }

    /// What the ratings are measured from.
    pub(super) fn zero_point(&self) -> String {
        let anchor = |bot: &Standing| format!("{} at {}", shown(&bot.name), bot.rating.elo.unwrap_or_default());
        let figures = self.bots.iter().filter(|bot| bot.rating.elo.is_some()).count();
        match self.fitted[..] {
            _ if !self.anchors.is_empty() => {
                joined(self.bots.iter().filter(|bot| self.anchors.contains(&bot.name)).map(anchor), ", ")
            }
            [only] => shown(&self.bots[only].name),
            _ if figures > self.fitted.len() => "the mean of the bots that took points from each other".to_owned(),
            _ => "the mean".to_owned(),
        }
    }

    /// The commands of bots whose names differ only in a number, such as `ab-1` and `ab-2`, and the bots' own clocks.
    pub(super) fn legend(&self) -> Vec<String> {
        fn stem(bot: &Standing) -> Option<&str> {
            bot.name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(stem, _)| stem)
        }
        let is_unclear = |bot: &&Standing| {
            let is_namesake = |other: &Standing| stem(other) == stem(bot) && other.command != bot.command;
            // A folder or a file of that name needs no explaining.
            stem(bot).is_some()
                && !bot.command.is_empty()
                && !bot.command.contains(&bot.name)
                && self.bots.iter().any(is_namesake)
        };
        let clocks = self.bots.iter().filter(|bot| bot.clock.differs());
        let clocks = clocks.map(|bot| format!("{} has its own clock: {}", shown(&bot.name), own_clock(bot.clock)));
        self.bots
            .iter()
            .filter(is_unclear)
            .map(|bot| format!("{} is `{}`", shown(&bot.name), shortened(&bot.command, 200)))
            .chain(clocks)
            .collect()
    }

    /// Warnings about the figures, and the games that are missing.
    pub fn cautions(&self) -> Vec<String> {
        let gap = |&[first, last]: &[u64; 2]| if first == last { first.to_string() } else { format!("{first}-{last}") };
        let more = if self.missing.len() > GAPS_NAMED { ", ..." } else { "" };
        let gaps = joined(self.missing.iter().take(GAPS_NAMED).map(gap), ", ");
        let missing = (!self.missing.is_empty())
            .then(|| format!("{} missing: {gaps}{more}", counted(self.missing_games, "game")));
        let shard = self.shard.filter(|_| missing.is_some());
        let shard = shard.map(|shard| format!("This is shard {shard}; `inarow report` merges the shards' records."));
        self.warnings.iter().cloned().chain(missing).chain(shard).collect()
    }

    /// Of all bots, or of `only` one.
    pub(super) fn failure_notes(&self, only: Option<usize>) -> Vec<FailureNote> {
        let is_wanted = |name: &String| only.is_none_or(|bot| self.bots[bot].name == *name);
        let left_out = self.bots.iter().filter(|bot| is_wanted(&bot.name));
        let left_out = left_out.filter_map(|bot| Some(FailureNote::left_out(&bot.name, bot.left_out.as_ref()?)));
        left_out.chain(self.forfeits.iter().filter(|kind| is_wanted(&kind.bot)).flat_map(forfeit_notes)).collect()
    }

    pub(super) fn tally_of(&self, bot: usize, other: usize) -> Option<Tally> {
        let place =
            self.pairings.binary_search_by_key(&[bot.min(other), bot.max(other)], |pairing| pairing.bots).ok()?;
        Some(if bot < other { self.pairings[place].tally } else { self.pairings[place].tally.reversed() })
    }

    fn conclusion(&self, test: &SprtResult) -> [String; 2] {
        let SprtResult { elo0, elo1, llr, bound, pairs, .. } = *test;
        let [bot, other] = [0, 1].map(|bot| shown(&self.bots[bot].name));
        let rather = |likely: f64, unlikely: f64| {
            let beyond = if likely > unlikely { "above" } else { "below" };
            format!("the lead of {bot} over {other} is nearer {likely} Elo than {unlikely}, or {beyond} {likely}")
        };
        let verdict = match test.verdict {
            Some(Conclusion::Decided(Decision::H1)) => format!("H1 accepted: {}.", rather(elo1, elo0)),
            Some(Conclusion::Decided(Decision::H0)) => format!("H0 accepted: {}.", rather(elo0, elo1)),
            Some(Conclusion::Inconclusive) if test.is_exhausted => {
                "The test is inconclusive: the bots replay their games, so these openings can show nothing new."
                    .to_owned()
            }
            Some(Conclusion::Inconclusive) => "The test is inconclusive: it reached its limit on games.".to_owned(),
            None => format!("The test has not finished{}.", self.advice.on(Remedy::ResumeTest)),
        };
        [
            format!(
                "SPRT {elo0},{elo1}: LLR {llr:.2} (bounds -{bound:.2} and {bound:.2}) after {}",
                counted(pairs, "pair")
            ),
            verdict,
        ]
    }
}

/// One for each cause.
fn forfeit_notes(Forfeits { bot, reason, all, causes }: &Forfeits) -> Vec<FailureNote> {
    let (bot, reason) = (shown(bot), reason.name());
    let note = |cause: &Cause| {
        let heading =
            format!("{bot} forfeited {} ({reason}), first game {}", counted(cause.count, "game"), cause.example);
        FailureNote::new(heading, &cause.detail, Some(cause.example))
    };
    let others = all.count - causes.iter().map(|cause| cause.count).sum::<u64>();
    let rest = (others > 0).then(|| {
        let heading = format!("{bot} forfeited {others} more ({reason})");
        FailureNote::new(heading, "their causes differ from those above, and are in the record", None)
    });
    causes.iter().map(note).chain(rest).collect()
}

fn comparison(pairing: &PairingResult) -> Vec<String> {
    let (bot, other) = (shown(&pairing.bot), shown(&pairing.opponent));
    let figure = match (pairing.rating.elo, pairing.elo_error) {
        (Some(elo), Some(error)) => format!("{} +/- {error:.2}", signed(elo, 2)),
        (Some(elo), None) => signed(elo, 2),
        (None, _) => format!("no figure, as {bot} {} every game", if pairing.tally.wins > 0 { "won" } else { "lost" }),
    };
    let range = interval(&pairing.rating).map(|range| format!(" (95%: {range})")).unwrap_or_default();
    let likelihood = format!("Likelihood that {bot} is stronger (LOS): {:.2}%", 100.0 * pairing.los);
    vec![format!("Elo of {bot} against {other}: {figure}{range}"), likelihood]
}
