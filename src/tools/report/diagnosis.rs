//! A diagnosis for a terminal, and several for a spreadsheet.

use std::fmt;

use serde::Serialize;

use super::diagram::diagram;
use super::figures::{detail_lines, shown};
use crate::engine::explain::{Names, Subject, side_names};
use crate::engine::game::{Game, Reason, Rules};
use crate::engine::notation::{Notation, position_command};
use crate::engine::text::{any_of, counted, joined, printable};
use crate::tools::diagnose::{Defeat, Diagnosis, Example, Finding};
use crate::tools::output::CsvColumns;

/// Where more moves are right, only the wrong one is of interest.
const MAX_NAMED: usize = 3;
const COLUMNS: &str = "bot findings kinds horizon random deterministic unbeatable beaten_in asked text";

#[derive(Serialize)]
struct DiagnosisRow<'a> {
    bot: &'a str,
    findings: usize,
    kinds: String,
    horizon: Option<usize>,
    random: bool,
    deterministic: Option<bool>,
    unbeatable: Option<bool>,
    beaten_in: Option<usize>,
    asked: usize,
    text: String,
}

pub fn diagnoses_csv(diagnoses: &[Diagnosis]) -> serde_json::Result<String> {
    CsvColumns::new(COLUMNS).table(diagnoses.iter().map(|diagnosis| {
        let &Diagnosis { horizon, random, deterministic, unbeatable, asked, ref findings, .. } = diagnosis;
        let told = joined(findings.iter().flat_map(|finding| &finding.sentences), " ");
        DiagnosisRow {
            bot: &diagnosis.bot,
            findings: findings.len(),
            kinds: joined(findings.iter().map(|finding| finding.kind), " "),
            horizon,
            random,
            deterministic,
            unbeatable,
            beaten_in: diagnosis.beaten_by.as_ref().map(|defeat| defeat.moves.len()),
            asked,
            text: if findings.is_empty() { diagnosis.summary.clone() } else { told },
        }
    }))
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, asked) = (self.rules, counted(self.asked, "position"));
        writeln!(out, "{} at {}: {asked} asked, seed {}", shown(&self.bot), rules.title(), self.seed)?;
        for Finding { kind, sentences: [headline, seen, advice], positions, .. } in &self.findings {
            writeln!(out, "\nFinding ({kind}): {headline}\n{}", printable(seen))?;
            positions.iter().take(1).try_for_each(|example| write_example(example, rules, out))?;
            writeln!(out, "\nThe cause is likely, not proved. {advice}")?;
        }
        if self.random {
            return writeln!(out, "\n{}", self.summary);
        }
        if self.findings.is_empty() {
            writeln!(out, "\nNo finding. {}", self.summary)?;
            if self.beyond_horizon.is_some() {
                writeln!(out, "If it is meant to see that far, it has a bug, but its wrong answers show no pattern.")?;
            }
            self.beyond_horizon.iter().try_for_each(|example| write_example(example, rules, out))?;
        }
        match (&self.beaten_by, self.unbeatable) {
            (Some(defeat), _) => writeln!(out, "\n{}", defeat_words(defeat, rules))?,
            (None, Some(true)) => writeln!(out, "\nIt is unbeatable: as either side, it lost in no line of play.")?,
            _ if self.deterministic.is_some() => {
                return writeln!(out, "\nNone of the few games that were tried beat it.");
            }
            _ => return Ok(()),
        }
        match (self.deterministic, self.unbeatable) {
            (Some(false), Some(true)) => writeln!(
                out,
                "But its moves vary, and each position was asked once. So that is proved only of the moves that it chose this time."
            ),
            (Some(false), _) => writeln!(out, "Its moves vary, so it may not play this game again."),
            _ => Ok(()),
        }
    }
}

fn write_example(example: &Example, rules: Rules, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Ok(game) = Game::from_moves(rules, example.moves.iter().copied()) else { return Ok(()) };
    let (why, name) =
        (example.explanation.as_ref(), |&number: &usize| Notation::Moves.name_for_people(game.board(), number));
    let played =
        example.number.as_ref().map_or("made no legal move".to_owned(), |number| format!("played {}", name(number)));
    let is_wrong = (1..=MAX_NAMED).contains(&example.best.len())
        && example.number.is_none_or(|number| !example.best.contains(&number));
    let right = is_wrong.then(|| format!(", and not {}", any_of(example.best.iter().map(name))));
    let mut lines = vec![format!(
        "As {}, it {played}{}.",
        side_names(rules)[game.side_to_move().index()],
        right.unwrap_or_default()
    )];
    lines.extend(why.into_iter().flat_map(|why| why.sentences(&Names::usual(rules), Subject::Named)));
    lines.extend(example.info.iter().map(|info| format!("It thought: {info}")));
    lines.extend(example.failure.iter().flat_map(|failure| detail_lines(failure)));
    lines.push(position_command(&example.moves));
    writeln!(out, "\n  {}\n\n  {}", joined(diagram(&game, example.number, why), "\n  "), joined(lines, "\n  "))
}

fn defeat_words(Defeat { moves, bot, reason }: &Defeat, rules: Rules) -> String {
    let side = side_names(rules)[usize::from(*bot) - 1];
    let end =
        if *reason == Reason::Line { String::new() } else { format!(", after which it failed ({})", reason.name()) };
    let search = if rules.cell_count() <= 9 {
        "The shortest game that beats it"
    } else {
        "The shortest game that was found to beat it"
    };
    format!("{search} has {}{end}. The bot played {side}:\n  {}", counted(moves.len(), "move"), position_command(moves))
}
