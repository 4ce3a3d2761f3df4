//! Tries a bot step by step, and says how to fix what fails.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Arena;
use super::bot::{BotInstance, EXIT_GRACE, ExternalBot, Transcript};
use super::dialect::{CheckStep, Hint};
use super::error::{ArenaError, BotError};
use crate::engine::game::{Forfeit, Game, Player, Reason};
use crate::engine::notation::position_command;
use crate::engine::parallel::locked;
use crate::engine::protocol::bots::{Message, TimeLeft};
use crate::engine::search::Rng;
use crate::engine::text::counted;
use crate::tools::record::TimeControl;

/// How long a bot is watched for a line that it should not write.
const QUIET: Duration = Duration::from_millis(150);

pub struct StepResult {
    pub step: &'static str,
    pub has_passed: bool,
    /// What was seen. For a failure, the advice and the bot's last output follow on further lines.
    pub text: String,
    /// If the arena keeps logs.
    pub log: Option<String>,
}

/// What a step has seen, in words.
type Seen = Result<String, BotError>;
type Step<'a> = (&'static str, CheckStep, fn(&mut ComplianceCheck<'a>) -> Seen);

struct ComplianceCheck<'a> {
    arena: &'a Arena<'a>,
    bot: BotInstance<'a>,
    rng: Rng,
    times: Vec<Duration>,
    was_late: bool,
}

/// Tries the arena's first bot, without retries. What a match only warns of fails a check.
pub fn check<E: From<ArenaError> + Send>(
    arena: Arena<'_>,
    mut report: impl FnMut(StepResult) -> Result<(), E> + Send,
) -> Result<(), E> {
    let warnings = Arc::new(Mutex::new(BTreeSet::new()));
    let kept = Arc::clone(&warnings);
    let warn = Box::new(move |_: &str, text: &str| _ = locked(&kept).insert(text.to_owned()));
    let arena = Arena { time_control: TimeControl { retries: 0, ..arena.time_control }, warn, ..arena };
    match arena.cores.first() {
        Some(core) => core.run(|| try_steps(&arena, &mut report)).map_err(ArenaError::Host)??,
        None => try_steps(&arena, &mut report)?,
    }
    let (step, warnings) = (arena.bots[0].dialect().warning_step(), locked(&warnings).clone());
    warnings.into_iter().try_for_each(|text| report(StepResult { step, has_passed: false, text, log: None }))
}

/// If the bot cannot start, or finishes no game, the later steps would only fail for the same cause, and are not tried.
fn try_steps<'a, E: From<ArenaError>>(
    arena: &'a Arena<'a>,
    mut report: impl FnMut(StepResult) -> Result<(), E>,
) -> Result<(), E> {
    let steps: [Step<'a>; 9] = [
        ("start", CheckStep::Start, ComplianceCheck::start),
        ("as bot 1", CheckStep::LegalMoves, |check| check.play_as(Player::One)),
        ("as bot 2", CheckStep::LegalMoves, |check| check.play_as(Player::Two)),
        ("crowded boards", CheckStep::LegalMoves, ComplianceCheck::crowded_boards),
        ("one answer a turn", CheckStep::OneAnswer, ComplianceCheck::one_answer),
        ("unknown input", CheckStep::UnknownInput, ComplianceCheck::unknown_input),
        ("many games", CheckStep::ManyGames, ComplianceCheck::many_games),
        ("timing", CheckStep::Timing, ComplianceCheck::timing),
        ("exit", CheckStep::Exit, ComplianceCheck::exit),
    ];
    let spec = &arena.bots[0];
    let bot = BotInstance::new(arena, spec);
    let mut check = ComplianceCheck { arena, bot, rng: Rng::new(0), times: Vec::new(), was_late: false };
    let mut passed = Vec::new();
    for (step, kind, run) in steps.into_iter().filter(|&(_, kind, _)| spec.dialect().has_step(kind)) {
        let seen = BotError::split(run(&mut check))?;
        let (has_passed, log) = (seen.is_ok(), check.bot.transcript.take_log());
        let text = seen.unwrap_or_else(|Forfeit { reason, detail, .. }| {
            // What went wrong in this step must not spoil the next.
            check.bot = BotInstance::new(arena, spec);
            let (mut lines, Hint { text, remedy }) = match reason {
                Reason::Memory => (detail.lines(), Hint::new("Make it hold less memory")),
                _ => (detail.lines(), spec.dialect().advice(kind, reason)),
            };
            let heading = format!("{}\n{text}{}.", lines.next().unwrap_or_default(), arena.advice.on(remedy));
            lines.fold(heading, |text, output| format!("{text}\n| {output}"))
        });
        passed.push(has_passed);
        report(StepResult { step, has_passed, text, log })?;
        if matches!(passed[..], [false] | [_, false, false]) {
            break;
        }
    }
    Ok(())
}

impl<'a> ComplianceCheck<'a> {
    fn start(&mut self) -> Seen {
        self.bot.start().map(|()| format!("it says {}, and flushes it", self.arena.bots[0].dialect().ready_word()))
    }

    fn play_as(&mut self, you: Player) -> Seen {
        let (mut game, mut time) = (Game::new(self.arena.rules), self.begin(you)?);
        while let Some(mover) = game.turn() {
            if mover == you {
                self.turn(&mut game, &mut time)?;
            } else {
                let legal: Vec<usize> = game.legal_moves().collect();
                self.rng.pick(&legal).map(|number| game.play(number));
            }
        }
        let (winner, reason) = (game.status().winner(), Reason::on_the_board(game.status()));
        self.bot.notify(Message::End { game: &game, you, winner, reason: reason.name() });
        Ok(format!("it plays a whole game of {}", counted(game.moves().len(), "move")))
    }

