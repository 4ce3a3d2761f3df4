//! Games that beat the bot: by every line of play on a tiny board, and by a few attempts on any other.

use std::collections::{HashSet, VecDeque};

use serde::Serialize;

use super::causes::Tally;
use super::proofs::Proofs;
use super::subject::{Halt, Observation, Process, Subject};
use super::trials::{Task, Trial};
use crate::engine::computer::{Computer, Level, Wdl, winning_move};
use crate::engine::explain::{Direction, Threat};
use crate::engine::game::{Cell, Game, Player, Reason, Rules};
use crate::engine::search::SearchLimits;

/// Every line of play is tried on a board of no more cells.
const MAX_TINY_CELLS: usize = 9;
/// For all attempts together. No attempt is begun after that.
const MAX_ASKED: usize = 50;
const MAX_ASKED_IN_A_GAME: usize = 25;
const MAX_LOOSE_GAMES: usize = 24;
const ENOUGH_IN_GAMES: usize = 20;
/// An attempt gives up its aim for a forced win of no more moves.
const NEAR_WIN: usize = 7;

/// The fields are keys of JSON, which programs rely on.
#[derive(Serialize)]
pub struct Defeat {
    pub moves: Vec<usize>,
    /// The side that the bot played.
    pub bot: u8,
    /// `line`, or the forfeit with which the bot answered the last move.
    pub reason: Reason,
}

#[derive(Default)]
pub struct Attempts {
    pub shortest: Option<Defeat>,
    /// Nothing if no game has beaten it, but not all were tried.
    pub unbeatable: Option<bool>,
    /// Its wins and blocks in games that it has followed from the first move.
    pub in_games: Vec<Observation>,
}

struct Attacker<'a, 'b> {
    subject: &'a mut Subject<'b>,
    proofs: &'a Proofs,
    found: Attempts,
}

/// How the bot's opponent plays one game.
#[derive(Clone, Copy)]
enum Plan<'a> {
    AsWellAsItCan,
    /// It builds this line, and gives up if that is blocked.
    Aim(&'a Threat),
    /// It makes any threat that it can, and otherwise plays as the level `easy` with this seed. Each such game
    /// gets a new process.
    Loosely(u64),
}

/// What is `seen` of the bot so far shows where it can be beaten.
pub fn try_to_beat(
    subject: &mut Subject<'_>,
    rules: Rules,
    proofs: &Proofs,
    seen: &[Observation],
) -> Result<Attempts, Halt> {
    let (start, mut attacker) = (subject.asked, Attacker { subject, proofs, found: Attempts::default() });
    let missed = seen.iter().filter(|seen| seen.is_miss()).map(|seen| &seen.trial);
    let mut blocks = Vec::from_iter(missed.filter(|trial| trial.task == Task::Block));
    // The lowest lines are the quickest to build.
    let height = |threat: &Threat| threat.line.iter().map(|cell| rules.rows() - cell.row).sum::<usize>();
    blocks.sort_by_key(|trial| trial.threat.as_ref().map(height).filter(|_| rules.has_gravity()));
    let aims =
        blocks.into_iter().filter_map(|trial| Some((trial.side().opponent(), Plan::Aim(trial.threat.as_ref()?))));
    let (open_line, [first, second]) = (open_line(rules), Player::BOTH.map(|side| (side, Plan::AsWellAsItCan)));
    let open_line = open_line.iter().map(|line| (Player::One, Plan::Aim(line)));
    for (side, plan) in [first].into_iter().chain(open_line).chain(aims).chain([second]) {
        if attacker.subject.asked < start + MAX_ASKED {
            attacker.play(rules, side, plan)?;
        }
    }
    // A bot that is lost in given positions may still play whole games well.
    if Tally::of_task(seen, Task::Win).is_unskilled() {
        attacker.found.in_games.clear();
        for game in 0..MAX_LOOSE_GAMES {
            let so_far = Tally::of(&attacker.found.in_games);
            let is_hopeless = so_far.misses >= 4 && so_far.rate() > 0.5;
            if so_far.count < ENOUGH_IN_GAMES && !is_hopeless && attacker.subject.asked < start + 3 * MAX_ASKED {
                attacker.play(rules, Player::after(game), Plan::Loosely(game as u64))?;
            }
        }
    }
    let mut found = attacker.found;
    if rules.cell_count() <= MAX_TINY_CELLS {
        found.shortest = shortest_of_all(subject, rules)?.or(found.shortest);
        found.unbeatable = Some(true);
    }
    found.unbeatable = found.shortest.as_ref().map(|_| false).or(found.unbeatable);
    Ok(found)
}

