//! The report as one HTML file that needs no network. `maud` escapes all that is put into it, and
//! the scripts only ever set text.

mod data;
mod explorer;
mod names;
mod plot;
mod tables;
mod viewer;

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::Summary;
use super::figures::{game_title, time_control};
use crate::engine::text::{counted, shortened};
use crate::tools::judge::Review;
use crate::tools::record::{Header, PlayedGame, Source};
pub use data::{notation_shown, viewed};
pub use explorer::Explorer;
use names::Names;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:";
/// What a page's scripts import. Only a page that is served has the later ones.
const MODULES: [(&str, &str); 8] = [
    ("address", include_str!("address.js")),
    ("controls", include_str!("controls.js")),
    ("drawing", include_str!("drawing.js")),
    ("wording", include_str!("wording.js")),
    ("server", include_str!("served/server.js")),
    ("targets", include_str!("served/targets.js")),
    ("tree", include_str!("served/tree.js")),
    ("verdicts", include_str!("served/verdicts.js")),
];
const STATIC_MODULES: usize = 4;

/// Each module is a `data:` URL, as the page is one file.
fn import_map(modules: &[(&str, &str)]) -> String {
    let url = |code: &str| {
        format!(
            "data:text/javascript,{}",
            code.replace('%', "%25").replace('#', "%23").replace('\n', "%0A").replace('<', "%3C")
        )
    };
    serde_json::json!({ "imports": BTreeMap::from_iter(modules.iter().map(|(name, code)| (name, url(code)))) })
        .to_string()
}

fn document(title: &str, is_served: bool, body: &Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={ (POLICY) @if is_served { "; connect-src 'self'" } };
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) @if is_served { (PreEscaped(include_str!("served/served.css"))) } }
                script type="importmap" { (PreEscaped(import_map(if is_served { &MODULES } else { &MODULES[..STATIC_MODULES] }))) }
            }
            body { (body) footer.muted { "Made by inarow " (env!("CARGO_PKG_VERSION")) } }
        }
    };
    markup.into_string()
}

/// No `<` is left in the JSON to start a tag or a comment.
fn data_element(data: &impl Serialize) -> serde_json::Result<Markup> {
    Ok(
        html! { script #data type="application/json" { (PreEscaped(serde_json::to_string(data)?.replace('<', "\\u003c"))) } },
    )
}

/// What the server of a page offers.
#[derive(Clone, Copy)]
pub struct Services<'a> {
    /// It changes when the files of games do. Nothing if there are none.
    pub version: Option<&'a str>,
    /// How often those files have been changed in another way than by adding to them.
    pub rewrites: u64,
    pub has_suite: bool,
}

/// What is served in place of a report while its files, at `version`, cannot be read.
pub fn page_without_games(version: &str, cause: &str) -> String {
    let body = html! {
        header { a.sister href="board" { "Open a board" } h1 { "No games to show" } }
        main data-version=(version) {
            p.caution role="alert" { (cause) }
            p.muted { "This page follows the files, and shows their games once they can be read again." }
        }
        script type="module" { (PreEscaped(include_str!("served/following.js"))) }
    };
    document("No games to show", true, &body)
}

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub header: &'a Header,
    pub summary: &'a Summary,
    /// Those that the viewer shows.
    pub games: &'a [(PlayedGame, Review)],
    /// The bot that the page is for, if it is for one.
    pub author: Option<usize>,
    /// Nothing for a file.
    pub services: Option<Services<'a>>,
}

impl Page<'_> {
    pub fn html(&self) -> serde_json::Result<String> {
        let (Self { header, summary, games, .. }, names) = (*self, Names::of(self.header));
        let title = self.title(&names.whole);
        let body = html! {
            header {
                @if self.services.is_some() { a.sister href="board" { "Open a board" } }
                h1 { (title) }
                p #headline .muted { (summary.headline()) (self.conditions().unwrap_or_default()) }
            }
            main data-version=[self.services.and_then(|services| services.version)] data-rewrites=[self.services.map(|services| services.rewrites)] {
                @if summary.has_results() || header.source != Source::Import {
                    @for caution in summary.cautions() { p.caution { (caution) } }
                    (tables::results(self, &names))
                }
                @if !games.is_empty() { (viewer::viewer(self, &names)) }
                (tables::details(self, &names))
            }
            script type="module" { (PreEscaped(include_str!("tables.js"))) }
            @if !games.is_empty() {
                (data_element(&data::data(self, &names))?)
                script type="module" { (PreEscaped(include_str!("viewer.js"))) }
            }
            @if self.services.is_some() { script type="module" { (PreEscaped(include_str!("served/following.js"))) } }
        };
        Ok(document(&format!("{title} · {}", game_title(header.settings.rules)), self.services.is_some(), &body))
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
