/// Which game each index of a match stands for.
///
/// Games 2P and 2P + 1 are pair P. The pairs go through the pairings in turn, so no index depends
/// on how many games are asked for. The pairs of one round share an opening.
#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// For each pairing.
    games: u64,
}

/// A game that is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    pub index: u64,
    pub round: u64,
    /// Bot 1 and bot 2, by their places in the header.
    pub bots: [usize; 2],
}

impl Schedule {
    pub(super) fn new(bots: usize, is_gauntlet: bool, games: u64) -> Self {
        let firsts = 0..if is_gauntlet { 1 } else { bots };
        let pairings = firsts.flat_map(|first| (first + 1..bots).map(move |second| [first, second])).collect();
        Self { pairings, games }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(2)
    }

    /// The games of a pairing in a round: two, or one in the last round of an odd number of games.
    pub fn pair(&self, round: u64, pairing: usize) -> [Option<ScheduledGame>; 2] {
        let first = 2 * (round * self.pairings.len() as u64 + pairing as u64);
        [first, first + 1].map(|index| self.game(index))
    }

    /// Nothing if the match has no such game.
    pub fn game(&self, index: u64) -> Option<ScheduledGame> {
        let count = self.pairings.len() as u64;
        let (round, [first, second]) = (index / 2 / count, self.pairings[(index / 2 % count) as usize]);
        let bots = if index.is_multiple_of(2) { [first, second] } else { [second, first] };
        (2 * round + index % 2 < self.games).then_some(ScheduledGame { index, round, bots })
    }

    /// No game has this index or a higher one.
    pub fn end(&self) -> u64 {
        self.start_of(self.rounds())
    }

    /// The index with which `round` begins.
    pub fn start_of(&self, round: u64) -> u64 {
        2 * round * self.pairings.len() as u64
    }
}
