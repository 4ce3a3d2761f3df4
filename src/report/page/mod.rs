//! The report as one HTML file that needs no network. `maud` escapes all that is put into it, and
//! the scripts only ever set text.

mod data;
mod names;
mod plot;
mod tables;
mod viewer;

use std::collections::BTreeMap;

use maud::{DOCTYPE, PreEscaped, html};

use super::Summary;
use super::figures::{game_title, time_control};
use crate::judge::Review;
use crate::record::{Header, PlayedGame, Source};
use crate::text::{counted, shortened};
use names::Names;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:";
/// What the viewer's script imports.
const MODULES: [(&str, &str); 4] = [
    ("address", include_str!("address.js")),
    ("controls", include_str!("controls.js")),
    ("drawing", include_str!("drawing.js")),
    ("wording", include_str!("wording.js")),
];

/// Each module is a `data:` URL, as the page is one file.
fn import_map() -> String {
    let url = |code: &str| {
        format!(
            "data:text/javascript,{}",
            code.replace('%', "%25").replace('#', "%23").replace('\n', "%0A").replace('<', "%3C")
        )
    };
    serde_json::json!({ "imports": BTreeMap::from(MODULES.map(|(name, code)| (name, url(code)))) }).to_string()
}

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub header: &'a Header,
    pub summary: &'a Summary,
    /// Those that the viewer shows.
    pub games: &'a [(PlayedGame, Review)],
    /// The bot that the page is for, if it is for one.
    pub author: Option<usize>,
}

impl Page<'_> {
    pub fn html(&self) -> serde_json::Result<String> {
        let (Self { header, summary, games, .. }, names) = (*self, Names::of(self.header));
        let title = self.title(&names.whole);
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
                    script type="importmap" { (PreEscaped(import_map())) }
                }
                body {
                    header { h1 { (title) } p.muted { (summary.headline()) (self.conditions().unwrap_or_default()) } }
                    main {
                        @if summary.has_results() || header.source != Source::Import {
                            @for caution in summary.cautions() { p.caution { (caution) } }
                            (tables::results(self, &names))
                        }
                        @if !games.is_empty() { (viewer::viewer(self, &names)) }
                        (tables::details(self, &names))
                    }
                    footer.muted { "Made by inarow " (env!("CARGO_PKG_VERSION")) }
                    script type="module" { (PreEscaped(include_str!("tables.js"))) }
                    @if !games.is_empty() {
                        script #data type="application/json" { (PreEscaped(data::json(self, &names)?)) }
                        script type="module" { (PreEscaped(include_str!("viewer.js"))) }
                    }
                }
            }
        };
        Ok(markup.into_string())
    }

    fn title(&self, names: &[String]) -> String {
        match (self.author, &self.header.source, names.len()) {
            (Some(author), ..) => format!("The games of {}", names[author]),
            (_, _, 2) => format!("{} vs {}", names[0], names[1]),
            (_, Source::Import, count) => format!("Games of {count} players"),
            (_, Source::Pool(_), count) => format!("Ratings of {count} bots"),
            (_, _, count) if self.header.settings.gauntlet => {
                format!("{} against {}", names[0], counted(count - 1, "bot"))
            }
            (_, _, count) => format!("A round robin of {count} bots"),
        }
    }

    fn conditions(&self) -> Option<String> {
        let settings = &self.header.settings;
        let (clock, openings) = (time_control(settings)?, shortened(&settings.openings, 30));
        Some(format!(" · {clock} · openings {openings} · seed {}", settings.seed))
    }
}