    /// Fills the moves that bots prefer: the first, the middle and the last ones.
    fn crowded_boards(&mut self) -> Seen {
        let rules = self.arena.rules;
        let count = rules.move_count();
        let mut centre_first: Vec<usize> = (0..count).collect();
        centre_first.sort_by_key(|&number| (2 * number).abs_diff(count - 1));
        let mut asked = 0;
        for order in [(0..count).collect(), centre_first, (0..count).rev().collect::<Vec<_>>()] {
            for left in [count - 1, count / 2, 1] {
                let mut game = crowded(Game::new(rules), &order, left);
                let mut time = self.begin(game.side_to_move())?;
                self.turn(&mut game, &mut time)?;
                asked += 1;
            }
        }
        let obstacle = if rules.has_gravity() { "full columns" } else { "taken cells" };
        Ok(format!("it avoids the {obstacle} in {}", counted(asked, "position")))
    }

    fn one_answer(&mut self) -> Seen {
        let (mut game, mut time) = (Game::new(self.arena.rules), self.begin(Player::One)?);
        self.turn(&mut game, &mut time)?;
        self.bot.notify(Message::Refused { code: "occupied", retries: 1 });
        self.bot.notify(Message::End { game: &game, you: Player::One, winner: Some(Player::Two), reason: "illegal" });
        self.begin(Player::Two)?;
        self.with_process(|bot, transcript| {
            let has_ended = bot.wait_for_exit(QUIET, transcript)?.is_some();
            match bot.answer_count() {
                _ if has_ended => Err(BotError::forfeit(Reason::Crash, "it exited after `refused`, `end` or `start`")),
                1 => Ok("it answers `turn` once, and no other line".to_owned()),
                count => {
                    Err(violation(format!("it gave {count} answers to a `turn`, a `refused`, an `end` and a `start`")))
                }
            }
        })
    }

    fn unknown_input(&mut self) -> Seen {
        let (mut game, time) = (Game::new(self.arena.rules), self.begin(Player::One)?);
        let lines = self.arena.bots[0].dialect().turn_with_unknown_input(Message::Turn { game: &game, time });
        self.with_process(|bot, transcript| {
            let answer = bot.request_move_with(&lines, time, transcript)?;
            bot.wait_for_exit(QUIET, transcript)?;
            match answer.chosen.map(|chosen| chosen.play(&mut game)) {
                _ if bot.answer_count() > 1 => Err(violation("it gave more than one answer".to_owned())),
                Ok(Ok(())) => Ok("it ignores unknown lines and keys, and takes keys in any order".to_owned()),
                _ => Err(violation(format!("it answered `{}` when the keys came in another order", answer.text))),
            }
        })
    }

    fn many_games(&mut self) -> Seen {
        let sides = [Player::Two, Player::One];
        sides.into_iter().try_for_each(|side| self.play_as(side).map(drop))?;
        Ok("one process plays game after game".to_owned())
    }

    fn timing(&mut self) -> Seen {
        let slowest = self.times.iter().max().filter(|_| !self.was_late);
        let slowest = slowest.ok_or_else(|| violation("it ran out of time in a step above".to_owned()))?;
        let (moves, milliseconds) = (counted(self.times.len(), "move"), slowest.as_secs_f64() * 1000.0);
        Ok(format!(
            "the slowest of its {moves} took {milliseconds:.1} ms, of {} allowed",
            self.bot.full_time().for_move.as_millis()
        ))
    }

    fn exit(&mut self) -> Seen {
        self.bot.start()?;
        self.with_process(|bot, transcript| match bot.finish(transcript)? {
            Some(_) => Ok("it exits at the end of its input".to_owned()),
            None => Err(violation(format!("it still ran {} s after the end of its input", EXIT_GRACE.as_secs()))),
        })
    }

    fn begin(&mut self, you: Player) -> Result<TimeLeft, BotError> {
        self.bot.start()?;
        self.bot.notify(Message::Start { rules: self.arena.rules, you, seed: self.rng.draw() >> 1 });
        Ok(self.bot.full_time())
    }

    fn turn(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<(), BotError> {
        time.for_move = self.bot.full_time().for_move;
        let (taken, _) = self.bot.take_turn(game, time).map_err(|mut error| {
            if let BotError::Forfeit(forfeit) = &mut error {
                self.was_late |= forfeit.reason == Reason::Timeout;
                let end_of_cause = forfeit.detail.find('\n').unwrap_or(forfeit.detail.len());
                forfeit.detail.insert_str(end_of_cause, &format!(" (at `{}`)", position_command(game.moves())));
            }
            error
        })?;
        self.times.push(taken);
        Ok(())
    }

    fn with_process(&mut self, step: impl FnOnce(&mut ExternalBot<'a>, &mut Transcript) -> Seen) -> Seen {
        match self.bot.external() {
            Some((bot, transcript)) => step(bot, transcript).map_err(|error| self.bot.fail(error)),
            None => Ok("the built-in computer has no pipes to try".to_owned()),
        }
    }
}

fn violation(cause: String) -> BotError {
    BotError::forfeit(Reason::Illegal, cause)
}

/// Plays the first move in `order` that does not end the game, until at most `left` are legal.
fn crowded(mut game: Game, order: &[usize], left: usize) -> Game {
    let goes_on_after = |game: &Game, number: usize| {
        let mut next = game.clone();
        (next.play(number).is_ok() && next.turn().is_some()).then_some(next)
    };
    while game.legal_moves().count() > left
        && let Some(next) = order.iter().find_map(|&number| goes_on_after(&game, number))
    {
        game = next;
    }
    game
}
