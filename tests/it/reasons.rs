//! `explain`, with every reason checked by the rules or by a plain search that shares no code with the program's.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use inarow::game::{Board, Cell, Game, Kind, Player, Rules, Status};
use serde_json::Value;

use crate::support::arena::numbers;
use crate::support::sample::sized;
use crate::support::{Rng, assert_contains, replies, transcript};

fn after(game: &Game, moves: &[usize]) -> Game {
    let mut game = game.clone();
    moves.iter().for_each(|&number| game.play(number).map(drop).unwrap());
    game
}

fn targets(game: &Game) -> Vec<Cell> {
    game.legal_moves().map(|number| game.clone().play(number).unwrap()).collect()
}

fn completes_line(game: &Game, side: Player, cell: Cell) -> bool {
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(right, down): (isize, isize)| {
        let at = |steps: isize| Cell {
            column: cell.column.wrapping_add_signed(right * steps),
            row: cell.row.wrapping_add_signed(down * steps),
        };
        let run = |sign: isize| (1..).take_while(|steps| game.board().piece(at(sign * steps)) == Some(side)).count();
        game.board().piece(cell).is_none() && run(1) + run(-1) + 1 >= game.rules().connect()
    })
}

fn wins_at(game: &Game, side: Player) -> BTreeSet<Cell> {
    targets(game).into_iter().filter(|&cell| completes_line(game, side, cell)).collect()
}

/// Whether `side` can force a win. With `goals`, only a win on one of them counts.
fn can_win(game: &mut Game, side: Player, goals: Option<&BTreeSet<Cell>>, known: &mut HashMap<Board, bool>) -> bool {
    if let Some(&wins) = known.get(game.board()) {
        return wins;
    }
    let (is_mover, moves) = (game.turn() == Some(side), Vec::from_iter(game.legal_moves()));
    let mut wins_by = |&number: &usize| {
        let cell = game.play(number).unwrap();
        let wins = match game.status() {
            Status::InProgress => can_win(game, side, goals, known),
            status => status == Status::Won(side) && goals.is_none_or(|goals| goals.contains(&cell)),
        };
        game.undo(1).unwrap();
        wins
    };
    let wins = if is_mover { moves.iter().any(wins_by) } else { moves.iter().all(&mut wins_by) };
    known.insert(game.board().clone(), wins);
    wins
}

fn is_won(game: &Game, side: Player) -> bool {
    thread_local!(static KNOWN: RefCell<HashMap<Player, HashMap<Board, bool>>> = RefCell::default());
    match game.status() {
        Status::InProgress => {
            KNOWN.with_borrow_mut(|known| can_win(&mut game.clone(), side, None, known.entry(side).or_default()))
        }
        status => status == Status::Won(side),
    }
}

/// `side` has just moved, and wins with its next move whatever the reply is.
fn is_unstoppable(game: &Game, side: Player) -> bool {
    !wins_at(game, side).is_empty() && game.legal_moves().all(|reply| !wins_at(&after(game, &[reply]), side).is_empty())
}

fn check_reason(game: &Game, played: Option<usize>, reason: &Value) {
    let side = if reason["bot"] == 1 { Player::One } else { Player::Two };
    let cells = BTreeSet::from_iter(reason["cells"].as_array().unwrap().iter().map(|pair| {
        let pair = numbers(pair);
        Cell { column: pair[0], row: pair[1] }
    }));
    let (moves, next) = (numbers(&reason["moves"]), after(game, played.as_slice()));
    let end = after(game, &moves);
    match reason["kind"].as_str().unwrap() {
        "wins" => assert_eq!((end.status(), end.board().winning_cells()), (Status::Won(side), Vec::from_iter(cells))),
        "blocks" => {
            assert!(cells.len() == 1 && cells.is_subset(&wins_at(game, side)) && !cells.is_subset(&wins_at(&end, side)))
        }
        "misses_win" => assert!(cells == wins_at(game, side) && next.status() != Status::Won(side)),
        "allows_win" => assert!(end.turn() == Some(side) && cells == wins_at(&end, side)),
        "forcing" => {
            let is_reply = |&ply: &usize| ply > 0 && after(game, &moves[..ply]).turn() != Some(side);
            let mut forced = BTreeSet::new();
            for ply in (0..moves.len()).filter(is_reply) {
                let mut now = after(game, &moves[..ply]);
                let (threats, counters) = (wins_at(&now, side), wins_at(&now, side.opponent()));
                assert!(counters.is_empty() && threats == BTreeSet::from([now.play(moves[ply]).unwrap()]));
                forced.extend(threats);
            }
            assert_eq!(cells, forced);
        }
        "double_threat" => {
            assert!(end.turn() == Some(side.opponent()) && is_unstoppable(&end, side));
            assert!(cells.len() >= 2 && cells.iter().all(|&cell| completes_line(&end, side, cell)));
        }
        "zugzwang" => {
            assert!(cells.iter().all(|&cell| completes_line(&end, side, cell) && !targets(&end).contains(&cell)));
            assert!(end.turn() != Some(side) && can_win(&mut end.clone(), side, Some(&cells), &mut HashMap::new()));
        }
        "forced_win" => assert!(is_won(game, side) && is_won(&next, side)),
        "allows_forced_win" => assert!(!is_won(game, side) && is_won(&next, side)),
        "misses_forced_win" => assert!(is_won(game, side) && !is_won(&next, side)),
        kind => panic!("{kind} is not checked"),
    }
}

