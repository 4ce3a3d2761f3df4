//! The scripts, in groups that each check one rule.

use std::collections::HashSet;

use super::area::Area;
use super::builder::Builder;
use super::comparison::Compare;
use super::construction::Goal;
use super::optional::Extra;
use super::patterns::{DIRECTIONS, lines, lines_along, wrapped_lines};
use super::reference::{Script, command_for, is_query};
use super::{endings, optional};
use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

/// With more cells, the replies come to gigabytes.
const MAX_CELLS: usize = 400;
const MAX_CELLS_WITH_GRAVITY: usize = 144;
/// A board of up to this many cells gets every position.
const MAX_CELLS_LISTED: usize = 9;
/// For each pair of directions.
const WINS_WITH_TWO_LINES: usize = 12;

pub struct SuiteOptions {
    pub rules: Rules,
    pub extras: Vec<Extra>,
    pub random_games: usize,
    pub seed: u64,
}

#[derive(Clone)]
pub struct Suite {
    pub rules: Rules,
    /// The first is that of the first moves. One has no script if the board allows none, or none was found.
    pub checks: Vec<Check>,
    /// Scripts that each end in another kind of command.
    pub(super) probes: Vec<Script>,
}

#[derive(Clone)]
pub struct Check {
    pub area: Area,
    /// The shortest first.
    pub scripts: Vec<Script>,
}

#[derive(Debug, thiserror::Error)]
#[error("a referee can be tested on boards of up to {MAX_CELLS} cells, or {MAX_CELLS_WITH_GRAVITY} in Connect Four")]
pub struct TooLarge;

pub(super) fn require_testable(rules: Rules) -> Result<(), TooLarge> {
    let limit = if rules.has_gravity() { MAX_CELLS_WITH_GRAVITY } else { MAX_CELLS };
    if rules.cell_count() > limit { Err(TooLarge) } else { Ok(()) }
}

