use std::io::{self, Read};

use crate::engine::computer::Computer;
use crate::engine::game::{Game, Kind, Rules};
use crate::engine::import::sniff;
use crate::engine::notation::{Hints, Notation, PositionFile, Purpose};
use crate::engine::protocol::bots::{Action, Brain, Message, Request, Response};
use crate::engine::protocol::{Format, Session, Step};
use crate::engine::review::{Policy, Reviewer};
use crate::engine::text::{Line, LineBuffer, LineReader, is_unprintable};
use crate::tools::arena::openings;
use crate::tools::games::Import;
use crate::tools::job::Advice;
use crate::tools::record::{Header, RecordError, Records, Scoreboard, Survey};
use crate::tools::report::{Page, ReviewText, Summary, script};
use crate::tools::stats::Anchor;

type Target = fn(&[u8]);

/// Each takes any bytes, and panics only on a fault of ours.
pub const TARGETS: [(&str, Target); 8] = [
    ("commands", commands),
    ("boards", boards),
    ("answers", answers),
    ("problems", problems),
    ("openings", opening_files),
    ("records", records),
    ("games", games),
    ("gomocup", gomocup),
];

/// Hands out its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.first().map_or(0, |&byte| 1 + usize::from(byte) % 5);
        self.0.read(&mut buffer[..length])
    }
}

fn lines(input: impl Read, limit: usize) -> Vec<(Vec<u8>, bool)> {
    let mut reader = LineReader::with_limit(input, limit);
    std::iter::from_fn(|| reader.next_line().unwrap().map(|line| (line.bytes.to_vec(), line.is_cut()))).collect()
}

#[track_caller]
fn assert_harmless(text: &str) {
    assert!(!text.contains(|symbol| symbol != '\n' && is_unprintable(symbol)), "{text:?}");
}

/// The first three bytes choose the rules, if they make any.
fn split_rules(input: &[u8]) -> (Rules, &[u8]) {
    let Some((&[columns, rows, other], rest)) = input.split_first_chunk() else {
        return (Rules::standard(Kind::ConnectFour), input);
    };
    let kind = Kind::BOTH[usize::from(other >> 6) % 2];
    let [columns, rows, connect] = [columns, rows, other % 64].map(|byte| usize::from(byte % 48));
    (Rules::new(kind, columns, rows, connect).unwrap_or(Rules::standard(kind)), rest)
}

fn gomocup(input: &[u8]) {
    let (mut reader, mut brain) = (LineReader::new(input), Brain::default());
    while let Some(line) = reader.next_line().unwrap() {
        match brain.receive(&line.content().unwrap_or_default()) {
            Ok(Action::Move(game, _)) => _ = brain.play(game.rules().cell_at(game.legal_moves().next().unwrap())),
            Ok(Action::Say(text)) => assert_harmless(&text),
            Err(error) => assert_harmless(&error.to_string()),
            Ok(Action::Nothing | Action::Exit) => {}
        }
    }
}

fn commands(input: &[u8]) {
    assert_eq!(lines(Trickle(input), 24), lines(input, 24));
    let mut session = Session::new(Vec::new()).echo(true).computer(Computer::new().threads(1).table_megabytes(1));
    for (mut bytes, _) in lines(input, usize::MAX / 2) {
        let text = Line::new(&bytes).content().unwrap_or_default().to_ascii_lowercase();
        if ["best", "go", "autoplay", "solve", "analyze", "pv"].iter().any(|verb| text.starts_with(verb)) {
            // A limit of its own makes the line a refusal, so no search is ever long.
            bytes = format!("{text} ms=1").into_bytes();
        }
        session = session.format(if bytes.len() % 3 == 0 { Format::Json } else { Format::Framed });
        let before = session.game().cloned();
        let step = session.answer(&Line::new(&bytes)).unwrap();
        let reply = String::from_utf8(std::mem::take(session.output())).unwrap();
        assert_harmless(&reply);
        let is_end = |line: &&str| *line == "ok" || line.starts_with("error ") || line.starts_with(r#"{"ok":"#);
        assert!(
            text.starts_with("format") || reply.lines().filter(is_end).count() == usize::from(step != Step::Skipped)
        );
        assert!(!matches!(step, Step::Refused(_)) || session.game() == before.as_ref());
    }
}

fn boards(input: &[u8]) {
    let (rules, word) = split_rules(input);
    let word = String::from_utf8_lossy(word);
    match Game::from_board(rules, &word) {
        Err(error) => assert_harmless(&error.to_string()),
        Ok(start) => {
            assert_eq!(start.board().to_string(), word);
            for number in start.legal_moves() {
                let mut game = start.clone();
                game.play(number).unwrap();
                assert_eq!(Game::from_board(rules, &game.board().to_string()).unwrap().status(), game.status());
                game.undo(1).unwrap();
                assert_eq!(game, start);
            }
        }
    }
}

/// Both sides of the bots' protocol.
fn answers(input: &[u8]) {
    let mut buffer = LineBuffer::new(200);
    let mut game = Game::new(Rules::standard(Kind::ConnectFour));
    for piece in input.chunks(7) {
        buffer.push(piece);
        if piece.contains(&b'|') {
            buffer.close();
        }
        while let Some(line) = buffer.pop() {
            match Response::of(&line) {
                Response::Answer(Ok(chosen)) => drop(chosen.play(&mut game)),
                Response::Answer(Err(fault)) => assert_harmless(&fault.cause()),
                _ => {}
            }
            match Request::read(&line) {
                Ok(Request::Turn { game, time }) => {
                    let again = Message::Turn { game: &game, time }.to_string();
                    let read = Request::read(&Line::new(again.as_bytes()));
                    assert!(matches!(read, Ok(Request::Turn { game: same, .. }) if same == game));
                }
                Ok(_) => {}
                Err(cause) => assert_harmless(&cause.to_string()),
            }
        }
    }
}

fn problems(input: &[u8]) {
    let (rules, text) = split_rules(input);
    let choice = input.last().map_or(0, |&byte| usize::from(byte));
    let notation = Notation::NAMED.get(choice % 16).map(|&(_, notation)| notation);
    let purpose = [Purpose::Solving, Purpose::Checking, Purpose::Questions, Purpose::Games][choice / 16 % 4];
    let mut file = match PositionFile::open(text, Hints::new(rules, notation), purpose) {
        Ok(file) => file,
        Err(cause) => return assert_harmless(&cause.to_string()),
    };
    for entry in file.entries().take(8) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => return assert_harmless(&cause.to_string()),
        };
        match entry.game {
            Err(cause) => assert_harmless(&cause.to_string()),
            Ok(game) => {
                let can_write = |notation: &Notation| {
                    notation.can_write(rules) && (game.setup().is_none() || !notation.has_moves())
                };
                for notation in Notation::NAMED.into_iter().map(|(_, notation)| notation).filter(can_write) {
                    let text = notation.write(&game);
                    let hints = Hints::new(rules, Some(notation));
                    let mut again = PositionFile::open(text.as_bytes(), hints, Purpose::Solving).unwrap();
                    assert_eq!(again.entries().next().unwrap().unwrap().game.unwrap().board(), game.board());
                }
            }
        }
    }
}

