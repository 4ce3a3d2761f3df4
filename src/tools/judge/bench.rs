//! The solver's time, nodes and wrong answers on positions with known scores.

use std::time::Instant;

use super::{Batch, Event, Solution};
use crate::engine::notation::Entry;
use crate::tools::job::{AccessError, Input, Monitor};

#[derive(Default)]
pub struct BenchResult {
    pub positions: u64,
    pub bad_lines: u64,
    pub wrong: u64,
    pub nodes: u64,
    pub seconds: f64,
    /// The instruction set, or else the search.
    pub method: &'static str,
}

pub fn built_in_positions() -> Input {
    Input { name: "built-in".to_owned(), reader: Box::new(include_str!("bench.txt").as_bytes()), file: None }
}

pub fn bench(mut batch: Batch, threads: usize, monitor: &dyn Monitor) -> Result<BenchResult, AccessError> {
    let (name, window) = (batch.name.clone(), batch.options.window);
    let mut result = BenchResult { method: batch.oracle.method(), ..BenchResult::default() };
    batch.oracle.warm_up();
    monitor.begin(None, "positions");
    let started = Instant::now();
    batch.solve(threads, false, |event| {
        let Event::Line(Entry { line, text, score: expected, .. }, solution) = event else { return Ok(()) };
        if let Ok(Solution { nodes, .. }) = solution {
            monitor.step();
            (result.positions, result.nodes) = (result.positions + 1, result.nodes + nodes);
        }
        let (count, cause) = match (solution, expected.map(|expected| window.clamp(expected))) {
            (Ok(Solution { score, .. }), Some(expected)) if score == expected => return Ok(()),
            (Ok(Solution { score, .. }), Some(expected)) => {
                (&mut result.wrong, format!("the score of {text} is {score}, not {expected}"))
            }
            (Ok(_), None) => {
                (&mut result.bad_lines, "there is no score to check against; `inarow solve` adds one".to_owned())
            }
            (Err(cause), _) => (&mut result.bad_lines, cause),
        };
        *count += 1;
        monitor.reject(format_args!("{name}:{line}: {cause}"));
        Ok::<(), AccessError>(())
    })?;
    monitor.end();
    Ok(BenchResult { seconds: started.elapsed().as_secs_f64(), ..result })
}
