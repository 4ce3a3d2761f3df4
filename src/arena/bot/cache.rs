use super::super::Arena;
use super::BotInstance;

/// The bots that one job keeps running from game to game: never more than two.
pub struct BotCache<'a> {
    arena: &'a Arena<'a>,
    slots: [Option<(usize, BotInstance<'a>)>; 2],
}

impl<'a> BotCache<'a> {
    pub fn new(arena: &'a Arena<'a>) -> Self {
        Self { arena, slots: [None, None] }
    }

    /// These two bots, in this order. Any other is ended first.
    pub fn pair(&mut self, bots: [usize; 2]) -> [&mut BotInstance<'a>; 2] {
        if self.holds(1, bots[0]) || self.holds(0, bots[1]) {
            self.slots.swap(0, 1);
        }
        let [first, second] = &mut self.slots;
        [load(self.arena, first, bots[0]), load(self.arena, second, bots[1])]
    }

    /// This bot, in place of the one that was used longer ago.
    pub fn one(&mut self, bot: usize) -> &mut BotInstance<'a> {
        if !self.holds(0, bot) {
            self.slots.swap(0, 1);
        }
        load(self.arena, &mut self.slots[0], bot)
    }

    fn holds(&self, slot: usize, bot: usize) -> bool {
        self.slots[slot].as_ref().is_some_and(|(held, _)| *held == bot)
    }
}

fn load<'a, 's>(
    arena: &'a Arena<'a>,
    slot: &'s mut Option<(usize, BotInstance<'a>)>,
    bot: usize,
) -> &'s mut BotInstance<'a> {
    slot.take_if(|(held, _)| *held != bot);
    &mut slot.get_or_insert_with(|| (bot, BotInstance::new(arena, &arena.bots[bot]))).1
}