impl Suite {
    pub fn new(&SuiteOptions { rules, ref extras, random_games, seed }: &SuiteOptions) -> Result<Self, TooLarge> {
        require_testable(rules)?;
        let mut builder = Builder { rules, rng: Rng::new(0), finished: Vec::new() };
        let games = builder.games();
        let of = |wanted: Area| games.iter().filter(move |(area, _)| *area == wanted).flat_map(|(_, games)| games);
        let shortest = |area: Area, side: Player| {
            of(area).filter(|game| game.status().winner() == Some(side)).min_by_key(|game| game.moves().len())
        };
        let wins = Player::BOTH.map(|side| {
            Vec::from_iter((0..DIRECTIONS.len()).filter_map(|direction| shortest(Area::Line(direction), side)))
        });
        let shortest_wins = wins.iter().filter_map(|wins| wins.iter().copied().min_by_key(|game| game.moves().len()));
        builder.finished = shortest_wins.chain(of(Area::Draw).next()).cloned().collect();
        let with_status = |game: &Game| builder.script(game.moves(), ["status"]);
        let mut checks =
            vec![(Area::FirstMoves, builder.first_moves()), (Area::Queries, builder.queries(&["show", "status"]))];
        checks.extend(games.iter().map(|(area, games)| (*area, games.iter().map(with_status).collect())));
        checks.insert(2 + DIRECTIONS.len(), (Area::Winner, wins.concat().into_iter().map(with_status).collect()));
        checks.extend(builder.refusals(&Vec::from_iter(of(Area::Draw).take(2).chain(of(Area::LastCell).take(2)))));
        checks.push((Area::Restart, builder.restarts()));
        checks.extend(extras.iter().filter_map(|&extra| optional::check(&builder, extra)));
        checks
            .extend((rules.cell_count() <= MAX_CELLS_LISTED).then(|| (Area::EveryPosition, builder.every_position())));
        builder.rng = Rng::new(seed);
        let random = Vec::from_iter((0..random_games).map(|_| builder.random_game(extras)));
        checks.extend((random_games > 0).then_some((Area::RandomGames, random)));
        let checks = checks.into_iter().map(|(area, mut scripts)| {
            scripts.sort_by_key(|script: &Script| script.iter().filter(|command| !is_query(command)).count());
            Check { area, scripts }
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
    pub fn unfound(&self) -> impl Iterator<Item = String> {
        let is_large = self.rules.cell_count() > Rules::standard(self.rules.kind()).cell_count();
        let is_unfound = move |check: &&Check| {
            is_large && check.scripts.is_empty() && [Area::Draw, Area::LastCell].contains(&check.area)
        };
        self.checks.iter().filter(is_unfound).map(|check| check.area.name(self.rules))
    }

    /// Where only statuses are compared, `status` follows every command, and no board is asked for.
    #[must_use]
    pub fn suited_to(mut self, compare: Compare) -> Self {
        for Check { area, scripts } in self.checks.iter_mut().filter(|_| compare == Compare::Status) {
            scripts.iter_mut().for_each(|script| script.retain(|command| command != "show"));
            let with_statuses = |script: &Script| {
                let commands = script.iter().filter(|&command| command != "status");
                commands.flat_map(|command| [command.clone(), "status".to_owned()]).collect()
            };
            let plain = std::mem::replace(scripts, scripts.iter().map(with_statuses).collect());
            // A referee may notice the end only when it is asked for the status.
            scripts.extend(plain.into_iter().filter(|_| *area == Area::AfterTheEnd));
        }
        self
    }
}

impl Builder {
    fn build(&mut self, goals: impl IntoIterator<Item = Goal>) -> Vec<Game> {
        goals.into_iter().filter_map(|goal| goal.game(self.rules, &mut self.rng)).collect()
    }

    /// Those whose last move is the point.
    fn games(&mut self) -> Vec<(Area, Vec<Game>)> {
        let (rules, connect) = (self.rules, self.rules.connect());
        let mut games = Vec::new();
        for (place, (direction, _)) in DIRECTIONS.into_iter().enumerate() {
            let goals = lines_along(rules, direction, connect).flat_map(|line| endings::ways_to_complete(&line));
            games.push((Area::Line(place), self.build(goals)));
        }
        games.push((Area::LongLine, self.build(endings::longer_lines(rules))));
        games.push((Area::SeveralLines, endings::wins_with_two_lines(rules, WINS_WITH_TWO_LINES, &mut Rng::new(0))));
        games.push((Area::LastCell, endings::wins_on_the_last_cell(rules, &mut self.rng)));
        games.push((Area::Draw, self.build(endings::draws(rules))));
        let side = |place: usize| Player::BOTH[place % 2];
        let blocked = lines(rules, connect)
            .enumerate()
            .flat_map(|(place, line)| (0..connect).map(move |gap| near_miss(&line, gap, side(place + gap), true)));
        games.push((Area::BlockedLine, self.build(blocked)));
        let gaps = lines(rules, connect + 1).enumerate().flat_map(|(place, line)| {
            Vec::from_iter(
                (1..connect)
                    .flat_map(|gap| [true, false].map(|is_taken| near_miss(&line, gap, side(place + gap), is_taken))),
            )
        });
        games.push((Area::LineWithGap, self.build(gaps)));
        let wrapped = wrapped_lines(rules)
            .into_iter()
            .enumerate()
            .flat_map(|(place, line)| [0, connect - 1].map(|end| Goal::of(&line, line[end], side(place), 0)));
        games.push((Area::WrappedLine, self.build(wrapped)));
        games
    }

    fn first_moves(&self) -> Vec<Script> {
        let firsts = (0..self.rules.move_count()).map(|number| self.script(&[number], [""; 0]));
        let both_sides = (self.rules.move_count() > 1).then(|| self.script(&[0, 1], [""; 0]));
        [self.script(&[], [""; 0])].into_iter().chain(firsts).chain(both_sides).collect()
    }

    fn restarts(&self) -> Vec<Script> {
        let finished = || self.finished.iter().map(|game| game.moves().to_vec());
        let unfinished = [vec![], vec![0], vec![0, 1 % self.rules.move_count()]].into_iter().chain(self.filled(0));
        let mut scripts = Vec::new();
        for earlier in unfinished.chain(finished()) {
            let later = [vec![], vec![0]].into_iter().chain(self.filled(0)).chain(finished());
            scripts.extend(later.map(|moves| self.script(&earlier, self.script(&moves, ["status", "show"]))));
        }
        scripts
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
