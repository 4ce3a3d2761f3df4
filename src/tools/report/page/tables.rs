//! The page's sections of figures, above and below the viewer.

use maud::{Markup, html};

use super::super::reviews::totals_table;
use super::super::scores::sign_table;
use super::super::table::Table;
use super::names::Names;
use super::{Page, plot};
use crate::engine::text::counted;
use crate::tools::judge::ReviewTotals;

pub fn results(Page { summary, .. }: &Page<'_>, names: &Names) -> Markup {
    html! {
        div.pair {
            section {
                h2 { "Standings" }
                (table("standings", &summary.standings(), names))
                @for line in summary.legend().into_iter().chain(summary.findings()) { p.note { (line) } }
            }
            section {
                h2 { "Ratings" }
                (plot::plot(summary, names))
                p.note { "Elo against " (summary.zero_point()) ". A bar is a 95% interval, and an arrow means that it has no end." }
            }
        }
    }
}

pub fn details(&Page { header, summary, games, author, .. }: &Page<'_>, names: &Names) -> Markup {
    let (mut totals, failure_notes) = (ReviewTotals::of(header), summary.failure_notes(author));
    games.iter().for_each(|(game, review)| ReviewTotals::add(&mut totals, header.settings.rules, game, review));
    let totals = author.map_or(&totals[..], |bot| &totals[bot..=bot]);
    let ranked: Vec<usize> = summary.ranked().map(|(bot, _)| bot).collect();
    let score = |row: usize, column: usize| summary.tally_of(ranked[row], ranked[column])?.score();
    html! {
        @if !games.is_empty() {
            section {
                h2 { "Mistakes in the " (counted(games.len(), "game")) " above" }
                (table("mistakes", &totals_table(totals), names))
                p.note {
                    "A mistake turns a win into a draw or a loss, or a draw into a loss. A game's last one decides it. "
                    "The rate is among the chances: the moves where a mistake was possible."
                }
                @if let Some(signs) = sign_table(header.settings.rules, totals) { (table("signs", &signs, names)) }
            }
        }
        @if !failure_notes.is_empty() {
            section #forfeits {
                h2 { "Forfeits" }
                @for note in &failure_notes {
                    h3 { (note.heading) @if let Some(index) = note.example { " " a href={ "#game-" (index) } { "View" } } }
                    p { (note.cause) }
                    @if !note.output_tail.is_empty() { pre { (note.output_tail.join("\n")) } }
                }
            }
        }
        div.pair hidden[!summary.has_results()] {
            section { h2 { "Cross table" } (shaded_table("cross", &summary.cross_table(), names, score)) }
            section { h2 { "Sides and times" } (table("sides", &summary.sides_and_times(), names)) }
            @if let Some(usage) = summary.usage() { section { h2 { "Resources" } (table("usage", &usage, names)) } }
        }
    }
}

fn table(id: &str, table: &Table, names: &Names) -> Markup {
    shaded_table(id, table, names, |_, _| None)
}

/// `shade` gives a cell's depth of colour, from 0 to 1, by its row and its column of figures.
fn shaded_table(
    id: &str,
    Table { head, rows }: &Table,
    names: &Names,
    shade: impl Fn(usize, usize) -> Option<f64>,
) -> Markup {
    html! {
        p.more hidden aria-hidden="true" { "More columns →" }
        div.scroll { table id=(id) {
            thead { tr { @for title in head { th scope="col" { (names.label(title)) } } } }
            tbody { @for (row, cells) in rows.iter().enumerate() { tr {
                th scope="row" { (names.label(&cells[0])) }
                @for (column, cell) in cells[1..].iter().enumerate() {
                    td style=[shade(row, column).map(|depth| format!("--score:{depth:.2}"))] { (cell) }
                }
            } } }
        } }
    }
}