fn games(input: &[u8]) {
    let (format, mut reader) = sniff(input).unwrap();
    let text = String::from_utf8_lossy(input).to_ascii_lowercase();
    // The computer's moves may take long, and `commands` covers them.
    if format == crate::engine::import::FileKind::Script
        && (text.contains("go") || text.contains("autoplay") || text.contains('\0'))
    {
        return;
    }
    let mut import = Import::default();
    if let Err(cause) = import.read("file", &mut reader, format, Hints::default(), |flaw| assert_harmless(&flaw.cause))
    {
        assert_harmless(&cause.to_string());
    }
    let Some(header) = import.header() else { return };
    let mut scoreboard = Scoreboard::default();
    for game in &import.games {
        scoreboard.add(&header, game);
        assert_harmless(&script(&header, game));
        game.position(header.settings.rules, game.moves.len());
    }
    assert_harmless(&Summary::of(&header, &scoreboard, &Default::default(), &[], &Advice::default()).to_string());
}

fn opening_files(input: &[u8]) {
    let (rules, text) = split_rules(input);
    match openings::file::read("file", text, rules, None) {
        Ok(openings) => assert!((0..20).all(|round| openings.game(rules, round).unwrap().turn().is_some())),
        Err(cause) => assert_harmless(&cause.to_string()),
    }
}

fn pooled_records(input: &[u8]) {
    let (mut survey, mut scoreboard) = (Survey::default(), Scoreboard::default());
    let mut pool = match survey.read("file", input, || ()).and_then(|_| survey.into_pool()) {
        Ok(pool) => pool.unwrap(),
        Err(error) => return assert_harmless(&error.to_string()),
    };
    let add = |header: &Header, game| {
        scoreboard.add(header, &game);
        Ok::<(), RecordError>(())
    };
    pool.read("file", input, add).unwrap();
    let anchors = [Anchor { bot: 0, elo: 1000.0 }];
    assert_harmless(
        &Summary::of(&pool.header, &scoreboard, &pool.game_index, &anchors, &Advice::default()).to_string(),
    );
}

fn records(input: &[u8]) {
    let (mut records, mut scoreboard, mut games) = (Records::default(), Scoreboard::default(), Vec::new());
    let read = records.read("file", input, |header, game| {
        scoreboard.add(header, &game);
        games.push(game);
        Ok::<(), RecordError>(())
    });
    if let Err(error) = read {
        return assert_harmless(&error.to_string());
    }
    let header = records.header().unwrap();
    // Naming the missing games of a huge match takes seconds.
    if header.games > 1000 {
        return;
    }
    pooled_records(input);
    let summary = Summary::of(header, &scoreboard, &records.game_index, &[], &Advice::default());
    assert_harmless(&summary.to_string());
    let has_it_in_a_name = |word: &str| serde_json::to_string(&summary).unwrap().contains(word);
    assert!(["NaN", "inf"].iter().all(|word| !summary.to_string().contains(word) || has_it_in_a_name(word)));

    let rules = header.settings.rules;
    let reviewer = Reviewer::new(Policy::for_review(rules, 0, Some(1)).unwrap());
    let reviewed = Vec::from_iter(games.into_iter().take(2).map(|game| {
        let whole = game.position(reviewer.rules(), game.moves.len());
        let review = reviewer.review_game(&whole, game.opening).unwrap();
        (game.clone(), reviewer.explain(&whole, game.opening, review, |_, _| true).unwrap())
    }));
    let mut text = ReviewText::default();
    for (game, review) in &reviewed {
        assert_harmless(&text.of_game(header, game, review, true, Some(0)));
        let mut session = Session::new(io::sink());
        session.serve(script(header, game).as_bytes()).unwrap();
        assert_eq!(session.game().unwrap().moves(), game.numbers());
    }
    let page = Page { header, summary: &summary, games: &reviewed, author: None, services: None }.html().unwrap();
    assert_eq!(page.matches("</script").count(), if reviewed.is_empty() { 2 } else { 4 });
}

#[test]
fn the_kept_inputs_pass() {
    for (name, target) in TARGETS {
        let folder = std::fs::read_dir(format!("{}/tests/fuzz/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(folder.map(|file| target(&std::fs::read(file.unwrap().path()).unwrap())).count() > 0);
    }
}
