//! Tries a bot step by step, and says how to mend what fails.

use std::time::Duration;

use super::Arena;
use super::contestant::{Contestant, FAREWELL};
use super::conversation::Conversation;
use super::lapse::{Halt, Lapse};
use super::program::Program;
use super::transcript::Transcript;
use crate::computer::Dice;
use crate::game::{Game, Player, Status};
use crate::protocol::bots::{Message, TimeLeft};
use crate::protocol::script::position_command;
use crate::record::Reason;
use crate::text::counted;

/// How long a bot is watched for a line that it should not write.
const QUIET: Duration = Duration::from_millis(150);
const SEED: u32 = 8113;

pub struct Finding {
    pub step: &'static str,
    /// What was seen; for a failure, also how to mend it and the bot's last words, on the lines below.
    pub result: Result<String, String>,
}

/// What a step has seen.
type Seen = Result<String, Lapse>;
type Step<'a> = fn(&mut Trial<'a>) -> Seen;

struct Trial<'a> {
    arena: &'a Arena<'a>,
    bot: Contestant<'a>,
    dice: Dice,
    times: Vec<Duration>,
}

/// Tries the arena's first bot, which should get no retries. If it cannot start, nothing else is tried.
pub fn check<'a, E: From<Halt>>(
    arena: &'a Arena<'a>,
    mut report: impl FnMut(Finding) -> Result<(), E>,
) -> Result<(), E> {
    let legal = "Answer each `turn` with one line, `move N`, where N is among the turn's `legal=` numbers.";
    let steps: [(&str, Step<'a>, &str); 9] = [
        ("start", Trial::start, "Answer the line `hello` with the line `ready`, and flush stdout."),
        ("as bot 1", |trial| trial.play_as(Player::One), legal),
        ("as bot 2", |trial| trial.play_as(Player::Two), legal),
        (
            "crowded boards",
            Trial::crowded_boards,
            "Choose among the `legal=` numbers: a full column or a taken cell is refused.",
        ),
        ("one answer a turn", Trial::one_answer, "Write one `move` line for each `turn`, and none for any other line."),
        (
            "unknown input",
            Trial::unknown_input,
            "Ignore lines and keys that you do not know, and take keys in any order.",
        ),
        ("many games", Trial::many_games, "Go on reading after `end`: one process plays many games."),
        ("timing", Trial::timing, "Stay within the turn's `ms=` and `bank=`, or allow more with --move-ms."),
        ("exit", Trial::exit, "Exit at the end of the input."),
    ];
    let mut trial = Trial { arena, bot: Contestant::new(arena, &arena.bots[0]), dice: Dice::new(0), times: Vec::new() };
    for (number, (step, perform, cure)) in steps.into_iter().enumerate() {
        let result = Lapse::sift(perform(&mut trial))?.map_err(|forfeit| {
            let mut lines = forfeit.detail.lines();
            let cause = lines.next().unwrap_or_default();
            lines.fold(format!("{cause}\n{cure}"), |text, words| format!("{text}\n| {words}"))
        });
        let is_hopeless = number == 0 && result.is_err();
        report(Finding { step, result })?;
        if is_hopeless {
            break;
        }
    }
    Ok(())
}

impl<'a> Trial<'a> {
    fn start(&mut self) -> Seen {
        self.bot.wake().map(|()| "it says `ready`, and flushes it".to_owned())
    }

    fn play_as(&mut self, you: Player) -> Seen {
        let (mut game, mut time) = (Game::new(self.arena.rules), self.begin(you)?);
        while let Some(mover) = game.turn() {
            if mover == you {
                self.turn(&mut game, &mut time)?;
            } else {
                let legal: Vec<usize> = game.legal_moves().collect();
                self.dice.pick(&legal).map(|number| game.play(number));
            }
        }
        let (winner, reason) = match game.status() {
            Status::Won(side) => (Some(side), Reason::Line),
            _ => (None, Reason::Full),
        };
        self.bot.tell(Message::End { game: &game, you, winner, reason: reason.name() });
        Ok(format!("it plays a whole game of {}", counted(game.moves().len(), "move")))
    }

    /// The moves that bots like best are taken away: the first, the middle and the last ones.
    fn crowded_boards(&mut self) -> Seen {
        let rules = self.arena.rules;
        let count = rules.move_count();
        let mut centre_first: Vec<usize> = (0..count).collect();
        centre_first.sort_by_key(|&number| (2 * number).abs_diff(count - 1));
        let mut asked = 0;
        for order in [(0..count).collect(), centre_first, (0..count).rev().collect::<Vec<_>>()] {
            for left in [count - 1, count / 2, 1] {
                let mut game = crowded(Game::new(rules), &order, left);
                let mut time = self.begin(game.last_mover().opponent())?;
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
        self.bot.tell(Message::Refused { code: "occupied", retries: 1 });
        self.bot.tell(Message::End { game: &game, you: Player::One, winner: Some(Player::Two), reason: "illegal" });
        self.begin(Player::Two)?;
        self.converse(|conversation, transcript| {
            conversation.linger(QUIET, transcript)?;
            match conversation.heard.answer_count {
                1 => Ok("it answers `turn` once, and no other line".to_owned()),
                count => Err(flaw(format!("it gave {count} answers to a `turn`, a `refused`, an `end` and a `start`"))),
            }
        })
    }

    fn unknown_input(&mut self) -> Seen {
        let (mut game, time) = (Game::new(self.arena.rules), self.begin(Player::One)?);
        let turn = Message::Turn { game: &game, time }.to_string();
        let keys: Vec<&str> = turn.split(' ').skip(1).collect();
        let reordered = format!("turn weather=fine {} nobody=", crate::text::joined(keys.into_iter().rev(), " "));
        self.converse(|conversation, transcript| {
            conversation.tell("notice text=hello", transcript);
            conversation.tell("intermission", transcript);
            let answer = conversation.ask_move(&reordered, time.total(), transcript)?;
            conversation.linger(QUIET, transcript)?;
            match answer.chosen.map(|chosen| chosen.play(&mut game)) {
                _ if conversation.heard.answer_count > 1 => {
                    Err(flaw("it answered a line that is no `turn`".to_owned()))
                }
                Ok(Ok(())) => Ok("it ignores unknown lines and keys, and takes keys in any order".to_owned()),
                _ => Err(flaw(format!("it answered `{}` when the keys came in another order", answer.text))),
            }
        })
    }

    fn many_games(&mut self) -> Seen {
        let sides = [Player::Two, Player::One];
        sides.into_iter().try_for_each(|side| self.play_as(side).map(drop))?;
        Ok("one process plays game after game".to_owned())
    }

    fn timing(&mut self) -> Seen {
        let slowest = self.times.iter().max().ok_or_else(|| flaw("it made no move that could be timed".to_owned()))?;
        let (moves, milliseconds) = (counted(self.times.len(), "move"), slowest.as_secs_f64() * 1000.0);
        Ok(format!("the slowest of its {moves} took {milliseconds:.1} ms, with --move-ms {}", self.arena.clock.move_ms))
    }

    fn exit(&mut self) -> Seen {
        self.bot.wake()?;
        self.converse(|conversation, transcript| {
            conversation.hang_up();
            match conversation.linger(4 * FAREWELL, transcript)? {
                Some(_) => Ok("it exits at the end of its input".to_owned()),
                None => Err(flaw(format!("it still ran {} s after the end of its input", (4 * FAREWELL).as_secs()))),
            }
        })
    }

    fn begin(&mut self, you: Player) -> Result<TimeLeft, Lapse> {
        self.bot.wake()?;
        self.bot.tell(Message::Start { rules: self.arena.rules, you, seed: SEED + self.dice.below(1000) as u32 });
        Ok(TimeLeft::from_millis(self.arena.clock.move_ms, self.arena.clock.bank_ms))
    }

    fn turn(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<(), Lapse> {
        time.for_move = Duration::from_millis(self.arena.clock.move_ms);
        let taken = self.bot.take_turn(game, time).map_err(|mut lapse| {
            if let Lapse::Forfeit(forfeit) = &mut lapse {
                let end_of_cause = forfeit.detail.find('\n').unwrap_or(forfeit.detail.len());
                forfeit.detail.insert_str(end_of_cause, &format!(" (at `{}`)", position_command(game.moves())));
            }
            lapse
        })?;
        self.times.push(taken);
        Ok(())
    }

    fn converse(&mut self, talk: impl FnOnce(&mut Conversation<'a>, &mut Transcript) -> Seen) -> Seen {
        match (&self.bot.bot.program, self.bot.conversation()) {
            (Program::External(_), Some((conversation, transcript))) => {
                talk(conversation, transcript).map_err(|lapse| self.bot.dismiss(lapse))
            }
            _ => Ok("the built-in computer has no pipes to try".to_owned()),
        }
    }
}

/// A failed step, after which the bot is started afresh.
fn flaw(cause: String) -> Lapse {
    Lapse::forfeit(Reason::Crash, cause)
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
