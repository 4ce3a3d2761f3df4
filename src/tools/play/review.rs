//! After a game: the mistake that decided it, and the offer to play on from there.

use super::console::Console;
use super::opponent::think;
use super::screen;
use super::series::Series;
use super::stop::Stop;
use crate::engine::computer::DEFAULT_MEGABYTES;
use crate::engine::explain::{Explanation, Subject};
use crate::engine::game::Game;
use crate::engine::review::{Policy, Review, Reviewer};
use crate::engine::text::joined;

const MS_PER_POSITION: u64 = 5000;

pub enum Reviewed {
    /// The position before the mistake, which the person wants to play from.
    PlayOn(Box<Game>),
    Seen,
    NoMistake(&'static str),
}

pub fn review(console: &mut Console<'_>, series: &Series) -> Result<Reviewed, Stop> {
    let (rules, moves, now) = (series.game.rules(), series.game.moves(), console.clock.now());
    let opening = series.start.moves().len();
    let review = think(console, series, now, Default::default(), |_| {
        // Where a review is limited by nodes, it gets those of `inarow review`, and so says the same.
        let ms = (!rules.is_gomoku()).then_some(MS_PER_POSITION);
        let reviewer = Reviewer::new(Policy::for_review(rules, DEFAULT_MEGABYTES, ms).map_err(Stop::Search)?);
        let is_turning_point = |review: &Review, ply| review.turning_point(opening).is_some_and(|(own, _)| own == ply);
        let review = reviewer.review_game(&series.game, opening);
        review
            .and_then(|review| reviewer.explain(&series.game, opening, review, is_turning_point))
            .map_err(Stop::Search)
    })?;
    let Some((ply, verdict)) = review.turning_point(opening) else {
        let why = if review.unknown.is_empty() { "No move was a mistake. " } else { "No mistake was found in time. " };
        return Ok(Reviewed::NoMistake(why));
    };
    let mut shown = series.clone();
    let played_to = |length: usize| Game::from_moves(rules, moves[..length].iter().copied()).map_err(|_| Stop::Left);
    let position = played_to(ply.0)?;
    shown.game = played_to(ply.ordinal())?;
    shown.better = verdict.better().iter().filter_map(|&number| position.board().target(number).ok()).collect();
    let (name, place) = (&series.participant_of(ply.mover()).name, series.place_word());
    let message = format!(
        "Move {}: {name} played {place} {}, and {}.",
        ply.ordinal(),
        series.move_name(moves[ply.0]),
        verdict.effect()
    );
    let why = review.explanation(ply);
    shown.highlights = why.map(Explanation::highlights).unwrap_or_default();
    let reasons = why.into_iter().flat_map(|why| why.sentences(&series.names(), Subject::It));
    let message = joined([message].into_iter().chain(reasons), " ");
    let advice =
        verdict.advice(if series.has_coordinates() { 3 } else { usize::MAX }, |&number| series.move_name(number));
    let draw = |complaint: Option<&str>| {
        let lead = complaint.unwrap_or(&advice);
        screen::finished(&shown, &message, &format!("{lead}Play on from before it? (y/n): "))
    };
    Ok(if console.ask(draw, yes_or_no)? { Reviewed::PlayOn(Box::new(position)) } else { Reviewed::Seen })
}

pub fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please type y for yes or n for no. "),
    }
}
