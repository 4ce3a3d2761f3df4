//! What users have stored must keep working. The files in tests/compatibility never change.

use std::fs;

use serde_json::Value;

use crate::support::arena::untimed;
use crate::support::{Folder, inarow, project_file};

#[rustfmt::skip]
#[path = "../compatibility/api-1.rs"]
mod api_1;

/// With two bots under the names that the frozen files give them, too.
fn arena() -> Folder {
    let folder = crate::support::arena::arena();
    for name in ["bots/good.sh", "bots/exits-mid-move.sh"] {
        folder.install_bot_file(name);
    }
    folder
}

fn frozen(name: &str) -> String {
    fs::read_to_string(project_file("tests/compatibility").join(name)).unwrap()
}

fn frozen_json(name: &str) -> Value {
    serde_json::from_str(&frozen(name)).unwrap()
}

#[track_caller]
fn assert_holds(new: &Value, old: Value) {
    assert!(holds(new, &old), "{new}\n{old}");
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
        "ttt b=bots/second-try random --games 2 --jobs 1 --openings random:1 --move-ms 100000 --bank-ms 5 --logs .",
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
fn the_format_1_records() {
    for name in ["format-1", "forfeits-1"] {
        let folder = Folder::new().with("record", frozen(&format!("{name}.jsonl")));
        for command in ["report", "review"] {
            assert_holds(&folder.json(&format!("{command} record")), frozen_json(&format!("{name}.{command}.json")));
        }
    }
}

#[cfg(unix)]
#[test]
fn an_unfinished_sprt_resumes_to_the_same_games_and_verdict() {
    let folder = arena().with("record", frozen("sprt-1.jsonl")).with("whole", frozen("sprt-1.finished.jsonl"));
    let line = "match c4 b=bots/good.sh random --sprt 0,100 --seed 5 --move-ms 100000 --jobs 1 --out record --resume";
    assert_holds(&folder.json(line), untimed(frozen_json("sprt-1.finished.json")));
    assert_holds(&folder.games("record").into(), folder.untimed_games("whole").into());
}

#[cfg(unix)]
#[test]
fn every_flag_of_0_1() {
    let (folder, calls) = (arena(), frozen("flags-1.txt"));
    let calls: Vec<_> = calls.lines().skip(1).map(|line| line.split_once(' ').unwrap()).collect();
    assert_eq!(calls.len(), 34);
    for (status, call) in calls {
        let ran = folder.shell(call);
        assert_eq!(ran.status.to_string(), status, "{call}\n{}", ran.stderr);
    }
}

#[test]
fn a_program_that_uses_the_whole_library() {
    api_1::main().unwrap();
}

#[cfg(unix)]
#[test]
fn a_resumed_format_1_match_gets_the_same_openings_and_seeds() {
    let whole = frozen("format-1.jsonl");
    let folder = arena().with("whole", &whole);
    folder.write("record", whole.lines().take(4).collect::<Vec<_>>().join("\n"));
    folder.call("match c4 random perfect bots/exits-mid-move.sh --games 5 --openings random:3 --seed 11 --move-ms 100000 --out record --resume").clean();
    let without_words = |name: &str| {
        let games = folder.untimed_games(name).into_iter();
        Value::from_iter(games.map(|mut game| {
            game["detail"] = game["detail"].is_null().into();
            game
        }))
    };
    assert_holds(&without_words("record"), without_words("whole"));
}

/// The rows of JSON lines, or of CSV with its numbers as numbers.
fn rows(text: &str) -> Value {
    if text.starts_with('{') {
        return text.lines().map(|line| line.parse::<Value>().unwrap()).collect();
    }
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let names = reader.headers().unwrap().clone();
    let cell = |(name, text): (&str, &str)| (name.to_owned(), text.parse().unwrap_or_else(|_| Value::from(text)));
    reader.records().map(|row| Value::Object(names.iter().zip(&row.unwrap()).map(cell).collect())).collect()
}

/// Each `$ CALL` of the file must still give the rows under it.
fn assert_outputs(name: &str, count: usize) -> Folder {
    let (folder, outputs) = (Folder::new(), format!("\n{}", frozen(name)));
    folder.copy_in("tests/compatibility", "");
    let calls = Vec::from_iter(outputs.split("\n$ ").skip(1).map(|part| part.split_once('\n').unwrap()));
    assert_eq!(calls.len(), count);
    for (call, old) in calls {
        assert_holds(&rows(&folder.call(call).with_status(0).stdout), rows(old));
    }
    folder
}

#[test]
fn info_own_clocks_and_suites_with_rules_of_0_3() {
    assert_outputs("outputs-3.txt", 3);
}

#[test]
fn pools_suites_and_rows_of_0_2() {
    let folder = assert_outputs("outputs-2.txt", 8);
    // The exam's positions come from `medium`, whose moves may change.
    let key = rows(&folder.call("positions c4 --exam --answers --count 1").clean());
    assert!(frozen_json("answers-2.json").as_object().unwrap().keys().all(|name| key[0].get(name).is_some()));
}

/// It must find the bots' digests unchanged too, or it would warn.
fn assert_resumes(folder: &Folder, name: &str, line: &str) {
    let whole = frozen(name);
    folder.write("whole", &whole);
    folder.write("record", whole.lines().take(2).collect::<Vec<_>>().join("\n"));
    folder.call(&format!("match {line} --games 4 --seed 2 --move-ms 100000 --out record --resume")).clean();
    assert_holds(&folder.games("record").into(), folder.untimed_games("whole").into());
}

#[test]
fn a_resumed_match_gets_the_same_central_openings() {
    assert_resumes(&Folder::new(), "central-2.jsonl", "gomoku random b=random --openings central:4");
}

#[cfg(unix)]
#[test]
fn a_resumed_match_gets_the_same_shuffled_openings_and_digests() {
    let folder = Folder::new().with("random", "weights\n").with("script/bot.sh", "exec inarow bot random\n");
    folder.write("openings", frozen("openings-2.txt"));
    assert_resumes(
        &folder,
        "shuffled-2.jsonl",
        "c4 'b=inarow bot random' script/ random --openings openings --shuffle",
    );
}

#[test]
fn a_partial_book_of_format_1_goes_on() {
    let folder = Folder::new().with("old", fs::read(project_file("tests/compatibility/book-1.bin")).unwrap());
    let add = |file: &str, count: &str| folder.inarow(&["book", file, "--positions", count]).clean();
    assert_eq!(add("old", "0"), "old: 40 positions, 353853 to go\n");
    assert_eq!(add("old", "2"), "old: 42 positions, 353851 to go\n");
    // Format 2 holds these 42 so.
    assert_eq!(
        fs::read(folder.path("old")).unwrap(),
        fs::read(project_file("tests/compatibility/book-2.bin")).unwrap()
    );
}

#[test]
fn a_resumed_match_gets_the_same_balanced_openings() {
    assert_resumes(&Folder::new(), "balanced-3.jsonl", "gomoku random b=random --openings balanced:4");
}
