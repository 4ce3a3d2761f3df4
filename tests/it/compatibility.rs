//! What users have stored must keep working. The files in tests/compatibility never change.

use std::fs;

use serde_json::Value;

use crate::support::arena::{arena, untimed};
use crate::support::{Folder, inarow, project_file};

fn frozen(name: &str) -> String {
    fs::read_to_string(project_file("tests/compatibility").join(name)).unwrap()
}

/// Objects may gain keys, and figures differ in their last digits between machines.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        (Value::Number(new), Value::Number(old)) => (new.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-6,
        _ => new == old,
    }
}

#[test]
fn the_protocol_transcript() {
    assert!(inarow(&["test", "tests/compatibility"], "").clean().ends_with("1 passed, 0 failed\n"));
}

#[test]
fn the_bots_transcript() {
    let folder = arena();
    folder.play(
        "ttt b=bots/second-try.sh random --games 2 --jobs 1 --openings random:1 --move-ms 100000 --bank-ms 5 --logs .",
    );
    let (new, old) = (folder.read("game-1-b.log"), frozen("bot.log"));
    assert_eq!(new.lines().count(), old.lines().count());
    for (new, old) in new.lines().zip(old.lines()) {
        let words: Vec<&str> = new.split(' ').collect();
        let is_there = |word: &str| words.contains(&word) || (word.starts_with("ms=") && new.contains(" ms="));
        assert!(old.starts_with(&words[..2].join(" ")) && old.split(' ').all(is_there), "{new}\n{old}");
    }
    let heard: String =
        old.lines().filter_map(|line| line.strip_prefix("> ")).map(|line| format!("{line}\n")).collect();
    assert_eq!(inarow(&["bot"], heard).clean().lines().count(), old.matches("> turn").count());
}

#[test]
fn the_format_1_record() {
    let folder = Folder::new().with("record", frozen("format-1.jsonl"));
    for command in ["report", "review"] {
        let (new, old) = (folder.json(&format!("{command} record")), frozen(&format!("format-1.{command}.json")));
        assert!(holds(&new, &serde_json::from_str(&old).unwrap()), "{new}\n{old}");
    }
}

#[test]
fn a_resumed_format_1_match_gets_the_same_openings_and_seeds() {
    let whole = frozen("format-1.jsonl");
    let folder = arena().with("whole", &whole);
    folder.write("record", whole.lines().take(4).collect::<Vec<_>>().join("\n"));
    folder.call("match c4 random perfect bots/exits-mid-move.sh --games 5 --openings random:3 --seed 11 --move-ms 100000 --out record --resume").clean();
    let without_words = |mut game: Value| (game["detail"].take().is_null(), untimed(game));
    assert!(
        folder.games("record").into_iter().map(without_words).eq(folder.games("whole").into_iter().map(without_words))
    );
}