/// Breadth-first, so that the first game which the bot loses is a shortest one.
fn shortest_of_all(subject: &mut Subject<'_>, rules: Rules) -> Result<Option<Defeat>, Halt> {
    let (mut queue, mut seen) = (VecDeque::from(Player::BOTH.map(|bot| (bot, Game::new(rules)))), HashSet::new());
    while let Some((bot, game)) = queue.pop_front() {
        let defeat = |reason: Reason| Ok(Some(Defeat { moves: game.moves().to_vec(), bot: bot.number(), reason }));
        let moves = match game.turn() {
            None if game.status().winner() == Some(bot.opponent()) => return defeat(Reason::Line),
            Some(mover) if mover == bot => match subject.ask(&game, Process::Main)?.answer {
                Ok(number) => vec![number],
                Err(forfeit) => return defeat(forfeit.reason),
            },
            _ => game.legal_moves().collect(),
        };
        for number in moves {
            let mut next = game.clone();
            if next.play(number).is_ok() && seen.insert((bot, next.board().clone())) {
                queue.push_back((bot, next));
            }
        }
    }
    Ok(None)
}

/// In the middle of the bottom row, where a line that is open at both ends beats a bot that only blocks.
fn open_line(rules: Rules) -> Option<Threat> {
    let first = rules.columns().checked_sub(rules.connect())?.div_ceil(2);
    let row = if rules.has_gravity() { rules.rows() - 1 } else { rules.rows() / 2 };
    let line = Vec::from_iter((first..first + rules.connect()).map(|column| Cell { column, row }));
    Some(Threat { cell: *line.last()?, direction: Direction::Horizontal, line })
}

impl Attacker<'_, '_> {
    /// One game as `side`. An attempt is left once it cannot become the shortest.
    fn play(&mut self, rules: Rules, side: Player, plan: Plan<'_>) -> Result<(), Halt> {
        let (mut game, mut asked, mut reason) = (Game::new(rules), Vec::new(), Reason::Line);
        let longest = self.found.shortest.as_ref().map_or(usize::MAX, |defeat| defeat.moves.len() - 1);
        while let Some(mover) = game.turn() {
            let number = if game.moves().len() >= longest && !matches!(plan, Plan::Loosely(_))
                || asked.len() >= MAX_ASKED_IN_A_GAME
            {
                None
            } else if mover == side {
                self.choose(&game, plan)
            } else {
                let is_fresh = asked.is_empty() && matches!(plan, Plan::Loosely(_));
                let seen = self.subject.ask(&game, if is_fresh { Process::Fresh } else { Process::Second })?;
                let trial =
                    Trial::of_one_line(&game, self.proofs).map(|trial| Trial { lead_in: asked.clone(), ..trial });
                self.found.in_games.extend(trial.map(|trial| Observation { trial, ..seen.clone() }));
                asked.push(game.clone());
                match seen.answer {
                    Ok(number) => Some(number),
                    Err(forfeit) if game.moves().is_empty() || forfeit.reason == Reason::Timeout => None,
                    Err(forfeit) => {
                        reason = forfeit.reason;
                        break;
                    }
                }
            };
            if number.is_none_or(|number| game.play(number).is_err()) {
                return Ok(());
            }
        }
        if (game.turn().is_some() || game.status().winner() == Some(side)) && game.moves().len() <= longest {
            self.found.shortest = Some(Defeat { moves: game.moves().to_vec(), bot: side.opponent().number(), reason });
        }
        Ok(())
    }

    fn choose(&self, game: &Game, plan: Plan<'_>) -> Option<usize> {
        let by_level = |level: Level, seed: u64| {
            let mut computer = Computer::new();
            computer.seed(seed << 16 | game.moves().len() as u64);
            Some(computer.choose(game, level, &SearchLimits::unlimited()).ok()?.number)
        };
        match plan {
            Plan::AsWellAsItCan if game.rules().is_gomoku() => by_level(Level::Hard, 0),
            Plan::AsWellAsItCan => self.proofs.best_move(game).or_else(|| by_level(Level::Medium, 0)),
            Plan::Aim(line) => self.build(game, line),
            Plan::Loosely(seed) => {
                let threatens = |&number: &usize| {
                    let mut next = game.clone();
                    next.play(number).is_ok()
                        && next.turn().is_some()
                        && winning_move(&next, game.side_to_move()).is_some()
                };
                game.legal_moves().find(threatens).or_else(|| by_level(Level::Easy, seed))
            }
        }
    }

    fn build(&self, game: &Game, aim: &Threat) -> Option<usize> {
        let (rules, board, side) = (game.rules(), game.board(), game.side_to_move());
        let wins_in =
            |plies: usize| self.proofs.ending_within(game, game.legal_moves(), Wdl::Win, plies).first().copied();
        let forced = (1..=NEAR_WIN.min(self.proofs.margin)).step_by(2).find_map(wins_in);
        if let Some(number) = forced.or_else(|| winning_move(game, side.opponent())) {
            return Some(number);
        }
        if aim.line.iter().any(|&cell| board.piece(cell) == Some(side.opponent())) {
            return None;
        }
        // How many free cells lie under each cell that the line still needs. One would leave that cell to the bot.
        let needed = aim.line.iter().filter(|&&cell| board.piece(cell).is_none()).filter_map(|&cell| {
            let (number, is_gap) = (rules.move_to(cell), cell == aim.cell);
            let depth = board.target(number).ok()?.row - cell.row;
            (depth > 0 || !is_gap).then_some((depth == 1 && !is_gap, is_gap, depth, number))
        });
        needed.min().map(|(.., number)| number)
    }
}
