//! After a game: the mistake that decided it, and the offer to play on from there.

use super::console::Console;
use super::opponent::think;
use super::screen;
use super::series::Series;
use super::stop::Stop;
use crate::engine::computer::DEFAULT_MEGABYTES;
use crate::engine::game::Game;
use crate::engine::text::{any_of, joined};
use crate::tools::judge::{LostPosition, MissedWin, Mistake, Ply, Policy, Review, Reviewer};

const MS_PER_POSITION: u64 = 5000;
/// So many moves of a forced win fit before the question.
const LINE_SHOWN: usize = 4;

pub enum Reviewed {
    /// The position before the mistake, which the person wants to play from.
    PlayOn(Box<Game>),
    Seen,
    NoMistake(&'static str),
}

struct TurningPoint<'a> {
    ply: Ply,
    effect: String,
    best: &'a [usize],
    /// A forced win, if one is known.
    line: &'a [usize],
}

pub fn review(console: &mut Console<'_>, series: &Series) -> Result<Reviewed, Stop> {
    let (rules, moves, now) = (series.game.rules(), series.game.moves(), console.clock.now());
    let review = think(console, series, now, Default::default(), |_| {
        // Where a review is limited by nodes, it gets those of `inarow review`, and so says the same.
        let ms = (!rules.is_gomoku()).then_some(MS_PER_POSITION);
        let reviewer = Reviewer::new(Policy::for_review(rules, DEFAULT_MEGABYTES, ms).map_err(Stop::Search)?);
        reviewer.review(moves, series.start.moves().len()).map_err(Stop::Search)
    })?;
    let Some(TurningPoint { ply, effect, best, line }) = turning_point(&review, series.start.moves().len()) else {
        let why = if review.unknown.is_empty() { "No move was a mistake. " } else { "No mistake was found in time. " };
        return Ok(Reviewed::NoMistake(why));
    };
    let mut shown = series.clone();
    let played_to = |length: usize| Game::from_moves(rules, moves[..length].iter().copied()).map_err(|_| Stop::Left);
    let position = played_to(ply.0)?;
    shown.game = played_to(ply.ordinal())?;
    shown.better = best.iter().filter_map(|&number| position.board().target(number).ok()).collect();
    let (name, place) = (&series.participant_of(ply.mover()).name, series.place_word());
    let message =
        format!("Move {}: {name} played {place} {}, and {effect}.", ply.ordinal(), series.move_name(moves[ply.0]));
    let better = any_of(
        best.iter().take(if series.has_coordinates() { 3 } else { usize::MAX }).map(|&number| series.move_name(number)),
    );
    let mut forced = joined(line.iter().take(LINE_SHOWN).map(|&number| series.move_name(number)), " ");
    forced += if line.len() > LINE_SHOWN { " ..." } else { "." };
    let advice = match (best, line) {
        ([], []) => String::new(),
        ([], _) => format!("The forced win: {forced} "),
        _ => format!("Better: {better}. "),
    };
    let draw = |complaint: Option<&str>| {
        let lead = complaint.unwrap_or(&advice);
        screen::finished(&shown, &message, &format!("{lead}Play on from before it? (y/n): "))
    };
    Ok(if console.ask(draw, yes_or_no)? { Reviewed::PlayOn(Box::new(position)) } else { Reviewed::Seen })
}

/// The move after which a loss is proved, if nothing is proved before it. Or else the last mistake, or missed win.
fn turning_point(review: &Review, opening: usize) -> Option<TurningPoint<'_>> {
    let loss = review.lost_from.as_ref().filter(|lost| lost.ply.0 > opening && review.deciding.is_none());
    let loss = loss.map(|LostPosition { ply, line, alternatives }| TurningPoint {
        ply: Ply(ply.0 - 1),
        effect: "was provably lost from there".to_owned(),
        best: alternatives,
        line,
    });
    let mistake = review.mistakes.last().map(|mistake @ Mistake { ply, best, before, after, .. }| TurningPoint {
        ply: *ply,
        effect: match mistake.is_unproved() {
            true => "did not meet the threat".to_owned(),
            false => format!("turned a {before} into a {after}"),
        },
        best,
        line: &[],
    });
    let missed = review.missed_wins.last().map(|MissedWin { ply, line, proved, .. }| TurningPoint {
        ply: *ply,
        effect: format!("{} a forced win", if *proved { "missed" } else { "may have missed" }),
        best: &[],
        line,
    });
    loss.or(mistake).or(missed)
}

pub fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please type y for yes or n for no. "),
    }
}
