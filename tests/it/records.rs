//! Records: surviving, resuming, merging, `inarow report` and `inarow replay`.

use std::process::Child;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::arena::{AMPLE, arena, untimed};
use crate::support::{Folder, assert_contains, utf16};

const THREE: &str =
    "match c4 b=bots/hangs-in-game-three easy random --games 6 --jobs 1 --move-ms 100000 --start-ms 100000";

fn recorded(games: usize) -> Folder {
    let folder = arena();
    folder.call(&format!("match c4 easy random --games {games} --jobs 1 --out record")).clean();
    folder
}

/// `end` ends a match whose third game hangs.
fn interrupt_and_resume(end: impl FnOnce(&Folder, Child)) {
    let folder = arena();
    let running = folder.spawn(&format!("{THREE} --out record"));
    folder.wait_for_file("waiting");
    let refusal = folder.call(&format!("{THREE} --out record --resume")).with_status(2).stderr;
    assert_contains(&refusal, "another match is writing it");
    assert_eq!(folder.json("report record")["games"], 2);
    end(&folder, running);
    let before = folder.read("record");
    folder.assert_none_left_running();
    let resumed = untimed(folder.json(&format!("{THREE} --out record --resume")));
    assert!(before.lines().count() == 3 && folder.read("record").starts_with(&before));
    assert_eq!(resumed, untimed(folder.json(&format!("{THREE} --out whole"))));
    assert_eq!(folder.untimed_games("record"), folder.untimed_games("whole"));
}

#[test]
fn a_kill_keeps_the_finished_games_and_a_resume_plays_the_rest() {
    interrupt_and_resume(|_, mut running| assert!(!running.kill().and_then(|()| running.wait()).unwrap().success()));
}

#[cfg(unix)]
#[test]
fn a_signal_gets_the_summary_so_far() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        interrupt_and_resume(|folder, running| {
            let ran = folder.signal(running, signal).with_status(status);
            assert_eq!(ran.stdout, folder.call("report record").clean());
            assert_contains(&ran.stdout, "16 games missing: 2-17");
        });
    }
}

#[cfg(unix)]
#[test]
fn a_signal_that_reaches_the_bots_too_is_no_loss() {
    let folder = arena();
    let running = folder.spawn(&format!("{THREE} --out record"));
    folder.wait_for_file("waiting");
    folder.shell(&format!("kill -TERM $(cat started) {}", running.id())).clean();
    assert_eq!(running.wait_with_output().unwrap().status.code(), Some(143));
    assert_eq!(folder.games("record").len(), 2);
}

#[test]
fn a_torn_last_line_is_dropped_and_cut_off_by_a_resume() {
    let folder = recorded(6);
    let (whole, games) = (folder.read("record"), folder.untimed_games("record"));
    for (cut, is_torn) in [(1, false), (2, true), (60, true)] {
        folder.write("record", &whole[..whole.len() - cut]);
        let report = folder.call("report record").with_status(0);
        assert_eq!(report.stderr == "inarow: warning: record:7: the last line is torn, so it is dropped\n", is_torn);
        assert_eq!(report.stdout.contains("1 game missing: 5"), is_torn);
        folder.call("match c4 easy random --games 8 --out record --resume").with_status(0);
        assert_eq!(folder.untimed_games("record")[..6], games);
        assert_eq!(folder.json("report record")["games"], 8);
    }
    for start in ["", &whole[..30]] {
        folder.write("record", start);
        folder.call("match c4 easy random --games 6 --out record --resume").clean();
        assert_eq!(folder.untimed_games("record"), games);
    }
}

