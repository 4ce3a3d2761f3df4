//! Tries a bot step by step, and says how to mend what fails.

use std::time::Duration;

use super::Arena;
use super::contestant::{Contestant, FAREWELL};
use super::conversation::Conversation;
use super::lapse::{Halt, Lapse};
use super::transcript::Transcript;
use crate::game::{Game, Player};
use crate::notation::position_command;
use crate::protocol::bots::{Message, TimeLeft};
use crate::record::{Forfeit, Reason};
use crate::search::Rng;
use crate::text::{counted, joined};

/// How long a bot is watched for a line that it should not write.
const QUIET: Duration = Duration::from_millis(150);
const BE_LEGAL: &str = "Answer each `turn` with the line `move N`, where N is among its `legal=` numbers.";
const BE_BRIEF: &str = "Write one `move` line for each `turn`, and none for any other line.";
const BE_QUICK: &str = "Answer each `turn` with the line `move N` within its `ms=`, or allow more with --move-ms.";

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
    rng: Rng,
    times: Vec<Duration>,
    was_late: bool,
}

/// Tries the arena's first bot, which should get no retries. If it cannot start, or finishes no
/// game, the later steps would only fail for the same cause, and are not tried.
pub fn check<'a, E: From<Halt>>(
    arena: &'a Arena<'a>,
    mut report: impl FnMut(Finding) -> Result<(), E>,
) -> Result<(), E> {
    let steps: [(&str, Step<'a>, &str); 9] = [
        ("start", Trial::start, "Answer the line `hello` with the line `ready`, and flush stdout."),
        ("as bot 1", |trial| trial.play_as(Player::One), BE_LEGAL),
        ("as bot 2", |trial| trial.play_as(Player::Two), BE_LEGAL),
        ("crowded boards", Trial::crowded_boards, BE_LEGAL),
        ("one answer a turn", Trial::one_answer, BE_BRIEF),
        (
            "unknown input",
            Trial::unknown_input,
            "Ignore lines and keys that you do not know, and take keys in any order.",
        ),
        ("many games", Trial::many_games, "Go on reading after `end`: one process plays many games."),
        ("timing", Trial::timing, BE_QUICK),
        ("exit", Trial::exit, "Exit at the end of the input; a match waits no longer than this."),
    ];
    let contestant = || Contestant::new(arena, &arena.bots[0]);
    let mut trial = Trial { arena, bot: contestant(), rng: Rng::new(0), times: Vec::new(), was_late: false };
    let mut passed = Vec::new();
    for (step, perform, cure) in steps {
        let result = Lapse::sift(perform(&mut trial))?.map_err(|Forfeit { reason, detail }| {
            // What went wrong in this step must not spoil the next.
            trial.bot = contestant();
            let mut lines = detail.lines();
            let cause = lines.next().unwrap_or_default();
            let cure = match reason {
                _ if arena.bots[0].program.is_connectx() => {
                    "An agent must load, and return a free column as an int, in time."
                }
                Reason::Timeout if cure == BE_LEGAL => BE_QUICK,
                Reason::Crash if [BE_LEGAL, BE_BRIEF].contains(&cure) => {
                    "Read lines until the input ends, and survive every position."
                }
                _ => cure,
            };
            lines.fold(format!("{cause}\n{cure}"), |text, words| format!("{text}\n| {words}"))
        });
        passed.push(result.is_ok());
        report(Finding { step, result })?;
        if matches!(passed[..], [false] | [_, false, false]) {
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
                self.rng.pick(&legal).map(|number| game.play(number));
            }
        }
        let (winner, reason) = (game.status().winner(), Reason::on_the_board(game.status()));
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
        self.bot.tell(Message::Refused { code: "occupied", retries: 1 });
        self.bot.tell(Message::End { game: &game, you: Player::One, winner: Some(Player::Two), reason: "illegal" });
        self.begin(Player::Two)?;
        self.converse(|conversation, transcript| {
            let has_ended = conversation.linger(QUIET, transcript)?.is_some();
            match conversation.heard.answer_count {
                _ if has_ended => Err(Lapse::forfeit(Reason::Crash, "it exited after `refused`, `end` or `start`")),
                1 => Ok("it answers `turn` once, and no other line".to_owned()),
                count => Err(flaw(format!("it gave {count} answers to a `turn`, a `refused`, an `end` and a `start`"))),
            }
        })
    }

    fn unknown_input(&mut self) -> Seen {
        let (mut game, time) = (Game::new(self.arena.rules), self.begin(Player::One)?);
        let turn = Message::Turn { game: &game, time }.to_string();
        let keys: Vec<&str> = turn.split(' ').skip(1).collect();
        let reordered = format!("turn weather=fine {} nobody=", joined(keys.into_iter().rev(), " "));
        self.converse(|conversation, transcript| {
            conversation.tell("notice text=hello", transcript);
            conversation.tell("intermission", transcript);
            let answer = conversation.ask_move(&reordered, time.total(), transcript)?;
            conversation.linger(QUIET, transcript)?;
            match answer.chosen.map(|chosen| chosen.play(&mut game)) {
                _ if conversation.heard.answer_count > 1 => Err(flaw("it gave more than one answer".to_owned())),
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
        let slowest = self.times.iter().max().filter(|_| !self.was_late);
        let slowest = slowest.ok_or_else(|| flaw("it ran out of time in a step above".to_owned()))?;
        let (moves, milliseconds) = (counted(self.times.len(), "move"), slowest.as_secs_f64() * 1000.0);
        Ok(format!(
            "the slowest of its {moves} took {milliseconds:.1} ms, with --move-ms {}",
            self.arena.time_control.move_ms
        ))
    }

    fn exit(&mut self) -> Seen {
        self.bot.wake()?;
        self.converse(|conversation, transcript| {
            conversation.hang_up();
            match conversation.linger(FAREWELL, transcript)? {
                Some(_) => Ok("it exits at the end of its input".to_owned()),
                None => Err(flaw(format!("it still ran {} s after the end of its input", FAREWELL.as_secs()))),
            }
        })
    }

    fn begin(&mut self, you: Player) -> Result<TimeLeft, Lapse> {
        self.bot.wake()?;
        self.bot.tell(Message::Start { rules: self.arena.rules, you, seed: self.rng.draw() >> 1 });
        Ok(self.arena.full_time())
    }

    fn turn(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<(), Lapse> {
        time.for_move = self.arena.full_time().for_move;
        let taken = self.bot.take_turn(game, time).map_err(|mut lapse| {
            if let Lapse::Forfeit(forfeit) = &mut lapse {
                self.was_late |= forfeit.reason == Reason::Timeout;
                let end_of_cause = forfeit.detail.find('\n').unwrap_or(forfeit.detail.len());
                forfeit.detail.insert_str(end_of_cause, &format!(" (at `{}`)", position_command(game.moves())));
            }
            lapse
        })?;
        self.times.push(taken);
        Ok(())
    }

    fn converse(&mut self, talk: impl FnOnce(&mut Conversation<'a>, &mut Transcript) -> Seen) -> Seen {
        match self.bot.conversation() {
            Some((conversation, transcript)) => talk(conversation, transcript).map_err(|lapse| self.bot.dismiss(lapse)),
            None => Ok("the built-in computer has no pipes to try".to_owned()),
        }
    }
}

fn flaw(cause: String) -> Lapse {
    Lapse::forfeit(Reason::Illegal, cause)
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
