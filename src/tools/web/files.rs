//! The scripts and styles, under the names that they have in the explorer's folder.

macro_rules! files {
    ($($name_prefix:literal, $folder:literal: [$($name:literal),*];)*) => {
        &[$($((concat!($name_prefix, $name), include_str!(concat!($folder, $name)))),*),*]
    };
}

/// The modules that a report imports. The board is the npm package's.
pub const REPORT_MODULES: &[(&str, &str)] = files! {
    "", "": ["address.js", "bot-search.js", "controls.js", "drawing.js", "wording.js"];
    "inarow/src/board/", "../../../scripts/js/src/board/":
        ["board.js", "input.js", "layout.js", "marks.js", "position.js", "scores.js", "style.js", "svg.js", "targets.js"];
};

/// What a page that has a server imports besides.
pub const SERVED_MODULES: &[(&str, &str)] = files! {
    "", "served/": ["heartbeat.js", "scroll-anchor.js", "server.js"];
};

const EXPLORER_FILES: &[(&str, &str)] = files! {
    "", "": ["page.css"];
    "", "explorer/": ["explorer.css", "explorer.js", "game-menu.js", "position-address.js", "tree.js", "verdicts.js"];
};

/// Its media type and its text.
pub fn explorer_file(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) =
        [REPORT_MODULES, SERVED_MODULES, EXPLORER_FILES].into_iter().flatten().find(|(known, _)| *known == name)?;
    Some((if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" }, text))
}