#[test]
fn other_settings_are_refused_and_change_nothing() {
    let folder = recorded(4).with("notes", "my notes\n").with("half.json", "{\"mine\":");
    let before = folder.read("record");
    let mut messages = String::new();
    for line in [
        "c4 easy random --games 4 --out record",
        "c4 easy random --games 2 --out record --resume",
        "c4 easy random --seed 1 --out record --resume",
        "c4 easy random --clock kaggle --out record --resume",
        "c4 easy random --shard 1/2 --out record --resume",
        "c4 easy random --openings random:2 --out record --resume",
        "c4 easy random=hard --out record --resume",
        "ttt easy random --out record --resume",
        "c4 easy random --out notes --resume",
        "c4 easy random --out half.json --resume",
        "c4 easy random --out absent/record",
    ] {
        messages += &format!("{line}\n  {}", folder.call(&format!("match {line}")).with_status(2).stderr);
    }
    crate::assert_untimed_snapshot!(messages);
    assert_eq!((folder.read("record"), folder.read("notes")), (before, "my notes\n".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_match_and_leaves_whole_lines() {
    let folder = arena();
    let line = format!("inarow match c4 bots/good random --out record {AMPLE}");
    assert_contains(
        &folder.shell(&format!("ulimit -f 4; {line}")).with_status(2).stderr,
        "cannot write record: File too large",
    );
    assert!((1..100).contains(&folder.games("record").len()));
    folder.assert_none_left_running();
    folder.shell(&format!("{line} --resume")).clean();
    assert_eq!(folder.games("record").len(), 100);
}

#[test]
fn shards_merge_into_the_whole_match() {
    let folder = arena();
    let line = "match c4 easy random medium --games 15 --openings random:2";
    let whole = untimed(folder.json(line));
    (1..=4).for_each(|shard| drop(folder.call(&format!("{line} --shard {shard}/4 --out {shard}")).clean()));
    assert_eq!(untimed(folder.json("report 4 2 1 3 2")), whole);
    let joined =
        folder.call_with("report - --json", ["1", "2", "3", "4"].map(|name| folder.read(name)).concat()).clean();
    assert_eq!(untimed(serde_json::from_str(&joined).unwrap()), whole);
    assert_contains(&folder.call("report 1 2 4").clean(), "11 games missing: 4-5, 12-13, 20-21, 28-29, 36-37, 44\n");
}

#[test]
fn a_record_reads_the_same_when_resaved_or_extended() {
    let folder = recorded(6);
    let (text, expected) = (folder.read("record"), folder.json("report record"));
    for variant in [
        format!("\u{feff}{}\x1a", text.replace('\n', "\r\n")).into_bytes(),
        format!("\n  {}", text.replace('\n', " \n\n\t").replace(':', ": ")).into_bytes(),
        utf16(&text, u16::to_be_bytes),
        (text.replace("{\"type\"", "{\"new\":{\"a\":1},\"type\"") + "{\"type\":\"remark\",\"index\":\"x\"}\n")
            .into_bytes(),
    ] {
        folder.write("variant", variant);
        assert_eq!(folder.json("report variant"), expected);
        folder.call("match c4 easy random --games 8 --out variant --resume").clean();
        assert_eq!(folder.json("report variant")["games"], 8);
    }
    assert_contains(&folder.read("variant"), "remark");
}

#[test]
fn damage_is_reported_with_its_file_line_and_cause() {
    let header = r#"{"type":"match","format":1,"game":"tictactoe","columns":3,"rows":3,"connect":3,"bots":[{"name":"a"},{"name":"b"}],"seed":0,"games":2}"#;
    let game = r#"{"type":"game","index":0,"bot1":"a","bot2":"b","opening":0,"moves":[0,3,1,4,2],"ms":[1],"status":"BOT 1 WON","reason":"line"}"#;
    let sound = format!("{header}\n{game}\n");
    let folder = Folder::new().with("sound", &sound);
    let mut messages = String::new();
    for (part, replacement) in [
        ("\"format\":1", "\"format\":2"),
        ("\"columns\":3", "\"columns\":99"),
        ("\"seed\":0", "\"seed\":1"),
        ("\"games\":2", "\"games\":18446744073709551615"),
        ("{\"name\":\"b\"}", "{\"name\":\"a\"}"),
        ("[0,3,1,4,2]", "[0,0]"),
        ("[0,3,1,4,2]", "[0,3]"),
        ("[0,3,1,4,2]", "[1,3,0,4,2]"),
        ("[0,3,1,4,2]", "[-1]"),
        ("BOT 1 WON", "BOT 2 WON"),
        ("BOT 1 WON", "\\u001b[2J"),
        ("\"line\"", "\"crash\""),
        ("\"index\":0", "\"index\":18446744073709551615"),
        ("\"bot2\":\"b\"", "\"bot2\":\"c\""),
        ("\"opening\":0", "\"opening\":6"),
        ("\"ms\":[1]", "\"ms\":[1e300]"),
        (",\"games\":2}", ""),
        ("{\"type\":\"match\"", "{\n\"type\":\"match\""),
        (header, ""),
        (game, "\u{0}binary"),
        (&sound, ""),
    ] {
        folder.write("bad", sound.replacen(part, replacement, 1));
        let ran = folder.call("report sound bad").with_status(2);
        assert_eq!(folder.call("review sound bad").with_status(2).stderr, ran.stderr);
        messages += &(ran.stdout + &ran.stderr);
    }
    assert_snapshot!(messages);
}

#[test]
fn the_reference_figures_come_out_of_a_record() {
    let header = json!({"type": "match", "format": 1, "game": "connect4", "columns": 32, "rows": 1, "connect": 32,
        "bots": [{"name": "new"}, {"name": "old"}], "seed": 0, "games": 3860});
    let mut lines = vec![header.to_string()];
    let pairs = [332, 433, 498, 333, 334].into_iter().enumerate().flat_map(|(halves, count)| vec![halves; count]);
    for (index, halves) in pairs.flat_map(|halves| [halves / 2, halves - halves / 2]).enumerate() {
        // The order of the first moves only keeps the games distinct.
        let mut moves: Vec<usize> = (0..32).collect();
        [index % 32, index / 32 % 32, index / 1024]
            .into_iter()
            .enumerate()
            .for_each(|(place, other)| moves.swap(place, other.max(place)));
        let (status, reason) = if halves == 1 {
            ("DRAW", "full")
        } else if (halves == 2) == (index % 2 == 0) {
            ("BOT 1 WON", "crash")
        } else {
            ("BOT 2 WON", "crash")
        };
        moves.truncate(if halves == 1 { 32 } else { 3 });
        let [bot1, bot2] = if index % 2 == 0 { ["new", "old"] } else { ["old", "new"] };
        lines.push(json!({"type": "game", "index": index, "bot1": bot1, "bot2": bot2, "opening": 0, "moves": moves, "status": status, "reason": reason}).to_string());
    }
    let summary = Folder::new().with("record", lines.join("\n")).call("report record").clean();
    assert_contains(
        &summary,
        "Elo of new against old: -8.64 +/- 10.33 (95%: -19 to +2)\nLikelihood that new is stronger (LOS): 5.05%\n",
    );
}

#[test]
fn a_replay_is_a_golden_test() {
    let folder = arena();
    folder
        .call(&format!(
            "match ttt bots/exits-mid-move easy random --games 2 --columns 4 --openings random:2 --out record {AMPLE}"
        ))
        .clean();
    for index in [0, 1, 4, 5] {
        folder.write(&format!("{index}.moves"), folder.call(&format!("replay record {index}")).clean());
    }
    assert_contains(&folder.call("test .").clean(), "4 passed");
    assert_snapshot!(folder.read("1.moves"));
    assert_contains(&folder.call("replay record 6").with_status(2).stderr, "no game 6; its indexes run from 0 to 5");
}
