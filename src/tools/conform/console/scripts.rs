//! Plays a script of the protocol, such as a saved failure, on a console game.

use std::cell::RefCell;
use std::sync::atomic::AtomicUsize;

use super::super::area::Area;
use super::super::reference::{is_new, play};
use super::super::results::{Finding, Unknown};
use super::Console;
use super::driver::Driver;
use super::evidence::finding;
use super::judging::{Judge, Verdict};
use super::keys::Keys;
use super::learning::Lesson;
use super::study::{study, unknown};
use super::suite::ConsoleSuite;
use crate::engine::game::Rules;
use crate::engine::parallel::core_count;
use crate::engine::text::quoted;
use crate::tools::golden::{Difference, OutcomeCheck, Referee};
use crate::tools::job::Advice;
use crate::tools::process::RunError;

type Studied<'a> = (Rules, Driver<'a>, Result<Lesson, Unknown>);

pub struct ConsoleCheck<'a> {
    referee: &'a Referee,
    console: &'a Console,
    advice: &'a Advice,
    /// What has been learnt for the rules of the last script.
    learnt: RefCell<Option<Studied<'a>>>,
}

/// Nobody asks how often it was started.
static RUNS: AtomicUsize = AtomicUsize::new(0);

impl<'a> ConsoleCheck<'a> {
    pub fn new(referee: &'a Referee, console: &'a Console, advice: &'a Advice) -> Self {
        Self { referee, console, advice, learnt: RefCell::new(None) }
    }

    /// The summary and the evidence, if the game goes wrong.
    fn check_game(&self, keys: &Keys) -> Result<Option<(String, Vec<String>)>, RunError> {
        let mut learnt = self.learnt.borrow_mut();
        let (_, driver, lesson) = match learnt.take().filter(|(rules, ..)| *rules == keys.rules) {
            Some(known) => learnt.insert(known),
            None => {
                let suite = match ConsoleSuite::new(keys.rules, &self.console.template, 0, 0) {
                    Ok(suite) => suite,
                    Err(error) => return Ok(Some((error.to_string(), Vec::new()))),
                };
                let mut driver = Driver::new(self.referee, self.console.clone(), &RUNS);
                let lesson = study(&mut driver, &suite, core_count())?;
                learnt.insert((keys.rules, driver, lesson))
            }
        };
        let of_unknown = |Unknown { cause, output, remedy, .. }: &Unknown| {
            Some((
                format!("{cause}{}", self.advice.on(*remedy)),
                output.iter().map(|line| format!("| {line}")).collect(),
            ))
        };
        let (judge, doubt) = match lesson {
            Ok(lesson) => (Judge { driver, words: &lesson.words }, lesson.doubt),
            Err(unknown) => return Ok(of_unknown(unknown)),
        };
        Ok(match judge.judge(Area::RandomGames, keys)? {
            Verdict::Right => match doubt.filter(|_| keys.game().status().winner().is_some()) {
                Some(cause) => of_unknown(&unknown(driver, judge.words, keys, cause)?),
                None => None,
            },
            Verdict::Unknown(keys, cause) => of_unknown(&unknown(driver, judge.words, &keys, cause)?),
            Verdict::Wrong(mistake) => {
                let Finding { name, expected, actual, stderr, console, .. } = finding(&judge, mistake)?;
                let output = console.into_iter().flat_map(|evidence| evidence.output).chain(stderr);
                let sentences = [format!("Expected: {}", expected.concat()), format!("Actual: {}", actual.concat())];
                Some((name, sentences.into_iter().chain(output.map(|line| format!("| {line}"))).collect()))
            }
        })
    }
}

impl OutcomeCheck for ConsoleCheck<'_> {
    fn first_difference(&self, commands: &[String]) -> Result<Option<Difference>, RunError> {
        let plain =
            |place: usize, summary: String| Ok(Some(Difference { place: Some(place), summary, evidence: Vec::new() }));
        let mut has_move = false;
        for start in (0..commands.len()).filter(|&place| place == 0 || is_new(&commands[place])) {
            let Some(game) = play(&commands[start..=start]).1.filter(|_| is_new(&commands[start])) else {
                return plain(
                    start,
                    "for a console game, each game of a script must begin with a valid `new`".to_owned(),
                );
            };
            let keys = match Keys::of_script(game.rules(), &commands[start..]) {
                Ok(keys) if keys.len() == 0 => continue,
                Ok(keys) => keys,
                Err(place) => {
                    return plain(
                        start + place,
                        format!("{} cannot be typed into a console game", quoted(&commands[start + place])),
                    );
                }
            };
            has_move = true;
            if let Some((summary, evidence)) = self.check_game(&keys)? {
                return Ok(Some(Difference { place: Some(start), summary, evidence }));
            }
        }
        if has_move { Ok(None) } else { plain(0, "checks nothing: it has no move".to_owned()) }
    }
}
