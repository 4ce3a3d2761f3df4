//! The moves that are typed in one game, legal or not, and what the rules make of them.

use super::super::reference::{Script, is_new};
use crate::engine::game::{Cell, Game, Refusal, Rules};
use crate::engine::notation::new_command;

/// Where a move aims, from the top left. Under gravity, the row is where its piece lands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub column: isize,
    pub row: isize,
}

#[derive(Clone)]
pub struct Keys {
    pub rules: Rules,
    pub keys: Vec<Key>,
}

impl Key {
    /// That of the move `number` in `game`.
    pub fn of(game: &Game, number: usize) -> Self {
        let Cell { column, row } = game.board().target(number).unwrap_or(game.rules().cell_at(number));
        Self { column: column as isize, row: row as isize }
    }

    fn number(self, rules: Rules) -> Option<usize> {
        let cell = Cell { column: self.column.try_into().ok()?, row: self.row.try_into().ok()? };
        rules.contains(cell).then(|| rules.move_to(cell))
    }

    pub fn is_on(self, rules: Rules) -> bool {
        self.number(rules).is_some()
    }

    fn play(self, game: &mut Game) -> Option<Refusal> {
        game.play(self.number(game.rules()).unwrap_or(usize::MAX)).err()
    }
}

impl Keys {
    pub fn of(game: &Game) -> Self {
        let key = |(ply, &number): (usize, &usize)| Key::of(&game.rewound(ply), number);
        Self { rules: game.rules(), keys: game.moves().iter().enumerate().map(key).collect() }
    }

    /// The game of a script of the protocol, up to its second `new`. Or else the place of a command that cannot be typed.
    pub fn of_script(rules: Rules, script: &[String]) -> Result<Self, usize> {
        let (mut game, mut keys) = (Game::new(rules), Vec::new());
        for (place, command) in script.iter().enumerate().skip(1).take_while(|(_, command)| !is_new(command)) {
            let (columns, words) = (rules.columns() as isize, Vec::from_iter(command.split(' ')));
            let numbers = words[1..].iter().map(|word| word.parse::<i16>().map(isize::from).map_err(|_| place));
            let key = match (words[0], &numbers.collect::<Result<Vec<_>, _>>()?[..]) {
                ("show" | "status", []) => continue,
                ("move", &[number]) if (0..rules.move_count() as isize).contains(&number) => {
                    Key::of(&game, number as usize)
                }
                ("move", &[column]) if rules.has_gravity() => Key { column, row: 0 },
                ("move", &[cell]) => Key { column: cell.rem_euclid(columns), row: cell.div_euclid(columns) },
                ("place", &[column, row]) if !rules.has_gravity() => Key { column, row },
                _ => return Err(place),
            };
            key.play(&mut game);
            keys.push(key);
        }
        Ok(Self { rules, keys })
    }

    pub fn script(&self) -> Script {
        let command = |&Key { column, row }: &Key| match self.rules.has_gravity() {
            true => format!("move {column}"),
            false => format!("place {column} {row}"),
        };
        [new_command(self.rules)]
            .into_iter()
            .chain(self.keys.iter().map(command))
            .chain(["status".to_owned()])
            .collect()
    }

    pub fn game(&self) -> Game {
        self.replay().0
    }

    /// For each key, why it is refused, if it is.
    pub fn refusals(&self) -> Vec<Option<Refusal>> {
        self.replay().1
    }

    fn replay(&self) -> (Game, Vec<Option<Refusal>>) {
        let mut game = Game::new(self.rules);
        let refusals = self.keys.iter().map(|key| key.play(&mut game)).collect();
        (game, refusals)
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[must_use]
    pub fn first(&self, count: usize) -> Self {
        Self { rules: self.rules, keys: self.keys[..count].to_vec() }
    }

    #[must_use]
    pub fn with(&self, place: usize, inserted: &[Key]) -> Self {
        Self { rules: self.rules, keys: [&self.keys[..place], inserted, &self.keys[place..]].concat() }
    }

    /// With one more move that does not end the game, as if the game went on.
    pub fn with_idle_move(&self) -> Option<Self> {
        let game = self.game();
        let is_idle = |&number: &usize| {
            game.board()
                .target(number)
                .is_ok_and(|cell| !game.board().completes_line(game.last_mover().opponent(), cell))
        };
        let number = (0..self.rules.move_count()).find(is_idle)?;
        Some(self.with(self.len(), &[Key::of(&game, number)]))
    }
}
