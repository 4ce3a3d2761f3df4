//! Other tools' games, in the form of a match's games.

use std::io::Read;

use crate::engine::game::{Reason, Rules};
use crate::engine::import::{
    FileKind, Flaw, ForeignGame, ImportError, Imported, MAX_GAMES, MAX_PLAYERS, Ruling, read_games,
};
use crate::engine::notation::{Hints, rules_words};
use crate::engine::text::shortened;
use crate::tools::record::{Entrant, Header, Origin, PlayedGame, Source};

const UNNAMED: [&str; 2] = ["bot1", "bot2"];

/// The games read so far, which all have the rules of the first.
#[derive(Default)]
pub struct Import {
    rules: Option<Rules>,
    players: Vec<String>,
    pub games: Vec<PlayedGame>,
}

impl Import {
    /// Reads a file that is no match record, and gives `report` what is wrong in it.
    pub fn read(
        &mut self,
        name: &str,
        input: &mut dyn Read,
        kind: FileKind,
        hints: Hints,
        mut report: impl FnMut(Flaw),
    ) -> Result<(), ImportError> {
        let mut take = |found: Imported| {
            found.and_then(|game| self.add(name, game)).unwrap_or_else(&mut report);
            if self.games.len() > MAX_GAMES || self.players.len() > MAX_PLAYERS {
                Err(ImportError::TooMany)
            } else {
                Ok(())
            }
        };
        read_games(input, kind, hints, &mut take)
    }

    /// Nothing before the first game.
    pub fn header(&self) -> Option<Header> {
        let bots = self.players.iter().map(|name| Entrant { name: name.clone(), ..Entrant::default() });
        Some(Header::new(Source::Import, self.rules?, bots.collect(), None))
    }

    fn add(&mut self, name: &str, found: ForeignGame) -> Result<(), Flaw> {
        let ForeignGame { game, line, notation, players, opening, micros, ruling } = found;
        let rules = *self.rules.get_or_insert(game.rules());
        if game.rules() != rules {
            return Err(Flaw::new(
                line,
                format!("this game is {}, and those before it are {}", rules_words(game.rules()), rules_words(rules)),
            ));
        }
        let mut names = players.unwrap_or(UNNAMED.map(String::from)).map(|name| shortened(&name, 100));
        if names[0] == names[1] {
            names[1] += " (2)";
        }
        let bots = names.map(|name| {
            self.players.iter().position(|known| *known == name).unwrap_or_else(|| {
                self.players.push(name);
                self.players.len() - 1
            })
        });
        let origin =
            Some(Box::new(Origin { place: line.map_or(name.to_owned(), |line| format!("{name}:{line}")), notation }));
        let played = PlayedGame { origin, ..PlayedGame::of(&game, self.games.len() as u64, bots, opening, &micros) };
        self.games.push(match ruling {
            Some(Ruling::Forfeit(loser, forfeit)) => played.forfeited_by(loser, forfeit),
            Some(Ruling::Win(winner, reason)) => PlayedGame { winner: Some(winner), reason, ..played },
            Some(Ruling::Draw) => PlayedGame { reason: Reason::Adjudicated, ..played },
            None => played,
        });
        Ok(())
    }
}
