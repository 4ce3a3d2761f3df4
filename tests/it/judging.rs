//! `inarow grade`, `inarow review` and the page.

use std::collections::HashMap;

use inarow::game::{Game, Kind, Rules, Status};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::arena::{AMPLE, arena, numbers};
use crate::support::{assert_contains, inarow};

const NAMES: [&str; 3] = ["loss", "draw", "win"];

/// Plain exhaustive search: 0, 1 or 2 for a loss, draw or win.
#[derive(Default)]
struct Minimax(HashMap<String, usize>);

impl Minimax {
    fn of_move(&mut self, game: &Game, number: usize) -> usize {
        let mut next = game.clone();
        next.play(number).unwrap();
        2 - self.of_position(&next)
    }

    fn of_position(&mut self, game: &Game) -> usize {
        let key = game.board().to_string();
        let known = self.0.get(&key).copied();
        let value = known.or_else(|| game.legal_moves().map(|number| self.of_move(game, number)).max());
        *self.0.entry(key).or_insert(value.unwrap_or(usize::from(game.status() == Status::Draw)))
    }

    fn mistake(&mut self, rules: Rules, moves: &[usize], number: usize) -> Option<Value> {
        let game = Game::from_moves(rules, moves.iter().copied()).unwrap();
        let (before, after) = (self.of_position(&game), self.of_move(&game, number));
        let best: Vec<usize> = game.legal_moves().filter(|&other| self.of_move(&game, other) == before).collect();
        (after < before).then(|| json!({"ply": moves.len(), "move": number, "best": best, "before": NAMES[before], "after": NAMES[after]}))
    }
}

#[test]
fn reviews_of_small_boards_agree_with_plain_search() {
    for (kind, columns, rows, connect) in [
        (Kind::TicTacToe, 3, 3, 3),
        (Kind::TicTacToe, 4, 3, 3),
        (Kind::ConnectFour, 4, 4, 4),
        (Kind::ConnectFour, 4, 4, 3),
    ] {
        let (folder, rules, mut minimax) =
            (arena(), Rules::new(kind, columns, rows, connect).unwrap(), Minimax::default());
        let board = format!("--columns {columns} --rows {rows} --connect {connect}");
        let games = folder.play(&format!("{} random easy {board} --openings random:1 --games 60", kind.name()));
        let review = folder.json("review last --solve-ms 100000");
        let mut count = 0;
        for (game, reviewed) in games.iter().zip(review["games"].as_array().unwrap()) {
            let moves = numbers(&game["moves"]);
            let expected: Vec<Value> =
                (1..moves.len()).filter_map(|ply| minimax.mistake(rules, &moves[..ply], moves[ply])).collect();
            let mut found = reviewed["mistakes"].clone();
            for mistake in found.as_array_mut().unwrap() {
                let [reasons, _] = ["reasons", "pv"].map(|key| mistake.as_object_mut().unwrap().remove(key).unwrap());
                assert_ne!(reasons, json!([]));
            }
            assert_eq!((&reviewed["index"], &found), (&game["index"], &json!(expected)));
            assert_eq!(reviewed["deciding"], json!(expected.last().map(|mistake| &mistake["ply"])));
            count += expected.len();
        }
        assert!(count > 30);
    }
}

#[test]
fn a_review_for_people() {
    let folder = arena();
    folder.play(&format!("c4 medium perfect bots/always-column-0 --games 2 --openings random:2 {AMPLE}"));
    assert_snapshot!(
        [folder.call("review last").clean(), folder.call("review last --game 2").clean()].join("~~~~~~~~\n")
    );
    assert_eq!(folder.json("review last")["bots"][1]["mistakes"], 0);
    assert_contains(&folder.call("review last --game 9").with_status(2).stderr, "no game 9");
    folder.write("none", folder.read("last").lines().next().unwrap());
    assert_eq!(folder.json("review none")["games"], json!([]));
}

#[test]
fn what_cannot_be_proved_is_unknown() {
    let folder = arena();
    folder.play("ttt medium easy --columns 15 --rows 15 --connect 5 --games 1");
    let game = &folder.json("review last --solve-ms 20")["games"][0];
    assert_eq!((&numbers(&game["unknown"])[..3], &game["deciding"]), (&[0, 1, 2][..], &Value::Null));
    let grade = folder.json("grade ttt random --columns 9 --rows 7 --connect 5 --positions 4");
    assert!(grade["unproved"].as_u64() > Some(0));
}

