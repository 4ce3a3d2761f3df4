//! Folders as bots, and a match of many.

use serde_json::json;

use crate::support::arena::{AMPLE, arena};
use crate::support::{Folder, assert_contains};

/// Its `bot` needs a file beside it.
fn submit(folder: &Folder, name: &str, habit: &str) {
    folder.write(&format!("{name}/habit.txt"), habit);
    folder.install_bot(&format!("{name}/bot"));
}

#[test]
fn a_folder_is_a_bot_named_after_it_and_run_inside_it() {
    let folder = arena();
    let names = ["Zoë Müller", "Jose\u{301} O'Neil (late)", "cs101-fall2025-hw3-first_last.v2", "a=b"];
    names.iter().for_each(|name| submit(&folder, name, "good"));
    ["x/same", "y/same"].iter().for_each(|name| submit(&folder, name, "good"));
    let bots = format!("\"{}/\" \"{}\" ./{}/. {} x/same y/same", names[0], names[1], names[2], names[3]);
    let summary = folder.json(&format!("match ttt {bots} --games 2 --logs logs {AMPLE}"));
    let found = Vec::from_iter(summary["bots"].as_array().unwrap().iter().map(|bot| bot["name"].as_str().unwrap()));
    assert_eq!((&found[..4], &found[4..], &summary["forfeits"]), (&names[..], &["x-same", "y-same"][..], &json!([])));
    assert!(folder.path("logs/game-0-Zoë Müller.log").exists());
}

#[test]
fn a_folder_without_one_program_cannot_start() {
    let folder = arena()
        .with("none/hw3/bot.py", "")
        .with("none/hw4/bot.py", "")
        .with("none/solution.txt", "")
        .with("two/bot.py", "")
        .with("two/Main.java", "");
    let stderr = folder.call("match c4 none two connectx:none").with_status(2).stderr;
    insta::assert_snapshot!(stderr);
    let summary = folder.json("match c4 none easy random --games 2 --keep-going");
    assert_eq!((&summary["games"], summary["bots"][0]["left_out"].is_string()), (&json!(2), true));
}

#[cfg(unix)]
#[test]
fn a_folder_may_hold_a_script_and_a_wrapper_starts_it() {
    let folder = arena().with("wrapper", "#!/bin/sh\necho \"$@\" >wrapped; exec \"$@\"").with("lost-bit/run", "");
    folder
        .shell("mkdir ann; cp bots/common.sh ann; echo '. ./common.sh; serve' >ann/main.sh; chmod +x wrapper")
        .clean();
    folder.play(&format!("c4 ann easy --wrap ./wrapper --games 2 {AMPLE}"));
    assert_contains(&folder.read("ann/wrapped"), "sh ./main.sh");
    let resume = format!("match c4 ann easy --games 4 --out last --resume {AMPLE}");
    folder.call(&resume).clean();
    folder.shell("echo >>ann/common.sh").clean();
    assert_contains(&folder.call(&resume).with_status(2).stderr, "before the files of `ann` changed");
    assert_contains(&folder.call("match c4 lost-bit easy").with_status(2).stderr, "its `run` is not executable");
    folder.write("dos/bot.sh", "echo ready\r\n");
    assert_contains(&folder.call("match c4 dos/ easy").with_status(2).stderr, "has CRLF line ends");
    folder.write("dos/run", "#!/usr/bin/env sh\r\necho ready\r\n");
    folder.shell("chmod +x dos/run").clean();
    assert_contains(&folder.call("match c4 dos/ easy").with_status(2).stderr, "the #! line of `./run` ends in CRLF");
    folder.write("brain.py", "");
    assert_contains(&folder.call("check gomoku gomocup:brain.py").stdout, "\"gomocup:python3 ./brain.py\"");
}

