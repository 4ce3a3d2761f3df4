//! Scores that announce a win or a loss which is not there.
//!
//! A score has no fixed unit. So the score of a certain win is learnt from the wins that the bot takes, and only a
//! score of that size is a claim.

use std::ops::RangeInclusive;

use super::super::proofs::Proofs;
use super::super::subject::Observation;
use super::super::trials::Task;
use super::Cause;
use super::tally::of_task;
use crate::engine::computer::Wdl;
use crate::engine::text::counted;

const MIN_WINS: usize = 8;
/// Claims that no short search confirms are searched in full, up to this many.
const MAX_SEARCHED: usize = 40;
/// From this score of a win on, an evaluation's ordinary scores are far below it.
const LARGE: f64 = 500.0;

fn score(seen: &Observation) -> Option<f64> {
    seen.info.as_ref()?.score()
}

/// The sizes of score that stand for a certain end. They may be less than that of a win in one, by its distance.
fn certain_scores(seen: &[Observation]) -> Option<(f64, RangeInclusive<f64>)> {
    let sizes =
        |task: Task| Vec::from_iter(of_task(seen, task).filter(|seen| !seen.is_miss()).filter_map(score).map(f64::abs));
    let mut sizes = [Task::Win, Task::LookAhead(3)].map(sizes).into_iter().find(|sizes| sizes.len() >= MIN_WINS)?;
    sizes.sort_by(f64::total_cmp);
    let win = sizes[sizes.len() / 2];
    let small_slack = (0.55 * win).min(10.0).floor();
    let slack = match win {
        LARGE.. => (0.02 * win).max(seen[0].trial.game.rules().cell_count().min(50) as f64),
        // Without such losses, the scores may only be ranks of rules, with a block just below a win.
        _ if seen.iter().filter_map(score).any(|score| score <= small_slack - win) => small_slack,
        _ => 0.0,
    };
    let range = win - slack..=win + slack;
    (win > 0.0 && 5 * sizes.iter().filter(|size| range.contains(size)).count() >= 4 * sizes.len())
        .then_some((win, range))
}

/// Whether it has claimed a win with most of the `wrong` answers by which it missed one.
pub fn mostly_claims_wins(seen: &[Observation], wrong: &[Observation]) -> bool {
    let Some((_, certain)) = certain_scores(seen) else { return false };
    let claims = of_task(wrong, Task::Win).filter_map(score).filter(|score| certain.contains(score));
    3 * claims.count() > 2 * of_task(wrong, Task::Win).count()
}

pub fn false_claims(seen: &[Observation], proofs: &Proofs) -> Option<Cause> {
    let (win, certain) = certain_scores(seen)?;
    let scored = || seen.iter().filter_map(|seen| Some((seen, score(seen)?)));
    let claims = Vec::from_iter(scored().filter(|(_, score)| certain.contains(&score.abs())));
    let claims = claims.iter().map(|&(seen, score)| (seen, if score > 0.0 { Wdl::Win } else { Wdl::Loss }));
    let is_plain = |&(seen, claim): &(&Observation, Wdl)| {
        let game = &seen.trial.game;
        let wins = |plies| !proofs.ending_within(game, game.legal_moves(), Wdl::Win, plies).is_empty();
        claim == Wdl::Win && (matches!(seen.trial.task, Task::Win | Task::WinFirst) || wins(proofs.margin))
    };
    let doubtful = Vec::from_iter(claims.clone().filter(|claim| !is_plain(claim)));
    let searched = doubtful.iter().step_by(doubtful.len().div_ceil(MAX_SEARCHED).max(1));
    let is_false =
        |&&(seen, claim): &&(&Observation, Wdl)| proofs.outcome(&seen.trial.game).is_some_and(|truth| truth != claim);
    let (count, wrong) = (searched.len(), Vec::from_iter(searched.filter(is_false)));
    // An estimate, such as a share of won playouts, also comes close to certainty, and more often than it reaches it.
    let near = scored().filter(|(_, score)| (certain.start() / 2.0..*certain.start()).contains(&score.abs())).count();
    let is_constant =
        claims.clone().count() == scored().count() && claims.clone().all(|(_, claim)| claim == Wdl::Win) && win < LARGE;
    if wrong.len() < 2 || wrong.len() * doubtful.len() <= 2 * near * count || is_constant {
        return None;
    }
    let wins = wrong.iter().filter(|(_, claim)| *claim == Wdl::Win).count();
    Some(Cause {
        kind: "false_claim",
        headline: "It reports wins or losses that are not there.".to_owned(),
        seen: format!(
            "It scores a certain win as {}. Of {} such scores that no short win explains, {} are proved false: {} and {wins_lost} claimed losses.",
            if win < f64::MAX { format!("about {win}") } else { "infinite".to_owned() },
            count,
            wrong.len(),
            counted(wins, "claimed win"),
            wins_lost = wrong.len() - wins,
        ),
        advice: "Look at the test for a line, which may accept one that is too short or runs over an edge; at the score of a full board, and of a search that was cut off; and at whose side the score is given for.".to_owned(),
        shown_by: wrong.into_iter().map(|&(seen, _)| seen.clone()).collect(),
    })
}
