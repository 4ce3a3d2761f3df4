//! Whether a program plays one game rightly and, if not, which area of the rules is to blame.

use super::super::area::Area;
use super::driver::{Driver, Input, Retry, Transcript};
use super::keys::{Key, Keys};
use super::screen::{is_drawing, wording};
use super::words::{Event, Words};
use crate::engine::game::{Refusal, Status};
use crate::tools::process::RunError;

pub const UNSTEADY: &str =
    "the same moves do not always end alike, as when a computer plays or chance decides who begins";

pub enum Verdict {
    Right,
    Wrong(Mistake),
    /// With a game that shows why.
    Unknown(Keys, &'static str),
}

#[derive(Clone)]
pub struct Mistake {
    pub area: Area,
    pub symptom: Symptom,
    /// The whole game, and how many of its keys it takes to see the mistake.
    pub keys: Keys,
    pub shown_by: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    /// A crash, a hang or a flood.
    Fault,
    /// At the end of the game: none, or a wrong one.
    Result,
    /// It calls a draw a win.
    FalseWin,
    /// It announces a result while the game goes on.
    EarlyResult,
    /// It exits while the game goes on.
    Exit,
    LegalMoveRefused,
    /// It says nothing against an illegal move, and the other side moves next.
    IllegalMoveTaken,
    TurnLost,
    PlaysOn,
}

pub struct Judge<'a> {
    pub driver: &'a Driver<'a>,
    pub words: &'a Words,
}

fn wrong(area: Area, symptom: Symptom, keys: &Keys, shown_by: usize) -> Verdict {
    Verdict::Wrong(Mistake { area, symptom, keys: keys.clone(), shown_by })
}

