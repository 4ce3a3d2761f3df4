//! What a program calls the two sides, as its prompts and its boards show, and whom a line calls the winner.

use std::collections::BTreeMap;

use super::screen::{is_drawing, tokens};
use crate::engine::game::Player;

/// A line that names only the loser is either a bug or a way of speaking. Nothing but its words can tell which.
const WINNING: [&str; 22] = [
    "win",
    "won",
    "victor",
    "congrat",
    "champion",
    "beat",
    "gewinn",
    "gewonnen",
    "sieg",
    "gagn",
    "gana",
    "ganh",
    "venc",
    "vint",
    "vinc",
    "wygr",
    "kazan",
    "побед",
    "выигр",
    "胜",
    "赢",
    "勝",
];
const LOSING: [&str; 12] =
    ["los", "beaten", "defeated", "verl", "perd", "pierd", "pers", "przegr", "проигр", "输", "败", "負"];
/// In words, between a name and the word for winning.
const MAX_DISTANCE: usize = 4;

/// The names of the first and of the second player.
pub type Pair = [String; 2];

/// Some tokens in a row, of which the one that is missing is a name.
type Context = Vec<Option<String>>;

/// A game's lines up to its end.
pub struct Played<'a> {
    pub lines: &'a [String],
    pub moves: usize,
}

/// Who must begin, in a program that chooses that at random.
#[derive(Default)]
pub struct Opening(Vec<(Context, String)>);

impl Opening {
    pub fn fits(&self, lines: &[String]) -> bool {
        self.0.iter().all(|(context, name)| first_in(context, lines).is_none_or(|(first, _)| first == name))
    }

    /// The line that asks for the first move.
    pub fn prompt(&self, lines: &[String]) -> Option<String> {
        Some(first_in(&self.0.first()?.0, lines)?.1.trim().to_owned())
    }

    pub fn conditions(&self) -> usize {
        self.0.len()
    }
}

/// The first name in that context, and its line.
fn first_in<'a>(context: &Context, lines: &'a [String]) -> Option<(&'a str, &'a String)> {
    let hole = context.iter().position(Option::is_none)?;
    lines.iter().find_map(|line| {
        let fits = |window: &&[&str]| {
            window.iter().zip(context).all(|(token, own)| own.as_ref().is_none_or(|own| own == token))
        };
        Some((Vec::from_iter(tokens(line)).windows(context.len()).find(fits)?[hole], line))
    })
}

/// The places in which two names take turns, once for each move.
fn turns(game: &Played<'_>) -> Vec<(Context, Pair)> {
    let mut fillers = BTreeMap::<Vec<Option<&str>>, Vec<&str>>::new();
    for tokens in game.lines.iter().map(|line| Vec::from_iter(tokens(line))) {
        for window in [2, 3].into_iter().flat_map(|length| tokens.windows(length)) {
            for hole in (0..window.len()).filter(|&hole| !is_sign(window[hole])) {
                let context = window.iter().enumerate().map(|(place, &token)| (place != hole).then_some(token));
                fillers.entry(context.collect()).or_default().push(window[hole]);
            }
        }
    }
    let take_turns = |names: &[&str]| {
        names.len() == game.moves
            && names.len() > 2
            && names[0] != names[1]
            && names.windows(3).all(|three| three[0] == three[2])
    };
    let owned = |context: Vec<Option<&str>>| context.into_iter().map(|token| token.map(str::to_owned)).collect();
    let found = fillers.into_iter().filter(|(_, names)| take_turns(names));
    found.map(|(context, names)| (owned(context), [names[0].to_owned(), names[1].to_owned()])).collect()
}

/// The names in the prompts of most games. If it varies who begins, one of them is chosen, and joins `opening`.
pub fn in_prompts(games: &[Played<'_>], opening: &mut Opening) -> Vec<Pair> {
    let mut orders = BTreeMap::<(Context, Pair), Vec<Pair>>::new();
    for (context, pair) in games.iter().flat_map(turns) {
        let mut sorted = pair.clone();
        sorted.sort();
        orders.entry((context, sorted)).or_default().push(pair);
    }
    orders.retain(|_, seen| seen.len() > 2 && 2 * seen.len() >= games.len());
    let (fixed, varying): (Vec<_>, Vec<_>) =
        orders.into_iter().partition(|(_, seen)| seen.iter().all(|pair| *pair == seen[0]));
    let surest = varying.into_iter().max_by_key(|(_, seen)| seen.len());
    opening.0.extend(surest.map(|((context, [name, _]), _)| (context, name)));
    fixed.into_iter().map(|(_, mut seen)| seen.swap_remove(0)).collect()
}

/// The pieces. The first player's is ahead by one on every second board.
pub fn on_boards(games: &[Played<'_>]) -> Vec<Pair> {
    let counts = Vec::from_iter(games.iter().map(|game| {
        let mut counts = BTreeMap::<char, usize>::new();
        let signs = game.lines.iter().filter(|line| is_drawing(line)).flat_map(|line| line.chars());
        signs.for_each(|sign| *counts.entry(sign).or_default() += 1);
        counts
    }));
    let is_ahead = |[first, second]: &[char; 2]| {
        games.iter().zip(&counts).all(|(game, counts)| {
            let lead = counts.get(first).zip(counts.get(second)).and_then(|(first, &second)| first.checked_sub(second));
            lead.is_some_and(|lead| (game.moves / 2..=game.moves / 2 + 2).contains(&lead))
        })
    };
    let signs = Vec::from_iter(counts.iter().take(usize::from(games.len() > 2)).flat_map(BTreeMap::keys).copied());
    let pairs = signs.iter().flat_map(|&first| signs.iter().map(move |&second| [first, second]));
    pairs.filter(is_ahead).map(|pair| pair.map(String::from)).collect()
}

fn is_sign(token: &str) -> bool {
    token.starts_with(|symbol: char| symbol.is_ascii_punctuation())
}

fn begins_with_any(token: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| token.to_lowercase().starts_with(stem))
}

pub fn speaks_of_losing(line: &str) -> bool {
    tokens(line).any(|token| begins_with_any(token, &LOSING))
}

pub fn side_named(token: &str, pair: &Pair) -> Option<Player> {
    Player::BOTH.into_iter().find(|side| pair[side.index()].to_lowercase() == token.to_lowercase())
}

/// The side whose name is nearest to a word for winning.
pub fn winner_in(line: &str, pair: &Pair) -> Option<Player> {
    let words = Vec::from_iter(tokens(line).filter(|token| !is_sign(token) || side_named(token, pair).is_some()));
    let wins = (0..words.len()).filter(|&place| begins_with_any(words[place], &WINNING) && !speaks_of_losing(line));
    let names = Vec::from_iter((0..words.len()).filter_map(|place| Some((place, side_named(words[place], pair)?))));
    let distances = wins.flat_map(|win| names.iter().map(move |&(place, side)| (place.abs_diff(win), place, side)));
    let nearest = distances
        .filter(|&(distance, ..)| distance <= MAX_DISTANCE)
        .min_by_key(|&(distance, place, _)| (distance, place));
    nearest.map(|(.., side)| side)
}
