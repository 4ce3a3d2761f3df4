//! What a review has found in one game, in words.

use std::collections::BTreeSet;

use super::figures::name_of;
use super::replay::caption;
use crate::engine::game::Game;
use crate::engine::notation::{Notation, position_command_in};
use crate::engine::text::{any_of, counted};
use crate::tools::judge::{LostPosition, Ply, Review, UNPROVED};
use crate::tools::record::{Header, PlayedGame};

/// Without `lists_all`, the others are only counted.
const MISSED_WINS_LISTED: usize = 2;

/// What decided the game and each mistake of `author`, or with `lists_all` each finding and the command that sets it up.
pub fn game_text(
    header: &Header,
    game: &PlayedGame,
    review: &Review,
    lists_all: bool,
    author: Option<usize>,
) -> String {
    let (rules, notation) = (header.settings.rules, game.notation());
    let position = |ply: Ply| game.position(rules, ply.0);
    let mover = |ply: Ply| name_of(header, game.bot(ply.mover()));
    let mut findings = Vec::new();
    let is_listed = |ply: Ply| lists_all || author == Some(game.bot(ply.mover()));
    for mistake in
        review.mistakes.iter().filter(|mistake| is_listed(mistake.ply) || review.deciding == Some(mistake.ply))
    {
        let (ply, what) = (mistake.ply, mistake.describe(position(mistake.ply).board(), notation));
        let place = if review.deciding == Some(ply) { "Decided at move" } else { "At move" };
        findings.push((ply, format!("{place} {}: {} {what}", ply.ordinal(), mover(ply))));
    }
    let (listed, unlisted): (Vec<_>, Vec<_>) = (review.missed_wins.iter().enumerate())
        .partition(|(place, missed)| is_listed(missed.ply) || *place < MISSED_WINS_LISTED);
    for (_, missed) in listed {
        let (ply, what) = (missed.ply, missed.describe(position(missed.ply).board(), notation));
        findings.push((ply, format!("At move {}: {} {what}", ply.ordinal(), mover(ply))));
        findings.extend((!missed.proved).then(|| (ply, format!("  {UNPROVED}"))));
    }
    let plies = BTreeSet::from_iter(findings.iter().map(|&(ply, _)| ply));
    findings.extend(
        plies.into_iter().filter_map(|ply| Some((ply, format!("  It thought: {}", game.moves[ply.0].info.as_ref()?)))),
    );
    if let Some(lost) = review.lost_from.as_ref().filter(|lost| review.deciding.is_none() || !lost.line.is_empty()) {
        findings.push((lost.ply, describe_loss(header, game, lost, &lost.line, notation)));
    }
    findings.sort_by_key(|&(ply, _)| ply);
    let mut text = format!("{}; {}\n", caption(header, game), counts(review));
    for at_one_ply in findings.chunk_by(|(ply, _), (next, _)| ply == next) {
        text.extend(at_one_ply.iter().map(|(_, words)| format!("  {words}\n")));
        if lists_all {
            text += &format!("    {}\n", position_command_in(notation, &position(at_one_ply[0].0)));
        }
    }
    if !unlisted.is_empty() {
        text += &format!("  Not listed: {}\n", counted(unlisted.len(), "more missed win"));
    }
    text
}

pub fn counts(review: &Review) -> String {
    let mut text = counted(review.mistakes.len(), "mistake");
    match review.mistakes.iter().filter(|mistake| mistake.is_unproved()).count() {
        0 if review.unknown.is_empty() => {}
        0 => text += " proved",
        count => text += &format!(" ({count} unproved)"),
    }
    if !review.missed_wins.is_empty() {
        text += &format!(", {} missed", counted(review.missed_wins.len(), "forced win"));
    }
    if let count @ 1.. = review.missed_wins.iter().filter(|missed| !missed.proved).count() {
        text += &format!(" ({count} unproved)");
    }
    if !review.unknown.is_empty() {
        text += &format!(", {} not judged", counted(review.unknown.len(), "move"));
    }
    text
}

/// It names `line`, the forced win, unless that is empty.
pub fn describe_loss(
    header: &Header,
    game: &PlayedGame,
    LostPosition { ply, alternatives, .. }: &LostPosition,
    line: &[usize],
    notation: Notation,
) -> String {
    let rules = header.settings.rules;
    let loser = game.winner.map(|winner| name_of(header, game.bot(winner.opponent()))).unwrap_or_default();
    let empty = Game::new(rules);
    let name = |&number: &usize| notation.name_for_people(empty.board(), number);
    let mut text = match ply.0 {
        0 => format!("{loser} was lost from the start, against perfect play"),
        ply if ply == game.opening => {
            format!("{loser} was already lost after the given opening of {}", counted(ply, "move"))
        }
        ply if rules.has_gravity() => format!("{loser} was provably lost from move {ply}"),
        ply => format!("{loser} was provably lost from move {ply}, at {}", name(&game.moves[ply - 1].number)),
    };
    if !line.is_empty() {
        text += &format!(". The forced win: {}", notation.line_for_people(rules, line));
    }
    if !alternatives.is_empty() {
        text += &format!(". It would not lose after {} instead", any_of(alternatives.iter().map(name)));
    }
    text
}
