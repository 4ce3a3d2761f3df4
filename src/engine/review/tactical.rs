//! Questions for gomoku, where only forced sequences can be proved: a win to find, or a threat to meet.

use super::question::{Question, RatedMove, SkipReason, Value};
use super::{Policy, full_search};
use crate::engine::game::Game;
use crate::engine::mnk::{Found, ProofTable, ThreatSearch};
use crate::engine::search::SearchLimits;

/// A win to find has at most this many threats before its closing fours. Answers are searched one deeper.
const DEPTH: usize = 3;
/// A win counts as quiet only if none of this many threats is found.
const QUIET_DEPTH: usize = 6;
/// For each search, so that the results are the same on any machine.
const MAX_NODES: u64 = 150_000;
/// A threat that cannot be met makes a task that every bot passes, so that is worth a longer search.
const LOSS_NODES: u64 = 750_000;
const TABLE_BYTES: usize = 1 << 20;

/// The searches of one position.
pub struct TacticalSearch<'a> {
    game: &'a Game,
    table: ProofTable,
    policy: &'a Policy,
}

/// How a move has answered a threat.
pub enum Defence {
    Holds,
    /// It loses. The position was worth `before`, which the moves `best` keep.
    Fails {
        before: Value,
        best: Vec<usize>,
    },
}

/// What a grade says of the legal move `number`. Nothing unless there is a threat that some move meets.
pub fn judge_defence(policy: &Policy, game: &Game, number: usize) -> Option<Defence> {
    let tactics = TacticalSearch::new(game, policy)?;
    let (replies, _) = tactics.search(|search| search.replies_to_threat(game.side_to_move())).ok()??;
    // Most threats are met, and then the other moves need no search.
    if replies.contains(&number) && tactics.rate(number, Value::Open).value? == Value::Open {
        return Some(Defence::Holds);
    }
    let mut question = tactics.question().ok()?;
    question.update(tactics.rate_answer(&question, number));
    let fails = question.option(number)?.value? == Value::Loss && question.value != Value::Loss;
    fails.then(|| Defence::Fails { before: question.value, best: question.best().map(|best| best.number).collect() })
}

impl<'a> TacticalSearch<'a> {
    pub fn new(game: &'a Game, policy: &'a Policy) -> Option<Self> {
        Some(Self { game, table: ProofTable::new(TABLE_BYTES).ok()?, policy })
    }

    pub fn question(&self) -> Result<Question, SkipReason> {
        let quick = self.win_to_find().ok().and_then(|win| win.or_else(|| self.threat_to_meet()));
        quick.or_else(|| self.long_win()).ok_or(SkipReason::Unproved)
    }

    /// The options of `question` once a bot has played `number`. Nothing counts against it without the full search.
    pub fn rate_answer(&self, question: &Question, number: usize) -> Vec<RatedMove> {
        let (mover, mut options) = (self.game.side_to_move(), question.options.clone());
        let Some(chosen) = options.iter_mut().find(|option| option.number == number) else { return options };
        if chosen.value.is_none() {
            *chosen = self.rate(number, question.value);
        }
        match (question.value, chosen.value) {
            (Value::Win, None | Some(Value::Open))
                if full_search::wins_after(self.policy, self.game, number, mover) =>
            {
                chosen.value = Some(Value::Win);
            }
            // It is a mistake only if some other move does not lose as well.
            (Value::Open, Some(Value::Loss)) => {
                let lost = question.lost_defences.clone().unwrap_or_else(|| self.lost_defences(&options));
                let lost = options.iter_mut().filter(|option| lost.contains(&option.number));
                lost.for_each(|option| option.value = Some(Value::Loss));
            }
            _ => {}
        }
        options
    }

    /// Those of the `options` that lose although the quick searches have not shown it.
    pub fn lost_defences(&self, options: &[RatedMove]) -> Vec<usize> {
        let defences = options.iter().filter(|option| option.value != Some(Value::Loss)).map(|option| option.number);
        let attacker = self.game.side_to_move().opponent();
        defences.filter(|&number| full_search::wins_after(self.policy, self.game, number, attacker)).collect()
    }

    /// A win that needs a quiet move, as no threats are found to win.
    pub fn quiet_win(&self) -> Option<Question> {
        let mover = self.game.side_to_move();
        let is_task = matches!(self.search(|search| search.plain_win(mover)), Ok(Some(_)))
            && !matches!(self.search(|search| search.short_win(mover, QUIET_DEPTH)), Ok(Some(_)))
            && self.can_miss();
        is_task.then(|| self.question().ok())?.filter(|question| question.is_quiet)
    }

