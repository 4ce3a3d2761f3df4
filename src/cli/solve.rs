//! `inarow solve`: scores for a file of positions.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use super::console::{Input, OutputError, note};
use super::exit::Exit;
use super::problems::{Event, ProblemFlags, Solution};
use super::progress::progress_bar;
use crate::computer::Wdl;
use crate::game::Player;
use crate::notation::{Entry, Purpose};
use crate::output::{csv_row, csv_text};
use crate::search::Score;
use crate::text::joined;

/// After a search this long, a write of its own costs nothing worth saving.
const SLOW_NODES: u64 = 1000;
/// As Pons's solver prints it.
const ILLEGAL: Score = -1000;
const EXAMPLES: &str = "Examples:
  echo 4453 | inarow solve
  inarow positions connect4 --count 1000 | inarow solve --analyze --weak --csv";

/// Print the score of each position in a file
///
/// A line holds a position, such as the columns played as digits counted from 1 (`-` for the empty
/// board), then at most a score and a # comment. It is answered by `POSITION SCORE`. A positive score
/// is a win for the side to move, and the earlier the win, the higher.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The positions; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Give a score for each move, for the side that plays it
    #[arg(long)]
    analyze: bool,
    /// Print a JSON object for each position, bad ones too
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each position, bad ones too
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    flags: ProblemFlags,
}

/// The keys of the JSON and the columns of the CSV, which programs rely on.
#[derive(Serialize)]
struct Row<'a> {
    line: u64,
    position: &'a str,
    board: Option<String>,
    turn: Option<u8>,
    score: Option<Score>,
    outcome: Option<&'static str>,
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Option<&'a [Option<Score>]>>,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut problems = self.flags.open(Input::open(&self.file)?, Purpose::Solving)?;
        let (name, move_count) =
            (problems.name.clone(), if self.analyze { problems.file.rules.move_count() } else { 0 });
        // On a terminal, the answers are progress enough.
        let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar(None, "positions") };
        let (mut output, mut is_clean) = (BufWriter::new(io::stdout()), true);
        if self.csv {
            let names = ["line", "position", "board", "turn", "score", "outcome", "error"].map(String::from);
            let header = csv_row(names.into_iter().chain((0..move_count).map(|number| format!("score_{number}"))));
            output.write_all(&header).and_then(|()| output.flush()).map_err(OutputError)?;
        }
        problems.solve(self.flags.solver.thread_count(), self.analyze, |event| {
            let Event::Line(entry, solution) = event else { return Ok(output.flush().map_err(OutputError)?) };
            progress.inc(1);
            output.write_all(&self.answer(entry, &solution, move_count)?).map_err(OutputError)?;
            if solution.as_ref().map_or(true, |solution| solution.nodes >= SLOW_NODES) {
                output.flush().map_err(OutputError)?;
            }
            if let Err(cause) = solution {
                is_clean = false;
                progress.suspend(|| note(format_args!("{name}:{}: {cause}", entry.line)));
            }
            Ok(())
        })?;
        Ok(Exit::success_if(is_clean))
    }

    fn answer(
        &self,
        entry: &Entry,
        solution: &Result<Solution, String>,
        move_count: usize,
    ) -> serde_json::Result<Vec<u8>> {
        let (game, solved) = (entry.game.as_ref().ok(), solution.as_ref().ok());
        let move_scores = solved.and_then(|solved| solved.move_scores.as_deref());
        if !self.json && !self.csv {
            let Some(solved) = solved else { return Ok(Vec::new()) };
            let scores = move_scores
                .map_or(vec![solved.score], |scores| scores.iter().map(|score| score.unwrap_or(ILLEGAL)).collect());
            return Ok(format!("{} {}\n", entry.text, joined(scores, " ")).into_bytes());
        }
        let row = Row {
            line: entry.line,
            position: &entry.text,
            board: game.map(|game| game.board().to_string()),
            turn: game.and_then(|game| game.turn()).map(Player::number),
            score: solved.map(|solved| solved.score),
            outcome: solved.map(|solved| Wdl::of_score(solved.score).name()),
            error: solution.as_ref().err().map(String::as_str),
            scores: self.analyze.then_some(move_scores),
        };
        if self.json {
            return Ok((serde_json::to_string(&row)? + "\n").into_bytes());
        }
        let number = |number: Option<Score>| number.map(|number| number.to_string()).unwrap_or_default();
        let [position, board, outcome, error] = [Some(row.position), row.board.as_deref(), row.outcome, row.error]
            .map(|text| csv_text(&in_ascii(text.unwrap_or_default())));
        let cells = [
            row.line.to_string(),
            position,
            board,
            number(row.turn.map(Score::from)),
            number(row.score),
            outcome,
            error,
        ];
        Ok(csv_row(
            cells.into_iter().chain((0..move_count).map(|place| number(move_scores.and_then(|scores| scores[place])))),
        ))
    }
}

/// The rows are streamed, so the first cannot know whether a later one would need a byte-order mark.
fn in_ascii(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    text.chars()
        .for_each(|symbol| if symbol.is_ascii() { ascii.push(symbol) } else { ascii.extend(symbol.escape_unicode()) });
    ascii
}
