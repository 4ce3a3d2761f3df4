//! The ratings as dots on one scale, with their intervals. It is plain HTML, so its text never shrinks.

use maud::{Markup, html};

use super::super::Summary;
use super::super::figures::{interval, shown, signed};
use super::names::Names;
use crate::tools::stats::Rating;

struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    /// It holds every figure, with room for an interval that is open at one end.
    fn around(figures: Vec<f64>) -> Self {
        let [low, high] =
            [f64::min, f64::max].map(|extreme| figures.iter().copied().reduce(extreme).unwrap_or_default());
        let (low, high) = (low - 5.0, high + 5.0);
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

pub fn plot(summary: &Summary, names: &Names) -> Markup {
    let ratings = || summary.ranked().map(|(_, bot)| bot.rating);
    let figures = ratings().flat_map(|rating| [rating.elo, rating.low, rating.high]).flatten();
    // After a sweep there is only a bound, which a few games put on the far side of the opponent. The bar must
    // still lie mostly on the side that the games point to.
    let opponent = ratings().find_map(|rating| rating.elo).unwrap_or_default();
    let open_ends = ratings().filter(|rating| rating.elo.is_none()).filter_map(|rating| {
        let reach = |bound: f64| 2.0 * (bound - opponent).abs();
        rating.low.map(|low| opponent + reach(low)).or(rating.high.map(|high| opponent - reach(high)))
    });
    let scale = Scale::around(figures.chain(open_ends).collect());
    html! {
        div #ratings .plot {
            @for (_, bot) in summary.ranked() {
                span.name { (names.label(&shown(&bot.name))) }
                (track(&bot.rating, &scale))
                span.figure {
                    @match bot.rating {
                        Rating { elo: Some(elo), .. } => (signed(elo, 0)),
                        Rating { low: Some(_), .. } => "won all",
                        Rating { high: Some(_), .. } => "lost all",
                        _ => "not rated",
                    }
                }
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
