use super::TimeLeft;
use crate::engine::game::{Game, Rules, RulesError, SetupError, UnknownGame};
use crate::engine::notation::grammar::{self, Argument};
use crate::engine::text::{Line, quoted};

/// A line from the arena, as a bot reads it.
pub enum Request {
    Hello,
    Start { seed: u64 },
    Turn { game: Box<Game>, time: TimeLeft },
    Other,
}

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{0}= is missing")]
    Missing(&'static str),
    #[error("{} must be a whole number, not {}", .0, quoted(.1))]
    Number(&'static str, String),
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Board(#[from] SetupError),
}

impl Request {
    pub fn read(line: &Line<'_>) -> Result<Self, RequestError> {
        let text = line.content().unwrap_or_default();
        let mut words = text.split(' ');
        let first = words.next().unwrap_or_default();
        // Word by word, as an empty value must not take the next word for its own.
        let keys = Keys(words.flat_map(grammar::as_arguments).collect());
        Ok(match first {
            "hello" => Self::Hello,
            "start" => Self::Start { seed: keys.number("seed")?.unwrap_or(0) },
            "turn" => {
                let game = Game::from_board(keys.rules()?, keys.needed("board")?)?;
                let time = TimeLeft::from_millis(keys.number("ms")?.unwrap_or(1000), keys.number("bank")?.unwrap_or(0));
                Self::Turn { game: Box::new(game), time }
            }
            _ => Self::Other,
        })
    }
}

struct Keys<'a>(Vec<Argument<'a>>);

impl Keys<'_> {
    fn value(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find_map(|argument| match *argument {
            Argument::KeyValue(key, value) if key == wanted => Some(value),
            _ => None,
        })
    }

    fn needed(&self, key: &'static str) -> Result<&str, RequestError> {
        self.value(key).ok_or(RequestError::Missing(key))
    }

    fn number<T: std::str::FromStr>(&self, key: &'static str) -> Result<Option<T>, RequestError> {
        let read = |value: &str| value.parse().map_err(|_| RequestError::Number(key, value.to_owned()));
        self.value(key).map(read).transpose()
    }

    fn rules(&self) -> Result<Rules, RequestError> {
        let named = Rules::named(self.needed("game")?)?;
        Ok(named.customised(self.number("columns")?, self.number("rows")?, self.number("connect")?)?)
    }
}
