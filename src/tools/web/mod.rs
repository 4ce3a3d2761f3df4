//! The styles, the scripts and the frame that the report and the explorer share. A page is one file that needs no
//! network. `maud` escapes all that is put into it, and the scripts only ever set text.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

/// The scripts that a page starts.
pub const TABLES: &str = include_str!("tables.js");
pub const VIEWER: &str = include_str!("viewer.js");
pub const EXPLORER: &str = include_str!("served/explorer.js");
pub const FOLLOWING: &str = include_str!("served/following.js");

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
    serde_json::json!({ "imports": serde_json::Map::from_iter(modules.iter().map(|&(name, code)| (name.to_owned(), url(code).into()))) })
        .to_string()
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
                style { (PreEscaped(include_str!("page.css"))) @if is_served { (PreEscaped(include_str!("served/served.css"))) } }
                script type="importmap" { (PreEscaped(import_map(if is_served { &MODULES } else { &MODULES[..STATIC_MODULES] }))) }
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
        script type="module" { (PreEscaped(FOLLOWING)) }
    };
    document("No games to show", true, &body)
}

const BUTTONS: [(&str, &str, &str); 4] =
    [("first", "Start", "|‹"), ("previous", "Previous move", "‹"), ("next", "Next move", "›"), ("last", "End", "›|")];

pub fn steps() -> Markup {
    html! { @for (id, label, sign) in BUTTONS { button id=(id) aria-label=(label) title=(label) { (sign) } } }
}

pub fn chart() -> Markup {
    html! {
        h3 { "Outcome under perfect play" }
        div.chart { div #levels {} div #outlook {} }
        p #score-keys .note {}
    }
}
