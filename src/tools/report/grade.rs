//! A grade for a terminal, and as test cases.

use std::fmt;
use std::time::Duration;

use super::diagram::diagram;
use super::figures::{detail_lines, percent, share_interval};
use super::scores::phase_title;
use super::table::Table;
use super::views::FailureNote;
use crate::engine::explain::{Names, Subject, side_names};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::{Notation, new_command, position_command};
use crate::engine::review::{Detail, Valuation, Verdict};
use crate::engine::text::{counted, joined};
use crate::tools::judge::{Comparison, Grade, GradedAnswer, GradedMistake, Mark, Marks};
use crate::tools::output::{CaseResult, TestCase};

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Marks { positions, sound, mistakes, failures, unknown, .. } = self.overall;
        writeln!(
            out,
            "{} at {}: {}, seed {}",
            self.bot,
            self.rules.title(),
            counted(positions, "position"),
            self.seed
        )?;
        let (mistakes, failures) = (counted(mistakes, "mistake"), counted(failures, "failure"));
        writeln!(out, "{sound} sound, {mistakes}, {failures}, {unknown} unknown")?;
        if let count @ 1.. = self.answers.iter().filter(|answer| answer.is_unproved()).count() {
            writeln!(
                out,
                "Unproved among the mistakes: {count}. No win was found after the move, or no loss after another."
            )?;
        }
        if let Some(depth) = self.depth {
            let passed = counted(self.answers.iter().filter(|answer| answer.is_let_pass()).count(), "deeper mistake");
            writeln!(
                out,
                "Only what shows within {} is a mistake here. Counted as sound: {passed}.",
                counted(depth, "move")
            )?;
        }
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
        if self.by_blunder.iter().any(|group| group.marks.mistakes > 0) {
            writeln!(out, "The rows about a win in one count only that blunder, however deep the position is.")?;
        }
        failure_notes(self).try_for_each(|note| writeln!(out, "\n{note}"))?;
        let mut listed = (!self.plainest.is_empty()).then_some("The simplest mistakes");
        if let Some(Comparison { compared, fixed, broken, .. }) = self.baseline {
            writeln!(
                out,
                "\nOf the {} that the baseline has too: {fixed} fixed, {broken} newly broken.",
                counted(compared, "position")
            )?;
            listed = (broken > 0).then_some("What is newly broken, the simplest first");
        }
        if let Some(heading) = listed {
            writeln!(out, "\n{heading}, to paste into `inarow`:\n\n{}", new_command(self.rules))?;
        }
        self.plainest.iter().try_for_each(|mistake| mistake.write(self.rules, !self.by_task.is_empty(), out))?;
        let is_drawn = |answer: &GradedAnswer| self.plainest.iter().any(|mistake| mistake.moves == answer.moves);
        let broken = self.baseline.iter().flat_map(|comparison| &comparison.broken_answers);
        broken.filter(|answer| !is_drawn(answer)).try_for_each(|answer| write_answer(answer, self.rules, out))
    }
}

/// A wrong answer as a comment, and the command that sets its position up.
pub fn write_answer(answer: &GradedAnswer, rules: Rules, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Ok(game) = Game::from_moves(rules, answer.moves.iter().copied()) else { return Ok(()) };
    writeln!(out, "# Bot {} {}.", game.side_to_move().number(), answer.describe(&game, Notation::Moves))?;
    answer.info.iter().try_for_each(|info| writeln!(out, "# It thought: {info}"))?;
    writeln!(out, "{}", position_command(&answer.moves))
}

pub fn failure_notes(grade: &Grade) -> impl Iterator<Item = FailureNote> {
    grade.failed.iter().map(|kind| {
        let (count, place) = (counted(kind.count, "failure"), position_command(&kind.moves));
        FailureNote::new(format!("{count} ({}), first at `{place}`", kind.reason.name()), &kind.detail, None)
    })
}

