//! After a game: the mistake that decided it, and the offer to play on from there.

use super::console::Console;
use super::opponent::think;
use super::screen;
use super::series::Series;
use super::stop::Stop;
use crate::computer::DEFAULT_MEGABYTES;
use crate::game::Game;
use crate::judge::{LostPosition, Mistake, Ply, Policy, Review, Reviewer};
use crate::text::any_of;

const MS_PER_POSITION: u64 = 5000;

pub enum Reviewed {
    /// The position before the mistake, which the person wants to play from.
    PlayOn(Box<Game>),
    Seen,
    NoMistake(&'static str),
}

pub fn review(console: &mut Console<'_>, series: &Series) -> Result<Reviewed, Stop> {
    let (rules, moves, now) = (series.game.rules(), series.game.moves(), console.clock.now());
    let review = think(console, series, now, Default::default(), |_| {
        let ms = if rules.is_gomoku() { MS_PER_POSITION / 10 } else { MS_PER_POSITION };
        let reviewer = Reviewer::new(Policy::for_review(rules, DEFAULT_MEGABYTES, Some(ms)).map_err(Stop::Search)?);
        reviewer.review(moves, series.start.moves().len()).map_err(Stop::Search)
    })?;
    let Some((ply, effect, best)) = turning_point(&review) else {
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
    let draw = |complaint: Option<&str>| {
        let lead = complaint
            .map_or(if best.is_empty() { String::new() } else { format!("Better: {better}. ") }, str::to_owned);
        screen::finished(&shown, &message, &format!("{lead}Play on from before it? (y/n): "))
    };
    Ok(if console.ask(draw, yes_or_no)? { Reviewed::PlayOn(Box::new(position)) } else { Reviewed::Seen })
}

/// The last mistake or, in gomoku, the move after which a loss is proved: its effect, and better moves.
fn turning_point(review: &Review) -> Option<(Ply, String, &[usize])> {
    match (&review.lost_from, review.mistakes.last()) {
        (Some(LostPosition { ply, alternatives, .. }), _) if ply.0 > 0 && review.unknown.contains(&Ply(ply.0 - 1)) => {
            Some((Ply(ply.0 - 1), "was provably lost from there".to_owned(), alternatives))
        }
        (_, mistake) => mistake.map(|Mistake { ply, best, before, after, .. }| {
            (*ply, format!("turned a {before} into a {after}"), &best[..])
        }),
    }
}

pub fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please type y for yes or n for no. "),
    }
}
