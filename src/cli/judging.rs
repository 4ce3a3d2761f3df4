//! What `review` and `report --html` share: their flags, and reviewing games on all threads.

use clap::Args;
use indicatif::ProgressBar;

use super::flags::{SolverFlags, milliseconds};
use super::progress::progress_bar;
use crate::game::Rules;
use crate::judge::{Policy, Review, Reviewer};
use crate::parallel::map_in_order;
use crate::record::PlayedGame;

#[derive(Args, Clone, Copy)]
pub struct JudgingFlags {
    /// The time for proving one position; in gomoku, about as many nodes [default: 30000 on the standard boards, 250 in gomoku, else 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    solve_ms: Option<u64>,
    #[command(flatten)]
    solver: SolverFlags,
}

impl JudgingFlags {
    pub fn reviewer(self, rules: Rules) -> anyhow::Result<Reviewer> {
        Ok(Reviewer::new(Policy::for_review(rules, self.solver.megabytes(), self.solve_ms)?))
    }

    /// `take` gets the games in their order, and the progress bar, which it must suspend to print.
    pub fn review<'a>(
        self,
        reviewer: &Reviewer,
        games: &'a [PlayedGame],
        mut take: impl FnMut(&PlayedGame, Review, &ProgressBar) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let progress = progress_bar(Some(games.len() as u64), "games reviewed");
        let review = |game: &'a PlayedGame| {
            let review = reviewer.review(&game.moves, game.opening);
            progress.inc(1);
            (game, review)
        };
        map_in_order(games, self.solver.thread_count(), review, |(game, review)| take(game, review?, &progress))
    }
}
