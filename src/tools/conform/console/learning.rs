//! Learns what a program prints for each result, from a few plain games.

use foldhash::HashSet;

use super::super::results::Learnt;
use super::driver::{Driver, Transcript};
use super::keys::Keys;
use super::markers::{Contrast, Marker, Sample};
use super::names::{self, Pair, Played};
use super::screen::{Prompts, wording};
use super::suite::ConsoleSuite;
use super::vocabulary::Vocabulary;
use super::words::{Event, Words};
use crate::engine::game::{Player, Status};
use crate::engine::text::shortened;
use crate::tools::process::{Fault, RunError};

const MAX_EXAMPLE_LEN: usize = 100;

pub struct Lesson {
    pub words: Words,
    pub learnt: Learnt,
    /// Why its words do not show who has won, if they do not.
    pub doubt: Option<&'static str>,
    /// How many of the plain wins it has announced.
    pub wins_seen: usize,
}

/// The plain games as the program has played them.
struct Evidence<'a> {
    suite: &'a ConsoleSuite,
    /// The first side's wins, the second's, and the draws.
    ended: [Vec<Transcript>; 3],
    /// The same games before their last move.
    earlier: [Vec<Transcript>; 3],
    early: Vocabulary,
}

/// Nothing if no win can be made out. With `is_late`, each game gets one more move after its end.
pub fn learn(
    driver: &mut Driver<'_>,
    suite: &ConsoleSuite,
    is_late: bool,
    jobs: usize,
) -> Result<Option<Lesson>, RunError> {
    (driver.prompts, driver.opening) = Default::default();
    let first = driver.play(&suite.plain[0][0])?;
    if first.keys_read == 0 || (driver.is_piped && matches!(first.fault, Some(Fault::Hang(_)))) {
        return Ok(None);
    }
    let second =
        driver.play(suite.plain.iter().flatten().max_by_key(|keys| keys.len()).unwrap_or(&suite.plain[0][0]))?;
    driver.prompts = Prompts::learn(first.lines.iter().chain(&second.lines), first.keys_read + second.keys_read);

    let unfinished = driver.play_all(&suite.unfinished, jobs)?;
    let mut early = Vocabulary::learn(&Vec::from_iter(unfinished.iter().map(before_any_ending)));
    let taken = taken_refusal(driver, suite, &mut early)?;
    let whole = |keys: &Keys| keys.with_idle_move().filter(|_| is_late).unwrap_or(keys.clone());
    let (ended, mut pairs) = loop {
        let (ended, known) = (play_each(driver, suite, jobs, whole)?, driver.opening.conditions());
        let pairs = names::in_prompts(&played(suite, &ended, &early), &mut driver.opening);
        // Chance may decide both who begins and who gets which piece.
        if driver.opening.conditions() == known || known == 2 {
            break (ended, pairs);
        }
    };
    pairs.extend(names::on_boards(&played(suite, &ended, &early)));
    // A draw may rightly be called before the last move, if that can no longer win.
    let earlier = play_each(driver, suite, jobs, |keys| {
        keys.first(keys.len().saturating_sub(if keys.game().status().winner().is_some() { 1 } else { 2 }))
    })?;
    let evidence = Evidence { suite, ended, earlier, early };
    let Some((markers, doubt)) = evidence.markers(&driver.console.words, &pairs) else { return Ok(None) };
    let words = evidence.words(markers, &unfinished, &taken);
    let example = |event: Event| {
        let marker = words.marker(event).or(words.marker(Event::Win(None)).filter(|_| matches!(event, Event::Win(_))));
        marker.map(|marker| marker.example.as_str())
    };
    let closing = evidence.ended[2]
        .iter()
        .filter(|draw| words.is_right(draw, Status::Draw))
        .flat_map(|draw| words.news(draw))
        .find(|line| words.is_closing(line));
    let off_the_board =
        unfinished.iter().flat_map(|game| &game.lines).find(|line| words.off_the_board.contains(&wording(line)));
    let shown = |line: Option<&str>| line.map(|line| shortened(line.trim(), MAX_EXAMPLE_LEN));
    let learnt = Learnt {
        first: shown(example(Event::Win(Some(Player::One)))),
        second: shown(example(Event::Win(Some(Player::Two)))),
        draw: shown(example(Event::Draw).or(closing.map(String::as_str))),
        refusal: shown(example(Event::Refusal).or(taken.first().or(off_the_board).map(String::as_str))),
        opening_prompt: shown(driver.opening.prompt(&evidence.ended[0][0].lines).as_deref()),
    };
    let has_win = |game: &&Transcript| words.results(&game.lines).iter().any(|event| matches!(event, Event::Win(_)));
    let wins_seen = evidence.ended[..2].iter().flatten().filter(has_win).count();
    Ok((wins_seen > 0).then_some(Lesson { words, learnt, doubt, wins_seen }))
}