impl Grade {
    fn table(&self) -> Table {
        let phases = self.by_phase.iter().map(|group| (phase_title(self.rules, group.phase), &group.marks));
        let depths = self.by_depth.iter().map(|group| {
            let range = group.to.map_or(format!("{}+", group.from), |to| format!("{}-{to}", group.from));
            (format!("Look {range} moves ahead"), &group.marks)
        });
        let tasks = ["Wins to find", "Threats to meet", "Quiet wins"]
            .map(String::from)
            .into_iter()
            .zip(self.by_task.iter().map(|group| &group.marks));
        let blunders = ["Take a win in one", "Allow no win in one"]
            .map(String::from)
            .into_iter()
            .zip(self.by_blunder.iter().map(|group| &group.marks));
        // Gomoku's games all end in the first phase.
        let phases = phases.filter(|_| self.by_task.is_empty());
        let groups =
            [("All".to_owned(), &self.overall)].into_iter().chain(tasks).chain(phases).chain(blunders).chain(depths);
        let row = |(label, marks): (String, &Marks)| {
            let sound = percent(marks.accuracy.map(|share| share.share));
            vec![label, marks.positions.to_string(), sound, share_interval(marks.accuracy), percent(marks.random)]
        };
        let head = ["Positions", "Count", "Sound", "95% interval", "Random play"];
        Table::new(&head, groups.filter(|(_, marks)| marks.positions > 0).map(row))
    }
}

impl GradedMistake {
    fn write(&self, rules: Rules, is_tactical: bool, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [(self.before, 0), (self.after, 1)]
            .map(|(value, place)| Valuation { value, plies: self.lengths[place].filter(|_| !is_tactical) });
        let verdict = Verdict::Mistake { before, after, better: self.best.clone() };
        let clause = verdict.clause(self.number, Game::new(rules).board(), Notation::Moves, Detail::Lengths);
        let Ok(game) = Game::from_moves(rules, self.moves.iter().copied()) else { return Ok(()) };
        let (mover, why) = (game.side_to_move(), self.explanation.as_ref());
        writeln!(out, "\n# Bot {} ({}) {clause}.", mover.number(), side_names(rules)[mover.index()])?;
        let sentences = why.into_iter().flat_map(|why| why.sentences(&Names::usual(rules), Subject::It));
        sentences.chain(diagram(&game, Some(self.number), why)).try_for_each(|line| writeln!(out, "# {line}"))?;
        self.info.iter().try_for_each(|info| writeln!(out, "# It thought: {info}"))?;
        if self.line.len() > 1 {
            writeln!(out, "# The forced win: {}", Notation::Moves.line_for_people(rules, &self.line))?;
        }
        writeln!(out, "{}", position_command(&self.moves))
    }
}

/// With several bots, each case begins with its bot's name.
pub fn test_cases(grades: &[Grade]) -> Vec<TestCase> {
    let case = |grade: &Grade, answer: &GradedAnswer| {
        let name = position_command(&answer.moves);
        let result = match Game::from_moves(grade.rules, answer.moves.iter().copied()) {
            Ok(game) if answer.is_wrong() => {
                let cause = answer.failure.iter().flat_map(|failure| detail_lines(&failure.detail));
                let info = answer.info.iter().map(|info| format!("It thought: {info}"));
                let details =
                    joined([new_command(grade.rules), name.clone()].into_iter().chain(cause).chain(info), "\n");
                CaseResult::Failed { summary: answer.describe(&game, Notation::Moves), details }
            }
            _ if answer.verdict == Mark::Unknown => CaseResult::Skipped,
            _ => CaseResult::Passed,
        };
        let name = if grades.len() > 1 { format!("{}: {name}", grade.bot) } else { name };
        TestCase { name, time: Duration::ZERO, result }
    };
    grades.iter().flat_map(|grade| grade.answers.iter().map(|answer| case(grade, answer))).collect()
}
