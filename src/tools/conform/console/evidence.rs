//! Turns a mistake into what its author is shown: the fewest keys, the board, and the program's last lines.

use super::super::area::Area;
use super::super::comparison::Compare;
use super::super::reference::describe_near_miss;
use super::super::results::{ConsoleEvidence, Finding};
use super::driver::{Driver, Retry, Transcript};
use super::judging::{Judge, Mistake, Symptom};
use super::keys::Keys;
use super::screen::wording;
use super::words::{Event, Words};
use crate::engine::game::{Cell, Game, Player, Refusal, Status};
use crate::engine::text::{joined, shortened};
use crate::tools::process::RunError;

/// A board of six rows with rules between them, and a few messages.
const LINES_SHOWN: usize = 18;
const MAX_REPLY_LINES: usize = 60;
const MAX_LINE_LEN: usize = 200;
/// For one mistake.
const MAX_SHRINKING_RUNS: usize = 30;

pub fn finding(judge: &Judge<'_>, mut mistake: Mistake) -> Result<Finding, RunError> {
    let shows = |keys: &Keys| {
        let played = judge.play(keys)?;
        Ok(match mistake.symptom {
            Symptom::LegalMoveRefused => judge.words.has_refused(&played),
            _ => !judge.words.results(&played.lines).is_empty(),
        })
    };
    if matches!(mistake.symptom, Symptom::EarlyResult | Symptom::LegalMoveRefused) {
        let shortest = shrink(&mistake.keys, shows)?;
        // A refused move shows in a saved game only through its result.
        if mistake.symptom == Symptom::EarlyResult {
            mistake.keys = shortest.clone();
        }
        return describe(judge, &mistake, &shortest);
    }
    describe(judge, &mistake, &mistake.keys.first(mistake.shown_by))
}

/// The shortest start of a legal game that `shows` something, without the pairs of moves that it does not need.
fn shrink(keys: &Keys, shows: impl Fn(&Keys) -> Result<bool, RunError>) -> Result<Keys, RunError> {
    let (mut hiding, mut showing) = (0, keys.len());
    while hiding + 1 < showing {
        let middle = hiding.midpoint(showing);
        if shows(&keys.first(middle))? { showing = middle } else { hiding = middle }
    }
    let (mut best, mut runs) = (keys.first(showing).game(), 0);
    for gap in [1, 3, 1] {
        let mut place = best.moves().len().saturating_sub(1 + gap);
        while place > 0 && runs < MAX_SHRINKING_RUNS {
            place -= 1;
            let kept = best.moves().iter().enumerate().filter(|&(own, _)| own != place && own != place + gap);
            let shorter = Game::from_moves(best.rules(), kept.map(|(_, &number)| number)).ok();
            // Under gravity, the pieces above a move that is left out would fall.
            let stays = |game: &Game| {
                let is_kept =
                    |cell: Cell| game.board().piece(cell).is_none_or(|side| best.board().piece(cell) == Some(side));
                game.turn().is_some() && game.rules().cells().all(is_kept)
            };
            let Some(shorter) = shorter.filter(stays) else { continue };
            runs += 1;
            if shows(&Keys::of(&shorter))? {
                place = place.min(shorter.moves().len().saturating_sub(1 + gap));
                best = shorter;
            }
        }
    }
    Ok(Keys::of(&best))
}

fn side_name(side: Player) -> &'static str {
    ["the first player", "the second player"][side.index()]
}

fn sentence(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..] + "."
}

fn expectation(keys: &Keys) -> String {
    let (game, refusals) = (keys.game(), keys.refusals());
    let next = side_name(game.side_to_move());
    let result = match game.status() {
        Status::Won(side) => format!("{} has won", side_name(side)),
        Status::Draw => "it is a draw".to_owned(),
        Status::InProgress => format!("the game goes on, and {next} is to move"),
    };
    let refused = Vec::from_iter((1..=refusals.len()).filter(|&number| refusals[number - 1].is_some()));
    sentence(&match (refusals.last(), &refused[..]) {
        (Some(Some(Refusal::GameOver)), _) => format!("the game was over before the last move: {result}"),
        (Some(Some(_)), _) => format!("the last move is refused, and {next} moves again"),
        (_, []) => result,
        (_, [one]) => format!("move {one} is refused and changes nothing, so {result}"),
        (_, [first, .., last]) => format!("moves {first} to {last} are refused and change nothing, so {result}"),
    })
}

