//! Finds the words that set one kind of ending apart from the others.

use foldhash::HashSet;

use super::screen::{is_number, is_word, tokens};

/// In tokens.
const MAX_PHRASE_LEN: usize = 7;
/// A line with more of them is likely a row of the board, with a note beside it.
const MAX_SIGNS: usize = 6;
/// Of the news of one game. An endless loop may print any amount.
const MAX_LINES: usize = 60;

/// What a line must hold to announce an event.
#[derive(Clone)]
pub struct Marker {
    /// Tokens that follow each other.
    pub phrase: Vec<String>,
    /// The words that every such line has had.
    words: Vec<String>,
    /// One of those lines.
    pub example: String,
}

/// What one game has printed that an unfinished game does not.
pub struct Sample<'a> {
    pub news: Vec<&'a String>,
    /// The same of that game without its last move.
    pub earlier: Vec<&'a String>,
}

pub struct Contrast<'a> {
    pub wanted: &'a [Sample<'a>],
    /// A marker loses one point for each of these that has it.
    pub others: &'a [&'a Sample<'a>],
    /// These only break a tie, as a bug may well put it there.
    pub doubtful: &'a [Sample<'a>],
    /// Whether a number may be a player's name.
    pub has_names: bool,
}

fn holds(line: &str, phrase: &[impl AsRef<str>]) -> bool {
    let tokens = Vec::from_iter(tokens(line));
    tokens.windows(phrase.len().max(1)).any(|window| window.iter().copied().eq(phrase.iter().map(AsRef::as_ref)))
}

fn first_with<'a>(lines: &[&'a String], phrase: &[&str]) -> Option<&'a String> {
    lines.iter().take(MAX_LINES).copied().find(|line| holds(line, phrase))
}

impl<'a> Sample<'a> {
    /// The line with the phrase, if that has come with the last move.
    fn announces(&self, phrase: &[&str]) -> Option<&'a String> {
        first_with(&self.news, phrase).filter(|_| first_with(&self.earlier, phrase).is_none())
    }
}

impl Marker {
    pub fn of_text(text: &str) -> Self {
        Self { phrase: tokens(text).map(str::to_owned).collect(), words: Vec::new(), example: text.to_owned() }
    }

    /// As its example spells it.
    pub fn require(&mut self, name: &str) {
        self.words
            .extend(tokens(&self.example).find(|token| token.to_lowercase() == name.to_lowercase()).map(str::to_owned));
    }

    pub fn is_in(&self, line: &str) -> bool {
        self.phrase.iter().all(|token| line.contains(token))
            && holds(line, &self.phrase)
            && self.words.iter().all(|word| tokens(line).any(|token| token == word))
    }

    pub fn is_among(&self, lines: &[&String]) -> bool {
        lines.iter().any(|line| self.is_in(line))
    }
}

impl Contrast<'_> {
    /// The best one, with its points. The first and the shortest wins a tie, as it depends least on the game.
    pub fn marker(&self) -> Option<(Marker, usize)> {
        let (mut seen, mut best) = (HashSet::default(), None);
        let lines = self.wanted.iter().flat_map(|sample| sample.news.iter().take(MAX_LINES).enumerate());
        for (place, line) in lines {
            let tokens = Vec::from_iter(tokens(line));
            let signs = tokens.iter().filter(|token| !token.starts_with(char::is_alphanumeric)).count();
            for phrase in (1..=MAX_PHRASE_LEN).flat_map(|length| tokens.windows(length)) {
                // Any larger number counts something, and names no player.
                let is_count = |token: &&str| is_number(token) && !(self.has_names && ["0", "1", "2"].contains(token));
                let is_fit = phrase.iter().any(|token| is_word(token)) && !phrase.iter().any(is_count);
                if !is_fit || !seen.insert(phrase.to_vec()) {
                    continue;
                }
                let has = |sample: &&Sample<'_>| sample.announces(phrase).is_some();
                let points =
                    self.lines_with(phrase).count().saturating_sub(self.others.iter().copied().filter(has).count());
                let (doubts, is_beside_a_board) = (self.doubtful.iter().filter(has).count(), signs > MAX_SIGNS);
                let rank = (std::cmp::Reverse(points), doubts, is_beside_a_board, place, phrase.len());
                if points > 0 && best.as_ref().is_none_or(|(other, _)| rank < *other) {
                    best = Some((rank, phrase.to_vec()));
                }
            }
        }
        let ((points, ..), phrase) = best?;
        let lines = Vec::from_iter(self.lines_with(&phrase));
        let is_in_all = |word: &&str| lines.iter().all(|line| tokens(line).any(|token| token == *word));
        let words = tokens(lines[0]).filter(|token| is_word(token)).filter(is_in_all).map(str::to_owned).collect();
        let (phrase, example) = (phrase.into_iter().map(str::to_owned).collect(), lines[0].trim().to_owned());
        Some((Marker { phrase, words, example }, points.0))
    }

    fn lines_with(&self, phrase: &[&str]) -> impl Iterator<Item = &String> {
        self.wanted.iter().filter_map(|sample| sample.announces(phrase))
    }
}
