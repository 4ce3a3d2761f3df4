//! The answer to each request. A request holds positions and levels, and never a command or a file's name.

use std::fmt::Arguments;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::bot::BotLink;
use super::error::RequestError;
use super::games::Games;
use super::paste::{self, Found};
use super::position::{Position, from_the_empty_board, view, viewed_game, words};
use super::searcher::Searcher;
use crate::engine::computer::{Computer, Proved, SearchError};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::{Notation, read_rules, rules_words};
use crate::engine::parallel::locked;
use crate::tools::job::{AccessError, Monitor};
use crate::tools::judge::{GrowingSuite, ReviewLimits};
use crate::tools::report::{Explorer, Services};

const SEARCH_TIME: Duration = Duration::from_secs(10);
const LONG_SEARCH_TIME: Duration = Duration::from_secs(120);
const MOVE_TIME: Duration = Duration::from_secs(5);

pub struct App {
    rules: Rules,
    searcher: Searcher,
    limits: ReviewLimits,
    bot: Option<BotLink>,
    games: Option<Mutex<Games>>,
    suite: Option<Mutex<PathBuf>>,
}

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    position: Position,
    ply: Option<usize>,
    level: Option<String>,
    #[serde(default)]
    is_long: bool,
}

#[derive(Deserialize)]
struct Pasted {
    rules: String,
    text: String,
    notation: Option<String>,
}

impl App {
    pub fn new(
        rules: Rules,
        computer: Computer,
        limits: ReviewLimits,
        bot: Option<BotLink>,
        games: Option<Games>,
    ) -> Self {
        Self { rules, searcher: Searcher::new(computer), limits, bot, games: games.map(Mutex::new), suite: None }
    }

    /// The suite must be none of the `inputs`.
    pub fn with_suite(self, path: PathBuf, inputs: &[PathBuf]) -> Result<Self, AccessError> {
        GrowingSuite::new(&path, self.rules, None, inputs)?;
        Ok(Self { suite: Some(path.into()), ..self })
    }

    pub(super) fn cancel(&self) {
        self.searcher.cancel();
    }

    /// Nothing if there is no such page.
    pub(super) fn page(&self, name: &str) -> Option<Result<String, RequestError>> {
        let services =
            Services { version: self.games.as_ref().map(|_| ""), rewrites: 0, has_suite: self.suite.is_some() };
        let board = Explorer { rules: self.rules, bot: self.bot.as_ref().map(|bot| bot.name.as_str()), services };
        match (name, &self.games) {
            ("", Some(games)) => Some(locked(games).html(services.has_suite)),
            ("" | "board", _) => Some(board.html().map_err(RequestError::from)),
            _ => None,
        }
    }

    /// Nothing if there is no such request. An analysis gives `send` each score before it returns.
    pub(super) fn answer(
        &self,
        name: &str,
        body: &[u8],
        mut send: impl FnMut(Value),
    ) -> Option<Result<Value, RequestError>> {
        let with_request =
            |answer: &mut dyn FnMut(Request) -> Result<Value, RequestError>| answer(serde_json::from_slice(body)?);
        Some(match name {
            "position" => with_request(&mut |Request { position, ply, .. }| {
                self.cancel();
                view(&position.game()?, position.opening, position.is_swapped()?, ply.unwrap_or(usize::MAX))
            }),
            "analyze" => with_request(&mut |request| self.analyze(&request, &mut send)),
            "line" => with_request(&mut |request| self.best_line(&request.position.unfinished_game()?)),
            "move" => with_request(&mut |Request { position, level, .. }| {
                let (mut game, level) = (position.unfinished_game()?, level.unwrap_or_default().parse()?);
                Ok(json!({ "move": self.search(|computer| computer.play(&mut game, level, MOVE_TIME))?.number }))
            }),
            "review" => with_request(&mut |request| self.review(&request.position)),
            "bot" => with_request(&mut |request| {
                // A search would take the cores from a bot on its clock.
                self.cancel();
                self.bot
                    .as_ref()
                    .ok_or(RequestError::other("no bot was named"))?
                    .ask(from_the_empty_board(&request.position.unfinished_game()?)?)
            }),
            "save" => with_request(&mut |request| self.save(&request.position.unfinished_game()?)),
            "paste" => pasted(body),
            "version" => Ok(json!(self.games.as_ref().map(|games| locked(games).version()))),
            _ => return None,
        })
    }