#[test]
fn each_cause_of_forfeits_is_shown_and_an_author_sees_only_their_own() {
    let folder = arena();
    submit(&folder, "ann", "two-errors");
    submit(&folder, "bob", "crash");
    let summary = folder.json(&format!("match ttt ann bob easy --games 150 --out class {AMPLE}"));
    let causes = summary["forfeits"][0]["causes"].as_array().unwrap();
    assert_eq!(causes.len(), 2);
    assert_eq!(
        Some(causes.iter().map(|cause| cause["count"].as_u64().unwrap()).sum()),
        summary["forfeits"][0]["count"].as_u64()
    );
    folder.call("report class --html ann.html --bot ann").clean();
    for text in [folder.call("review class --bot ann").clean(), folder.read("ann.html")] {
        assert!(text.contains("KeyError") && text.contains("IndexError") && !text.contains("it broke"));
    }
    let review = folder.call("review class --bot bob").clean();
    assert_eq!(review.matches("it broke").count(), 1);
    assert_contains(&review, "bob forfeited, as in game ");
    let without_bob = folder.call(&format!("match ttt ann easy --games 150 --out class --resume {AMPLE}"));
    assert_contains(&without_bob.with_status(2).stderr, "its match has 3 bots with `bob`, not 2 bots");
    assert_contains(&folder.read("ann.html"), "Mistakes in the 300 games above");
    assert_contains(&folder.call("report class --html x.html --bot anne").with_status(2).stderr, "there are `ann`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_class_starts_far_fewer_processes_than_it_has_pairings() {
    let folder = arena();
    let summary = folder.json(&format!("match ttt {}--games 2 --jobs 2 {AMPLE}", "bots/good ".repeat(30)));
    assert_eq!((&summary["games"], &summary["forfeits"]), (&json!(870), &json!([])));
    let starts = folder.read("started").lines().count();
    assert!(starts < 435 / 3, "{starts}");
    folder.assert_none_left_running();
}

#[test]
fn an_author_is_shown_no_other_bots_command_or_output() {
    let folder = arena().with("weights", "1");
    let others = "'bots/exits-mid-move key=SECRET1 weights' 'bots/exits-mid-move key=SECRET2' late=./SECRET3";
    folder.call(&format!("match c4 mine=bots/markup {others} --games 2 --keep-going --out one {AMPLE}")).clean();
    let others = "'exits-mid-move-1=bots/good key=SECRET4 weights' 'renamed=bots/exits-mid-move key=SECRET1 weights'";
    folder.call(&format!("match c4 mine=bots/markup {others} --games 2 --out two {AMPLE}")).clean();
    let everything = folder.call("report --pool one two --json").clean();
    ["SECRET1", "SECRET2", "SECRET3", "SECRET4", "ideas"]
        .iter()
        .for_each(|secret| assert_contains(&everything, secret));
    for files in ["one", "--pool one two"] {
        for form in ["", "--json", "--csv"] {
            let ran = [format!("review {files}"), format!("report {files} --html page")]
                .map(|call| folder.call(&format!("{call} --bot mine {form}")).with_status(0));
            let shown = format!("{ran:?}{}", folder.read("page"));
            assert!(!shown.contains("SECRET") && !shown.contains("ideas"), "{files} {form}: {ran:?}");
            assert_contains(&folder.read("page"), "onerror");
        }
    }
}

#[test]
fn a_csv_has_a_byte_order_mark_if_it_is_not_ascii() {
    let folder = arena();
    for (name, start) in [("Zoë", "\u{feff}name,"), ("Zoe", "name,")] {
        folder.play(&format!("ttt {name}=random easy --games 2"));
        for command in ["report", "review"] {
            let table = folder.call(&format!("{command} last --csv")).with_status(0).stdout;
            assert!(table.starts_with(start) && table.contains(name), "{table}");
        }
    }
    let rows = folder.call_with("solve --csv", "4\nZoë\n").with_status(1).stdout;
    assert!(rows.is_ascii() && rows.contains("Zo\\u{eb}"), "{rows}");
}
