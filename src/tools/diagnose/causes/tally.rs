//! Counts of wrong answers, and how far two of them differ.

use super::super::subject::Observation;
use super::super::trials::Task;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub misses: usize,
    pub count: usize,
    /// How many random play would get right.
    pub by_chance: f64,
}

impl Tally {
    pub fn of<'a>(seen: impl IntoIterator<Item = &'a Observation>) -> Self {
        let mut tally = Self::default();
        for seen in seen {
            tally.add(seen.is_miss());
            tally.by_chance += seen.trial.chance();
        }
        tally
    }

    pub fn of_task(seen: &[Observation], task: Task) -> Self {
        Self::of(of_task(seen, task))
    }

    pub fn add(&mut self, is_miss: bool) {
        self.misses += usize::from(is_miss);
        self.count += 1;
    }

    pub fn hits(self) -> usize {
        self.count - self.misses
    }

    pub fn rate(self) -> f64 {
        self.misses as f64 / self.count.max(1) as f64
    }

    pub fn is_reliable(self) -> bool {
        self.skill() >= 0.9
    }

    /// Whether it is hardly better than random play.
    pub fn is_unskilled(self) -> bool {
        self.skill() < 0.2
    }

    /// 0 for random play, and 1 for no miss.
    fn skill(self) -> f64 {
        (self.hits() as f64 - self.by_chance) / (self.count as f64 - self.by_chance).max(1.0)
    }

    /// The G-test's statistic for missing more often than `other`. Chance gives over 12 once in 4,000 times, and over 30
    /// once in 50 million.
    pub fn excess_over(self, other: Self) -> f64 {
        let both = Self { misses: self.misses + other.misses, count: self.count + other.count, by_chance: 0.0 };
        let ratio = self.log_likelihood() + other.log_likelihood() - both.log_likelihood();
        if self.rate() > other.rate() { 2.0 * ratio } else { 0.0 }
    }

    fn log_likelihood(self) -> f64 {
        let term = |part: usize| if part == 0 { 0.0 } else { part as f64 * libm::log(part as f64 / self.count as f64) };
        term(self.misses) + term(self.hits())
    }

    /// `3 of 24 blocks`.
    pub fn missed(self, task: Task) -> String {
        format!("{} of {} {}", self.misses, self.count, noun(task))
    }
}

pub fn of_task(seen: &[Observation], task: Task) -> impl Iterator<Item = &Observation> {
    seen.iter().filter(move |seen| seen.trial.task == task)
}

/// What a bot can miss.
fn noun(task: Task) -> String {
    match task {
        Task::Win => "wins".to_owned(),
        Task::WinFirst => "wins while its opponent also had a threat".to_owned(),
        Task::Block => "blocks".to_owned(),
        Task::LookAhead(2) => "threats that its own move would uncover".to_owned(),
        Task::LookAhead(plies) if plies % 2 == 1 => format!("wins in {plies} moves"),
        Task::LookAhead(plies) => format!("defences against a loss in {plies} moves"),
        Task::Quiet => "moves".to_owned(),
    }
}
