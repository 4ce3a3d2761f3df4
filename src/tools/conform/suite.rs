//! The scripts, in groups that each check one rule.

use std::collections::HashSet;

use super::builder::Builder;
use super::comparison::Compare;
use super::construction::Goal;
use super::optional;
use super::optional::Extra;
use super::patterns::{DIRECTIONS, lines, lines_along, wrapped_lines};
use super::reference::{LAST_CELL, LONG_LINE, Script, WRAPPED_LINE, command_for, is_query};
use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

/// With more cells, the replies come to gigabytes.
const MAX_CELLS: usize = 400;
const MAX_CELLS_WITH_GRAVITY: usize = 144;
/// A board of up to this many cells gets every position.
const MAX_CELLS_LISTED: usize = 9;
const DRAW: &str = "a draw";
const AFTER_THE_END: &str = "a move after the end";

pub struct SuiteOptions {
    pub rules: Rules,
    pub extras: Vec<Extra>,
    pub random_games: usize,
    pub seed: u64,
}

pub struct Suite {
    pub rules: Rules,
    /// No other is tried until the first passes. One has no script if the board allows none, or none was found.
    pub checks: Vec<Check>,
    /// Scripts that each end in another kind of command.
    pub(super) probes: Vec<Script>,
}

pub struct Check {
    pub name: String,
    /// The shortest first.
    pub scripts: Vec<Script>,
}

#[derive(Debug, thiserror::Error)]
#[error("a referee can be tested on boards of up to {MAX_CELLS} cells, or {MAX_CELLS_WITH_GRAVITY} in Connect Four")]
pub struct TooLarge;

impl Suite {
    pub fn new(&SuiteOptions { rules, ref extras, random_games, seed }: &SuiteOptions) -> Result<Self, TooLarge> {
        if rules.cell_count() > if rules.has_gravity() { MAX_CELLS_WITH_GRAVITY } else { MAX_CELLS } {
            return Err(TooLarge);
        }
        let mut builder = Builder { rules, rng: Rng::new(0), finished: Vec::new() };
        let games = builder.games();
        let shortest_win = |side: Player| {
            let wins = games.iter().flat_map(|(_, games)| games).filter(|game| game.status().winner() == Some(side));
            wins.min_by_key(|game| game.moves().len())
        };
        let draw = games
            .iter()
            .flat_map(|(_, games)| games)
            .find(|game| game.turn().is_none() && game.status().winner().is_none());
        builder.finished = Player::BOTH.map(shortest_win).into_iter().chain([draw]).flatten().cloned().collect();
        let mut checks = vec![
            ("the first moves".to_owned(), builder.first_moves()),
            ("`show` and `status`".to_owned(), builder.queries(&["show", "status"])),
        ];
        checks.extend(
            games.into_iter().map(|(name, games)| {
                (name, games.iter().map(|game| builder.script(game.moves(), ["status"])).collect())
            }),
        );
        checks.extend(builder.refusals().map(|(name, scripts)| (name.to_owned(), scripts)));
        checks.extend(extras.iter().filter_map(|&extra| optional::check(&builder, extra)));
        checks.extend(
            (rules.cell_count() <= MAX_CELLS_LISTED).then(|| ("every position".to_owned(), builder.every_position())),
        );
        builder.rng = Rng::new(seed);
        checks
            .extend((random_games > 0).then(|| {
                ("random games".to_owned(), (0..random_games).map(|_| builder.random_game(extras)).collect())
            }));
        let checks = checks.into_iter().map(|(name, mut scripts)| {
            scripts.sort_by_key(|script: &Script| script.iter().filter(|command| !is_query(command)).count());
            Check { name, scripts }
        });
        let mut probes = vec![
            builder.script(&[], [""; 0]),
            builder.script(&[0], [""; 0]),
            builder.script(&[], &builder.off_the_board()[..1]),
        ];
        probes.extend(extras.iter().map(|extra| extra.probe(&builder)));
        Ok(Self { rules, checks: checks.collect(), probes })
    }

    /// The checks that have no script, though the board is large enough to hope for one.
    pub fn unfound(&self) -> impl Iterator<Item = &str> {
        let is_large = self.rules.cell_count() > Rules::standard(self.rules.kind()).cell_count();
        let is_unfound = move |check: &&Check| {
            is_large && check.scripts.is_empty() && [DRAW, LAST_CELL].contains(&check.name.as_str())
        };
        self.checks.iter().filter(is_unfound).map(|check| check.name.as_str())
    }

