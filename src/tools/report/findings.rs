//! What a review has found in one game, in words.

use std::collections::BTreeSet;

use super::figures::name_of;
use super::replay::caption;
use crate::engine::explain::{Names, Subject};
use crate::engine::notation::position_command_in;
use crate::engine::review::{Detail, Ply, Review, UNPROVED, counts, describe_loss};
use crate::engine::text::counted;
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
    let (mut findings, names) = (Vec::new(), game.bots.map(|bot| name_of(header, bot)));
    let is_listed = |ply: Ply| lists_all || author == Some(game.bot(ply.mover()));
    for mistake in
        review.mistakes.iter().filter(|mistake| is_listed(mistake.ply) || review.deciding == Some(mistake.ply))
    {
        let (ply, what) = (
            mistake.ply,
            mistake.verdict().clause(mistake.number, position(mistake.ply).board(), notation, Detail::Outcomes),
        );
        let place = if review.deciding == Some(ply) { "Decided at move" } else { "At move" };
        findings.push((ply, format!("{place} {}: {} {what}", ply.ordinal(), mover(ply))));
    }
    let (listed, unlisted): (Vec<_>, Vec<_>) = (review.missed_wins.iter().enumerate())
        .partition(|(place, missed)| is_listed(missed.ply) || *place < MISSED_WINS_LISTED);
    for (_, missed) in listed {
        let (ply, what) = (
            missed.ply,
            missed.verdict().clause(missed.number, position(missed.ply).board(), notation, Detail::Outcomes),
        );
        findings.push((ply, format!("At move {}: {} {what}", ply.ordinal(), mover(ply))));
        findings.extend((!missed.proved).then(|| (ply, format!("  {UNPROVED}"))));
    }
    let plies = BTreeSet::from_iter(findings.iter().map(|&(ply, _)| ply));
    let wording = Names::new(rules, names.clone(), notation);
    let why = |&ply: &Ply| Some((ply, review.explanation(ply)?.sentences(&wording, Subject::It)));
    let reasons = plies.iter().filter_map(why).filter(|(_, sentences)| !sentences.is_empty());
    findings.extend(reasons.map(|(ply, sentences)| (ply, format!("  {}", sentences.join(" ")))));
    findings.extend(
        plies.into_iter().filter_map(|ply| Some((ply, format!("  It thought: {}", game.moves[ply.0].info.as_ref()?)))),
    );
    if let Some(lost) = review.lost_from.as_ref().filter(|lost| review.deciding.is_none() || !lost.line.is_empty()) {
        findings.push((
            lost.ply,
            describe_loss(&position(Ply(game.moves.len())), game.opening, &names, lost, &lost.line, notation),
        ));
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
