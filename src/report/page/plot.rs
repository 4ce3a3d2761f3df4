//! The ratings as dots on one scale, with their intervals. It is plain HTML, so its text never shrinks.

use maud::{Markup, html};

use super::super::Summary;
use super::super::figures::{interval, shown, signed};
use crate::stats::Rating;

struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    /// It holds zero and every figure, with room for an interval that is open at one end.
    fn around(figures: impl Iterator<Item = f64>) -> Self {
        let (low, high) = figures.fold((-5.0_f64, 5.0_f64), |(low, high), elo| (low.min(elo), high.max(elo)));
        let margin = (high - low) / 8.0;
        let rough = (high - low) / 4.0;
        let decade = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= rough).unwrap_or(10.0) * decade;
        Self { low: low - margin, high: high + margin, step }
    }

    fn percent(&self, elo: f64) -> f64 {
        100.0 * (elo - self.low) / (self.high - self.low)
    }

    fn at(&self, elo: f64) -> String {
        format!("left:{:.2}%", self.percent(elo))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        ((self.low / self.step).ceil() as i64..=(self.high / self.step).floor() as i64)
            .map(|tick| tick as f64 * self.step)
    }
}

pub fn plot(summary: &Summary) -> Markup {
    let figures = |rating: Rating| [rating.elo, rating.low, rating.high].into_iter().flatten();
    let scale = Scale::around(summary.ranked().flat_map(|(_, bot)| figures(bot.rating)));
    html! {
        div #ratings .plot {
            @for (_, bot) in summary.ranked() {
                span.name { (shown(&bot.name)) }
                (track(&bot.rating, &scale))
                span.figure { @if let Some(elo) = bot.rating.elo { (signed(elo, 0)) } @else { (interval(&bot.rating).unwrap_or_default()) } }
            }
            span {}
            div.axis { @for tick in scale.ticks() { span style=(scale.at(tick)) { (signed(tick, 0)) } } }
        }
    }
}

fn track(rating: &Rating, scale: &Scale) -> Markup {
    let [left, right] =
        [rating.low.unwrap_or(scale.low), rating.high.unwrap_or(scale.high)].map(|end| scale.percent(end));
    html! {
        div.track {
            @for tick in scale.ticks() { i.tick.zero[tick == 0.0] style=(scale.at(tick)) {} }
            @if let Some(words) = interval(rating) {
                i.range.open-low[rating.low.is_none()].open-high[rating.high.is_none()]
                    title=(words) style={ "left:" (format!("{left:.2}%;right:{:.2}%", 100.0 - right)) } {}
            }
            @if let Some(elo) = rating.elo { i.dot style=(scale.at(elo)) {} }
        }
    }
}
