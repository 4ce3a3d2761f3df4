//! The games for a console program. Each costs a start, so there are few.

use std::cmp::Reverse;

use super::super::area::Area;
use super::super::construction::Goal;
use super::super::endings;
use super::super::patterns::{DIRECTIONS, lines, lines_along};
use super::super::suite::{TooLarge, require_testable};
use super::games::{near_misses, playout, playouts, win_and_reply};
use super::keys::{Key, Keys};
use super::template::{Template, TemplateError};
use crate::engine::game::{Game, Player, Rules};
use crate::engine::search::Rng;

/// For each direction. That is every line of the standard boards.
const MAX_LINES: usize = 24;
const NEAR_MISS_GAMES: usize = 14;
/// Of the columns or cells in which something is tried.
const MAX_PLACES: usize = 9;
/// Of the games for each of the rarer endings.
const FEW: usize = 4;
/// Of games among which the shortest is chosen.
const TRIES: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    Template(#[from] TemplateError),
    #[error("on this board, no game was found that each side wins, so a console game's words cannot be learnt")]
    NoWins,
}

pub struct ConsoleSuite {
    pub rules: Rules,
    /// What its words are learnt from: wins of the first side, wins of the second, and draws.
    pub(super) plain: [Vec<Keys>; 3],
    pub(super) unfinished: Vec<Keys>,
    /// An unfinished game whose last move is on a taken cell.
    pub(super) taken: Option<Keys>,
    /// A check's games rely only on the checks before it. Those of one stage do not rely on each other.
    pub(super) stages: Vec<Vec<(Area, Vec<Keys>)>>,
}

/// Up to `count` of them, evenly spread, with the first and the last.
fn spread<T>(items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
    let items = Vec::from_iter(items);
    let last = items.len().saturating_sub(1);
    let is_chosen = |place: usize| (0..count).any(|step| step * last / (count - 1).max(1) == place);
    items.into_iter().enumerate().filter(|&(place, _)| is_chosen(place)).map(|(_, item)| item).collect()
}

fn keys_of<'a>(games: impl IntoIterator<Item = &'a Game>) -> Vec<Keys> {
    games.into_iter().map(Keys::of).collect()
}

struct Builder<'a> {
    rules: Rules,
    template: &'a Template,
    rng: Rng,
}

impl ConsoleSuite {
    pub fn new(rules: Rules, template: &Template, random_games: usize, seed: u64) -> Result<Self, SuiteError> {
        require_testable(rules)?;
        template.require_fit(rules)?;
        let mut builder = Builder { rules, template, rng: Rng::new(0) };
        let lines = [0, 1, 2, 3].map(|direction| builder.lines(direction));
        let (draws, last) = (builder.build(endings::draws(rules)), builder.wins_on_the_last_cell());
        let pool = playouts(&Game::new(rules), false, &mut builder.rng);
        let wins = Player::BOTH.map(|side| builder.plain_wins(&pool, side));
        if wins.iter().any(Vec::is_empty) {
            return Err(SuiteError::NoWins);
        }
        let (draws, last) = (keys_of(spread(&draws, 3)), keys_of(spread(&last, MAX_PLACES)));
        let longer = Vec::from_iter(endings::longer_lines(rules));
        let longer = builder.build(spread(longer, 2 * FEW));
        let mut first = Vec::from_iter((0..lines.len()).map(|place| (Area::Line(place), keys_of(&lines[place]))));
        let mut near = near_misses(rules, NEAR_MISS_GAMES + 2, &mut builder.rng);
        first.extend([
            (Area::Winner, wins.iter().flat_map(|wins| spread(wins.clone(), 2)).collect()),
            (Area::Draw, draws.clone()),
            (Area::LegalMoves, keys_of(&near.drain(..near.len().min(2)).collect::<Vec<_>>())),
            (Area::NearMisses, keys_of(&near)),
        ]);
        let second = vec![(Area::LastCell, last.clone()), (Area::LongLine, keys_of(&longer))];
        let mut rng = Rng::new(seed);
        let random = Vec::from_iter((0..random_games).map(|_| playout(Game::new(rules), false, &mut rng)));
        let (short, taken) = (wins.concat(), builder.taken());
        let after_a_draw = draws.iter().take(1).map(|draw| draw.with(draw.len(), &draw.keys[draw.len() - 1..]));
        let after_wins = Player::BOTH.into_iter().filter_map(|side| win_and_reply(&pool, side));
        let third = vec![
            (Area::SeveralLines, keys_of(&endings::wins_with_two_lines(rules, 1, &mut builder.rng))),
            (Area::OffTheBoard, builder.off_the_board(&short)),
            (Area::Taken, taken.iter().map(|(keys, _)| keys.clone()).collect()),
            (Area::TurnAfterRefusal, builder.repeated(&short, &taken, 1)),
            (Area::AfterTheEnd, after_wins.chain(after_a_draw).collect()),
        ];
        let fourth = vec![
            (
                Area::RepeatedRefusals,
                [2, 3].into_iter().flat_map(|count| builder.repeated(&short, &taken, count)).collect(),
            ),
            (Area::LateRefusal, builder.late_refusals(&[spread(last, 2), spread(draws.clone(), 1)].concat())),
            (Area::RandomGames, keys_of(&random)),
        ];
        let mut stages = vec![first, second, third, fourth];
        stages.iter_mut().for_each(|stage| stage.retain(|(_, games)| !games.is_empty()));
        // Nobody has a line yet, even if the filler is taken for a move.
        let unfinished = short
            .iter()
            .take(4)
            .enumerate()
            .map(|(place, win)| win.first((2 + place % 2).min(win.len() - 1)))
            .collect();
        let taken = taken.first().map(|(keys, place)| keys.first(place + 1));
        let [first, second] = wins;
        Ok(Self { rules, plain: [first, second, draws], unfinished, taken, stages })
    }
}

