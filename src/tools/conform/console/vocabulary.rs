//! What a program says while a game goes on. Anything else is news.

use foldhash::HashSet;

use super::screen::{is_word, tokens, wording};

#[derive(Clone, Default)]
pub struct Vocabulary {
    wordings: HashSet<String>,
    /// Those of the lines that change with the moves, such as a board of words or of pictures. A banner's words are not
    /// among them, as it may speak of wins and draws.
    words: HashSet<String>,
}

impl Vocabulary {
    /// From the lines of several unfinished games.
    pub fn learn(games: &[&[String]]) -> Self {
        let each = Vec::from_iter(games.iter().map(|lines| HashSet::from_iter(lines.iter().map(|line| wording(line)))));
        let wordings = HashSet::from_iter(each.iter().flatten().filter(|wording| !wording.is_empty()).cloned());
        let changing = wordings.iter().filter(|&wording| !each.iter().all(|own| own.contains(wording)));
        Self { words: changing.flat_map(|wording| wording.split(' ')).map(str::to_owned).collect(), wordings }
    }

    pub fn add(&mut self, lines: &[String]) {
        self.wordings.extend(lines.iter().map(|line| wording(line)).filter(|wording| !wording.is_empty()));
    }

    pub fn has(&self, line: &str) -> bool {
        self.wordings.contains(&wording(line))
    }

    pub fn is_news(&self, line: &str) -> bool {
        tokens(line).any(|token| is_word(token) && !self.words.contains(token)) && !self.has(line)
    }

    /// Of a program that was stopped, the last line may be only the start of a known one.
    pub fn news<'a>(&self, lines: &'a [String], is_cut: bool) -> Vec<&'a String> {
        let is_start = |line: &&String| self.wordings.iter().any(|known| known.starts_with(&wording(line)));
        let whole = lines.len() - usize::from(is_cut && lines.last().filter(is_start).is_some());
        lines[..whole].iter().filter(|line| self.is_news(line)).collect()
    }
}
