//! The result for one bot. The fields are the keys of its JSON, which programs rely on.

use serde::Serialize;

use super::causes::Cause;
use super::defeat::Defeat;
use super::proofs::Proofs;
use super::subject::Observation;
use super::trials::Task;
use crate::engine::explain::{Explanation, Names, WordedReason};
use crate::engine::game::{Game, Rules};
use crate::tools::record::{Info, rules_as_keys};

const MAX_EXAMPLES: usize = 5;
/// So many of the simplest wrong answers are searched, for those that change the outcome.
const MAX_SEARCHED: usize = 10;

#[derive(Serialize)]
pub struct Diagnosis {
    pub bot: String,
    #[serde(flatten, with = "rules_as_keys")]
    pub rules: Rules,
    pub seed: u64,
    pub asked: usize,
    pub findings: Vec<Finding>,
    /// It has answered everything rightly that needs a look of no more moves. Nothing if it could not be examined.
    pub horizon: Option<usize>,
    /// The deepest look that was asked of it.
    pub deepest_tried: usize,
    /// What its horizon means, in a sentence or two.
    pub summary: String,
    /// The simplest wrong answer just beyond its horizon.
    pub beyond_horizon: Option<Example>,
    pub random: bool,
    /// Whether it has given the same answer to each position that was asked again.
    pub deterministic: Option<bool>,
    pub unbeatable: Option<bool>,
    pub beaten_by: Option<Defeat>,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: &'static str,
    /// Its `sentences` together.
    text: String,
    pub positions: Vec<Example>,
    /// What it is, what was seen, and where such a bug usually lies.
    #[serde(skip)]
    pub sentences: [String; 3],
    /// Every position that shows it.
    #[serde(skip)]
    pub games: Vec<Game>,
}

#[derive(Serialize)]
pub struct Example {
    pub moves: Vec<usize>,
    board: String,
    /// Nothing if it failed to move.
    #[serde(rename = "move")]
    pub number: Option<usize>,
    /// The right moves, unless all are.
    pub best: Vec<usize>,
    reasons: Vec<WordedReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<Info>,
    /// Why it failed to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    #[serde(skip)]
    pub explanation: Option<Explanation>,
}

impl Diagnosis {
    pub(super) fn new(bot: &str, rules: Rules, seed: u64) -> Self {
        let (asked, findings, horizon, deepest_tried, summary, beyond_horizon) = Default::default();
        let (random, deterministic, unbeatable, beaten_by) = Default::default();
        let bot = bot.to_owned();
        Self {
            bot,
            rules,
            seed,
            asked,
            findings,
            horizon,
            deepest_tried,
            summary,
            beyond_horizon,
            random,
            deterministic,
            unbeatable,
            beaten_by,
        }
    }
}

impl Finding {
    pub(super) fn of(Cause { kind, headline, seen, advice, shown_by }: Cause, proofs: &Proofs) -> Self {
        let sentences = [headline, seen, advice];
        let games = shown_by.iter().map(|seen| seen.trial.game.clone()).collect();
        Self {
            kind,
            text: sentences.join(" "),
            positions: Example::simplest(shown_by, MAX_EXAMPLES, proofs),
            sentences,
            games,
        }
    }
}

impl Example {
    /// The `count` with the fewest pieces, where those come first whose move is proved to change the outcome.
    pub(super) fn simplest(mut seen: Vec<Observation>, count: usize, proofs: &Proofs) -> Vec<Self> {
        seen.sort_by_key(|seen| (seen.trial.task.depth().is_none_or(|depth| depth > 2), seen.trial.game.moves().len()));
        seen.dedup_by_key(|seen| seen.trial.game.board().digest());
        let (mut proved, mut others) = (Vec::new(), Vec::new());
        for seen in seen.iter().take(MAX_SEARCHED) {
            if proved.len() < count {
                let is_proved =
                    seen.chosen().is_none_or(|number| proofs.is_mistake(&seen.trial.game, number) == Some(true));
                if is_proved { &mut proved } else { &mut others }.push((seen, is_proved));
            }
        }
        let shown = if proved.is_empty() { others } else { proved };
        shown.into_iter().take(count).map(|(seen, is_proved)| Self::of(seen, is_proved, proofs)).collect()
    }

    fn of(seen: &Observation, is_mistake: bool, proofs: &Proofs) -> Self {
        let (game, task) = (&seen.trial.game, seen.trial.task);
        let is_deep = task.depth().map_or(is_mistake, |depth| depth > 2);
        let explanation = seen.chosen().and_then(|number| proofs.explanation(game, number, is_deep));
        Self {
            moves: game.moves().to_vec(),
            board: game.board().to_string(),
            number: seen.chosen(),
            best: if task == Task::Quiet { Vec::new() } else { seen.trial.right.clone() },
            reasons: explanation.iter().flat_map(|why| why.reasons(&Names::usual(game.rules()))).collect(),
            info: seen.info.clone(),
            failure: seen.answer.as_ref().err().map(|forfeit| format!("{}: {}", forfeit.reason.name(), forfeit.detail)),
            explanation,
        }
    }
}
