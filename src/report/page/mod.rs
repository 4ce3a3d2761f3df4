//! The report as one HTML file that needs no network. `maud` escapes all that is put into it, and
//! the script only ever sets text.

mod data;
mod plot;
mod sample;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::{game_title, name_of};
use super::table::Table;
use super::{Reviews, Summary};
use crate::judge::Review;
use crate::record::{Header, PlayedGame};
use crate::text::{counted, shortened};
pub use sample::Sample;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const BUTTONS: [(&str, &str, &str); 4] =
    [("first", "Start", "|‹"), ("previous", "Previous move", "‹"), ("next", "Next move", "›"), ("last", "End", "›|")];

pub fn page(header: &Header, summary: &Summary, games: &[(PlayedGame, Review)]) -> serde_json::Result<String> {
    let title = match header.settings.bots.len() {
        2 => format!("{} vs {}", name_of(header, 0), name_of(header, 1)),
        count if header.is_imported => format!("Games of {count} players"),
        count if header.settings.gauntlet => format!("{} against {}", name_of(header, 0), counted(count - 1, "bot")),
        count => format!("A round robin of {count} bots"),
    };
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) " · " (game_title(header.settings.rules)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header { h1 { (title) } p.muted { (summary.headline()) @if !header.is_imported { " · " (conditions(header)) } } }
                main {
                    @for caution in summary.cautions() { p.caution { (caution) } }
                    @if summary.has_results() || !header.is_imported { (results(header, summary)) }
                    @if !games.is_empty() { (viewer(header, summary, games)) }
                    (details(header, summary, games))
                }
                footer.muted { "Made by inarow " (env!("CARGO_PKG_VERSION")) }
                @if !games.is_empty() {
                    script #data type="application/json" { (PreEscaped(data::json(header, games)?)) }
                    script type="module" { (PreEscaped(include_str!("drawing.js"))) (PreEscaped(include_str!("viewer.js"))) }
                }
            }
        }
    };
    Ok(markup.into_string())
}

fn conditions(header: &Header) -> String {
    let (settings, time_control) = (&header.settings, header.settings.time_control);
    let bank =
        if time_control.bank_ms > 0 { format!(" and {} ms in the bank", time_control.bank_ms) } else { String::new() };
    let fair = if settings.resources.fair { " · a core for each game" } else { "" };
    let memory = settings.resources.memory_mb.map(|limit| format!(" · at most {limit} MB")).unwrap_or_default();
    format!(
        "{} ms a move{bank}{fair}{memory} · openings {} · seed {}",
        time_control.move_ms,
        shortened(&settings.openings, 30),
        settings.seed
    )
}

fn results(header: &Header, summary: &Summary) -> Markup {
    let zero = if header.settings.bots.len() == 2 { name_of(header, 1) } else { "the mean".to_owned() };
    html! {
        div.pair {
            section {
                h2 { "Standings" }
                (table("standings", &summary.standings()))
                @for finding in summary.findings() { p.note { (finding) } }
            }
            section {
                h2 { "Ratings" }
                (plot::plot(summary))
                p.note { "Elo against " (zero) ". A bar is a 95% interval, and an arrow means that it has no end." }
            }
        }
    }
}

fn viewer(header: &Header, summary: &Summary, games: &[(PlayedGame, Review)]) -> Markup {
    html! {
        section #viewer {
            h2 { "Games" }
            p.note #sample {
                @if games.len() as u64 == summary.games {
                    "Every game is here. "
                } @else {
                    "A random sample of " (games.len()) " of the " (summary.games) " games. "
                    @if !summary.forfeits.is_empty() { "It includes one of each kind of forfeit. " }
                }
                @match games.iter().map(|(_, review)| review.unknown.len()).sum() {
                    0_usize => "Every move is judged by perfect play. ",
                    count => { (counted(count, "move")) " could not be judged, and may be mistakes. They have a dashed outline. " },
                }
                span.keys { "← and → step through a game; Shift with them jumps between mistakes." }
            }
            noscript { p.caution { "The game viewer needs JavaScript." } }
            div.games {
                div.chooser {
                    div.filters {
                        label { "Bot" select #bot-filter {
                            option value="" { "Any" }
                            @for bot in 0..header.settings.bots.len() { option value=(bot) { (name_of(header, bot)) } }
                        } }
                        label { "Result" select #result-filter {
                            option value="" { "Any" }
                            @for result in ["won", "drawn", "lost", "forfeit"] { option value=(result) {} }
                        } }
                    }
                    p #count .note {}
                    div #list {}
                }
                div.stage {
                    div #players {}
                    svg #board role="img" {}
                    div.buttons {
                        @for (id, label, sign) in BUTTONS {
                            button id=(id) aria-label=(label) title=(label) { (sign) }
                        }
                        button #mistake { "Next mistake" }
                    }
                }
                div.analysis {
                    div #comment aria-live="polite" {}
                    h3 { "Outcome under perfect play" }
                    div.chart { div #levels {} div #outlook {} }
                    h3 { "Moves" }
                    div #moves {}
                }
            }
        }
    }
}

fn details(header: &Header, summary: &Summary, games: &[(PlayedGame, Review)]) -> Markup {
    let (mut reviews, failure_notes) = (Reviews::new(header), summary.failure_notes());
    games.iter().for_each(|(game, review)| reviews.add(game, review));
    let ranked: Vec<usize> = summary.ranked().map(|(bot, _)| bot).collect();
    let score = |row: usize, column: usize| summary.tally_of(ranked[row], ranked[column])?.score();
    html! {
        div.pair hidden[!summary.has_results()] {
            section { h2 { "Cross table" } (shaded_table("cross", &summary.cross_table(), score)) }
            section { h2 { "Sides and times" } (table("sides", &summary.sides_and_times())) }
            @if let Some(usage) = summary.usage() { section { h2 { "Resources" } (table("usage", &usage)) } }
        }
        @if !games.is_empty() {
            section {
                h2 { "Mistakes in the " (counted(games.len(), "game")) " above" }
                (table("mistakes", &reviews.table()))
                p.note { "A mistake turns a win into a draw or a loss, or a draw into a loss. A game's last one decides it. " "The rate is among the chances: the moves where a mistake was possible." }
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
    }
}

fn table(id: &str, table: &Table) -> Markup {
    shaded_table(id, table, |_, _| None)
}

/// `shade` gives a cell's depth of colour, from 0 to 1, by its row and its column of figures.
fn shaded_table(id: &str, Table { head, rows }: &Table, shade: impl Fn(usize, usize) -> Option<f64>) -> Markup {
    html! {
        div.scroll { table id=(id) {
            thead { tr { @for title in head { th scope="col" { (title) } } } }
            tbody { @for (row, cells) in rows.iter().enumerate() { tr {
                th scope="row" { (cells[0]) }
                @for (column, cell) in cells[1..].iter().enumerate() {
                    td style=[shade(row, column).map(|depth| format!("--score:{depth:.2}"))] { (cell) }
                }
            } } }
        } }
    }
}