fn describe(judge: &Judge<'_>, mistake: &Mistake, shown: &Keys) -> Result<Finding, RunError> {
    let (game, words, played) = (shown.game(), judge.words, judge.play(shown)?);
    let results = words.results(&played.lines);
    let announced = results.iter().map(|event| match event {
        Event::Win(Some(side)) => format!("a win for {}", side_name(*side)),
        Event::Win(None) => "a win".to_owned(),
        _ => "a draw".to_owned(),
    });
    let is_late = || {
        let Some(longer) = shown.with_idle_move() else { return Ok::<_, RunError>(false) };
        Ok(words.is_right(&judge.play(&longer)?, game.status()))
    };
    let fault = played.fault.filter(|_| mistake.symptom == Symptom::Fault).map(|fault| fault.to_string());
    let actual = match mistake.symptom {
        Symptom::Fault => fault.clone().unwrap_or("it crashes, but not every time".to_owned()),
        Symptom::LegalMoveRefused => "it refuses the last move".to_owned(),
        Symptom::IllegalMoveTaken => "it says nothing against that move, and the other player moves next".to_owned(),
        Symptom::TurnLost => "it refuses that move, but the other player moves next".to_owned(),
        Symptom::PlaysOn => "it announces the result, but goes on with the game".to_owned(),
        _ if !results.is_empty() => format!("it announces {}", joined(announced, ", and ")),
        _ if !played.reads_on || !words.news(&played).is_empty() && played.has_exited => {
            "it ends, and announces no result".to_owned()
        }
        _ if is_late()? => "it goes on, and announces the result only after one more move".to_owned(),
        _ => "it goes on, and announces no result".to_owned(),
    };
    let name = match (mistake.area, mistake.symptom) {
        (Area::NearMisses, _) => describe_near_miss(&game),
        (Area::Draw, Symptom::EarlyResult) => "a draw that is called too early".to_owned(),
        (Area::LegalMoves, _) => "a legal move".to_owned(),
        (area, _) => area.name(game.rules()),
    };
    Ok(Finding {
        name,
        script: mistake.keys.script(),
        expected: vec![expectation(shown)],
        actual: vec![sentence(&actual)],
        stderr: if fault.is_some() { played.stderr.clone() } else { Vec::new() },
        fault,
        ignored: Vec::new(),
        console: Some(ConsoleEvidence {
            keys: typed(judge.driver, shown),
            board: drawing(&game),
            output: last_lines(&played, words),
        }),
        compare: Compare::Status,
    })
}

pub fn typed(driver: &Driver<'_>, keys: &Keys) -> Vec<String> {
    driver.input(keys, Retry::AfterTheWholeMove).lines
}

/// With the first player as X, and brackets round a winning line.
fn drawing(game: &Game) -> Vec<String> {
    let (rules, won) = (game.rules(), game.board().winning_cells());
    let cell = |cell: Cell| {
        let sign = game.board().piece(cell).map_or(".", |side| ["X", "O"][side.index()]);
        if won.contains(&cell) { format!("[{sign}]") } else { format!(" {sign} ") }
    };
    let row = |row: usize| String::from_iter((0..rules.columns()).map(|column| cell(Cell { column, row })));
    (0..rules.rows()).map(|number| row(number).trim_end().to_owned()).collect()
}

/// Without its replies to the filler, which nobody else would type.
pub fn last_lines(played: &Transcript, words: &Words) -> Vec<String> {
    let result = words.announcements(&played.lines).next().map_or(0, |(place, _)| place + 1);
    let lines = match &played.before_filler {
        Some(lines) if lines.len() >= result => &lines[..],
        Some(_) => &played.lines[..result],
        None => &played.lines[..start_of_filler(&played.lines, words).max(result)],
    };
    lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().map(|line| shortened(line, MAX_LINE_LEN)).collect()
}

/// The replies to it are all alike, so the output repeats itself from some line on. Its last line may be cut off.
fn start_of_filler(lines: &[String], words: &Words) -> usize {
    let whole = &lines[..lines.len().saturating_sub(1)];
    let repeated = |period: usize| {
        whole.iter().rev().zip(whole.iter().rev().skip(period)).take_while(|(one, other)| one == other).count()
    };
    let is_refusal = |&place: &usize| words.off_the_board.contains(&wording(&lines[place]));
    let Some(period) = (1..=MAX_REPLY_LINES).find(|&period| repeated(period) >= 2 * period) else {
        return (0..lines.len()).rfind(is_refusal).unwrap_or(lines.len());
    };
    let start = whole.len() - repeated(period) - period;
    (start..lines.len()).find(is_refusal).unwrap_or(start + period)
}
