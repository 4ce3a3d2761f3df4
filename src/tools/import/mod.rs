//! Every file of games. Those of other tools are brought into the form of a match's games.

mod episode;
mod files;
mod kind;
mod lines;
mod psq;
mod script;
mod sgf;

use std::io::{self, Read};

use crate::engine::game::{Game, Player, Rules};
use crate::engine::notation::{FileError, Hints, Notation, rules_words};
use crate::engine::text::shortened;
use crate::tools::job::Remedy;
use crate::tools::record::{Entrant, Forfeit, Header, Origin, PlayedGame, Reason, Source};

pub use files::{GameFiles, GamesError, GamesRead, warn_of_torn_line};
pub use kind::{FileKind, sniff};

const MAX_GAMES: usize = 1_000_000;
const MAX_PLAYERS: usize = 1000;
const UNNAMED: [&str; 2] = ["bot1", "bot2"];

/// A game as some file has it.
struct ForeignGame {
    game: Game,
    /// Where it begins, if the file can hold several.
    line: Option<u64>,
    notation: Notation,
    players: Option<[String; 2]>,
    opening: usize,
    micros: Vec<u64>,
    ruling: Option<Ruling>,
}

/// How a game has ended that is not over on the board.
enum Ruling {
    /// With the side that lost.
    Forfeit(Player, Forfeit),
    /// With the side that won, though nobody forfeited.
    Win(Player, Reason),
    Draw,
}

impl ForeignGame {
    fn new(game: Game, line: Option<u64>, notation: Notation) -> Self {
        Self { game, line, notation, players: None, opening: 0, micros: Vec::new(), ruling: None }
    }
}

/// What keeps a line or a game from being read. The rest of the file still is.
pub struct Flaw {
    pub line: Option<u64>,
    pub cause: String,
}

impl Flaw {
    fn new(line: Option<u64>, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

type Found = Result<ForeignGame, Flaw>;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("at most {MAX_GAMES} games, of {MAX_PLAYERS} players, are read from other files than match records")]
    TooMany,
    #[error(
        "it is none of the files that hold games: a match record, a Kaggle ConnectX episode, a move script, Piskvork's .psq, SGF, or lines of moves such as 4453 or 3 3 4"
    )]
    Unknown,
    #[error("it seems to hold one move on each line; write a whole game on each, as in 4453 or 3 3 4")]
    MoveOnEachLine,
    #[error("an SGF file may have at most {} MB; split it between two games", sgf::MAX_MEGABYTES)]
    LargeSgf,
}

impl ImportError {
    pub fn remedy(&self) -> Option<Remedy> {
        if let Self::File(error) = self { error.setting().map(Remedy::Name) } else { None }
    }
}

impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}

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
        input: impl Read,
        kind: FileKind,
        hints: Hints,
        mut report: impl FnMut(Flaw),
    ) -> Result<(), ImportError> {
        let mut take = |found: Found| {
            found.and_then(|game| self.add(name, game)).unwrap_or_else(&mut report);
            if self.games.len() > MAX_GAMES || self.players.len() > MAX_PLAYERS {
                Err(ImportError::TooMany)
            } else {
                Ok(())
            }
        };
        match kind {
            FileKind::Episode => episode::read(input, &mut take),
            FileKind::Psq => take(psq::read(input)?),
            FileKind::Sgf => sgf::read(input, &mut take),
            FileKind::Script => script::read(input, &mut take),
            FileKind::Record => Err(ImportError::Unknown),
            FileKind::Unknown if hints.notation.is_none() => Err(ImportError::Unknown),
            FileKind::Lines | FileKind::Unknown => lines::read(input, hints, &mut take),
        }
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