fn play_each(
    driver: &Driver<'_>,
    suite: &ConsoleSuite,
    jobs: usize,
    change: impl Fn(&Keys) -> Keys,
) -> Result<[Vec<Transcript>; 3], RunError> {
    let mut all = driver.play_all(&Vec::from_iter(suite.plain.iter().flatten().map(change)), jobs)?.into_iter();
    Ok(suite.plain.each_ref().map(|games| all.by_ref().take(games.len()).collect()))
}

/// A program that takes much filler for moves may end the game, and what it says then is no part of a game going on.
fn before_any_ending(game: &Transcript) -> &[String] {
    let is_repeated = |line: &String| {
        let own = wording(line);
        !own.is_empty() && game.lines.iter().filter(|other| wording(other) == own).nth(2).is_some()
    };
    let end = game.lines.iter().rposition(is_repeated).filter(|_| game.has_exited && game.before_filler.is_none());
    &game.lines[..end.map_or(game.lines.len(), |last| last + 1)]
}

/// What only a taken cell or a full column makes it say. That joins `early`.
fn taken_refusal(driver: &Driver<'_>, suite: &ConsoleSuite, early: &mut Vocabulary) -> Result<Vec<String>, RunError> {
    let Some(keys) = &suite.taken else { return Ok(Vec::new()) };
    let (before, after) = (driver.play(&keys.first(keys.len() - 1))?, driver.play(keys)?);
    // It may also say that a column has just become full, or take that to be so too early.
    let count =
        |game: &Transcript, line: &str| game.lines.iter().filter(|other| wording(other) == wording(line)).count();
    let news = early.news(before_any_ending(&after), !after.has_exited).into_iter();
    let lines = Vec::from_iter(news.filter(|line| count(&after, line) > count(&before, line)).cloned());
    early.add(&lines);
    Ok(lines)
}

/// The wins that have an ending, each up to its last news.
fn played<'a>(suite: &ConsoleSuite, ended: &'a [Vec<Transcript>; 3], early: &Vocabulary) -> Vec<Played<'a>> {
    let games = suite.plain[..2].iter().flatten().zip(ended.iter().flatten());
    let played = |(keys, game): (&Keys, &'a Transcript)| {
        let own = game.before_filler.as_ref().unwrap_or(&game.lines);
        Some(Played { lines: &own[..own.iter().rposition(|line| early.is_news(line))?], moves: keys.len() })
    };
    games.filter_map(played).collect()
}

type Markers = Vec<(Event, Marker)>;

