//! A bad bot loses its own game, with the reason, and harms nothing else.

use serde_json::json;

use crate::assert_untimed_snapshot;
use crate::support::arena::{AMPLE, arena, numbers};
use crate::support::assert_contains;

#[test]
fn odd_but_sound_bots_play_as_the_plain_one_does() {
    let folder = arena();
    let games = |bot: &str| {
        folder
            .play(&format!("c4 'b=bots/{bot}' medium --games 2 {AMPLE}"))
            .into_iter()
            .map(|game| (game["moves"].clone(), game["reason"].clone()))
            .collect::<Vec<_>>()
    };
    let plain = games("good");
    assert!(plain.len() == 2 && plain.iter().all(|(_, reason)| reason == "line"));
    for bot in [
        "megabyte-of-stderr",
        "split-by-stderr",
        "byte-at-a-time",
        "crlf",
        "loose-spelling",
        "bad-bytes",
        "two-answers",
        "second-try",
    ] {
        assert_eq!(games(bot), plain, "{bot}");
    }
}

#[test]
fn each_forfeit_has_its_reason_and_costs_only_its_own_game() {
    let mut details = String::new();
    for (bot, clock) in [
        ("endless-chatter", "--move-ms 1000"),
        ("endless-line", "--move-ms 1000"),
        ("bare-number", "--move-ms 1000"),
        ("no-line-end", "--move-ms 1000"),
        ("wrong-stream", "--move-ms 1000"),
        ("exits-after-ready", AMPLE),
        ("exits-mid-move", AMPLE),
        ("leaves-a-child", AMPLE),
        ("always-column-0", AMPLE),
    ] {
        let games = arena().play(&format!("ttt bots/{bot} perfect --games 2 {clock}"));
        assert_eq!([&games[0]["status"], &games[1]["status"]], ["BOT 2 WON", "BOT 1 WON"], "{bot}");
        assert_eq!(games[0]["reason"], games[1]["reason"], "{bot}");
        let lines: Vec<&str> = games[0]["detail"].as_str().unwrap().lines().take(3).collect();
        details += &format!("{bot}: {}\n  {}\n", games[0]["reason"], lines.join("\n  | "));
    }
    assert_untimed_snapshot!(details);
}

