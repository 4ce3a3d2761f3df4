//! The user's bot, which lives on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

use super::versions::version_of;
use crate::engine::explorer::{BotMove, RequestError};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::rules_words;
use crate::tools::arena::InteractiveBot;
use crate::tools::report::detail_lines;

const MAX_WAITING: usize = 4;
/// How often an idle bot's thread looks whether the server has been stopped.
const TICK: Duration = Duration::from_millis(50);

type Question = (Game, Sender<Result<BotMove, RequestError>>);

pub struct BotLink {
    pub name: String,
    rules: Rules,
    questions: SyncSender<Question>,
}

impl BotLink {
    /// Also returns what answers its questions, until the bot's arena is stopped.
    pub fn new(bot: InteractiveBot<'_>) -> (Self, impl FnOnce() + Send) {
        let (questions, asked) = sync_channel(MAX_WAITING);
        (Self { name: bot.name().to_owned(), rules: bot.arena.rules, questions }, move || answer(bot, &asked))
    }

    pub fn ask(&self, game: Game) -> Result<BotMove, RequestError> {
        if game.rules() != self.rules {
            return Err(RequestError::Other(format!("{} was started for `{}`", self.name, rules_words(self.rules))));
        }
        let ((sender, answer), busy) = (channel(), || RequestError::Other(format!("{} is busy", self.name)));
        self.questions.try_send((game, sender)).map_err(|_| busy())?;
        answer.recv().map_err(|_| busy())?
    }
}

fn answer(mut bot: InteractiveBot<'_>, asked: &Receiver<Question>) {
    let mut version = String::new();
    while !bot.arena.is_stopped() {
        let (mut game, sender) = match asked.recv_timeout(TICK) {
            Ok(question) => question,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // Its author may have edited it. Only the files that its command names are known, and not what they import, so
        // a process is kept for one game at most.
        let earlier = std::mem::replace(&mut version, version_of(&bot.arena.bots[0].files()));
        if earlier != version || !bot.goes_on_in(&game) {
            bot.restart();
        }
        // The page may have left.
        let _ = sender.send(bot.take_turn(&mut game).map_err(RequestError::other).map(|turn| match turn {
            Ok(info) => BotMove::Played {
                r#move: game.moves().last().copied().unwrap_or_default(),
                info: info.map(|info| info.to_string()),
            },
            Err(forfeit) => BotMove::Failed { reason: forfeit.reason, detail: detail_lines(&forfeit.detail).collect() },
        }));
    }
}
