//! The opening questions, each skipped if a flag has answered it.

use std::time::Duration;

use super::art::Screen;
use super::console::Console;
use super::series::{Participant, Role, Series};
use super::stop::Stop;
use super::{names, screen};
use crate::engine::computer::Level;
use crate::engine::game::{Game, Kind, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Two,
    Computer,
    Watch,
}

impl Mode {
    pub fn people(self) -> usize {
        2 - self as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Yellow,
    Red,
}

/// What the command line has settled.
pub struct Presets {
    pub rules: Option<Rules>,
    pub mode: Option<Mode>,
    pub names: Vec<String>,
    pub level: Option<Level>,
    pub colour: Option<Colour>,
    pub seed: u64,
    pub delay: Duration,
    /// The position to start each game from.
    pub start: Option<Game>,
}

/// A choice: its value, its line in the menu, and the words that pick it besides its number.
pub type MenuItem<T> = (T, &'static str, &'static [&'static str]);

const MODES: [MenuItem<Mode>; 3] = [
    (Mode::Two, "Two players", &["two", "two players"]),
    (Mode::Computer, "Against the computer", &["computer"]),
    (Mode::Watch, "Watch two computers", &["watch"]),
];
const LEVELS: [MenuItem<Level>; 6] = [
    (Level::Random, "Random    plays anywhere", &[]),
    (Level::Easy, "Easy      good for a first game", &[]),
    (Level::Medium, "Medium    thinks a few moves ahead", &[]),
    (Level::Hard, "Hard      thinks a long way ahead", &[]),
    (Level::Perfect, "Perfect   never makes a mistake", &[]),
    (Level::Tricky, "Tricky    never makes one either, and sets traps", &[]),
];
const COLOURS: [MenuItem<Colour>; 2] =
    [(Colour::Yellow, "Yellow, who starts", &["yellow", "y"]), (Colour::Red, "Red", &["red", "r"])];

/// The players, seated. In Tic-Tac-Toe the signs are still to be dealt.
pub fn arrange(console: &mut Console<'_>, presets: &Presets, user_bot: Option<String>) -> Result<Series, Stop> {
    let [first, second] = Kind::BOTH.map(|kind| (Rules::standard(kind), kind.title(), &[][..]));
    let games = [first, second, (Rules::GOMOKU, "Gomoku", &[])];
    let rules =
        choose(console, presets.rules, "Which game would you like to play?", &games, |name| Rules::named(name).ok())?;
    let mode = choose(console, presets.mode, "Who is playing?", &MODES, |_| None)?;
    let mut name = |participant: usize| match mode {
        _ if participant < mode.people() => ask_name(console, participant, presets.names.get(participant)),
        _ => Ok(user_bot
            .as_deref()
            .filter(|_| participant == 1)
            .and_then(names::cleaned)
            .unwrap_or("Computer".to_owned())),
    };
    let [first, second] = names::told_apart([name(0)?, name(1)?]);
    let level = match mode {
        Mode::Two => None,
        Mode::Computer if user_bot.is_some() => None,
        _ => Some(choose(console, presets.level, "How well should the computer play?", &LEVELS, |name| {
            name.parse().ok()
        })?),
    };
    let colour = match (rules.kind(), mode) {
        (Kind::TicTacToe, _) | (_, Mode::Watch) => presets.colour.unwrap_or(Colour::Yellow),
        _ => choose(console, presets.colour, &format!("{first}, which colour would you like?"), &COLOURS, |_| None)?,
    };
    let side = if colour == Colour::Yellow { Player::One } else { Player::Two };
    let role = |index: usize| match level {
        _ if index < mode.people() => Role::Person,
        Some(level) if index == 0 || user_bot.is_none() => Role::Computer(level),
        _ => Role::UserBot,
    };
    let participant = |index: usize, name, side| Participant { name, role: role(index), side, wins: 0 };
    let participants = [participant(0, first, side), participant(1, second, side.opponent())];
    Ok(Series::new(participants, presets.start.clone().unwrap_or(Game::new(rules))))
}

fn choose<T: Copy>(
    console: &mut Console<'_>,
    preset: Option<T>,
    heading: &str,
    choices: &[MenuItem<T>],
    by_name: impl Fn(&str) -> Option<T>,
) -> Result<T, Stop> {
    preset.map_or_else(
        || {
            pick(console, choices, by_name, |labels, complaint, prompt| {
                screen::question(heading, labels, complaint, prompt)
            })
        },
        Ok,
    )
}

/// `draw` gets the choices' lines, the last complaint and the prompt.
pub fn pick<T: Copy>(
    console: &mut Console<'_>,
    choices: &[MenuItem<T>],
    by_name: impl Fn(&str) -> Option<T>,
    draw: impl Fn(&[&str], Option<&str>, &str) -> Screen,
) -> Result<T, Stop> {
    let labels: Vec<&str> = choices.iter().map(|&(_, label, _)| label).collect();
    let range = if choices.len() == 2 { "1 or 2".to_owned() } else { format!("a number from 1 to {}", choices.len()) };
    let understand = |answer: &str| {
        let by_number = answer.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?));
        let by_word = choices.iter().find(|(_, _, words)| words.iter().any(|word| word.eq_ignore_ascii_case(answer)));
        let chosen = by_number.or(by_word).map(|&(value, _, _)| value).or_else(|| by_name(answer));
        chosen.ok_or("That is not one of the choices.")
    };
    console.ask(|complaint| draw(&labels, complaint, &format!("Type {range}: ")), understand)
}

fn ask_name(console: &mut Console<'_>, participant: usize, preset: Option<&String>) -> Result<String, Stop> {
    let default = format!("Player {}", participant + 1);
    let (heading, prompt) =
        (format!("{default}, what is your name?"), format!("Your name (or just Enter for {default}): "));
    let typed = match preset {
        Some(name) => name.clone(),
        None => console.ask(|_| screen::question(&heading, &[], None, &prompt), |answer| Ok(answer.to_owned()))?,
    };
    Ok(names::cleaned(&typed).unwrap_or(default))
}
