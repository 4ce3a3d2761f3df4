//! What the server offers: its pages, and the engine's answers.

use std::fmt::Arguments;
use std::path::PathBuf;
use std::sync::Mutex;

use super::bot::BotLink;
use super::games::Games;
use crate::engine::computer::Computer;
use crate::engine::explorer::{BotMove, Explorer, Host, Paste, RequestError};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::{Notation, rules_words};
use crate::engine::parallel::locked;
use crate::engine::review::ReviewLimits;
use crate::tools::job::{AccessError, Monitor};
use crate::tools::judge::GrowingSuite;
use crate::tools::record::{RecordError, Records};
use crate::tools::web::{ExplorerSettings, explorer_file, explorer_page};

pub struct App {
    pub(super) explorer: Explorer,
    rules: Rules,
    bot: Option<BotLink>,
    games: Option<Mutex<Games>>,
    suite: Option<Mutex<PathBuf>>,
}

impl App {
    pub fn new(
        rules: Rules,
        computer: impl Fn(u64) -> Computer,
        limits: ReviewLimits,
        bot: Option<BotLink>,
        games: Option<Games>,
    ) -> Self {
        Self { explorer: Explorer::new(computer, limits), rules, bot, games: games.map(Mutex::new), suite: None }
    }

    /// The suite must be none of the `inputs`.
    pub fn with_suite(self, path: PathBuf, inputs: &[PathBuf]) -> Result<Self, AccessError> {
        GrowingSuite::new(&path, self.rules, None, inputs)?;
        Ok(Self { suite: Some(path.into()), ..self })
    }

    /// Its media type and its text. Nothing if there is no such file.
    pub(super) fn file(&self, name: &str) -> Option<Result<(&'static str, String), RequestError>> {
        let has_suite = self.suite.is_some();
        let page = match (name, &self.games) {
            ("", Some(games)) => locked(games).html(has_suite),
            ("" | "board", _) => explorer_page(&ExplorerSettings {
                is_served: true,
                version: env!("CARGO_PKG_VERSION"),
                home: rules_words(self.rules),
                bot: self.bot.as_ref().map(|bot| bot.name.as_str()),
                has_suite,
                has_games: self.games.is_some(),
            })
            .map_err(RequestError::from),
            _ => return explorer_file(name).map(|(kind, text)| Ok((kind, text.to_owned()))),
        };
        Some(page.map(|html| ("text/html; charset=utf-8", html)))
    }
}

impl Host for App {
    fn ask_bot(&self, game: Game) -> Result<BotMove, RequestError> {
        self.bot.as_ref().ok_or(RequestError::other("no bot was named"))?.ask(game)
    }

    fn add_to_suite(&self, game: &Game) -> Result<String, RequestError> {
        let path = locked(self.suite.as_ref().ok_or(RequestError::other("no suite was named"))?);
        if game.rules() != self.rules {
            return Err(RequestError::Other(format!("the suite is for `{}`", rules_words(self.rules))));
        }
        let (mut suite, note) =
            (GrowingSuite::new(&path, self.rules, None, &[]).map_err(RequestError::caused_by)?, LastNote::default());
        suite.add(game, |_| "added from the board".to_owned());
        suite.save(&note).map_err(RequestError::caused_by)?;
        Ok(locked(&note.0).clone())
    }

    fn games_version(&self) -> Option<String> {
        self.games.as_ref().map(|games| locked(games).version())
    }

    fn read_record(&self, text: &str) -> Result<Option<Paste>, RequestError> {
        let (mut first, mut count) = (None, 0);
        let read = Records::default().read("the text", text.as_bytes(), |header, played| {
            first.get_or_insert_with(|| (played.position(header.settings.rules, played.moves.len()), played.opening));
            count += 1;
            Ok::<(), RecordError>(())
        });
        read.map_err(RequestError::caused_by)?;
        Ok(first.map(|(game, opening)| Paste { game, opening, count, is_swapped: false, notation: Notation::Moves }))
    }
}

#[derive(Default)]
struct LastNote(Mutex<String>);

impl Monitor for LastNote {
    fn note(&self, text: Arguments<'_>) {
        *locked(&self.0) = text.to_string();
    }
}