/// Whether the loser is one piece short of a line, which a program may wrongly call a win.
fn is_close(game: &Game) -> bool {
    let (rules, loser) = (game.rules(), Some(game.side_to_move()));
    lines(rules, rules.connect() - 1).any(|line| line.iter().all(|&cell| game.board().piece(cell) == loser))
}

impl Builder<'_> {
    /// One in each direction, at opposite edges for the two sides, which shows where a program begins to count. A longer
    /// game keeps a count of the moves from passing for a side's name.
    fn plain_wins(&mut self, pool: &[Game], side: Player) -> Vec<Keys> {
        let (rules, mut wins) = (self.rules, Vec::new());
        let is_plain = |game: &Game| game.status().winner() == Some(side) && Area::of_ending(game).len() == 1;
        for (direction, _) in DIRECTIONS {
            let mut lines = Vec::from_iter(lines_along(rules, direction, rules.connect()));
            let outwards = if side == Player::One { 1 } else { -1 };
            lines.sort_by_key(|line| {
                (outwards * line[0].column as isize, Reverse(line.iter().map(|cell| cell.row).max()))
            });
            wins.extend(lines.iter().find_map(|line| {
                let goals = endings::ways_to_complete(line).into_iter().filter(|goal| goal.mover == side);
                let goals = Vec::from_iter(goals);
                let games = goals.iter().cycle().take(TRIES).filter_map(|goal| goal.game(rules, &mut self.rng));
                games.filter(is_plain).min_by_key(|game| (is_close(game), game.moves().len()))
            }));
        }
        let longest = wins.iter().map(|game| game.moves().len()).max().unwrap_or(0);
        let longer = pool.iter().filter(|game| is_plain(game) && game.moves().len() > longest);
        wins.extend(longer.min_by_key(|game| game.moves().len()).cloned());
        keys_of(&wins)
    }

    fn build(&mut self, goals: impl IntoIterator<Item = Goal>) -> Vec<Game> {
        goals.into_iter().filter_map(|goal| goal.game(self.rules, &mut self.rng)).collect()
    }

    /// Every way to complete each line where those are few, and else one, with the sides and the last cell in turn.
    fn lines(&mut self, direction: usize) -> Vec<Game> {
        let (rules, connect) = (self.rules, self.rules.connect());
        let lines = spread(lines_along(rules, DIRECTIONS[direction].0, connect), MAX_LINES);
        let mut games = Vec::new();
        for (place, line) in lines.iter().enumerate() {
            let mut goals = endings::ways_to_complete(line);
            let count = if lines.len() * goals.len() <= MAX_LINES { goals.len() } else { 1 };
            // A row may have an even number of lines, and each column of them must still get both sides.
            goals.rotate_left((place + place / (2 * connect) + place / connect) % (2 * connect));
            games.extend(goals.iter().filter_map(|goal| goal.game(rules, &mut self.rng)).take(count));
        }
        games.sort_by_key(|game| game.moves().len());
        games
    }

    /// One for each last move, as a test for a full board may overlook a column or a cell. The directions vary.
    fn wins_on_the_last_cell(&mut self) -> Vec<Game> {
        let mut games = endings::wins_on_the_last_cell(self.rules, &mut self.rng);
        let is_fit = |game: &Game| matches!(Area::of_ending(game)[..], [Area::Line(_), Area::LastCell]);
        games.extend(playouts(&Game::new(self.rules), true, &mut self.rng).into_iter().filter(is_fit));
        let with_last = |number: usize| {
            let fitting = Vec::from_iter(games.iter().filter(|game| game.moves().last() == Some(&number)));
            fitting.get(number % fitting.len().max(1)).copied().cloned()
        };
        (0..self.rules.move_count()).filter_map(with_last).collect()
    }

    /// Each kind, by each side.
    fn off_the_board(&self, wins: &[Keys]) -> Vec<Keys> {
        let games = spread(wins, 2).into_iter().enumerate().map(|(side, win)| (win, (side + 1).min(win.len() - 1)));
        let with_each = |(win, place): (&Keys, usize)| {
            Vec::from_iter(
                self.template.off_the_board(self.rules, win.keys[place]).into_iter().map(|key| win.with(place, &[key])),
            )
        };
        games.flat_map(with_each).collect()
    }

    /// Short wins, each with a move on a taken cell and that move's place. Each side tries the pieces of each.
    fn taken(&mut self) -> Vec<(Keys, usize)> {
        let (rules, mut found) = (self.rules, Vec::new());
        for (index, number) in spread(0..rules.move_count(), MAX_PLACES).into_iter().enumerate() {
            let filling = vec![number; if rules.has_gravity() { rules.rows() } else { 1 }];
            let moves = ((index / 2) % 2 == 1).then_some((number + 1) % rules.move_count()).into_iter().chain(filling);
            let Ok(start) = Game::from_moves(rules, moves) else { continue };
            let place = start.moves().len() + index % 2;
            let wins = (0..TRIES).map(|_| playout(start.clone(), false, &mut self.rng));
            let is_fit = |game: &Game| {
                game.status().winner().is_some() && Area::of_ending(game).len() == 1 && game.moves().len() > place
            };
            let Some(win) = wins.filter(is_fit).min_by_key(|game| game.moves().len()) else { continue };
            found.push((Keys::of(&win).with(place, &[Key::of(&start, number)]), place));
        }
        found
    }

    /// The same refused move `count` times, of each kind.
    fn repeated(&self, wins: &[Keys], taken: &[(Keys, usize)], count: usize) -> Vec<Keys> {
        let off = wins.iter().skip(count).take(1).filter_map(|win| {
            let place = count.min(win.len() - 1);
            Some(win.with(place, &vec![*self.template.off_the_board(self.rules, win.keys[place]).first()?; count]))
        });
        let taken = taken
            .iter()
            .skip(count)
            .take(1)
            .map(|(keys, place)| keys.with(*place, &vec![keys.keys[*place]; count - 1]));
        off.chain(taken).collect()
    }

    /// A refusal may change a count that shows only when the board is full. Each kind comes early, and before the last move.
    fn late_refusals(&self, games: &[Keys]) -> Vec<Keys> {
        let mut all = Vec::new();
        for (index, keys) in games.iter().enumerate() {
            let is_filling = |&place: &usize| !self.rules.has_gravity() || keys.keys[place].row == 0;
            let filled = (0..keys.len() - 1).find(is_filling);
            let at = |early: usize| if index % 2 == 0 { early } else { keys.len() - 1 };
            let off = self.template.off_the_board(self.rules, keys.keys[at(0)]);
            all.extend(off.first().map(|&key| keys.with(at(0), &[key])));
            all.extend(filled.map(|place| keys.with(at(place + 1), &[keys.keys[place]])));
        }
        all
    }
}
