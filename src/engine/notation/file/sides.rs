//! From a grid of symbols to a game: which symbol is whose, and who began.

use super::super::board::place_of;
use super::super::{Notation, NotationError, Symbol};
use super::caption;
use super::grid::{SymbolGrid, distinct_marks};
use super::hints::Hints;
use crate::engine::game::{Flaw, Game, SetupError};

/// What tells who began. Other boards of the file may put it in doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Certain,
    /// Nothing but the custom that X or 1 begins.
    Assumed,
    /// The pieces show that the custom does not hold.
    Unusual,
    /// Only the board's text says that it does not.
    StatedUnusual,
}

pub struct ReadPosition {
    pub game: Game,
    /// The symbols of bot 1 and bot 2.
    pub signs: Option<[Symbol; 2]>,
    pub start: Start,
}

/// `cells` are those of `grid` that make the board, and they are listed in `order`.
pub fn read(
    grid: &SymbolGrid,
    cells: &[Symbol],
    order: Notation,
    hints: &Hints,
) -> Result<ReadPosition, NotationError> {
    let rules = hints.game();
    let Some((sides, is_custom)) = sides_of(cells, hints)? else {
        return Ok(ReadPosition { game: Game::new(rules), signs: None, start: Start::Certain });
    };
    let game_begun_by = |first: usize| {
        let mut word = String::with_capacity(2 * cells.len());
        for cell in rules.cells() {
            word.extend((cell.column == 0 && cell.row > 0).then_some('/'));
            let side = sides.iter().position(|&side| side == cells[place_of(cell, rules, order)]);
            word.push(side.map_or('.', |side| ['1', '2'][side ^ first]));
        }
        Game::from_board(rules, &word)
    };
    let counts = sides.map(|side| cells.iter().filter(|&&cell| cell == side).count());
    let mut possible = usize::from(counts[1] > counts[0])..=usize::from(counts[1] >= counts[0]);
    let game = match game_begun_by(*possible.start()) {
        // With equal counts, the winner is the side that did not begin.
        Err(SetupError(Flaw::PlayedOn(_))) if counts[0] == counts[1] => {
            possible = 1..=1;
            game_begun_by(1)?
        }
        Err(SetupError(Flaw::PlayedOn(_))) => {
            return Err(NotationError::PlayedOn(sides[1 - possible.start()], sides[*possible.start()]));
        }
        Err(SetupError(Flaw::PieceCounts(..))) => return Err(NotationError::Counts { sides, counts }),
        game => game?,
    };
    let likelier = *possible.start();
    if game.status().winner().is_some() {
        possible = likelier..=likelier;
    }

    let side_named = |name: Symbol, role: &'static str| {
        // The protocol's 1 is the side that began, whatever its sign or colour.
        let is_bot_1 =
            role == "have begun" && name.number().is_none() && sides.map(Symbol::number) == [Some(1), Some(2)];
        let side = sides.iter().position(|&side| name.names(side)).or(is_bot_1.then_some(0));
        side.ok_or(NotationError::NoSuchSide(name, role, sides[0], sides[1]))
    };
    let stated = caption::stated(&grid.captions, sides, counts[0] + counts[1]);
    let named_first = hints.first.map(|name| side_named(name, "have begun")).transpose()?;
    let mut first = named_first.or(stated.first);
    if let Some(first) = first.filter(|first| !possible.contains(first) || stated.first == Some(1 - first)) {
        return Err(NotationError::First { side: sides[first], is_stated: possible.contains(&first) });
    }
    // Programs differ in whose turn they say it is once the game is over.
    let turns = [hints.turn.map(|name| side_named(name, "move")).transpose()?, stated.turn];
    for turn in turns.into_iter().flatten().filter(|_| game.turn().is_some()) {
        let implied = turn ^ usize::from(counts[0] != counts[1]);
        if !possible.contains(&implied) || *first.get_or_insert(implied) != implied {
            return Err(NotationError::Turn(sides[turn]));
        }
    }

    let is_open = possible.start() != possible.end();
    let has_custom = is_custom || grid.usual_first == Some(sides[0]);
    let start = match first.unwrap_or(likelier) {
        _ if named_first.or(turns[0]).is_some() => Start::Certain,
        1 if is_open => Start::StatedUnusual,
        1 => Start::Unusual,
        _ if !is_open || first.is_some() || game.turn().is_none() || grid.is_word => Start::Certain,
        _ if has_custom && !stated.is_unclear => Start::Assumed,
        _ => return Err(NotationError::WhoBegan(sides)),
    };
    let first = first.unwrap_or(if grid.is_word { 0 } else { likelier });
    let game = if first == likelier { game } else { game_begun_by(first)? };
    Ok(ReadPosition { game, signs: Some([sides[first], sides[1 - first]]), start })
}

/// The two pieces' symbols, and whether the first begins by custom. Nothing for an empty board.
fn sides_of(cells: &[Symbol], hints: &Hints) -> Result<Option<([Symbol; 2], bool)>, NotationError> {
    let marks = distinct_marks(cells);
    let blank = cells.iter().copied().find(|cell| cell.is_blank());
    let free = hints.free.or(blank).or_else(|| Symbol::free_among(&marks));
    let pieces = Vec::from_iter(marks.iter().copied().filter(|&mark| Some(mark) != free));
    let stranger = |symbol: Symbol| {
        NotationError::Cell(cells.iter().position(|&cell| cell == symbol).unwrap_or(0), symbol.as_str().to_owned())
    };
    // Any other number is likelier to be an index or a score, and a word to be a missing value.
    let is_strange = |piece: &Symbol| {
        !piece.is_known()
            && (piece.number().is_some()
                || ["na", "nan", "n/a", "#n/a", "?"].contains(&piece.as_str())
                || pieces.len() != 2
                || pieces.iter().any(|other| ["x", "o", "0", "1", "2", "-1"].contains(&other.as_str())))
    };
    if free.is_none() && pieces.len() == 3 {
        return Err(NotationError::Symbols(marks));
    }
    if let Some(piece) = pieces.iter().copied().find(is_strange) {
        return Err(stranger(piece));
    }
    let [one, other] = match pieces[..] {
        [] => return Ok(None),
        [only] => match only.sides().ok_or_else(|| stranger(only))? {
            [_, usual] if Some(usual) == free => [only, Symbol::named("0")],
            sides => sides,
        },
        [one, other] => [one, other],
        _ => return Err(NotationError::ThreePlayers(blank.into_iter().chain(marks).collect())),
    };
    // The opponent of a lone piece may be known only from the user.
    let other = [hints.first, hints.turn]
        .into_iter()
        .flatten()
        .find(|&named| pieces.len() == 1 && named != one && one.pair(named).is_some())
        .unwrap_or(other);
    match one.pair(other) {
        // Black begins in gomoku, but Connect Four has no such custom.
        Some((sides, is_custom)) => {
            Ok(Some((sides, is_custom && !(hints.game().has_gravity() && sides[1].as_str() == "white"))))
        }
        None if one.number().is_some() || other.number().is_some() => Err(NotationError::ThreePlayers(marks)),
        None => Ok(Some(([one, other], false))),
    }
}
