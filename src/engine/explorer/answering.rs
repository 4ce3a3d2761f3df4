//! The answer to each request.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::RequestError;
use super::game_view::explorer_notation;
use super::paste::{self, Paste};
use super::pool::ComputerPool;
use super::position::{Line, ShownGame, notation_named};
use super::reasons::ReasonsView;
use super::reply::{BotMove, Reply};
use super::request::Request;
use super::truths::Truths;
use crate::engine::computer::{Computer, Proved, SearchError, Strength};
use crate::engine::explain::Explainer;
use crate::engine::game::Game;
use crate::engine::notation::read_rules;
use crate::engine::review::{ReviewLimits, Valuation};

const SEARCH_TIME: Duration = Duration::from_secs(10);
const LONG_SEARCH_TIME: Duration = Duration::from_secs(120);
const EXPLANATION_TIME: Duration = Duration::from_millis(500);
const MOVE_TIME: Duration = Duration::from_secs(5);

/// What only the program around the engine can do, as it needs the user's processes and files.
pub trait Host {
    fn ask_bot(&self, game: Game) -> Result<BotMove, RequestError>;

    /// Returns a note for the user.
    fn add_to_suite(&self, game: &Game) -> Result<String, RequestError>;

    fn games_version(&self) -> Option<String>;

    /// The first game of a match record, if it has one.
    fn read_record(&self, text: &str) -> Result<Option<Paste>, RequestError>;
}

pub struct Explorer {
    computers: ComputerPool,
    limits: ReviewLimits,
}

type Stop = Arc<AtomicBool>;

impl Explorer {
    /// Searches that run at the same time each get a `computer`, which is called with their number.
    pub fn new(computer: impl Fn(u64) -> Computer, limits: ReviewLimits) -> Self {
        Self { computers: ComputerPool::new(computer), limits }
    }

    /// Raising `stop` ends its search. An analysis gives `send` each score and the reasons before it returns.
    pub fn answer(
        &self,
        request: Request,
        stop: &Stop,
        host: &dyn Host,
        send: &mut dyn FnMut(Reply),
    ) -> Result<Reply, RequestError> {
        Ok(match request {
            Request::Position { line, ply } => {
                Reply::Position(Box::new(line.played()?.view(ply.unwrap_or(usize::MAX))))
            }
            Request::Analyze { line, is_long, wants_truths } => {
                self.analyze(&line, if is_long { LONG_SEARCH_TIME } else { SEARCH_TIME }, wants_truths, stop, send)?
            }
            Request::Line(line) => Reply::Line(self.best_line(&line.unfinished_game()?, stop)?),
            Request::Move { line, level } => {
                let (mut game, level) = (line.unfinished_game()?, level.parse()?);
                Reply::Move { r#move: self.search(stop, |computer| computer.play(&mut game, level, MOVE_TIME))?.number }
            }
            Request::Review(line) => self.review(&line.played()?, stop)?,
            Request::Paste { rules, text, notation } => {
                let named = notation_named(notation.as_deref())?;
                let Paste { game, opening, count, is_swapped, notation } =
                    paste::read(&text, read_rules(&rules)?, named, &|text| host.read_record(text))?;
                let (board, moves) = (game.setup().map(ToString::to_string), game.moves().to_vec());
                Reply::Pasted {
                    rules: ShownGame { game, opening, is_swapped, notation }.rules_words(),
                    notation: notation.has_moves().then(|| explorer_notation(notation).to_string()),
                    board,
                    moves,
                    opening,
                    count,
                }
            }
            Request::Bot(line) => Reply::Bot(host.ask_bot(line.game_with_history()?)?),
            Request::Save(line) => Reply::Text(Some(host.add_to_suite(&line.game_with_history()?)?)),
            Request::Version {} => Reply::Text(host.games_version()),
        })
    }

    fn search<T>(
        &self,
        stop: &Stop,
        search: impl FnOnce(&mut Computer) -> Result<T, SearchError>,
    ) -> Result<T, RequestError> {
        Ok(self.computers.run(stop, search).ok_or(RequestError::other("the search was stopped"))??)
    }

    fn analyze(
        &self,
        line: &Line,
        time: Duration,
        wants_truths: bool,
        stop: &Stop,
        send: &mut dyn FnMut(Reply),
    ) -> Result<Reply, RequestError> {
        let (game, shown) = (line.unfinished_game()?, line.played()?);
        let explained = |computer: &mut Computer, time: Duration| {
            let explanation = Explainer::run(computer, game.rules(), time, |explainer| explainer.position(&game))?;
            Ok(Reply::Reasons { reasons: ReasonsView::new(&explanation, &shown.names()) })
        };
        let mut truths = wants_truths.then(|| Truths::new(&game, shown.notation));
        let analysed = self.computers.run(stop, |computer| {
            // What the rules show comes at once, and a deep story once the scores have filled the table.
            send(explained(computer, Duration::ZERO)?);
            let is_complete =
                computer.analyze_partly(&game, time, Strength::Exact, &mut |number, proved: Proved| {
                    let (outcome, plies) = (proved.wdl().into(), proved.plies());
                    let truths =
                        truths.as_mut().map(|truths| truths.update(number, Valuation { value: outcome, plies }));
                    send(Reply::Score { r#move: number, outcome, plies, truths: truths.unwrap_or_default() });
                })?;
            send(explained(computer, EXPLANATION_TIME)?);
            Ok::<_, SearchError>(is_complete)
        });
        Ok(Reply::Analysed { is_complete: analysed.transpose()? == Some(true) })
    }

    fn best_line(&self, game: &Game, stop: &Stop) -> Result<Vec<usize>, RequestError> {
        let line = self.search(stop, |computer| match game.rules().is_gomoku() {
            true => computer.forced_line(game, SEARCH_TIME),
            false => computer.principal_variation(game, SEARCH_TIME),
        });
        match line {
            Err(RequestError::Search(SearchError::OutOfTime)) => Err(RequestError::other("no line could be proved")),
            line => line,
        }
    }

    fn review(&self, shown: &ShownGame, stop: &Stop) -> Result<Reply, RequestError> {
        let review = self.search(stop, |_| {
            let reviewer = self.limits.reviewer(shown.game.rules())?.cancelled_by(Arc::clone(stop));
            reviewer.review_for_a_page(&shown.game, shown.opening)
        })?;
        Ok(Reply::Review(Box::new(shown.game_view(&review))))
    }
}