impl Evidence<'_> {
    fn samples(&self, kind: usize, is_timed: bool) -> Vec<Sample<'_>> {
        let sample = |place: usize| {
            let [ended, earlier] = [&self.ended, &self.earlier].map(|games| &games[kind][place]);
            let [news, earlier] = [ended, earlier].map(|game| self.early.news(&game.lines, !game.has_exited));
            Sample { news, earlier: if is_timed { earlier } else { Vec::new() } }
        };
        (0..self.ended[kind].len()).map(sample).collect()
    }

    fn markers(&self, given: &[(Event, String)], pairs: &[Pair]) -> Option<(Markers, Option<&'static str>)> {
        let mut markers = Vec::from_iter(given.iter().map(|(event, text)| (*event, Marker::of_text(text))));
        let is_given = |event: Event| given.iter().any(|(own, _)| *own == event);
        let mut doubt = None;
        if !Player::BOTH.into_iter().all(|side| is_given(Event::Win(Some(side)))) {
            // A program that calls every win too early has its words in the earlier games too.
            let mut wins = self.wins(true).or_else(|| self.wins(false))?;
            doubt = name_the_sides(&mut wins, pairs);
            markers.extend(wins.into_iter().filter(|&(event, _)| !is_given(event)));
        }
        if !is_given(Event::Draw) {
            let ([first, second], mut draws) = ([0, 1].map(|side| self.samples(side, false)), self.samples(2, true));
            let is_win = |line: &&String| markers.iter().any(|(_, marker)| marker.is_in(line));
            draws.retain(|draw| !draw.news.iter().any(is_win));
            let others = &Vec::from_iter(first.iter().chain(&second));
            let marker = Contrast { wanted: &draws, others, doubtful: &[], has_names: false }.marker();
            let is_own = |(marker, _): &(Marker, usize)| !others.iter().any(|win| marker.is_among(&win.news));
            markers.extend(marker.filter(is_own).map(|(marker, _)| (Event::Draw, marker)));
        }
        Some((markers, doubt))
    }

    /// One for each side that is seen to win, or else one for both.
    fn wins(&self, is_timed: bool) -> Option<Markers> {
        let (sides, draws) = ([0, 1].map(|side| self.samples(side, is_timed)), self.samples(2, false));
        let find = |wanted: &[Sample<'_>], others: &[Sample<'_>]| {
            Contrast { wanted, others: &Vec::from_iter(others), doubtful: &draws, has_names: true }.marker()
        };
        let all = Vec::from_iter((0..2).flat_map(|side| self.samples(side, is_timed)));
        let (common, count) = find(&all, &[])?;
        let own = [find(&sides[0], &sides[1]), find(&sides[1], &sides[0])];
        let is_covered = |win: &&Sample<'_>| own.iter().flatten().any(|(marker, _)| marker.is_among(&win.news));
        let points = own.each_ref().map(|found| found.as_ref().map_or(0, |&(_, points)| points));
        // One game of each side is enough only if both have said much the same.
        let is_enough = match is_timed {
            true => points[0] + points[1] >= 3 || (points == [1, 1] && count == 2),
            false => points.iter().all(|&own| own >= 2) && all.iter().all(|win| !win.news.is_empty()),
        };
        if is_enough && 4 * all.iter().filter(is_covered).count() >= 3 * count {
            let found = Player::BOTH.into_iter().zip(own);
            return Some(found.filter_map(|(side, found)| Some((Event::Win(Some(side)), found?.0))).collect());
        }
        let tells_a_draw = draws.is_empty() || draws.iter().any(|draw| !common.is_among(&draw.news));
        (is_timed && tells_a_draw && 2 * count >= all.len()).then(|| vec![(Event::Win(None), common)])
    }

    fn words(&self, markers: Markers, unfinished: &[Transcript], taken: &[String]) -> Words {
        let (early, taken) = (self.early.clone(), taken.iter().map(|line| wording(line)).collect());
        let mut words = Words { vocabulary: early.clone(), early, markers, taken, ..Words::default() };
        let (mut going_on, mut endings) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (kind, games) in self.ended.iter().enumerate() {
            for (place, game) in games.iter().enumerate() {
                let earlier = &self.earlier[kind][place];
                let marked = Vec::from_iter(words.announcements(&game.lines).map(|(line, _)| line));
                if earlier.reads_on && words.results(&earlier.lines).is_empty() {
                    going_on.push(before_any_ending(earlier));
                }
                if kind < 2 && words.is_right(game, self.suite.plain[kind][place].game().status()) {
                    let rest = game.lines.iter().enumerate().filter(|(line, _)| !marked.contains(line));
                    endings[0].extend(rest.map(|(_, line)| line));
                }
                endings[1].extend(marked.first().map(|&end| &game.lines[..end]).into_iter().flatten());
            }
        }
        going_on.into_iter().for_each(|lines| words.vocabulary.add(lines));
        let [at_a_win, without_refusal] = endings;
        words.closings =
            at_a_win.into_iter().filter(|line| words.vocabulary.is_news(line)).map(|line| wording(line)).collect();
        let plain = HashSet::from_iter(without_refusal.into_iter().map(|line| wording(line)).chain([String::new()]));
        let with_filler = unfinished.iter().map(|game| HashSet::from_iter(game.lines.iter().map(|line| wording(line))));
        words.off_the_board = &with_filler.reduce(|one, other| &one & &other).unwrap_or_default() - &plain;
        words
    }
}

/// A program that always names the wrong side looks right until its words are held against its prompts. This gives
/// each marker the side that it names, or else returns why that is unknown.
fn name_the_sides(markers: &mut Markers, pairs: &[Pair]) -> Option<&'static str> {
    let winner =
        |marker: &Marker, pairs: &[Pair]| pairs.iter().find_map(|pair| names::winner_in(&marker.example, pair));
    match &mut markers[..] {
        [(event @ Event::Win(None), marker)] => {
            let named = pairs.iter().find_map(|pair| Some((names::winner_in(&marker.example, pair)?, pair)));
            if let Some((side, pair)) = named {
                *event = Event::Win(Some(side));
                marker.require(&pair[side.index()]);
            }
            (*event == Event::Win(None)).then_some("it prints the same for a win of either side")
        }
        [(first, of_first), (second, of_second)] => {
            // Player 1 need not be the one who begins, so these names only raise a doubt.
            let usual = [["1", "2"].map(String::from)];
            let names_only = |marker: &Marker, side: Player, pair: &Pair| {
                let mut named = marker.phrase.iter().filter_map(|token| names::side_named(token, pair)).peekable();
                named.peek().is_some() && named.all(|own| own == side)
            };
            let names_losers = pairs
                .iter()
                .chain(&usual)
                .any(|pair| names_only(of_first, Player::Two, pair) && names_only(of_second, Player::One, pair));
            match [&*of_first, &*of_second].map(|marker| winner(marker, pairs)) {
                [Some(Player::Two), Some(Player::One)] => std::mem::swap(first, second),
                [Some(Player::One), Some(Player::Two)] => {}
                _ if names_losers && !names::speaks_of_losing(&of_first.example) => {
                    return Some(
                        "its words for a win name the side that has lost, which may be a bug or a way of speaking",
                    );
                }
                _ => {}
            }
            None
        }
        _ => None,
    }
}
