//! The report as a page.

mod data;
mod names;
mod plot;
mod tables;
mod viewer;

use maud::{PreEscaped, html};

use super::Summary;
use super::figures::time_control;
use crate::engine::review::Review;
use crate::engine::text::{counted, shortened};
use crate::tools::record::{Header, PlayedGame, Source};
use crate::tools::web::{FOLLOWING, Services, TABLES, VIEWER, data_element, document};
use names::Names;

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
            script type="module" { (PreEscaped(TABLES)) }
            @if !games.is_empty() {
                (data_element(&data::data(self, &names))?)
                script type="module" { (PreEscaped(VIEWER)) }
            }
            @if self.services.is_some() { script type="module" { (PreEscaped(FOLLOWING)) } }
        };
        Ok(document(&format!("{title} · {}", header.settings.rules.title()), self.services.is_some(), &body))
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
        let (clock, openings) = (time_control(settings)?, shortened(&settings.openings.to_string(), 30));
        Some(format!(" · {clock} · openings {openings} · seed {}", settings.seed))
    }
}