/// What the rules show of a move must all be there, and so must every change of the outcome.
fn check_completeness(game: &Game, number: usize, kinds: &BTreeSet<&str>, is_searched: bool) {
    let (mover, mut next) = (game.turn().unwrap(), game.clone());
    let (cell, other) = (next.play(number).unwrap(), mover.opponent());
    let wins = next.status() == Status::Won(mover);
    assert_eq!(kinds.contains("wins"), wins);
    assert_eq!(kinds.contains("blocks"), !wins && completes_line(game, other, cell));
    assert_eq!(kinds.contains("misses_win"), !wins && !wins_at(game, mover).is_empty());
    assert_eq!(kinds.contains("allows_win"), !wins_at(&next, other).is_empty());
    assert!(kinds.contains("double_threat") || !is_unstoppable(&next, mover));
    if is_searched {
        let says =
            |ending: &str, start: &str| kinds.iter().any(|kind| kind.starts_with(start) && kind.ends_with(ending));
        assert!(says("win", "misses") || !is_won(game, mover) || is_won(&next, mover));
        assert!(says("win", "allows") || is_won(game, other) || !is_won(&next, other));
    }
}

/// Random play that takes no win and mostly blocks, so that games last and threats pile up.
fn lasting_game(rules: Rules, length: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.moves().len() < length {
        let side = game.turn().unwrap();
        let going_on = Vec::from_iter(game.legal_moves().filter(|&number| after(&game, &[number]).turn().is_some()));
        let is_safe = |&number: &usize| wins_at(&after(&game, &[number]), side.opponent()).is_empty();
        let safe = Vec::from_iter(going_on.iter().copied().filter(is_safe));
        let choices = if safe.is_empty() || rng.below(20) == 0 { going_on } else { safe };
        let Some(&number) = choices.get(rng.below(choices.len().max(1))) else { break };
        game.play(number).unwrap();
    }
    game
}

#[test]
fn every_reason_is_true_on_several_boards() {
    use Kind::{ConnectFour, TicTacToe};
    let boards =
        [(TicTacToe, 3, 3, 3, 8), (TicTacToe, 4, 4, 3, 10), (TicTacToe, 5, 4, 4, 10), (ConnectFour, 7, 6, 4, 14)];
    let boards =
        boards.into_iter().chain([(ConnectFour, 5, 4, 3, 15), (ConnectFour, 4, 7, 4, 16), (ConnectFour, 12, 11, 6, 9)]);
    let (mut rng, mut seen) = (Rng::new(31), HashMap::<String, usize>::new());
    for (kind, columns, rows, connect, free) in boards {
        let rules = Rules::new(kind, columns, rows, connect).unwrap();
        let games = (0..sized(25, 250)).map(|_| lasting_game(rules, columns * rows - free + rng.below(4), &mut rng));
        let games = games.filter(|game| columns * rows - game.moves().len() <= free);
        let cases = Vec::from_iter(games.flat_map(|game| {
            Vec::from_iter(game.legal_moves().map(Some).chain([None]).map(|played| (game.clone(), played)))
        }));
        assert!(!cases.is_empty(), "{rules:?}");
        let mut script = format!("new {} columns={columns} rows={rows} connect={connect}\nformat json\n", kind.name());
        for (game, played) in &cases {
            let words = |numbers: &[usize]| String::from_iter(numbers.iter().map(|number| format!(" {number}")));
            script += &format!("position{}\nexplain{} ms=100000\n", words(game.moves()), words(played.as_slice()));
        }
        let output = replies(script);
        let answers = Vec::from_iter(output.lines().filter(|line| line.contains("\"reasons\"")));
        assert_eq!(answers.len(), cases.len());
        for ((game, played), line) in cases.iter().zip(answers) {
            let answer: Value = line.parse().unwrap();
            let checked = std::panic::catch_unwind(|| check_answer(game, *played, &answer));
            assert!(checked.is_ok(), "explain {played:?}: {line}");
            for reason in answer["reasons"].as_array().unwrap() {
                *seen.entry(reason["kind"].as_str().unwrap().to_owned()).or_default() += 1;
            }
        }
    }
    assert!(seen.len() == 10 && seen.values().all(|&count| count >= 10), "{seen:?}");
}

