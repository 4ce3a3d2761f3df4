//! What a program's words mean, once they have been learnt.

use foldhash::HashSet;

use super::driver::Transcript;
use super::markers::Marker;
use super::screen::wording;
use super::vocabulary::Vocabulary;
use crate::engine::game::{Player, Status};

/// What a program may announce.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// Nobody is named if both sides get the same words.
    Win(Option<Player>),
    Draw,
    Refusal,
}

impl Event {
    pub const NAMED: [(&str, Self); 4] = [
        ("first", Self::Win(Some(Player::One))),
        ("second", Self::Win(Some(Player::Two))),
        ("draw", Self::Draw),
        ("refusal", Self::Refusal),
    ];

    pub(super) fn fits(self, status: Status) -> bool {
        match (self, status) {
            (Self::Win(side), Status::Won(winner)) => side.is_none_or(|side| side == winner),
            _ => self == Self::Draw && status == Status::Draw,
        }
    }
}

#[derive(Default)]
pub struct Words {
    /// Of the first few moves. None of these lines announces a result.
    pub early: Vocabulary,
    /// Of whole games before their end.
    pub vocabulary: Vocabulary,
    pub markers: Vec<(Event, Marker)>,
    /// The wordings that come at the end of a game, whoever has won.
    pub closings: HashSet<String>,
    /// The wordings of its reply to a move off the board, and those that only a taken cell gets.
    pub off_the_board: HashSet<String>,
    pub taken: HashSet<String>,
}

impl Words {
    /// Each announcement of a result, with the place of its line.
    pub fn announcements<'a>(&'a self, lines: &'a [String]) -> impl Iterator<Item = (usize, Event)> + 'a {
        lines.iter().enumerate().flat_map(move |(place, line)| {
            let found = self.markers.iter().filter(|(event, marker)| *event != Event::Refusal && marker.is_in(line));
            found.filter(|_| !self.early.has(line)).map(move |&(event, _)| (place, event))
        })
    }

    /// Each once.
    pub fn results(&self, lines: &[String]) -> Vec<Event> {
        self.announcements(lines).fold(Vec::new(), |mut results, (_, event)| {
            results.extend((!results.contains(&event)).then_some(event));
            results
        })
    }

    pub fn marker(&self, event: Event) -> Option<&Marker> {
        self.markers.iter().find(|(own, _)| *own == event).map(|(_, marker)| marker)
    }

    /// The lines that it does not print while a game goes on.
    pub fn news<'a>(&self, transcript: &'a Transcript) -> Vec<&'a String> {
        self.vocabulary.news(&transcript.lines, !transcript.has_exited)
    }

    pub fn is_closing(&self, line: &str) -> bool {
        self.closings.contains(&wording(line))
    }

    /// Whether it has announced `status`, and nothing else. A draw needs no words of its own, if the game is closed.
    pub fn is_right(&self, transcript: &Transcript, status: Status) -> bool {
        match self.results(&transcript.lines)[..] {
            [] if status == Status::Draw && self.marker(Event::Draw).is_none() => {
                let news = self.news(transcript);
                !news.is_empty() && news.iter().all(|line| self.is_closing(line))
            }
            [] => status == Status::InProgress,
            [event] => event.fits(status),
            _ => false,
        }
    }

    /// Whether it has surely refused one of the keys, and not only the filler.
    pub fn has_refused(&self, transcript: &Transcript) -> bool {
        // What follows a result is about another game.
        let end = self.announcements(&transcript.lines).next().map_or(usize::MAX, |(place, _)| place);
        let has = |lines: &[String], refusal: &HashSet<String>| {
            lines.iter().take(end).any(|line| refusal.contains(&wording(line)))
        };
        has(&transcript.lines, &self.taken)
            || transcript.before_filler.as_ref().is_some_and(|lines| has(lines, &self.off_the_board))
    }
}
