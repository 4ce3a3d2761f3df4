//! The default exam of gomoku. Drawing its positions takes most of a minute, and searching their defences several more.
//! Neither depends on the bot, so both are stored.
//!
//! A line of the file has a position's moves, a `|`, and the defences that the full search refutes. A test works the first
//! lines out again. After a change to the searches, run it with `INAROW_UPDATE_EXAM=1` to write the whole file anew.

use crate::engine::game::{Game, Rules};

const EXAM: &str = include_str!("gomoku_exam.txt");

/// Each position with its lost defences. None for other rules.
pub fn stored_gomoku_exam(rules: Rules) -> Vec<(Game, Vec<usize>)> {
    let numbers = |text: &str| Vec::from_iter(text.split_whitespace().filter_map(|word| word.parse().ok()));
    let read = |line: &str| {
        let (moves, lost) = line.split_once('|')?;
        Some((Game::from_moves(rules, numbers(moves)).ok()?, numbers(lost)))
    };
    if Rules::named("gomoku").ok() == Some(rules) { EXAM.lines().filter_map(read).collect() } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::drawing::{Drawing, Exam};
    use super::*;
    use crate::engine::parallel::{core_count, map_in_order};
    use crate::engine::review::{Policy, Question, TacticalSearch, Value};
    use crate::engine::text::joined;

    #[test]
    fn it_is_what_the_searches_find() {
        let (rules, updates) = (Rules::named("gomoku").unwrap(), std::env::var_os("INAROW_UPDATE_EXAM").is_some());
        let policy = Policy::for_exam(rules, None, &Arc::default()).unwrap();
        let drawing = || Drawing::new(&policy, 0, if updates { Exam::DEFAULT_SIZE } else { 6 }, core_count(), &());
        let drawn = drawing().draw_afresh().unwrap().questions;
        let line = |question: &Question| {
            let game = Game::from_moves(rules, question.moves.iter().copied()).unwrap();
            let lost = (question.value == Value::Open)
                .then(|| TacticalSearch::new(&game, &policy).unwrap().lost_defences(&question.options));
            format!("{} | {}", joined(&question.moves, " "), joined(lost.unwrap_or_default(), " "))
                .trim_end()
                .to_owned()
                + "\n"
        };
        let mut text = String::new();
        map_in_order(&drawn, core_count(), line, |line| {
            text += &line;
            Ok::<(), ()>(())
        })
        .unwrap();
        if updates {
            return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tools/judge/exam/gomoku_exam.txt"), text)
                .unwrap();
        }
        assert_eq!(Vec::from_iter(EXAM.lines().take(drawn.len())), Vec::from_iter(text.lines()));
        assert_eq!(stored_gomoku_exam(rules).len(), Exam::DEFAULT_SIZE);
        let ratings = |question: &Question| {
            (
                question.is_quiet,
                question.line.clone(),
                Vec::from_iter(question.options.iter().map(|it| (it.value, it.plies))),
            )
        };
        assert!(drawn.iter().map(ratings).eq(drawing().draw().unwrap().questions.iter().map(ratings)));
    }
}
