use super::Arena;
use super::contestant::Contestant;

/// The bots that one job keeps running from game to game: never more than two.
pub struct Corner<'a> {
    arena: &'a Arena<'a>,
    seats: [Option<(usize, Contestant<'a>)>; 2],
}

impl<'a> Corner<'a> {
    pub(super) fn new(arena: &'a Arena<'a>) -> Self {
        Self { arena, seats: [None, None] }
    }

    /// These two bots, in this order. Any other is ended first.
    pub(super) fn pair(&mut self, bots: [usize; 2]) -> [&mut Contestant<'a>; 2] {
        if self.holds(1, bots[0]) || self.holds(0, bots[1]) {
            self.seats.swap(0, 1);
        }
        let [first, second] = &mut self.seats;
        [seated(self.arena, first, bots[0]), seated(self.arena, second, bots[1])]
    }

    /// This bot, in place of the one that was used longer ago.
    pub(super) fn one(&mut self, bot: usize) -> &mut Contestant<'a> {
        if !self.holds(0, bot) {
            self.seats.swap(0, 1);
        }
        seated(self.arena, &mut self.seats[0], bot)
    }

    fn holds(&self, seat: usize, bot: usize) -> bool {
        self.seats[seat].as_ref().is_some_and(|(seated, _)| *seated == bot)
    }
}

fn seated<'a, 's>(
    arena: &'a Arena<'a>,
    seat: &'s mut Option<(usize, Contestant<'a>)>,
    bot: usize,
) -> &'s mut Contestant<'a> {
    seat.take_if(|(seated, _)| *seated != bot);
    &mut seat.get_or_insert_with(|| (bot, Contestant::new(arena, &arena.bots[bot]))).1
}
