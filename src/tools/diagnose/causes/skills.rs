//! What the bot does, or fails to do, all over the board.

use super::super::subject::{Halt, Observation, Process, Subject};
use super::super::trials::Task;
use super::tally::{Tally, of_task};
use super::{Cause, misses};
use crate::engine::text::{all_of, counted};

/// Fewer answers to a task than this say nothing.
const MIN_COUNT: usize = 12;

fn tallies(seen: &[Observation]) -> Option<[Tally; 2]> {
    Some([Task::Win, Task::Block].map(|task| Tally::of_task(seen, task)))
        .filter(|all| all.iter().all(|own| own.count >= MIN_COUNT))
}

/// `varied` counts the other answers to positions that were asked again.
pub fn is_random(seen: &[Observation], varied: Tally) -> bool {
    tallies(seen).is_some_and(|both| both.iter().all(|tally| tally.is_unskilled())) && varied.rate() >= 0.4
}

/// It finds wins or blocks far less often than a bot that cannot see them, so it sees them and shuns them.
pub fn avoids_good_moves(seen: &[Observation]) -> Option<Cause> {
    let is_shunned = |&task: &Task| {
        let tally = Tally::of_task(seen, task);
        // A bot with a favourite move is right by chance only where that move is.
        let habit = |own: &Observation| {
            let others = || seen.iter().filter(|other| other.trial.game.board().target(own.trial.right[0]).is_ok());
            others().filter(|other| other.chosen() == Some(own.trial.right[0])).count() as f64 / others().count() as f64
        };
        let expected = tally.by_chance.min(of_task(seen, task).map(habit).sum());
        expected >= 10.0 && 5.0 * tally.hits() as f64 <= expected
    };
    let task = [Task::Win, Task::Block].into_iter().find(is_shunned)?;
    let tally = Tally::of_task(seen, task);
    let (headline, advice) = match task {
        Task::Win => (
            "It avoids its own wins.",
            "A score probably has the wrong sign. See whether it takes the lowest score for the best, scores a finished game for the wrong side, or negates a score once too often or too seldom.",
        ),
        _ => (
            "It takes its own wins, but seems to want its opponent's too.",
            "The opponent's wins probably score as good. See whether each score is negated when the turn changes, and whether a finished game is scored for the right side.",
        ),
    };
    let headline = if task == Task::Block && !Tally::of_task(seen, Task::Win).is_reliable() {
        "It seems to want its opponent to win."
    } else {
        headline
    };
    Some(Cause {
        kind: "sign",
        headline: headline.to_owned(),
        seen: format!(
            "It missed {}, where random play would miss only {:.0}.",
            tally.missed(task),
            tally.count as f64 - tally.by_chance
        ),
        advice: advice.to_owned(),
        shown_by: misses(of_task(seen, task)),
    })
}

/// It does one of winning and blocking and not the other, or does them in the wrong order.
pub fn lacks_a_skill(seen: &[Observation]) -> Option<Cause> {
    let ([wins, blocks], first) = (tallies(seen)?, Tally::of_task(seen, Task::WinFirst));
    if wins.is_reliable() && blocks.is_unskilled() && stated_depth(seen) != Some(1) {
        Some(does_not_block(seen, [wins, blocks]))
    } else if wins.rate() >= 0.15 && blocks.rate() <= wins.rate() / 5.0 && blocks.is_reliable() {
        Some(Cause {
            kind: "wins",
            headline: "It blocks, but does not take its own wins.".to_owned(),
            seen: format!("It missed {}, and {}.", wins.missed(Task::Win), blocks.missed(Task::Block)),
            advice: "See whether it tests its own move for a line with its own piece, and whether the search stops at a won game.".to_owned(),
            shown_by: misses(of_task(seen, Task::Win)),
        })
    } else {
        (wins.is_reliable() && first.rate() >= 0.3 && first.excess_over(wins) >= 30.0 && blocks.is_reliable()).then(|| Cause {
            kind: "blocks_first",
            headline: "It blocks when it could win.".to_owned(),
            seen: format!("It missed {}, and {} of {} other wins.", first.missed(Task::WinFirst), wins.misses, wins.count),
            advice: "Try every move for a win before any is tried for a block, and score a win higher than a block. See also whether it takes the opponent's pieces for its own.".to_owned(),
            shown_by: misses(of_task(seen, Task::WinFirst)),
        })
    }
}