#[test]
fn perfect_makes_no_mistake_and_the_levels_grade_in_order() {
    let folder = arena();
    let mistakes = ["random", "easy", "medium", "hard", "perfect"].map(|level| {
        let grade = folder.json(&format!("grade c4 {level} --positions 120 {AMPLE}"));
        assert_eq!(json!([grade["positions"], grade["unknown"], grade["failures"]]), json!([120, 0, 0]));
        assert!((0..3).all(|phase| grade["by_phase"][phase]["positions"].as_u64() >= Some(25)));
        grade["mistakes"].as_u64().unwrap()
    });
    assert!(mistakes.is_sorted_by(|more, fewer| more > fewer) && mistakes[4] == 0, "{mistakes:?}");
    assert_eq!(folder.json(&format!("grade ttt perfect {AMPLE}"))["sound"], 500);
}

#[test]
fn a_grade_depends_on_the_seed_alone_and_its_mistakes_are_true() {
    let folder = arena();
    for game in ["ttt", "c4 --columns 5 --rows 4"] {
        let grade = |flags: &str| folder.json(&format!("grade {game} bots/good --positions 60 {AMPLE} {flags}"));
        assert_eq!(grade("--jobs 1 --threads 1"), grade("--jobs 3 --threads 4"));
        assert_ne!(grade("")["plainest"], grade("--seed 1")["plainest"]);
    }
    for mistake in folder.json("grade ttt random")["plainest"].as_array().unwrap() {
        let number = mistake["move"].as_u64().unwrap() as usize;
        let expected =
            Minimax::default().mistake(Rules::standard(Kind::TicTacToe), &numbers(&mistake["moves"]), number).unwrap();
        assert!(["best", "before", "after"].iter().all(|&key| mistake[key] == expected[key]));
    }
}

#[test]
fn a_grade_for_people_ends_in_lines_to_paste() {
    let text = arena().call(&format!("grade c4 bots/always-column-0 --positions 60 {AMPLE}")).clean();
    inarow(&["--strict"], &text[text.find("new connect4").unwrap()..]).clean();
    assert_snapshot!(text);
}

#[test]
fn failures_are_counted_and_grading_goes_on() {
    let folder = arena();
    for (bot, reason, count) in [("one-late-answer --move-ms 2000", "timeout", 1), ("exits-mid-move", "crash", 8)] {
        let grade = folder.json(&format!("grade ttt bots/{bot} --positions 8"));
        assert_eq!(
            json!([grade["positions"], grade["failures"], grade["failed"][0]["reason"]]),
            json!([8, count, reason])
        );
    }
    assert_contains(&folder.call("grade ttt ./absent").with_status(2).stderr, "cannot start");
    assert_contains(&folder.call("grade ttt easy --rows 1").clean(), "0 positions");
}

#[test]
fn the_page_states_its_sample_and_keeps_users_text_as_text() {
    let folder = arena();
    folder.play(&format!("ttt NAME=bots/markup easy random --games 30 {AMPLE}"));
    folder.write("last", folder.read("last").replace("NAME", "</script><img src=x>\\u001b[2J"));
    assert!(!folder.call("report last --html page --sample 10").clean().contains('\x1b'));
    let page = folder.read("page");
    assert_eq!(
        (page.matches("</script>").count(), page.matches("<img").count(), page.matches("<!--").count()),
        (4, 0, 0)
    );
    let page_without_namespace = page.replace("http://www.w3.org/2000/svg", "");
    assert!(
        page.contains(" of the 90 games. ") && !page_without_namespace.contains("http:") && !page.contains("https:")
    );
    assert_contains(&folder.call("report last --html ./last").with_status(2).stderr, "it is a match record");
}

#[test]
fn the_simplest_mistakes_come_first_beyond_the_horizon_too() {
    let text = arena().call(&format!("grade connect4 hard --positions 150 {AMPLE}")).clean();
    let shortest = |line: &str| line.split(" in ").skip(1).filter_map(|rest| rest[..2].trim().parse().ok()).min();
    let lengths: Vec<usize> =
        text.lines().filter(|line| line.starts_with("# Bot")).map(|line| shortest(line).unwrap()).collect();
    assert!(lengths.len() == 5 && lengths.is_sorted() && lengths[4] > 14, "{text}");
}
