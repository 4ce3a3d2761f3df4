//! Reviewed games, written one at a time, and each bot's sums at the end.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use super::Style;
use super::figures::{name_of, percent, shown};
use super::findings::game_text;
use super::pool_warnings::pool_warnings;
use super::scores::{sign_table, surest_wrong};
use super::table::Table;
use super::views::FailureNote;
use crate::engine::explain::{Names, WordedReason};
use crate::engine::game::Rules;
use crate::engine::notation::Notation;
use crate::engine::review::{LostPosition, MissedWin, Mistake, Ply, Review};
use crate::tools::job::Monitor;
use crate::tools::judge::{ReviewTotals, ReviewedGames};
use crate::tools::output::CsvColumns;
use crate::tools::record::{Header, Info, PlayedGame};

const COLUMNS: &str =
    "name games forfeits moves chances mistakes wins_spoilt draws_spoilt deciding unknown missed_wins left_out";

/// Bounds the memory. Further different failures are shown in full each time.
const MAX_FAILURES: usize = 1000;

#[derive(Serialize)]
struct GameEntry<'a> {
    index: u64,
    bot1: &'a str,
    bot2: &'a str,
    status: &'a str,
    mistakes: Vec<Annotated<Mistake>>,
    deciding: Option<Ply>,
    unknown: Vec<Ply>,
    lost_from: Option<LostPosition>,
    missed_wins: Vec<Annotated<MissedWin>>,
}

#[derive(Serialize)]
struct Annotated<T> {
    #[serde(flatten)]
    finding: T,
    #[serde(flatten)]
    notes: Notes,
}

#[derive(Serialize)]
struct Notes {
    reasons: Vec<WordedReason>,
    pv: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    info: Option<Info>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(serialize_with = "serialize_games")]
    games: &'a ReviewedGames,
    #[serde(serialize_with = "serialize_totals")]
    bots: &'a ReviewedGames,
}

fn serialize_games<S: Serializer>(reviewed: &&ReviewedGames, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(reviewed.games.iter().map(|(game, review)| {
        let [bot1, bot2] = game.bots.map(|bot| reviewed.header.settings.bots[bot].name.as_str());
        let rules = reviewed.header.settings.rules;
        let names = Names::new(rules, [bot1, bot2], Notation::Moves);
        let notes = |ply: Ply| Notes {
            reasons: review.explanation(ply).map(|why| why.reasons(&names)).unwrap_or_default(),
            pv: review.explanation(ply).map(|why| why.proved_line(rules)).unwrap_or_default(),
            info: game.moves[ply.0].info.clone(),
        };
        GameEntry {
            index: game.index,
            bot1,
            bot2,
            status: game.status().as_str(),
            mistakes: review
                .mistakes
                .iter()
                .map(|finding| Annotated { notes: notes(finding.ply), finding: finding.clone() })
                .collect(),
            missed_wins: review
                .missed_wins
                .iter()
                .map(|finding| Annotated { notes: notes(finding.ply), finding: finding.clone() })
                .collect(),
            deciding: review.deciding,
            unknown: review.unknown,
            lost_from: review.lost_from,
        }
    }))
}

/// A review that has failed leaves the object open, so that no program takes it for a whole one.
fn serialize_totals<S: Serializer>(reviewed: &&ReviewedGames, serializer: S) -> Result<S::Ok, S::Error> {
    reviewed.totals.recv().map_err(serde::ser::Error::custom)?.serialize(serializer)
}

pub fn write_reviews(
    reviewed: &ReviewedGames,
    style: Style,
    mut output: impl Write,
    monitor: &dyn Monitor,
) -> io::Result<()> {
    let (ReviewedGames { header, author, is_alone, .. }, mut text) = (reviewed, ReviewText::default());
    pool_warnings(header).iter().for_each(|warning| monitor.warn(format_args!("{warning}")));
    if style == Style::Json {
        let mut output = BufWriter::new(output);
        serde_json::to_writer(&mut output, &Json { games: reviewed, bots: reviewed })?;
        return writeln!(output).and_then(|()| output.flush());
    }
    for (game, review) in reviewed.games.iter().filter(|_| style == Style::Text) {
        output.write_all(text.of_game(header, &game, &review, *is_alone, *author).as_bytes())?;
    }
    let totals = reviewed.totals.recv().map_err(io::Error::other)?;
    let totals = author.map_or(&totals[..], |bot| &totals[bot..=bot]);
    let closing = if style == Style::Csv {
        CsvColumns::new(COLUMNS).table(totals)?
    } else {
        closing_text(header.settings.rules, totals)
    };
    output.write_all(closing.as_bytes())
}

/// The first game of each different failure of the author's bot.
#[derive(Default)]
pub struct ReviewText(HashMap<String, u64>);

impl ReviewText {
    pub fn of_game(
        &mut self,
        header: &Header,
        game: &PlayedGame,
        review: &Review,
        lists_all: bool,
        author: Option<usize>,
    ) -> String {
        let mut text = game_text(header, game, review, lists_all, author);
        if let Some(bot) = game.forfeiter().filter(|&bot| author == Some(bot)) {
            let (heading, detail) =
                (format!("{} forfeited", name_of(header, bot)), game.detail.as_deref().unwrap_or_default());
            let note = match self.0.get(detail) {
                Some(first) => format!("{heading}, as in game {first}"),
                None => FailureNote::new(heading, detail, None).to_string(),
            };
            if self.0.len() < MAX_FAILURES {
                self.0.entry(detail.to_owned()).or_insert(game.index);
            }
            text.extend(note.lines().map(|line| format!("  {line}\n")));
        }
        text
    }
}

fn closing_text(rules: Rules, totals: &[ReviewTotals]) -> String {
    let left_out = totals.iter().filter_map(|sums| Some(FailureNote::left_out(&sums.name, sums.left_out.as_ref()?)));
    let table = totals.iter().any(|sums| sums.games > 0).then(|| format!("\n{}", totals_table(totals)));
    let signs = sign_table(rules, totals).map(|table| table.to_string());
    let scores = signs.into_iter().chain(totals.iter().filter_map(|sums| surest_wrong(rules, sums)));
    table
        .into_iter()
        .chain(scores.map(|text| format!("\n{text}")))
        .chain(left_out.map(|note| format!("\n{note}\n")))
        .collect()
}

pub(super) fn totals_table(totals: &[ReviewTotals]) -> Table {
    let has_missed_wins = totals.iter().any(|sums| sums.missed_wins > 0);
    let row = |sums: &ReviewTotals| {
        let rate = percent((sums.chances > 0).then(|| sums.mistakes as f64 / sums.chances as f64));
        let counts = [sums.wins_spoilt, sums.draws_spoilt, sums.deciding, sums.unknown].map(|count| count.to_string());
        [shown(&sums.name), sums.moves.to_string(), sums.chances.to_string(), sums.mistakes.to_string(), rate]
            .into_iter()
            .chain(counts)
            .chain(has_missed_wins.then(|| sums.missed_wins.to_string()))
            .collect()
    };
    let head =
        ["Bot", "Moves", "Chances", "Mistakes", "Rate", "In wins", "In draws", "Deciding", "Unknown", "Missed wins"];
    Table::new(
        &head[..head.len() - usize::from(!has_missed_wins)],
        totals.iter().filter(|sums| sums.games > 0).map(row),
    )
}