fn check_answer(game: &Game, played: Option<usize>, answer: &Value) {
    let (reasons, mover) = (answer["reasons"].as_array().unwrap(), game.turn().unwrap());
    assert_eq!(numbers(&answer["state"]["moves"]), game.moves());
    for reason in reasons {
        check_reason(game, played, reason);
        assert_contains(answer["text"].as_str().unwrap(), reason["text"].as_str().unwrap());
    }
    let kinds = BTreeSet::from_iter(reasons.iter().map(|reason| reason["kind"].as_str().unwrap()));
    played.iter().for_each(|&number| check_completeness(game, number, &kinds, true));
    let next = after(game, played.as_slice());
    let outcome = if is_won(&next, mover) {
        "win"
    } else if is_won(&next, mover.opponent()) {
        "loss"
    } else {
        "draw"
    };
    assert_eq!(answer["outcome"], outcome);
    let line = numbers(&answer["pv"]);
    if let (false, Status::Won(winner)) = (line.is_empty(), after(game, &line).status()) {
        let start = usize::from(played == line.first().copied());
        assert!((start..line.len()).all(|ply| is_won(&after(game, &line[..ply]), winner)));
    } else {
        assert_eq!(line, [0; 0]);
    }
}

/// No search could prove an outcome here, so only what the rules show is checked.
#[test]
fn what_the_rules_show_is_true_on_large_boards() {
    let (mut rng, mut checked) = (Rng::new(5), 0);
    for (kind, side, connect, length) in [(Kind::TicTacToe, 9, 5, 40), (Kind::ConnectFour, 14, 4, 45)] {
        for _ in 0..sized(6, 60) {
            let game = lasting_game(Rules::new(kind, side, side, connect).unwrap(), length, &mut rng);
            let legal = Vec::from_iter(game.legal_moves());
            let number = legal[rng.below(legal.len())];
            let (name, board) = (kind.name(), game.board());
            let script = format!("new {name} columns={side} rows={side} connect={connect}\nposition board={board}\n");
            let output = replies(format!("{script}format json\nexplain {number} ms=1"));
            let answer: Value = output.lines().last().unwrap().parse().unwrap();
            let reasons = answer["reasons"].as_array().unwrap();
            let kind = |reason| Value::as_str(Value::get(reason, "kind").unwrap()).unwrap();
            check_completeness(&game, number, &reasons.iter().map(kind).collect(), false);
            for reason in reasons.iter().filter(|reason| !kind(reason).contains("forced") && kind(reason) != "zugzwang")
            {
                check_reason(&game, Some(number), reason);
                checked += 1;
            }
        }
    }
    assert!(checked >= 10, "{checked}");
}

#[test]
fn the_words_for_each_kind() {
    let script = "explain\nnew c4 first=red\nposition 3 3 2 0\nexplain\nexplain 4\nexplain 6\nexplain 7\nexplain 1 2\nexplain x\n\
        position 3 3 2 0 4\nexplain\nexplain 1\nposition 3 3 2 0 4 1\nexplain\nexplain 6\n\
        position 2 2 3 4 2 1 4 1 1 4 2 5 4 2 1 2\nexplain\nexplain 3\nposition digits=5464754773352\nexplain 0\n\
        position board=.2.212./.1.221./.2.111./11.221./11.1221/22.1122\nexplain\n\
        new ttt\nposition 0\nexplain 1\nexplain 0\nposition 0 4\nexplain 1\nposition 0 3 1 4 2\nexplain\nhelp explain\n";
    let replies = transcript(script);
    let is_kept = |line: &&str| !line.starts_with(['|', '+']) && !["", "ok"].contains(line);
    insta::assert_snapshot!(Vec::from_iter(replies.lines().filter(is_kept)).join("\n"));
}
