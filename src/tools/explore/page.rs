//! The frame of the board to explore, which its scripts fill in.

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use crate::engine::game::Rules;
use crate::engine::notation::{Notation, rules_words};
use crate::tools::web::{EXPLORER, Services, chart, data_element, document, steps};

const LEVELS: [&str; 6] = ["random", "easy", "medium", "hard", "perfect", "tricky"];
const RULES: [&str; 5] =
    ["connect4", "tictactoe", "gomoku", "connect4 columns=8 rows=7", "tictactoe columns=4 rows=4 connect=4"];

pub struct BoardPage<'a> {
    /// Those that it opens with, and that the bot plays.
    pub rules: Rules,
    pub bot: Option<&'a str>,
    pub services: Services<'a>,
}

impl BoardPage<'_> {
    pub fn html(&self) -> serde_json::Result<String> {
        let body = html! {
            header {
                @if self.services.version.is_some() { a.sister href="./" { "Back to the games" } }
                h1 #title { "inarow" }
            }
            noscript { p.caution { "The board needs JavaScript." } }
            main {
                section.explorer {
                    div #stage {
                        p #notice .caution role="alert" hidden {}
                        div #players {}
                        svg #board role="group" {}
                        div.buttons { (steps()) }
                        p.note.keys {
                            "A digit plays that move. ← and → undo and redo. On the board, the arrows choose and Enter plays."
                        }
                    }
                    div.analysis { (self.panel()) }
                }
                section { (position_forms()) }
            }
            (data_element(&json!({ "home": rules_words(self.rules), "bot": self.bot }))?)
            script type="module" { (PreEscaped(EXPLORER)) }
        };
        Ok(document("inarow", true, &body))
    }

    fn panel(&self) -> Markup {
        html! {
            div.buttons.modes {
                button #analyse aria-pressed="true" { "Analyse" }
                button #play aria-pressed="false" { "Play" }
            }
            div #playing .fields hidden {
                label { "Opponent" select #opponent {
                    @if let Some(name) = self.bot { option value="bot" { (name) " (your bot)" } }
                    @for level in LEVELS { option selected[level == "medium" && self.bot.is_none()] { (level) } }
                    option value="elo" { "elo:N" }
                } }
                label #elo-field hidden { "Rating" input #elo type="number" min="0" max="1500" step="50" value="800"; }
                label { "You move" select #side { option value="0" { "first" } option value="1" { "second" } } }
                label.tick-box { input #reveal type="checkbox"; "Show the scores" }
            }
            div #comment aria-live="polite" {}
            div.buttons.copying.actions {
                button #new { "New game" }
                button #line { "Best line" }
                button #again hidden { "Search longer" }
                button #review { "Review" }
                button #mistake hidden { "Next mistake" }
                @if self.bot.is_some() { button #ask { "Ask my bot" } }
                @if self.services.has_suite { button #save { "Add to the suite" } }
            }
            p #meant .note hidden {}
            div #reviewed hidden { (chart()) }
            h3 { "Moves" }
            div #moves {}
            div #branches hidden { h3 { "Side lines" } div #side-lines {} }
        }
    }
}

fn position_forms() -> Markup {
    html! {
        div.forms {
            form #paste-form {
                label { "Paste a position, a game or a link"
                    textarea #paste rows="3" spellcheck="false" placeholder="4453, a board, a Kaggle episode, commands…" {}
                }
                div.fields {
                    label { "Notation" select #notation {
                        option value="" { "the one that fits" }
                        @for (name, _) in Notation::NAMED { option { (name) } }
                    } }
                    button { "Load" }
                }
            }
            div {
                form #rules-form .fields {
                    label { "Rules, in the words of the command new" input #rules list="usual-rules" spellcheck="false"; }
                    datalist #usual-rules { @for rules in RULES { option value=(rules) {} } }
                    button { "Set" }
                }
                div.buttons.copying {
                    button #copy-link { "Copy link" }
                    button #copy-commands { "Copy commands" }
                }
                div #copied role="status" {}
            }
        }
    }
}