    /// Whether some move of the winner in `line` threatens no win by fours.
    fn has_quiet_move(&self, line: &[usize]) -> bool {
        let mover = self.game.side_to_move();
        let is_quiet = |search: &mut ThreatSearch<'_>, length: usize| {
            line[..length]
                .iter()
                .zip([mover, mover.opponent()].iter().cycle())
                .for_each(|(&cell, &side)| search.board.put(side, cell));
            search.replies_to_threat(mover.opponent())
        };
        (1..line.len()).step_by(2).any(|length| self.search(|search| is_quiet(search, length)) == Ok(None))
    }

    fn long_win(&self) -> Option<Question> {
        let line = full_search::winning_line(self.policy, self.game)?;
        let rate = |number: usize| {
            let plies = (line.first() == Some(&number)).then_some(line.len());
            RatedMove { number, value: plies.map(|_| Value::Win), plies }
        };
        let (options, is_quiet) = (self.game.legal_moves().map(rate).collect(), self.has_quiet_move(&line));
        Some(Question { line, is_quiet, ..self.asked(Value::Win, options) })
    }

    /// What the legal move `number` is worth, if the position is worth `most`.
    fn rate(&self, number: usize, most: Value) -> RatedMove {
        let win = if most == Value::Win { self.win_by(number, DEPTH + 1) } else { Ok(None) };
        let (mover, rated) = (self.game.side_to_move(), |value, plies| RatedMove { number, value, plies });
        if let Ok(Some(plies)) = win {
            return rated(Some(Value::Win), Some(plies));
        }
        match self.search(|search| search.after(mover, number, |search| search.short_win(mover.opponent(), DEPTH + 1)))
        {
            Ok(Some(win)) => rated(Some(Value::Loss), Some(win.plies + 1)),
            // A move that lets the short win go is open, whether or not a loss is found.
            loss => rated((win.is_ok() && (loss.is_ok() || most == Value::Win)).then_some(Value::Open), None),
        }
    }

    /// Only forcing moves are rated here. Any other is rated if a bot plays it.
    pub fn win_to_find(&self) -> Found<Question> {
        let mover = self.game.side_to_move();
        let Some(win) = self.search(|search| search.short_win(mover, DEPTH))? else { return Ok(None) };
        let forcing = self.search(|search| Ok(Some(search.forcing_moves(mover))))?.unwrap_or_default();
        let rate = |number: usize| {
            let plies = match number {
                _ if number == win.cell => Some(win.plies),
                _ if forcing.contains(&number) => self.win_by(number, DEPTH - 1).ok().flatten(),
                _ => None,
            };
            RatedMove { number, value: plies.map(|_| Value::Win), plies }
        };
        let line = self.search(|search| search.line(mover, mover)).ok().flatten().unwrap_or_default();
        Ok(Some(Question { line, ..self.asked(Value::Win, self.game.legal_moves().map(rate).collect()) }))
    }

    /// Whether no win is found after a pass, and so after most moves.
    pub fn can_miss(&self) -> bool {
        !matches!(self.search(|search| search.loss(self.game.last_mover())), Ok(Some(_)))
    }

    /// To a longer win than the ratings of its moves look for. No mistake is then possible.
    pub fn is_lost(&self) -> bool {
        matches!(self.search_for(LOSS_NODES, |search| search.loss(self.game.side_to_move())), Ok(Some(_)))
    }

    pub fn threat_to_meet(&self) -> Option<Question> {
        let (replies, plies) = self.search(|search| search.replies_to_threat(self.game.side_to_move())).ok()??;
        let rate = |number: usize| match replies.contains(&number) {
            true => self.rate(number, Value::Open),
            false => RatedMove { number, value: Some(Value::Loss), plies: Some(plies) },
        };
        let options = Vec::from_iter(self.game.legal_moves().map(rate));
        let value = options.iter().filter_map(|option| option.value).max()?;
        (value == Value::Open || options.iter().all(|option| option.value.is_some()))
            .then(|| self.asked(value, options))
    }

    fn win_by(&self, number: usize, depth: usize) -> Found<usize> {
        let mover = self.game.side_to_move();
        self.search(|search| match search.completes_line(mover, number) {
            true => Ok(Some(1)),
            false => Ok(search
                .after(mover, number, |search| search.short_loss(mover.opponent(), depth))?
                .map(|plies| plies + 1)),
        })
    }

    fn search<T>(&self, search: impl FnOnce(&mut ThreatSearch<'_>) -> Found<T>) -> Found<T> {
        self.search_for(MAX_NODES, search)
    }

    fn search_for<T>(&self, nodes: u64, search: impl FnOnce(&mut ThreatSearch<'_>) -> Found<T>) -> Found<T> {
        search(&mut ThreatSearch::new(
            self.game,
            &self.table,
            &SearchLimits::of_nodes(self.policy.scaled(nodes)).cancelled_by(&self.policy.stop),
        ))
    }

    fn asked(&self, value: Value, options: Vec<RatedMove>) -> Question {
        Question { is_tactical: true, ..Question::new(self.game, value, options) }
    }
}
