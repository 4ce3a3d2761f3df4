//! The bots that one job keeps from game to game, so that few processes are started.

use super::super::Arena;
use super::BotInstance;
use crate::tools::process::max_idle_processes;

/// Two bots play. Small external ones that played before them are kept too.
pub struct BotCache<'a> {
    arena: &'a Arena<'a>,
    slots: [Option<Held<'a>>; 2],
    /// The one that was used last comes last.
    idle: Vec<Held<'a>>,
    max_idle: usize,
    /// How often the job has begun its present task again.
    pub restarts: u32,
}

/// With its place among the arena's bots.
type Held<'a> = (usize, BotInstance<'a>);

impl<'a> BotCache<'a> {
    /// For one of `jobs`.
    pub fn new(arena: &'a Arena<'a>, jobs: usize) -> Self {
        Self { arena, slots: [None, None], idle: Vec::new(), max_idle: max_idle_processes() / jobs, restarts: 0 }
    }

    /// These two bots, in this order.
    pub fn pair(&mut self, bots: [usize; 2]) -> [&mut BotInstance<'a>; 2] {
        if self.holds(1, bots[0]) || self.holds(0, bots[1]) {
            self.slots.swap(0, 1);
        }
        (0..2).for_each(|slot| self.vacate(slot, bots[slot]));
        self.end_oldest();
        let [first, second] = &mut self.slots;
        [load(self.arena, first, bots[0]), load(self.arena, second, bots[1])]
    }

    /// This bot, in place of the one that was used longer ago.
    pub fn one(&mut self, bot: usize) -> &mut BotInstance<'a> {
        if !self.holds(0, bot) {
            self.slots.swap(0, 1);
        }
        self.vacate(0, bot);
        self.end_oldest();
        load(self.arena, &mut self.slots[0], bot)
    }

    pub fn bots(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().flatten().chain(&self.idle).map(|&(bot, _)| bot)
    }

    /// Whether a bot has timed out because other work held its core, since the last call.
    pub fn take_starvation(&mut self) -> bool {
        self.slots.iter_mut().flatten().fold(false, |any, (_, bot)| std::mem::take(&mut bot.was_starved) | any)
    }

    pub fn into_instances(self) -> impl Iterator<Item = BotInstance<'a>> {
        self.slots.into_iter().flatten().chain(self.idle).map(|(_, instance)| instance)
    }

    fn holds(&self, slot: usize, bot: usize) -> bool {
        self.slots[slot].as_ref().is_some_and(|(held, _)| *held == bot)
    }

    /// Makes room for `bot`, and moves it there if it is idle.
    fn vacate(&mut self, slot: usize, bot: usize) {
        if !self.holds(slot, bot) {
            let kept = self.idle.iter().position(|(held, _)| *held == bot).map(|place| self.idle.remove(place));
            if let Some((other, mut instance)) = std::mem::replace(&mut self.slots[slot], kept)
                && instance.keep_for_reuse()
            {
                self.idle.push((other, instance));
            }
        }
    }

    fn end_oldest(&mut self) {
        self.idle.drain(..self.idle.len().saturating_sub(self.max_idle));
    }
}

fn load<'a, 's>(arena: &'a Arena<'a>, slot: &'s mut Option<Held<'a>>, bot: usize) -> &'s mut BotInstance<'a> {
    &mut slot.get_or_insert_with(|| (bot, BotInstance::new(arena, &arena.bots[bot]))).1
}
