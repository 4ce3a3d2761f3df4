//! The commands that a referee is tested on only if the user asks.

use super::area::Area;
use super::builder::Builder;
use super::reference::{Script, command_for};
use crate::engine::game::{Cell, Game};
use crate::engine::notation::{move_command, position_command};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    /// It changes nothing.
    Query(&'static str),
    Undo,
    Position,
    Move,
    Place,
}

impl Extra {
    pub const NAMED: [(&str, Self); 8] = [
        ("undo", Self::Undo),
        ("legal", Self::Query("legal")),
        ("turn", Self::Query("turn")),
        ("history", Self::Query("history")),
        ("board", Self::Query("board")),
        ("position", Self::Position),
        ("move", Self::Move),
        ("place", Self::Place),
    ];

    /// Applies it to `game`, where the move `legal` is one, and returns its command.
    pub(super) fn apply(self, game: &mut Game, legal: usize) -> String {
        match self {
            Self::Query(name) => name.to_owned(),
            Self::Undo => {
                let _ = game.undo(1);
                "undo".to_owned()
            }
            _ => match (self, game.play(legal)) {
                (Self::Place, Ok(Cell { column, row })) => format!("place {column} {row}"),
                (Self::Position, _) => position_command(game.moves()),
                _ => move_command(legal),
            },
        }
    }

    /// The shortest script in which it is not refused.
    pub(super) fn probe(self, builder: &Builder) -> Script {
        let before: &[usize] = if self == Self::Undo { &[0] } else { &[] };
        builder.script(before, [self.apply(&mut Game::new(builder.rules), 0)])
    }
}

/// Nothing for the game's usual way to move, which is always tested.
pub(super) fn check(builder: &Builder, extra: Extra) -> Option<(Area, Vec<Script>)> {
    let (rules, name) = (builder.rules, Extra::NAMED.into_iter().find(|&(_, known)| known == extra)?.0);
    let games = Vec::from_iter(builder.finished.iter().map(|game| game.moves().to_vec()).chain(builder.filled(0)));
    let starts =
        || games.iter().flat_map(|moves| (1..=moves.len()).map(move |length| (&moves[..length], &moves[length - 1..])));
    let commands = |moves: &[usize]| Vec::from_iter(moves.iter().map(|&number| command_for(rules, number)));
    let (status, off) = (["status".to_owned()], builder.off_the_board().swap_remove(0));
    let mut scripts = Vec::new();
    match extra {
        Extra::Move | Extra::Place if (extra == Extra::Move) == rules.has_gravity() => return None,
        Extra::Query(name) => {
            scripts = builder.queries(&[name]);
            let taken = command_for(rules, 0);
            scripts.extend(games.iter().map(|moves| builder.script(moves, [&off, name, &taken, name])));
            scripts.push(builder.script(&[0], builder.script(&[], [name])));
        }
        Extra::Undo => {
            scripts.extend([builder.refusal(&[], "undo"), builder.script(&[0], builder.script(&[], ["undo"]))]);
            for (moves, rest) in starts() {
                let again = commands(rest).into_iter().chain(status.clone());
                scripts.push(builder.script(moves, ["undo", "status"].map(String::from).into_iter().chain(again)));
                scripts.push(builder.script(
                    moves,
                    [&off, &command_for(rules, moves[0]), "undo", "status", &command_for(rules, 0), "status"],
                ));
            }
            scripts.extend(games.iter().map(|moves| {
                builder.script(moves, vec!["undo"; moves.len() + 1].into_iter().chain([command_for(rules, 0).as_str()]))
            }));
        }
        Extra::Position => {
            for (moves, rest) in starts() {
                let then = || {
                    [position_command(moves)]
                        .into_iter()
                        .chain(status.clone())
                        .chain(commands(&rest[1..]))
                        .chain(status.clone())
                };
                scripts.extend([&[][..], &[0], &games[0]].map(|before| builder.script(before, then())));
            }
            let illegal = games.iter().map(|moves| [&moves[..], &[0]].concat()).chain([vec![0, rules.move_count()]]);
            scripts.extend(illegal.map(|moves| builder.refusal(&[0], &position_command(&moves))));
        }
        Extra::Move | Extra::Place => {
            for moves in &games {
                let mut game = Game::new(rules);
                let played = Vec::from_iter(moves.iter().map(|&number| extra.apply(&mut game, number)));
                scripts.push(builder.script(&[], played.iter().chain(&played[..1]).chain(&status)));
            }
            let around = |size: usize| -1..=size as isize;
            let tries: Vec<String> = match extra {
                Extra::Move => around(rules.move_count()).map(|number| format!("move {number}")).collect(),
                _ => around(rules.columns())
                    .flat_map(|column| around(rules.rows()).map(move |row| format!("place {column} {row}")))
                    .collect(),
            };
            scripts.extend(tries.iter().flat_map(|tried| [builder.refusal(&[], tried), builder.refusal(&[0], tried)]));
        }
    }
    Some((Area::Command(name), scripts))
}
