//! After a game: the mistake that decided it, and the offer to play on from there.

use std::time::Duration;

use super::console::{Console, Stop};
use super::opponent::think;
use super::screen;
use super::series::Series;
use crate::computer::DEFAULT_MEGABYTES;
use crate::game::Game;
use crate::judge::{Judge, Mistake, Reviewer};
use crate::text::any_of;

const TIME_PER_POSITION: Duration = Duration::from_secs(5);

pub enum Reviewed {
    /// The position before the mistake, which the person wants to play from.
    PlayOn(Box<Game>),
    Seen,
    NoMistake(&'static str),
}

pub fn review(console: &mut Console<'_>, series: &Series) -> Result<Reviewed, Stop> {
    let (rules, moves, now) = (series.game.rules(), series.game.moves(), console.clock.now());
    let review = think(console, series, now, Default::default(), |_| {
        let judge = Judge::new(rules, DEFAULT_MEGABYTES).map_err(Stop::Search)?;
        Ok(Reviewer::new(judge, rules, TIME_PER_POSITION).review(moves, series.start.moves().len()))
    })?;
    let Some(Mistake { ply, best, before, after, .. }) = review.mistakes.last() else {
        let why = if review.unknown.is_empty() { "No move was a mistake. " } else { "No mistake was found in time. " };
        return Ok(Reviewed::NoMistake(why));
    };
    let mut shown = series.clone();
    let played_to = |length: usize| Game::from_moves(rules, moves[..length].iter().copied()).map_err(|_| Stop::Left);
    let position = played_to(ply.0)?;
    shown.game = played_to(ply.ordinal())?;
    shown.better = best.iter().filter_map(|&number| position.board().target(number).ok()).collect();
    let (name, place) = (&series.participant_of(ply.mover()).name, series.place_word());
    let message = format!(
        "Move {}: {name} played {place} {}, and turned a {before} into a {after}.",
        ply.ordinal(),
        moves[ply.0] + 1
    );
    let better = any_of(best.iter().map(|number| (number + 1).to_string()));
    let draw = |complaint: Option<&str>| {
        let lead = complaint.map_or(format!("Better: {better}. "), str::to_owned);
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
