//! The code of the report and of the explorer. A report is one file that needs no network, and the explorer is a folder
//! of files. `maud` escapes all that is put into a report, and the scripts only ever set text.

mod files;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

pub use files::explorer_file;
use files::{REPORT_MODULES, SERVED_MODULES};

/// The scripts that a report starts.
pub const TABLES: &str = include_str!("tables.js");
pub const VIEWER: &str = include_str!("viewer.js");
pub const FOLLOWING: &str = include_str!("served/following.js");

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:";

/// Each module is a `data:` URL, as the page is one file. No path is relative to such a URL, so all go by their names.
fn import_map(is_served: bool) -> String {
    let entry = |(path, code): &(&str, &str)| {
        let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".js");
        let code = code.replace(" from \"./", " from \"").replace(".js\";", "\";");
        let code = code.replace('%', "%25").replace('#', "%23").replace('\n', "%0A").replace('<', "%3C");
        (name.to_owned(), format!("data:text/javascript;charset=utf-8,{code}").into())
    };
    let modules = REPORT_MODULES.iter().chain(if is_served { SERVED_MODULES } else { &[] });
    serde_json::json!({ "imports": serde_json::Map::from_iter(modules.map(entry)) }).to_string()
}

pub fn document(title: &str, is_served: bool, body: &Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={ (POLICY) @if is_served { "; connect-src 'self'" } };
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
                script type="importmap" { (PreEscaped(import_map(is_served))) }
            }
            body { (body) footer.muted { "Made by inarow " (env!("CARGO_PKG_VERSION")) } }
        }
    };
    markup.into_string()
}

/// No `<` is left in the JSON to start a tag or a comment.
pub fn data_element(data: &impl Serialize) -> serde_json::Result<Markup> {
    Ok(
        html! { script #data type="application/json" { (PreEscaped(serde_json::to_string(data)?.replace('<', "\\u003c"))) } },
    )
}

/// What the explorer's scripts are told of the place that they run in.
#[derive(Serialize)]
pub struct ExplorerSettings<'a> {
    pub is_served: bool,
    pub version: &'a str,
    /// The rules that it opens with, and that the bot plays.
    pub home: String,
    pub bot: Option<&'a str>,
    pub has_suite: bool,
    pub has_games: bool,
}

pub fn explorer_page(settings: &ExplorerSettings<'_>) -> serde_json::Result<String> {
    Ok(include_str!("explorer/index.html").replace("{{settings}}", &data_element(settings)?.0))
}

/// What the server of a report offers.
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
        script type="module" { (PreEscaped(FOLLOWING)) }
    };
    document("No games to show", true, &body)
}

#[cfg(test)]
mod tests {
    use crate::engine::notation::Notation;

    #[test]
    fn the_explorer_offers_every_notation_for_pasting() {
        for (name, _) in Notation::NAMED {
            assert!(include_str!("explorer/index.html").contains(&format!("<option>{name}</option>")), "{name}");
        }
    }
}