#[cfg(unix)]
#[test]
fn a_bot_that_closes_its_stdout_has_crashed() {
    let games = arena().play(&format!("ttt bots/closes-stdout.sh perfect --games 1 {AMPLE}"));
    assert_eq!(games[0]["detail"], "it closed its stdout and gave no move");
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_bot_that_holds_too_much_memory_loses() {
    let play =
        |limit: u32| arena().play(&format!("ttt bots/hoards perfect --games 1 --memory-mb {limit} {AMPLE}")).remove(0);
    assert_eq!([&play(200)["reason"], &play(400)["reason"]], ["memory", "line"]);
}

#[test]
fn a_late_answer_never_reaches_the_next_game() {
    let folder = arena();
    let games = folder.play("c4 b=bots/one-late-answer medium --games 4 --jobs 1 --move-ms 2000");
    assert_eq!((&games[0]["reason"], &games[0]["moves"]), (&json!("timeout"), &json!([])));
    let plain = folder.play(&format!("c4 b=bots/good medium --games 4 {AMPLE}"));
    assert!((1..4).all(|index| games[index]["moves"] == plain[index]["moves"]));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_bot_that_never_reads_loses_once_its_pipe_is_full() {
    let games = arena()
        .play("ttt bots/never-reads random --columns 32 --rows 32 --games 12 --jobs 1 --retries 9 --move-ms 1000");
    let clogged = games.iter().find(|game| game["reason"] == "timeout").unwrap();
    assert_contains(clogged["detail"].as_str().unwrap(), "it does not read its input");
    assert_eq!(games.len(), 12);
}

#[test]
fn a_wrappers_children_end_with_it() {
    for bot in ["stubborn-child --move-ms 100", "leaves-a-child"] {
        let folder = arena();
        assert_eq!(folder.json(&format!("match c4 random bots/{bot} --games 4"))["bots"][1]["forfeits"], 4);
        folder.assert_none_left_running();
    }
}

#[test]
fn a_failed_restart_loses_that_game() {
    let games = arena().play(&format!("c4 bots/starts-once random --games 3 --jobs 1 {AMPLE}"));
    assert_eq!(games[1]["detail"], "it did not start again: it exited with status 9 and gave no `ready`");
    assert_eq!([0, 1, 2].map(|index| games[index]["status"].clone()), ["BOT 2 WON", "BOT 1 WON", "BOT 2 WON"]);
}

#[test]
fn starting_has_a_limit_of_its_own() {
    let games = arena().play("c4 bots/slow-start random --games 2 --move-ms 1400 --start-ms 100000");
    assert!(games.iter().all(|game| game["reason"] == "line"));
    assert_contains(
        &arena().call("match c4 bots/slow-start random --start-ms 100").with_status(2).stderr,
        "within 100 ms",
    );
}

#[test]
fn the_bank_pays_for_slow_moves_until_it_is_empty() {
    let play = |bank: u32| {
        arena().play(&format!("ttt bots/takes-a-while perfect --games 1 --move-ms 10 --bank-ms {bank}")).remove(0)
    };
    let (rich, poor) = (play(100_000), play(500));
    assert_eq!([&rich["reason"], &poor["reason"]], ["line", "timeout"]);
    assert!(rich["ms"][0].as_f64().unwrap() >= 300.0 && numbers(&poor["moves"]).len() <= 2);
}

#[cfg(unix)]
#[test]
fn a_bot_that_cannot_start_stops_the_match_before_any_game() {
    let folder = arena()
        .with("plain.py", "print()")
        .with("dos", "#!/bin/sh\r\n")
        .with("lib/x", "")
        .with("bot.c", "")
        .with("bot.js", "")
        .with("agent.py", "exit\ndef agent(observation, configuration):\n");
    folder.shell("chmod +x dos").clean();
    let mut messages = String::new();
    for bot in [
        "./absent",
        "absent",
        "plain.py",
        "'plain.py -v'",
        "./dos",
        "./lib",
        "bots/no-flush",
        "'sh -c \"echo oops >&2\"'",
        "'a \"b'",
        "a=",
        "bot.c",
        "bot.js",
        "'cd lib && ./x'",
        "'sh -c true 2>&1'",
        "agent.py",
        "'sh agent.py'",
        "random=easy",
    ] {
        let ran = folder.call(&format!("match c4 random=hard {bot} --start-ms 1000 --out record")).with_status(2);
        assert!(ran.stdout.is_empty() && !folder.path("record").exists());
        messages += &format!("{bot}\n  {}", ran.stderr);
    }
    assert_untimed_snapshot!(messages);
}

#[test]
fn keep_going_lists_those_left_out_and_a_resume_takes_them_in() {
    let folder = arena();
    let line = format!("match c4 easy late=late/good random --games 4 --keep-going --out record {AMPLE}");
    let summary = folder.call(&line).clean();
    assert_untimed_snapshot!(summary.clone());
    assert_eq!(folder.call("report record").clean(), summary);
    folder.install_bot("late/good");
    let resumed = folder.json(&format!("{line} --resume"));
    assert_eq!((&resumed["games"], &resumed["bots"][1]["left_out"]), (&json!(12), &json!(null)));
    folder.call("match c4 easy ./absent --keep-going").with_status(2);
}

#[cfg(unix)]
#[test]
fn a_host_without_descriptors_is_no_bots_loss() {
    let folder = arena();
    let ran = folder
        .shell(&format!("ulimit -n 30; inarow match c4 bots/takes-a-while bots/good --jobs 30 --out record {AMPLE}"));
    assert_contains(&ran.with_status(2).stderr, "Too many open files");
    assert!(folder.games("record").iter().all(|game| game["detail"].is_null()));
    folder.assert_none_left_running();
}

#[test]
fn check_passes_a_sound_bot_and_names_each_flaw() {
    let folder = arena();
    folder.call(&format!("check ttt bots/good {AMPLE}")).clean();
    folder.call("check c4 easy").clean();
    folder.call(&format!("check c4 'inarow bot medium' --columns 4 --rows 1 --connect 2 {AMPLE}")).clean();
    let mut text = folder.call("check c4 bots/good --move-ms 100000").clean();
    for bot in [
        "no-flush --start-ms 1000",
        "two-answers",
        "answers-everything",
        "always-column-0",
        "stubborn-child --move-ms 50",
        "ignores-the-end",
    ] {
        let output = folder.call(&format!("check c4 bots/{bot}")).with_status(1).stdout;
        let failures: Vec<&str> = output.lines().filter(|line| !line.starts_with("ok")).collect();
        // An answer to every line races with the turns, so only its first step is sure to fail.
        let kept = if bot.starts_with("answers") {
            assert_contains(&output, "FAILED  one answer a turn");
            &[]
        } else {
            &failures[..]
        };
        text += &format!("\n{bot}\n{}\n", kept.join("\n"));
    }
    assert_untimed_snapshot!(text);
}
