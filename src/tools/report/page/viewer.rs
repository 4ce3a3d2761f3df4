//! The frame of the game viewer, which its scripts fill in.

use maud::{Markup, html};

use super::Page;
use super::names::Names;
use crate::engine::text::counted;

const STEPS: [(&str, &str, &str); 4] =
    [("first", "Start", "|‹"), ("previous", "Previous move", "‹"), ("next", "Next move", "›"), ("last", "End", "›|")];

pub fn viewer(page: &Page<'_>, names: &Names) -> Markup {
    html! {
        section #viewer {
            h2 { "Games" }
            (scope(page, names))
            noscript { p.caution { "The game viewer needs JavaScript." } }
            div.games {
                div.chooser {
                    input #bot-search type="search" placeholder="Part of a bot's name" aria-label="Find a bot"
                        hidden[names.whole.len() <= 2];
                    p #bot-matches .note role="status" hidden {}
                    div.filters {
                        label { "Bot" select #bot-filter {
                            option value="" { "Any" }
                            // Typing finds an option by its start.
                            @for (bot, short) in names.short.iter().enumerate() {
                                option value=(bot) title=(names.whole[bot]) { (short.trim_start_matches('…')) }
                            }
                        } }
                        label { "Result" select #result-filter {
                            @for result in ["any", "won", "drawn", "lost", "forfeit"] { option value=(result) {} }
                        } }
                    }
                    p #count .note {}
                    div #list role="group" aria-label="Games" {}
                }
                div #stage {
                    p #notice .caution role="alert" hidden {}
                    div #players {}
                    div #board {}
                    div.buttons {
                        @for (id, label, sign) in STEPS { button id=(id) aria-label=(label) title=(label) { (sign) } }
                        button #mistake { "Next mistake" }
                    }
                }
                div #analysis .analysis {
                    div #comment aria-live="polite" {}
                    div.buttons.copying {
                        button #copy-link { "Copy link" }
                        button #copy-commands { "Copy commands" }
                    }
                    @if let Some(services) = page.services {
                        div.buttons.copying {
                            a #explore .button { "Explore from here" }
                            @if services.has_suite { button #save { "Add to the suite" } }
                        }
                    }
                    div #copied role="status" {}
                    h3 { "Outcome under perfect play" }
                    div.chart { div #levels {} div #outlook {} }
                    p #score-keys .note {}
                    h3 { "Moves" }
                    div #moves {}
                    p.note { "? marks a mistake, ?? the one that decided the game, and ✓ a better move." }
                }
            }
        }
    }
}

/// Which games are here, and how far they are judged.
fn scope(&Page { summary, games, author, .. }: &Page<'_>, names: &Names) -> Markup {
    let total = author.map_or(summary.games, |bot| summary.bots[bot].tally.games());
    let whose = author.map(|bot| format!(" of {}", names.whole[bot]));
    html! {
        p.note #sample {
            @if games.len() as u64 >= total {
                "Every game" (whose.unwrap_or_default()) " is here. "
            } @else {
                "A random sample of " (games.len()) " of the " (total) " games" (whose.unwrap_or_default()) ". "
                @if !summary.forfeits.is_empty() { "It includes one for each cause of a forfeit. " }
            }
            @match games.iter().map(|(_, review)| review.unknown.len()).sum() {
                0_usize => "Every move is judged by perfect play. ",
                count => { (counted(count, "move")) " could not be judged, and may be mistakes. They have a dashed outline. " },
            }
            span.keys { "← and → step through a game; Shift with them jumps between mistakes. In the list, ↑ and ↓ choose a game." }
        }
    }
}