    fn search<T>(&self, search: impl FnOnce(&mut Computer) -> Result<T, SearchError>) -> Result<T, RequestError> {
        Ok(self.searcher.run(search).ok_or(RequestError::other("a newer search has taken this one's place"))??)
    }

    fn analyze(&self, request: &Request, mut send: impl FnMut(Value)) -> Result<Value, RequestError> {
        let (game, time) =
            (request.position.unfinished_game()?, if request.is_long { LONG_SEARCH_TIME } else { SEARCH_TIME });
        let take = |number: usize, proved: Proved| {
            send(match proved {
                Proved::Weakly(wdl) => json!({ "move": number, "outcome": wdl, "plies": null }),
                Proved::Exactly(outcome) => {
                    json!({ "move": number, "outcome": outcome.name(), "plies": outcome.plies() })
                }
            });
        };
        let is_complete =
            self.searcher.run(|computer| computer.analyze_partly(&game, time, false, take)).transpose()?;
        Ok(json!({ "is_complete": is_complete == Some(true) }))
    }

    fn best_line(&self, game: &Game) -> Result<Value, RequestError> {
        let line = self.search(|computer| match game.rules().is_gomoku() {
            true => computer.forced_line(game, SEARCH_TIME),
            false => computer.principal_variation(game, SEARCH_TIME),
        });
        match line {
            Err(RequestError::Search(SearchError::OutOfTime)) => Err(RequestError::other("no line could be proved")),
            line => Ok(json!(line?)),
        }
    }

    fn review(&self, position: &Position) -> Result<Value, RequestError> {
        let (game, opening) = (&position.game()?, position.opening);
        let review = self.search(|computer| {
            let reviewer = self.limits.reviewer(game.rules())?.cancelled_by(Arc::clone(&computer.stop));
            reviewer.measure(game.clone(), reviewer.review_game(game, opening)?)
        })?;
        Ok(viewed_game(game, opening, position.is_swapped()?, &review)?)
    }

    fn save(&self, game: &Game) -> Result<Value, RequestError> {
        let path = locked(self.suite.as_ref().ok_or(RequestError::other("no suite was named"))?);
        if game.rules() != self.rules {
            return Err(RequestError::Other(format!("the suite is for `{}`", rules_words(self.rules))));
        }
        let (mut suite, note) = (GrowingSuite::new(&path, self.rules, None, &[])?, LastNote::default());
        suite.add(&from_the_empty_board(game)?, |_| "added from the board".to_owned());
        suite.save(&note)?;
        Ok(json!(*locked(&note.0)))
    }
}

fn pasted(body: &[u8]) -> Result<Value, RequestError> {
    let Pasted { rules, text, notation } = serde_json::from_slice(body)?;
    let notation = notation.map(|name| Notation::named(&name).ok_or(RequestError::other("there is no such notation")));
    let Found { game, opening, count, is_swapped } = paste::read(&text, read_rules(&rules)?, notation.transpose()?)?;
    let (rules, board) = (words(game.rules(), is_swapped), game.setup().map(ToString::to_string));
    Ok(json!({ "rules": rules, "board": board, "moves": game.moves(), "opening": opening, "count": count }))
}

#[derive(Default)]
struct LastNote(Mutex<String>);

impl Monitor for LastNote {
    fn note(&self, text: Arguments<'_>) {
        *locked(&self.0) = text.to_string();
    }
}