    /// Where only statuses are compared, `status` follows every command, and no board is asked for.
    #[must_use]
    pub fn suited_to(mut self, compare: Compare) -> Self {
        for Check { name, scripts } in self.checks.iter_mut().filter(|_| compare == Compare::Status) {
            scripts.iter_mut().for_each(|script| script.retain(|command| command != "show"));
            let with_statuses = |script: &Script| {
                let commands = script.iter().filter(|&command| command != "status");
                commands.flat_map(|command| [command.clone(), "status".to_owned()]).collect()
            };
            let plain = std::mem::replace(scripts, scripts.iter().map(with_statuses).collect());
            // A referee may notice the end only when it is asked for the status.
            scripts.extend(plain.into_iter().filter(|_| name == AFTER_THE_END));
        }
        self
    }
}

impl Builder {
    fn build(&mut self, goals: impl IntoIterator<Item = Goal>) -> Vec<Game> {
        goals.into_iter().filter_map(|goal| goal.game(self.rules, &mut self.rng)).collect()
    }

    /// Those whose last move is the point.
    fn games(&mut self) -> Vec<(String, Vec<Game>)> {
        let (rules, connect) = (self.rules, self.rules.connect());
        let mut games = Vec::new();
        for (direction, place) in DIRECTIONS {
            let goals = lines_along(rules, direction, connect).flat_map(|line| {
                Vec::from_iter(
                    line.iter().flat_map(|&last| Player::BOTH.map(|side| Goal::of(&line, last, side, connect))),
                )
            });
            games.push((format!("a win {place}"), self.build(goals)));
        }
        let longer = (connect + 1..2 * connect).flat_map(|length| lines(rules, length));
        let longer =
            longer.flat_map(|line| Player::BOTH.map(|side| Goal::of(&line, line[line.len() / 2], side, line.len())));
        games.push((LONG_LINE.to_owned(), self.build(longer)));
        games.push((LAST_CELL.to_owned(), self.wins_on_the_last_cell()));
        let draws = Vec::from_iter((0..rules.columns()).map(|column| self.filling(&[], Cell { column, row: 0 })));
        games.push((DRAW.to_owned(), self.build(draws)));
        let side = |place: usize| Player::BOTH[place % 2];
        let blocked = lines(rules, connect)
            .enumerate()
            .flat_map(|(place, line)| (0..connect).map(move |gap| near_miss(&line, gap, side(place + gap), true)));
        games.push(("a near miss: a line with one piece of the other side".to_owned(), self.build(blocked)));
        let gaps = lines(rules, connect + 1).enumerate().flat_map(|(place, line)| {
            Vec::from_iter(
                (1..connect)
                    .flat_map(|gap| [true, false].map(|is_taken| near_miss(&line, gap, side(place + gap), is_taken))),
            )
        });
        games.push(("a near miss: a line with a gap".to_owned(), self.build(gaps)));
        let wrapped = wrapped_lines(rules)
            .into_iter()
            .enumerate()
            .flat_map(|(place, line)| [0, connect - 1].map(|end| Goal::of(&line, line[end], side(place), 0)));
        games.push((WRAPPED_LINE.to_owned(), self.build(wrapped)));
        games
    }

    /// A full board, with `last` played last.
    fn filling(&self, line: &[Cell], last: Cell) -> Goal {
        let mover = Player::after(self.rules.cell_count() - 1);
        Goal { fills_the_board: true, ..Goal::of(line, last, mover, line.len()) }
    }

    /// One for each direction and column.
    fn wins_on_the_last_cell(&mut self) -> Vec<Game> {
        let (rules, mut games) = (self.rules, Vec::new());
        for ((direction, _), column) in
            DIRECTIONS.into_iter().flat_map(|direction| (0..rules.columns()).map(move |column| (direction, column)))
        {
            let last = Cell { column, row: 0 };
            let mut through = lines_along(rules, direction, rules.connect()).filter(|line| line.contains(&last));
            games.extend(through.find_map(|line| self.filling(&line, last).game(rules, &mut self.rng)));
        }
        games
    }

    fn first_moves(&self) -> Vec<Script> {
        let firsts = (0..self.rules.move_count()).map(|number| self.script(&[number], [""; 0]));
        [self.script(&[], [""; 0])].into_iter().chain(firsts).collect()
    }

