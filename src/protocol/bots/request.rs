use super::super::grammar::{self, Argument};
use super::TimeLeft;
use crate::game::{Game, Kind, Rules};
use crate::text::{Line, quoted};

/// A line from the arena, as a bot reads it.
pub enum Request {
    Hello,
    Start { seed: u64 },
    Turn { game: Box<Game>, time: TimeLeft },
    Other,
}

impl Request {
    /// An error is the cause, in words.
    pub fn read(line: &Line<'_>) -> Result<Self, String> {
        let text = line.content().unwrap_or_default();
        let mut words = text.split(' ');
        let first = words.next().unwrap_or_default();
        // Word by word, as an empty value must not take the next word for its own.
        let keys = Keys(words.flat_map(grammar::as_arguments).collect());
        Ok(match first {
            "hello" => Self::Hello,
            "start" => Self::Start { seed: keys.number("seed")?.unwrap_or(0) },
            "turn" => {
                let game = Game::from_board(keys.rules()?, keys.needed("board")?).map_err(|error| error.to_string())?;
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

    fn needed(&self, key: &str) -> Result<&str, String> {
        self.value(key).ok_or_else(|| format!("{key}= is missing"))
    }

    fn number<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        let read =
            |value: &str| value.parse().map_err(|_| format!("{key} must be a whole number, not {}", quoted(value)));
        self.value(key).map(read).transpose()
    }

    fn rules(&self) -> Result<Rules, String> {
        let kind = self.needed("game")?.parse::<Kind>().map_err(|error| error.to_string())?;
        Rules::customised(kind, self.number("columns")?, self.number("rows")?, self.number("connect")?)
            .map_err(|error| error.to_string())
    }
}
