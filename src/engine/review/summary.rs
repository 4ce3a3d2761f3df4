//! What a review has found in a whole game, in words.

use super::{LostPosition, Review};
use crate::engine::game::Game;
use crate::engine::notation::Notation;
use crate::engine::text::{any_of, counted};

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

/// `names` are those of bot 1 and bot 2. It names `line`, the forced win, unless that is empty.
pub fn describe_loss(
    game: &Game,
    opening: usize,
    names: &[String; 2],
    LostPosition { ply, alternatives, .. }: &LostPosition,
    line: &[usize],
    notation: Notation,
) -> String {
    let rules = game.rules();
    let loser = game.status().winner().map_or("", |winner| &names[winner.opponent().index()]);
    let empty = Game::new(rules);
    let name = |&number: &usize| notation.name_for_people(empty.board(), number);
    let mut text = match ply.0 {
        0 => format!("{loser} was lost from the start, against perfect play"),
        ply if ply == opening => {
            format!("{loser} was already lost after the given opening of {}", counted(ply, "move"))
        }
        ply if rules.has_gravity() => format!("{loser} was provably lost from move {ply}"),
        ply => format!("{loser} was provably lost from move {ply}, at {}", name(&game.moves()[ply - 1])),
    };
    if !line.is_empty() {
        text += &format!(". The forced win: {}", notation.line_for_people(rules, line));
    }
    if !alternatives.is_empty() {
        text += &format!(". It would not lose after {} instead", any_of(alternatives.iter().map(name)));
    }
    text
}