impl Judge<'_> {
    pub fn play(&self, keys: &Keys) -> Result<Transcript, RunError> {
        self.enter(keys, &self.driver.input(keys, Retry::AfterTheWholeMove))
    }

    fn enter(&self, keys: &Keys, input: &Input) -> Result<Transcript, RunError> {
        self.driver.enter(keys, input, &|lines| !self.words.results(lines).is_empty())
    }

    /// `own` is the area that the game is meant to check.
    pub fn judge(&self, own: Area, keys: &Keys) -> Result<Verdict, RunError> {
        // Its runtime may print a stray line, and a wrong result may be due to chance.
        Ok(match self.judge_once(own, keys)? {
            Verdict::Unknown(..) => self.judge_once(own, keys)?,
            Verdict::Wrong(mistake) if mistake.symptom != Symptom::Fault => match self.judge_once(own, keys)? {
                Verdict::Right => Verdict::Unknown(keys.clone(), UNSTEADY),
                _ => Verdict::Wrong(mistake),
            },
            verdict => verdict,
        })
    }

    fn judge_once(&self, own: Area, keys: &Keys) -> Result<Verdict, RunError> {
        match keys.refusals().into_iter().enumerate().find_map(|(place, refusal)| Some((place, refusal?))) {
            None => self.legal_game(own, keys),
            Some((place, Refusal::GameOver)) => self.after_the_end(keys, place),
            Some((place, _)) => self.game_with_refusals(own, keys, place),
        }
    }

    fn is_right(&self, keys: &Keys, played: &Transcript) -> bool {
        let status = keys.game().status();
        self.words.is_right(played, status)
            && match status {
                Status::InProgress => played.reads_on,
                Status::Won(_) => played.keys_read == keys.len(),
                // It may be called as soon as nobody can win.
                Status::Draw => true,
            }
    }

    fn legal_game(&self, own: Area, keys: &Keys) -> Result<Verdict, RunError> {
        let (played, game, count) = (self.play(keys)?, keys.game(), keys.len());
        let (status, results, is_cut_short) =
            (game.status(), self.words.results(&played.lines), played.keys_read < count);
        if self.is_right(keys, &played) {
            return Ok(Verdict::Right);
        }
        let ending = Area::of_ending(&game);
        let area = if ending.contains(&own) { own } else { ending.last().copied().unwrap_or(Area::LegalMoves) };
        // After a refusal, the sides have changed places, and any result may follow.
        if self.words.has_refused(&played) {
            return Ok(wrong(Area::LegalMoves, Symptom::LegalMoveRefused, keys, count));
        } else if !results.is_empty() {
            let early = if game.turn().is_some() {
                results.clone()
            } else {
                self.words.results(&self.play(&keys.first(count - 1))?.lines)
            };
            return Ok(
                match (early.into_iter().find(|&event| event != Event::Draw || status != Status::Draw), &results[..]) {
                    (Some(Event::Draw), _) => wrong(Area::Draw, Symptom::EarlyResult, keys, count),
                    (Some(_), _) => wrong(Area::NearMisses, Symptom::EarlyResult, keys, count),
                    (None, [Event::Win(_)]) if status.winner().is_some() => {
                        wrong(Area::Winner, Symptom::Result, keys, count)
                    }
                    (None, [Event::Win(_)]) => wrong(area, Symptom::FalseWin, keys, count),
                    _ => wrong(area, Symptom::Result, keys, count),
                },
            );
        }
        let news = self.words.news(&played);
        Ok(if played.fault.is_some() && !played.reads_on {
            wrong(if is_cut_short { Area::LegalMoves } else { area }, Symptom::Fault, keys, played.keys_read)
        } else if !news.iter().all(|line| self.words.is_closing(line)) {
            Verdict::Unknown(keys.first(played.keys_read), "it ends a game with words that were not learnt")
        } else if is_cut_short || game.turn().is_some() {
            wrong(Area::LegalMoves, Symptom::Exit, keys, played.keys_read)
        } else if status == Status::Draw
            && self.words.marker(Event::Draw).is_none()
            && played.has_exited
            && played.fault.is_none()
        {
            Verdict::Unknown(
                keys.clone(),
                "it exits at a draw without a word, so it is unknown whether it has noticed that",
            )
        } else {
            wrong(area, Symptom::Result, keys, count)
        })
    }

    /// The key at `place` is the first to be refused.
    fn game_with_refusals(&self, own: Area, keys: &Keys, place: usize) -> Result<Verdict, RunError> {
        let (game, key) = (keys.game(), keys.keys[place]);
        let Err(played) = self.try_each_way(keys)? else { return Ok(Verdict::Right) };
        let legal = Keys::of(&game);
        if let verdict @ (Verdict::Wrong(_) | Verdict::Unknown(..)) = self.legal_game(Area::RandomGames, &legal)? {
            return Ok(verdict);
        }
        let kind = if key.is_on(keys.rules) { Area::Taken } else { Area::OffTheBoard };
        let is_single = legal.len() + 1 == keys.len() && own != Area::LateRefusal;
        let area = if is_single { kind } else { own };
        let has_stopped = !played.reads_on && played.keys_read <= place + keys.len() - legal.len();
        if played.fault.is_some() && !played.reads_on && self.words.results(&played.lines).is_empty() {
            return Ok(wrong(area, Symptom::Fault, keys, played.keys_read));
        } else if kind == Area::OffTheBoard && self.is_no_move(key, &legal, &played, has_stopped)? {
            return Ok(Verdict::Right);
        } else if has_stopped {
            return Ok(wrong(area, Symptom::Exit, keys, played.keys_read));
        }
        // If the turn passes, a second try passes it back.
        let Some(Ok(twice)) = is_single.then(|| self.try_each_way(&keys.with(place, &[key]))).transpose()? else {
            return Ok(wrong(area, Symptom::Result, keys, keys.len()));
        };
        let plain = Vec::from_iter(self.play(&legal)?.lines.iter().map(|line| wording(line)));
        let is_refusal = |line: &String| {
            let is_given = self.words.marker(Event::Refusal).map(|marker| marker.is_in(line));
            let is_known =
                [&self.words.taken, &self.words.off_the_board].iter().any(|known| known.contains(&wording(line)));
            // A new line may also be a cheer that comes at random.
            is_given.unwrap_or(is_known || self.words.vocabulary.is_news(line)) && !plain.contains(&wording(line))
        };
        Ok(match twice.lines.iter().any(is_refusal) {
            true => wrong(Area::TurnAfterRefusal, Symptom::TurnLost, keys, place + 1),
            false => wrong(kind, Symptom::IllegalMoveTaken, keys, place + 1),
        })
    }

    /// The game that is right, with any way to retry a move. Or else the game with the first way.
    fn try_each_way(&self, keys: &Keys) -> Result<Result<Transcript, Transcript>, RunError> {
        let mut tried = Vec::<(Input, Transcript)>::new();
        for retry in [Retry::AfterTheWholeMove, Retry::FromTheFirstPrompt, Retry::AtTheSamePrompt] {
            let input = self.driver.input(keys, retry);
            if tried.iter().all(|(other, _)| other.lines != input.lines) {
                let played = self.enter(keys, &input)?;
                if self.is_right(keys, &played) {
                    return Ok(Ok(played));
                }
                tried.push((input, played));
            }
        }
        // An empty line could also be one more refusal that passes the turn back, so a pause must swallow a move too.
        let paused = |retry: Retry| self.enter(keys, &self.driver.input(keys, retry));
        if self.is_right(keys, &paused(Retry::AfterAnyLine)?) {
            let played = paused(Retry::AfterAnEmptyLine)?;
            if self.is_right(keys, &played) {
                return Ok(Ok(played));
            }
        }
        Ok(Err(tried.swap_remove(0).1))
    }

    /// Whether the program gives this key, which is off the board, a meaning of its own. It may be a command, as in
    /// "0 to quit", or several keys to a program that reads one character at a time.
    fn is_no_move(&self, key: Key, legal: &Keys, played: &Transcript, has_stopped: bool) -> Result<bool, RunError> {
        let (template, rules) = (&self.driver.console.template, legal.rules);
        let text = template.flaw(rules, key).map(|(_, text)| text).unwrap_or_default();
        let (is_low, has_spoken) = (text == "0" || text.starts_with('-'), !self.words.news(played).is_empty());
        if has_stopped {
            let loser = legal.first(played.keys_read.saturating_sub(1).min(legal.len())).game().side_to_move();
            let is_farewell = match self.words.results(&played.lines)[..] {
                [] => is_low || has_spoken,
                [event] => is_low && event.fits(Status::Won(loser.opponent())),
                _ => false,
            };
            // A program that ends at any such move has no command for it.
            return Ok(is_farewell && !self.play(&legal.first(1))?.has_exited);
        }
        let is_command = |line: &&String| {
            self.words.announcements(std::slice::from_ref(line)).next().is_none() && !self.words.is_closing(line)
        };
        if is_low && self.words.news(played).iter().any(is_command) {
            return Ok(true);
        }
        let mut input = self.driver.input(legal, Retry::AfterTheWholeMove);
        let digit = if template.flaw(rules, Key { column: -1, row: 0 }).is_some_and(|(_, low)| low == "-1") {
            '9'
        } else {
            '0'
        };
        input.lines[self.driver.console.answers.len() + template.lines(rules, key).len() - 1].push(digit);
        let is_read_as_typed =
            || Ok::<_, RunError>(self.words.is_right(&self.enter(legal, &input)?, legal.game().status()));
        Ok(text.len() > 1 && is_read_as_typed()?)
    }

    /// The keys from `end` on come after the game.
    fn after_the_end(&self, keys: &Keys, end: usize) -> Result<Verdict, RunError> {
        let (game, status) = (keys.first(end), keys.game().status());
        let (played, plain) = (self.play(keys)?, self.play(&game)?);
        if !self.is_right(&game, &plain) {
            return self.legal_game(Area::RandomGames, &game);
        }
        let said = Vec::from_iter(self.words.announcements(&played.lines));
        // A menu or a table of scores may come instead, so only the very words of a result count.
        let is_second_result = |&(line, event): &(usize, Event)| {
            !event.fits(status)
                && self
                    .words
                    .marker(event)
                    .is_some_and(|marker| wording(&marker.example) == wording(&played.lines[line]))
        };
        let has_new_board = played.lines.iter().any(|line| is_drawing(line) && !plain.lines.contains(line));
        let refusals =
            |game: &Transcript| game.lines.iter().filter(|line| self.words.taken.contains(&wording(line))).count();
        let plays_on = said.iter().any(is_second_result)
            || (has_new_board && said.len() > self.words.announcements(&plain.lines).count())
            || (status == Status::Draw && refusals(&played) > refusals(&plain));
        Ok(if plays_on { wrong(Area::AfterTheEnd, Symptom::PlaysOn, keys, keys.len()) } else { Verdict::Right })
    }
}
