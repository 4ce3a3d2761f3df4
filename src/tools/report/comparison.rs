//! Several grades side by side, for a terminal and for a spreadsheet.

use std::fmt;

use serde::Serialize;

use super::figures::{NOTHING, percent, share_interval};
use super::grade::{failure_notes, write_answer};
use super::table::Table;
use crate::engine::notation::new_command;
use crate::engine::text::counted;
use crate::tools::judge::{Comparison, Grade, Grades, Marks};
use crate::tools::output::CsvColumns;
use crate::tools::stats::Share;

const COLUMNS: &str = "bot positions sound mistakes failures unknown accuracy/share accuracy/low accuracy/high \
    exact/share refused fixed broken p";
/// The JSON has them all.
const MAX_BROKEN_LISTED: usize = 20;
const SIGNIFICANT: f64 = 0.05;

#[derive(Serialize)]
struct ComparisonRow<'a> {
    bot: &'a str,
    #[serde(flatten)]
    marks: &'a Marks,
    exact: Option<Share>,
    refused: u64,
    fixed: Option<usize>,
    broken: Option<usize>,
    p: Option<f64>,
}

impl Grades<'_> {
    pub fn csv(&self) -> serde_json::Result<String> {
        CsvColumns::new(COLUMNS).table(self.rows())
    }

    fn rows(&self) -> impl Iterator<Item = ComparisonRow<'_>> {
        let comparisons = [self.grades.first().and_then(|first| first.baseline.as_ref())]
            .into_iter()
            .chain(self.comparisons.iter().map(Some));
        self.grades.iter().zip(comparisons).map(|(grade, comparison)| ComparisonRow {
            bot: &grade.bot,
            marks: &grade.overall,
            exact: grade.exact,
            refused: grade.refused,
            fixed: comparison.map(|comparison| comparison.fixed),
            broken: comparison.map(|comparison| comparison.broken),
            p: comparison.map(|comparison| comparison.p),
        })
    }

    fn table(&self) -> Table {
        let cells = |ComparisonRow { bot, marks, fixed, broken, p, .. }: ComparisonRow<'_>| {
            let sound =
                [bot.to_owned(), percent(marks.accuracy.map(|share| share.share)), share_interval(marks.accuracy)];
            let counts = [Some(marks.mistakes), Some(marks.failures), Some(marks.unknown), fixed, broken];
            let figures = counts.map(|count| count.map(|count| count.to_string())).into_iter().chain([p.map(p_value)]);
            sound.into_iter().chain(figures.map(|cell| cell.unwrap_or(NOTHING.to_owned()))).collect()
        };
        let head = ["Bot", "Sound", "95% interval", "Mistakes", "Failures", "Unknown", "Fixed", "Broken", "p"];
        Table::new(&head, self.rows().map(cells))
    }
}

impl fmt::Display for Grades<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first @ Grade { rules, seed, drawn, .. }) = self.grades.first() else { return Ok(()) };
        writeln!(out, "{}: {}, seed {seed}\n\n{}", rules.title(), counted(*drawn, "position"), self.table())?;
        for Comparison { bot, fixed, broken, p, .. } in &self.comparisons {
            match (*p < SIGNIFICANT, fixed > broken) {
                (true, true) => writeln!(out, "{bot} is sound more often than {}.", first.bot),
                (true, false) => writeln!(out, "{bot} is sound less often than {}.", first.bot),
                (false, _) => writeln!(out, "The difference between {bot} and {} may be chance.", first.bot),
            }?;
        }
        for grade in self.grades {
            failure_notes(grade).try_for_each(|note| writeln!(out, "\n{}: {note}", grade.bot))?;
        }
        for Comparison { bot, broken, broken_answers, .. } in self.comparisons.iter().filter(|it| it.broken > 0) {
            let share =
                if *broken > MAX_BROKEN_LISTED { format!(" ({MAX_BROKEN_LISTED} of {broken})") } else { String::new() };

            writeln!(out, "\nWhat {bot} broke{share}, to paste into `inarow`:\n\n{}", new_command(*rules))?;
            broken_answers.iter().take(MAX_BROKEN_LISTED).try_for_each(|answer| write_answer(answer, *rules, out))?;
        }
        Ok(())
    }
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") }
}
