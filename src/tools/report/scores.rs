//! How well the bots' own scores told the truth, in words.

use super::figures::{NOTHING, percent, shown};
use super::table::Table;
use crate::engine::game::Rules;
use crate::engine::notation::{new_command, position_command};
use crate::engine::review::Phase;
use crate::tools::judge::{ReviewTotals, SignCounts, WrongScore};

/// Nothing unless a bot has given scores.
pub fn sign_table(rules: Rules, totals: &[ReviewTotals]) -> Option<Table> {
    let cell = |&SignCounts { positions, right, .. }: &SignCounts| match positions {
        0 => NOTHING.to_owned(),
        _ => format!("{} of {positions}", percent(Some(right as f64 / positions as f64))),
    };
    let row = |sums: &ReviewTotals| {
        Some([shown(&sums.name)].into_iter().chain(sums.scores.as_ref()?.by_phase.iter().map(cell)).collect())
    };
    let head = ["Its score had the right sign".to_owned()]
        .into_iter()
        .chain(Phase::ALL.map(|phase| phase_title(rules, phase)))
        .collect();
    Some(Table { head, rows: totals.iter().filter_map(row).collect() }).filter(|table| !table.rows.is_empty())
}

pub fn phase_title(rules: Rules, phase: Phase) -> String {
    let plies = phase.plies(rules.cell_count());
    format!("After {}-{} moves", plies.start, plies.end.saturating_sub(1))
}

pub fn surest_wrong(rules: Rules, sums: &ReviewTotals) -> Option<String> {
    let wrong = Some(&sums.scores.as_ref()?.surest_wrong).filter(|wrong| !wrong.is_empty())?;
    let mut text = format!(
        "Where {} was surest and wrong, to paste into `inarow`:\n\n{}\n",
        shown(&sums.name),
        new_command(rules)
    );
    for WrongScore { game, ply, moves, outcome, info, .. } in wrong {
        text += &format!(
            "# Game {game}, move {}: a {outcome}, and it thought: {info}\n{}\n",
            ply.ordinal(),
            position_command(moves)
        );
    }
    Some(text)
}