    fn refusals(&self) -> [(&'static str, Vec<Script>); 5] {
        let (rules, off) = (self.rules, self.off_the_board());
        let command = |number: usize| command_for(rules, number);
        let outside = off.iter().flat_map(|refused| [self.refusal(&[], refused), self.refusal(&[0], refused)]);
        let taken = (0..rules.move_count()).filter_map(|number| Some((number, self.filled(number)?))).flat_map(
            |(number, moves)| {
                let one_more = [&moves[..], &[(number + 1) % rules.move_count()]].concat();
                [moves, one_more].map(|moves| self.refusal(&moves, &command(number)))
            },
        );
        let (mut late, mut interrupted, mut restarts) = (Vec::new(), Vec::new(), Vec::new());
        for moves in self.finished.iter().map(Game::moves) {
            let tries = Vec::from_iter((0..rules.move_count()).map(command).chain(off[..2].iter().cloned()));
            late.push(self.script(moves, ["status", &command(0), "status", "show"]));
            late.extend(tries.iter().map(|tried| self.script(moves, [tried, "status", "show"])));
            late.push(self.script(moves, tries.iter().map(String::as_str).chain(["status"])));
            // A refusal must not count as a move.
            for (place, refused) in
                [(0, off[0].clone()), (moves.len() - 1, off[1].clone()), (moves.len() - 1, command(moves[0]))]
            {
                let rest = moves[place..].iter().map(|&number| command(number));
                interrupted
                    .push(self.script(&moves[..place], [refused].into_iter().chain(rest).chain(["status".to_owned()])));
            }
        }
        let unfinished = [vec![], vec![0], vec![0, 1 % rules.move_count()]].into_iter().chain(self.filled(0));
        for earlier in unfinished.chain(self.finished.iter().map(|game| game.moves().to_vec())) {
            let later = [vec![], vec![0]]
                .into_iter()
                .chain(self.filled(0))
                .chain(self.finished.iter().map(|game| game.moves().to_vec()));
            restarts.extend(later.map(|moves| self.script(&earlier, self.script(&moves, ["status", "show"]))));
        }
        [
            ("a move off the board", outside.collect()),
            (if rules.has_gravity() { "a move into a full column" } else { "a move on a taken cell" }, taken.collect()),
            ("a game with a refusal in it", interrupted),
            (AFTER_THE_END, late),
            ("`new` in mid-game and after the end", restarts),
        ]
    }

    /// Each position is reached, and each finished one by every last move.
    fn every_position(&self) -> Vec<Script> {
        fn visit(game: &Game, seen: &mut HashSet<u64>, found: &mut Vec<Vec<usize>>) {
            let count = found.len();
            for number in game.legal_moves() {
                let mut next = game.clone();
                if next.play(number).is_ok() && (next.turn().is_none() || seen.insert(next.board().digest())) {
                    visit(&next, seen, found);
                }
            }
            found.extend((found.len() == count).then(|| game.moves().to_vec()));
        }
        let mut found = Vec::new();
        visit(&Game::new(self.rules), &mut HashSet::new(), &mut found);
        found.iter().map(|moves| self.script(moves, ["status"])).collect()
    }

    /// Mostly legal moves, with other commands among them.
    fn random_game(&mut self, extras: &[Extra]) -> Script {
        let (rules, off, mut game) = (self.rules, self.off_the_board(), Game::new(self.rules));
        let mut script = self.script(&[], [""; 0]);
        while let Some(legal) = self.rng.pick(&Vec::from_iter(game.legal_moves())) {
            let number = if self.rng.below(8) == 0 { self.rng.below(rules.move_count()) } else { legal };
            script.push(match (self.rng.below(20), self.rng.pick(extras)) {
                (0, _) => "show".to_owned(),
                (1, _) => "status".to_owned(),
                (2, _) => off[self.rng.below(off.len())].clone(),
                (3..6, Some(extra)) => extra.apply(&mut game, legal),
                _ => {
                    let _ = game.play(number);
                    command_for(rules, number)
                }
            });
        }
        script.extend(["status", "show"].map(String::from));
        script
    }
}

/// `mover` has all of `line` but the cell `gap`, which is the other side's if `is_taken`, and else free.
fn near_miss(line: &[Cell], gap: usize, mover: Player, is_taken: bool) -> Goal {
    let own = Vec::from_iter(line.iter().copied().filter(|&cell| cell != line[gap]));
    let mut goal = Goal::of(&own, own[0], mover, 0);
    goal.pieces.push((line[gap], is_taken.then_some(mover.opponent())));
    goal
}