/// A bot that looks one move ahead, or samples games, blocks only sometimes and is sound. One that searches is not.
pub fn blocks_too_seldom(seen: &[Observation], is_deterministic: bool) -> Option<Cause> {
    let ([wins, blocks], deep) = (tallies(seen)?, Tally::of_task(seen, Task::LookAhead(3)));
    let searches = stated_depth(seen).map_or(deep.count >= MIN_COUNT && deep.rate() <= 0.15, |depth| depth >= 2);
    // A tree search by samples may state a depth too, but not always the same.
    let has_fixed_depth = matches!(stated_depths(seen)[..], [least, .., most] if least == most);
    let least = if is_deterministic || has_fixed_depth { 0.15 } else { 0.45 };
    (searches && wins.is_reliable() && blocks.rate() >= least).then(|| does_not_block(seen, [wins, blocks]))
}

/// The last resort, for a bot that takes most wins. One that samples games also misses some, but not the same ones.
pub fn misses_the_same_wins(subject: &mut Subject<'_>, seen: &[Observation]) -> Result<Option<Cause>, Halt> {
    let (wins, shown_by) =
        (Tally::of_task(seen, Task::Win), misses(of_task(seen, Task::Win).filter(|seen| seen.answer.is_ok())));
    if shown_by.len() < 3 || wins.rate() > 0.5 {
        return Ok(None);
    }
    for seen in shown_by.iter().cycle().take(MIN_COUNT) {
        if !subject.put(&seen.trial, Process::Main)?.is_miss() {
            return Ok(None);
        }
    }
    Ok(Some(Cause {
        kind: "wins",
        headline: "It misses some wins in one, and always the same ones.".to_owned(),
        seen: format!("It missed {}, and again in all {MIN_COUNT} repeats. They have no direction, column, row or side in common.", wins.missed(Task::Win)),
        advice: "See why it prefers the move that it played. Its test for a line may accept one that is too short or runs over an edge, or its evaluation may outweigh a win.".to_owned(),
        shown_by,
    }))
}

fn does_not_block(seen: &[Observation], [wins, blocks]: [Tally; 2]) -> Cause {
    Cause {
        kind: "blocks",
        headline: "It takes its own wins, but does not block.".to_owned(),
        seen: format!("It missed {}, and {}.", blocks.missed(Task::Block), wins.missed(Task::Win)),
        advice: "It probably never tries the opponent's reply, tries it with its own piece, or does not test it for a line. In a search, see whether the opponent minimises, and whether the depth is at least 2.".to_owned(),
        shown_by: misses(of_task(seen, Task::Block)),
    }
}

/// What its `info` says when it has to block, in order.
fn stated_depths(seen: &[Observation]) -> Vec<usize> {
    let mut depths = Vec::from_iter(of_task(seen, Task::Block).filter_map(|seen| seen.info.as_ref()?.depth()));
    depths.sort_unstable();
    depths
}

/// Their median.
fn stated_depth(seen: &[Observation]) -> Option<usize> {
    let depths = stated_depths(seen);
    depths.get(depths.len() / 2).copied()
}

/// `first_missed` is the least depth at which it has gone wrong.
pub fn summary(seen: &[Observation], is_random: bool, first_missed: Option<usize>, deepest_tried: usize) -> String {
    let missed = |tasks: &[Task]| {
        let tallies =
            tasks.iter().map(|&task| (task, Tally::of_task(seen, task))).filter(|(_, tally)| tally.misses > 0);
        all_of(tallies.map(|(task, tally)| tally.missed(task)))
    };
    match first_missed {
        _ if is_random => format!(
            "It plays at random. It missed {}, about as many as chance would.",
            missed(&[Task::Win, Task::Block])
        ),
        None if deepest_tried == 0 => "This board has too few positions in which just one move is right.".to_owned(),
        None => format!(
            "It sees at least {} ahead without fail. No deeper position was tried.",
            counted(deepest_tried, "move")
        ),
        Some(1) => format!(
            "It does not see even one move ahead without fail: it missed {}.",
            missed(&[Task::Win, Task::WinFirst])
        ),
        Some(2) => format!(
            "It sees 1 move ahead without fail, but not 2: it missed {}.",
            missed(&[Task::Block, Task::LookAhead(2)])
        ),
        Some(depth) => format!(
            "It sees {} moves ahead without fail, but not {depth}: it missed {}.",
            depth - 1,
            missed(&[Task::LookAhead(depth)])
        ),
    }
}
