//! Which areas of the rules a script relies on, so that a bug in one does not fail the checks of the others.

use super::area::Area;
use super::comparison::Compare;
use super::reference::{Script, has_wrapped_line, is_new, is_query, play, verb};
use super::runner::Failure;
use crate::engine::game::{Player, Status};

/// Those of each command, the most basic first.
fn areas_of(script: &[String]) -> Vec<Vec<Area>> {
    let (mut all, mut lasting, mut in_a_row) = (Vec::new(), Vec::new(), 0);
    for (place, (command, reply)) in script.iter().zip(play(script).0).enumerate() {
        let mut areas = reply.ending;
        match verb(command) {
            "new" if place > 0 => lasting = vec![Area::Restart],
            "undo" => lasting.push(Area::Command("undo")),
            "position" => lasting.push(Area::Command("position")),
            "show" | "status" => areas.push(Area::Queries),
            other => areas.extend(
                ["legal", "turn", "history", "board"].into_iter().find(|&name| name == other).map(Area::Command),
            ),
        }
        areas.extend(match reply.refusal {
            Some("out_of_bounds") => Some(Area::OffTheBoard),
            Some("occupied" | "column_full") => Some(Area::Taken),
            Some("game_over") => Some(Area::AfterTheEnd),
            _ => None,
        });
        if !is_query(command) {
            in_a_row = if reply.refusal.is_some() { in_a_row + 1 } else { 0 };
        }
        lasting.extend((in_a_row == 2).then_some(Area::RepeatedRefusals));
        areas.extend(&lasting);
        if lasting.contains(&Area::AfterRefusal) && reply.free_cells <= 1 {
            areas.push(Area::LateRefusal);
        }
        // Where one game affects the next, any command may fail.
        areas.sort_by_key(|&area| area != Area::Restart);
        all.push(areas);
        if reply.refusal.is_some_and(|code| code != "game_over") && !lasting.contains(&Area::AfterRefusal) {
            lasting.push(Area::AfterRefusal);
        }
    }
    all
}

/// The areas in which a bug would explain the failure, the likeliest first.
pub fn suspects(Failure { script, mismatch }: &Failure, compare: Compare) -> Vec<Area> {
    // Where only statuses are compared, `status` shows what the command before it has done.
    let is_evidence = |command: &String| compare == Compare::Status && command == "status";
    let last = script.iter().rposition(|command| !is_evidence(command)).unwrap_or(0);
    let mut areas = areas_of(script).swap_remove(last);
    if mismatch.claims_a_win() && !is_new(&script[last]) {
        let mut first = Area::NEAR_MISSES.to_vec();
        match play(script).1.filter(|game| game.status().winner().is_none()) {
            None => first = vec![Area::Winner],
            Some(game) if has_wrapped_line(&game, &[game.last_mover()]) => first.reverse(),
            Some(_) => {}
        }
        let place = usize::from(areas.contains(&Area::Restart));
        areas.splice(place..place, first);
    } else if mismatch.line.as_deref() == Some(Status::Draw.as_str()) && !areas.contains(&Area::Draw) {
        let place = areas.iter().position(|area| Area::AFTER_REFUSALS.contains(area));
        areas.insert(place.unwrap_or(areas.len()), Area::Draw);
    }
    areas
}

/// The part of a script of the check for `own` that relies on nothing `broken`. Nothing if that no longer checks it.
pub fn avoiding(broken: &[Area], own: Area, script: &[String]) -> Option<Script> {
    let (all, is_broken) = (areas_of(script), |area: &Area| broken.contains(area));
    let is_on_topic = |areas: &Vec<Area>| areas.contains(&own);
    let (mut kept, mut has_topic, mut is_whole) = (Script::new(), false, true);
    for (command, areas) in script.iter().zip(&all) {
        match areas.iter().any(is_broken) {
            true if is_query(command) => continue,
            true => is_whole = false,
            false if is_whole => {
                kept.push(command.clone());
                has_topic |= is_on_topic(areas);
            }
            false => {}
        }
    }
    let is_fit = if all.iter().any(is_on_topic) && own != Area::Queries { has_topic } else { is_whole };
    let wraps = || play(&kept).1.is_some_and(|game| has_wrapped_line(&game, &Player::BOTH));
    (is_fit && !(is_broken(&Area::WrappedLine) && wraps())).then_some(kept)
}
