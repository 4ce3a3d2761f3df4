//! The sets of positions that a bug may be confined to, and the words for each.

use crate::engine::explain::{Direction, Threat, side_names};
use crate::engine::game::{Cell, Player, Rules};

/// A property of the line that the bot must see, or of the bot's side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Along(Direction),
    Diagonal,
    /// These three are about the cell that completes the line.
    InColumn(usize),
    InRow(usize),
    OnCell(Cell),
    /// These two are about any cell of the line.
    ReachesColumn(usize),
    ReachesRow(usize),
    Middle,
    /// It has more cells than this.
    LongerThan(usize),
    /// It is completed anywhere but at one end. Bit N says whether that is the last end in direction N.
    NotAtOneEnd(u8),
    Side(Player),
}

/// The positions with a feature, perhaps only along some directions.
#[derive(Clone, Copy)]
pub struct Region {
    pub feature: Feature,
    pub along: Option<Feature>,
}

impl Feature {
    pub fn has_line(self, Threat { cell, direction, line }: &Threat) -> bool {
        let is_end = |is_last: bool| (if is_last { line.last() } else { line.first() }) == Some(cell);
        match self {
            Self::Along(own) => *direction == own,
            Self::Diagonal => matches!(direction, Direction::Rising | Direction::Falling),
            Self::InColumn(column) => cell.column == column,
            Self::InRow(row) => cell.row == row,
            Self::OnCell(own) => *cell == own,
            Self::ReachesColumn(column) => line.iter().any(|cell| cell.column == column),
            Self::ReachesRow(row) => line.iter().any(|cell| cell.row == row),
            Self::Middle => !is_end(false) && !is_end(true),
            Self::LongerThan(length) => line.len() > length,
            Self::NotAtOneEnd(ends) => !is_end(ends >> *direction as u8 & 1 == 1),
            Self::Side(_) => true,
        }
    }

    /// To follow `wins` or `blocks`.
    fn phrase(self, rules: Rules) -> String {
        let row = |row: usize| match row {
            0 => "row 0 (the top one)".to_owned(),
            _ if row + 1 == rules.rows() => format!("row {row} (the bottom one)"),
            _ => format!("row {row}"),
        };
        match self {
            Self::Along(Direction::Horizontal) => "along a row".to_owned(),
            Self::Along(Direction::Vertical) => "along a column".to_owned(),
            Self::Along(Direction::Rising) => "on a rising diagonal (/)".to_owned(),
            Self::Along(Direction::Falling) => "on a falling diagonal (\\)".to_owned(),
            Self::Diagonal => "on a diagonal".to_owned(),
            Self::InColumn(column) => format!("in column {column}"),
            Self::InRow(own) => format!("in {}", row(own)),
            Self::OnCell(cell) => format!("on cell {} ({},{})", rules.index_of(cell), cell.column, cell.row),
            Self::ReachesColumn(column) => format!("with a cell in column {column}"),
            Self::ReachesRow(own) => format!("with a cell in {}", row(own)),
            Self::Middle => "with the gap in the middle".to_owned(),
            Self::LongerThan(length) => format!("with more than {length} in a line"),
            Self::NotAtOneEnd(_) => "with the gap in the middle or at one of the ends".to_owned(),
            Self::Side(side) => format!("as bot {} ({})", side.number(), side_names(rules)[side.index()]),
        }
    }
}

impl Region {
    /// The simpler ones come first.
    pub fn all(rules: Rules) -> Vec<Self> {
        let directions = Vec::from_iter(Direction::ALL.map(Feature::Along).into_iter().chain([Feature::Diagonal]));
        let mut places =
            Vec::from_iter((0..rules.columns()).map(Feature::InColumn).chain((0..rules.rows()).map(Feature::InRow)));
        places.extend([0, rules.columns() - 1].map(Feature::ReachesColumn));
        places.extend([0, rules.rows() - 1].map(Feature::ReachesRow));
        places.push(Feature::Middle);
        let cells = rules.cells().filter(|_| !rules.has_gravity()).map(Feature::OnCell);
        let alone = Player::BOTH.map(Feature::Side).into_iter().chain(directions.clone()).chain(places.clone());
        let alone = alone
            .chain([Feature::LongerThan(rules.connect())])
            .chain(cells)
            .chain((0..16).map(Feature::NotAtOneEnd))
            .map(|feature| Self { feature, along: None });
        let within = |&along: &Feature| places.iter().map(move |&feature| Self { feature, along: Some(along) });
        alone.chain(directions.iter().flat_map(within)).collect()
    }

    pub fn has_line(self, threat: &Threat) -> bool {
        self.features().all(|feature| feature.has_line(threat))
    }

    pub fn features(self) -> impl Iterator<Item = Feature> {
        self.along.into_iter().chain([self.feature])
    }

    /// Whether it is one of very many, so that chance is likelier to favour it.
    pub fn is_intricate(self) -> bool {
        self.along.is_some() || matches!(self.feature, Feature::NotAtOneEnd(_) | Feature::OnCell(_))
    }

    pub fn kind(self) -> &'static str {
        match self.feature {
            Feature::Middle | Feature::NotAtOneEnd(_) => "middle_of_line",
            Feature::LongerThan(_) => "long_line",
            // Each diagonal has a loop of its own, so that is where the bug is.
            _ if matches!(self.along, Some(Feature::Along(Direction::Rising | Direction::Falling))) => "direction",
            Feature::Along(_) | Feature::Diagonal => "direction",
            Feature::InColumn(_) | Feature::ReachesColumn(_) => "column",
            Feature::InRow(_) | Feature::ReachesRow(_) => "row",
            Feature::OnCell(_) => "cell",
            Feature::Side(_) => "side",
        }
    }

    pub fn phrase(self, rules: Rules) -> String {
        Vec::from_iter(self.features().map(|feature| feature.phrase(rules))).join(" ")
    }

    /// Where the bug usually lies, if the bot `never_plays` there, and otherwise.
    pub fn advice(self, never_plays: bool) -> &'static str {
        match self.feature {
            Feature::Side(_) => {
                "Look for a player's number or sign that is written into the code where the bot's own, `you`, should be: in the search, in the evaluation, or in the choice between maximising and minimising."
            }
            Feature::InColumn(0) | Feature::OnCell(Cell { column: 0, row: 0 }) if self.along.is_none() => {
                "Look for a loop over the moves that starts at 1, or for a test such as `if move:`, which takes move 0 for no move."
            }
            Feature::InRow(_) if never_plays => {
                "Look at the test of whether a move is legal or a column is full, and at the loop that finds the free cell: one of its bounds is probably off by one."
            }
            Feature::InColumn(_) | Feature::OnCell(_) if never_plays => {
                "Look at the loop that lists the moves: one of its bounds is probably off by one."
            }
            Feature::LongerThan(_) => {
                "Look at the test for a line: it probably asks for exactly the winning length, where a longer line wins too."
            }
            Feature::Middle => {
                "Look at the test for a line. It must add the pieces on both sides of the new one, or try every window of cells, and not only extend an unbroken run."
            }
            Feature::NotAtOneEnd(_) => {
                "Look at the test for a line. It seems to count from the new piece in one sense only, and must add the pieces on the other side too."
            }
            Feature::Along(_) | Feature::Diagonal => {
                "Look at the test for a line: that direction is probably missing from it, has a wrong step, or repeats another direction."
            }
            _ => {
                "Look at the test for a line: a bound of its loops is probably off by one, or its table of lines lacks an entry."
            }
        }
    }
}
