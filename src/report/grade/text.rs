//! A grade for a terminal.

use std::fmt;

use super::super::figures::{NOTHING, game_title, percent};
use super::super::table::Table;
use super::super::views::FailureNote;
use super::{Grade, GradedMistake, Marks};
use crate::game::Player;
use crate::notation::{new_command, position_command};
use crate::text::{any_of, counted};

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Marks { positions, sound, mistakes, failures, unknown, .. } = self.overall;
        writeln!(
            out,
            "{} at {}: {}, seed {}",
            self.bot,
            game_title(self.rules),
            counted(positions, "position"),
            self.seed
        )?;
        let (mistakes, failures) = (counted(mistakes, "mistake"), counted(failures, "failure"));
        writeln!(out, "{sound} sound, {mistakes}, {failures}, {unknown} unknown")?;
        if let Some(exact) = self.exact {
            writeln!(out, "With the best exact score (the perfect-move rate): {}.", percent(Some(exact.share)))?;
        }
        if self.refused > 0 {
            writeln!(out, "Refused as illegal, retries included: {}.", counted(self.refused, "move"))?;
        }
        if self.unproved > 0 {
            writeln!(out, "Not asked, as their outcome is unknown: {}.", counted(self.unproved, "more position"))?;
        }
        if self.drawn < self.asked_for {
            writeln!(out, "This board gave only {} of the {} positions wanted.", self.drawn, self.asked_for)?;
        }
        if positions > 0 {
            write!(out, "\n{}", self.table())?;
        }
        for kind in &self.failed {
            let (count, place) = (counted(kind.count, "failure"), position_command(&kind.moves));
            writeln!(
                out,
                "\n{}",
                FailureNote::new(format!("{count} ({}), first at `{place}`", kind.reason.name()), &kind.detail, None)
            )?;
        }
        if !self.plainest.is_empty() {
            writeln!(out, "\nThe simplest mistakes, to paste into `inarow`:\n\n{}", new_command(self.rules))?;
        }
        self.plainest.iter().try_for_each(|mistake| write!(out, "{mistake}"))
    }
}

impl Grade {
    fn table(&self) -> Table {
        let phases = self.by_phase.iter().map(|group| {
            let plies = group.phase.plies(self.rules.cell_count());
            (format!("After {}-{} moves", plies.start, plies.end.saturating_sub(1)), &group.marks)
        });
        let depths = self.by_depth.iter().map(|group| {
            let range = group.to.map_or(format!("{}+", group.from), |to| format!("{}-{to}", group.from));
            (format!("Look {range} moves ahead"), &group.marks)
        });
        let groups = [("All".to_owned(), &self.overall)].into_iter().chain(phases).chain(depths);
        let row = |(label, marks): (String, &Marks)| {
            let range =
                marks.accuracy.map(|share| format!("{} to {}", percent(Some(share.low)), percent(Some(share.high))));
            let sound = percent(marks.accuracy.map(|share| share.share));
            vec![label, marks.positions.to_string(), sound, range.unwrap_or(NOTHING.to_owned()), percent(marks.random)]
        };
        let head = ["Positions", "Count", "Sound", "95% interval", "Random play"];
        Table::new(&head, groups.filter(|(_, marks)| marks.positions > 0).map(row))
    }
}

impl fmt::Display for GradedMistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = |plies: Option<usize>| plies.map(|plies| format!(" in {plies}")).unwrap_or_default();
        let Self { number, before, after, .. } = *self;
        let (side, best) = (Player::after(self.moves.len()).number(), any_of(self.best.iter().map(usize::to_string)));
        let (before_in, after_in) = (within(self.win_in), within(self.loss_in));
        writeln!(
            out,
            "# Bot {side} played {number}, from a {before}{before_in} to a {after}{after_in}; {best} keeps the {before}."
        )?;
        writeln!(out, "{}", position_command(&self.moves))
    }
}
