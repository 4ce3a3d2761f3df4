//! `inarow match` and `inarow bot`: schedules, openings, ratings and what a person sees.

use std::collections::HashSet;

use inarow::computer::Computer;
use inarow::game::{Game, Kind, Outcome, Rules};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::assert_untimed_snapshot;
use crate::support::arena::{AMPLE, arena, numbers, untimed};
#[cfg(unix)]
use crate::support::terminal::Terminal;
use crate::support::{PATIENCE, assert_contains, inarow, replies, utf16};

fn openings(games: &[Value]) -> Vec<Vec<usize>> {
    games.iter().map(|game| numbers(&game["moves"])[..game["opening"].as_u64().unwrap() as usize].to_vec()).collect()
}

#[test]
fn the_summary_of_two_bots_and_of_four() {
    let summary = |bots: &str| arena().call(&format!("match c4 {bots} --games 20 {AMPLE}")).clean();
    let mut summaries = [summary("easy random"), summary("random easy medium bots/exits-mid-move")].join("~~~~~~~~\n");
    // Other systems do not measure a process, so there its row must have dashes.
    if !cfg!(any(target_os = "linux", windows)) {
        let unmeasured = "exits-mid-move           -            -";
        assert_contains(&summaries, &format!("{unmeasured}              0"));
        summaries = summaries.replace(&format!("{unmeasured} "), "exits-mid-move 0.0 ms 0.0 MB ");
    }
    assert_untimed_snapshot!(summaries);
}

#[test]
fn the_json_summary() {
    let summary = untimed(arena().json(&format!("match c4 easy random --games 21 {AMPLE}")));
    insta::with_settings!({ filters => vec![(r"(\.\d{4})\d+", "$1")] }, { assert_snapshot!(format!("{summary:#}")) });
}

#[test]
fn games_do_not_depend_on_jobs_shards_or_their_number() {
    let folder = arena();
    let play = |flags: &str| {
        let games = folder.play(&format!("c4 random easy medium --openings random:3 --seed 7 {AMPLE} {flags}"));
        games.into_iter().map(untimed).collect::<Vec<_>>()
    };
    let all = play("--games 30 --jobs 1");
    assert_eq!(all.len(), 90);
    assert_eq!(play("--games 30 --jobs 5"), all);
    for (flags, count) in [("--games 7", 21), ("--games 30 --shard 2/4", 22)] {
        let some = play(flags);
        assert_eq!(some.len(), count);
        assert!(some.iter().all(|game| *game == all[game["index"].as_u64().unwrap() as usize]));
    }
    for (pair, given) in all.chunks(2).zip(openings(&all).chunks(2)) {
        assert_eq!((&pair[0]["bot1"], &pair[0]["bot2"], &given[0]), (&pair[1]["bot2"], &pair[1]["bot1"], &given[1]));
    }
    assert_ne!(
        folder.play("c4 random easy medium --openings random:3 --seed 8 --games 2")[0]["moves"],
        all[0]["moves"]
    );
}

#[test]
fn a_gauntlet_plays_the_first_bot_only() {
    let summary = arena().json("match ttt easy random random medium --gauntlet --games 10");
    let games = |bot: &Value| ["wins", "draws", "losses"].map(|key| bot[key].as_u64().unwrap()).iter().sum::<u64>();
    assert_eq!(summary["bots"].as_array().unwrap().iter().map(games).collect::<Vec<_>>(), [30, 10, 10, 10]);
}

#[test]
fn bots_get_short_distinct_names() {
    let folder = arena();
    for name in ["v1/a bot", "v2/a bot", "my dir/a bot", "hard"] {
        folder.install_bot(name);
    }
    let paths = ["v1", "v2", "my dir"].map(|name| format!("'{name}/a bot{}'", std::env::consts::EXE_SUFFIX)).join(" ");
    let bots = format!("{paths} 'bots/crlf --fast' ./hard easy easy Zoë_1.0=random");
    let summary = folder.json(&format!("match ttt {bots} --games 1 {AMPLE}"));
    let names: Vec<&Value> = summary["bots"].as_array().unwrap().iter().map(|bot| &bot["name"]).collect();
    assert_eq!(names, ["v1-a-bot", "v2-a-bot", "my-dir-a-bot", "crlf", "hard", "easy-1", "easy-2", "Zoë_1.0"]);
    assert_eq!(summary["forfeits"], json!([]));
}

#[test]
fn a_process_serves_many_games() {
    let folder = arena();
    folder.play(&format!("c4 bots/good bots/good --games 20 --jobs 1 {AMPLE}"));
    assert_eq!(folder.read("started").lines().count(), 2);
    folder.assert_none_left_running();
}

#[test]
fn the_computer_plays_the_same_as_a_process() {
    let folder = arena();
    let play = |first: &str, second: &str| {
        folder
            .play(&format!("c4 'a={first}' 'b={second}' --games 6 {AMPLE}"))
            .into_iter()
            .map(untimed)
            .collect::<Vec<_>>()
    };
    assert_eq!(play("inarow bot medium", "inarow bot random"), play("medium", "random"));
    let ran = inarow(&["bot"], "hello protocol=1\nnews\nturn game=ttt\nturn moves= game=ttt board=11./22./...\r\n")
        .with_status(0);
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("ready\nmove 2\n", "<stdin>:3: board= is missing\n"));
}

#[test]
fn logs_hold_what_was_said_and_are_capped() {
    let folder = arena();
    folder.play(&format!("ttt bots/megabyte-of-stderr bots/bad-bytes --games 40 --logs a/b {AMPLE} --shard 1/20"));
    let flooded = folder.read("a/b/game-0-megabyte-of-stderr.log");
    assert!(flooded.len() < 600_000 && flooded.contains("\n> end result=win") && flooded.contains("The log is full"));
    assert_contains(&folder.read("a/b/game-1-bad-bytes.log"), "\\u{0}\\u{1b}[2J\n< move 0\n");

    folder.play("ttt random easy --games 200 --logs seeds");
    let seeds = String::from_iter(folder.list("seeds").iter().map(|name| folder.read(&format!("seeds/{name}"))));
    let seeds: HashSet<u64> = seeds.lines().filter_map(|line| line.split_once("seed=")?.1.parse().ok()).collect();
    assert!(seeds.len() == 400 && seeds.iter().all(|&seed| seed < 1 << 31));
}

#[test]
fn watch_prints_the_protocols_messages() {
    let folder = arena();
    let output = folder.call("match c4 easy random --games 2 --openings random:2 --watch --out record").clean();
    for index in 0..2 {
        let script = folder.call(&format!("replay record {index}")).clean();
        assert_contains(&output, &replies(script.split("status").next().unwrap()));
    }
    assert!(output.starts_with("Game 0: easy is bot 1, random is bot 2\n"));
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_running_score() {
    let mut terminal = Terminal::start(&["match", "c4", "hard", "easy", "--games", "1000000"], &[]);
    assert_contains(&terminal.wait_for("%)"), "/1000000 games");
    terminal.press("\x03");
    terminal.wait_for_exit();
    assert_contains(&terminal.text(), "games missing");
}

#[test]
fn no_opening_repeats_until_all_are_used() {
    let (folder, rules) = (arena(), Rules::standard(Kind::ConnectFour));
    let given = openings(&folder.play("c4 random random --openings random:3 --games 480"));
    let boards: Vec<String> = given
        .iter()
        .step_by(2)
        .map(|moves| Game::from_moves(rules, moves.clone()).unwrap().board().to_string())
        .collect();
    assert_eq!((HashSet::<&String>::from_iter(&boards[..238]).len(), &boards[238]), (238, &boards[0]));
    assert!(folder.play("ttt random random --openings random:8").iter().all(|game| numbers(&game["moves"]).len() == 9));
}

#[test]
fn balanced_openings_are_draws() {
    let (folder, mut computer) = (arena(), Computer::new().threads(1));
    for (kind, length, games, distinct) in
        [(Kind::ConnectFour, 2, 40, 12), (Kind::ConnectFour, 12, 10, 5), (Kind::TicTacToe, 2, 100, 24)]
    {
        let given = openings(
            &folder.play(&format!("{} random random --openings balanced:{length} --games {games}", kind.name())),
        );
        for moves in &given {
            let game = Game::from_moves(Rules::standard(kind), moves.clone()).unwrap();
            assert_eq!((moves.len(), computer.solve(&game, PATIENCE)), (length, Ok(Outcome::Draw)));
        }
        assert_eq!(HashSet::<Vec<usize>>::from_iter(given).len(), distinct);
    }
}

#[test]
fn an_openings_file_reads_the_same_however_it_was_saved() {
    let text = "# mine\n3 3\n\n  2,4,2\nnone\n3 3\n";
    let folder =
        arena().with("lf", text).with("crlf", text.replace('\n', "\r\n")).with("wide", utf16(text, u16::to_le_bytes));
    for (games, file) in [(4, "lf"), (6, "crlf"), (8, "wide")] {
        folder.call(&format!("match c4 random easy --openings {file} --games {games} --out record --resume")).clean();
    }
    let given: Vec<_> = openings(&folder.games("record")).into_iter().step_by(2).collect();
    assert_eq!(given, [vec![3, 3], vec![2, 4, 2], vec![], vec![3, 3]]);
}

#[test]
fn wrong_calls_are_refused_before_any_bot_starts() {
    let folder = arena()
        .with("binary", b"\x7fELF\x02\x00\xff\n")
        .with("ended", "3\n0 1 0 1 0 1 0\n")
        .with("digits", "4483\n")
        .with("words", "three\n")
        .with("empty", "# none yet\n");
    let mut messages = String::new();
    for flags in [
        "--openings binary",
        "--openings ended",
        "--openings digits",
        "--openings words",
        "--openings empty",
        "--openings absent",
        "--openings random",
        "--openings random:42",
        "--openings random:3 --connect 2 --rows 2 --columns 2",
        "--openings balanced:0",
        "--openings balanced:2 --columns 20 --rows 20",
        "--games 0",
        "--columns 33",
        "--move-ms 0",
        "--shard 0/2",
        "--sprt 5,0",
        "--sprt nan,5",
        "--sprt 0,5 --shard 1/2",
        "--sprt 0,5 hard",
        "--resume",
    ] {
        let ran = folder.call(&format!("match c4 bots/good easy {flags}")).with_status(2);
        messages += &format!("{flags}\n  {}\n", ran.stderr.split("\n\n").next().unwrap().trim_end());
    }
    crate::assert_untimed_snapshot!(messages);
    assert!(!folder.path("started").exists());
    assert_contains(&folder.call("match c4 easy").with_status(2).stderr, "2 to 200 bots");
    assert_contains(&folder.call("match c4 subs/*/").with_status(2).stderr, "no file or folder matches `subs/*/`");
    assert_contains(&folder.call("match ttt easy connectx:a.py").with_status(2).stderr, "connect4 only");
}

#[test]
fn an_sprt_stops_at_the_same_pair_live_resumed_and_reported() {
    let folder = arena();
    let line = "match c4 easy random --sprt -10,60 --out record";
    let capped = folder.json(&format!("{line} --games 4"));
    assert_eq!(capped["sprt"]["verdict"], "inconclusive");
    let resumed = folder.json(&format!("{line} --resume --jobs 4"));
    assert_eq!(resumed["sprt"]["verdict"], "H1");
    assert_eq!(folder.json("report record"), resumed);
    assert_eq!(folder.json(&format!("{line} --resume")), resumed);
    let alone = folder.json("match c4 easy random --sprt -10,60 --jobs 1");
    assert_eq!(
        (&alone["sprt"], alone["games"].as_u64().unwrap()),
        (&resumed["sprt"], 2 * resumed["sprt"]["pairs"].as_u64().unwrap())
    );
    assert_eq!(folder.json("match c4 random easy --sprt 0,50")["sprt"]["verdict"], "H0");

    let text = folder.read("record");
    folder
        .write("broken", String::from_iter(text.split_inclusive('\n').filter(|line| !line.contains(r#""index":4,"#))));
    let broken = folder.json("report broken");
    assert_eq!(
        json!([broken["sprt"]["pairs"], broken["sprt"]["verdict"], broken["missing"][0]]),
        json!([2, null, [4, 4]])
    );
}

#[test]
fn sweeps_draws_and_repeats_give_finite_honest_figures() {
    let mut endings = String::new();
    for line in [
        "c4 medium random --games 2",
        "c4 medium random --sprt 0,50",
        "ttt perfect perfect --openings balanced:4 --sprt 0,30",
        "ttt perfect perfect --openings none --sprt 0,30",
    ] {
        let summary = arena().call(&format!("match {line} --jobs 1 {AMPLE}")).clean();
        endings += &format!("{line}\n{}\n", &summary[summary.find("Elo of").unwrap()..]);
    }
    assert_snapshot!(endings);
}

#[test]
fn repeats_are_judged_for_each_pairing_and_for_the_run_of_an_sprt() {
    let folder = arena().with("four", "0\n2\n6\n8\n");
    let summary = folder.json("match ttt perfect perfect random --columns 4 --games 40 --move-ms 100000");
    assert!(summary["pairings"][0]["samples"] == 1.0 && summary["pairings"][1]["samples"] == 20.0);
    assert!(summary["bots"][0]["elo_low"].is_number());

    // Games that other jobs have played beyond the deciding pair do not count against the verdict.
    let line = format!("ttt perfect bots/good --openings four --games 100 {AMPLE}");
    let verdict = folder.json(&format!("match {line} --sprt 0,600 --jobs 1"))["sprt"].clone();
    folder.play(&line);
    folder.write("last", folder.read("last").replace(r#""sprt":null"#, r#""sprt":[0,600]"#));
    assert!(verdict["verdict"].is_string() && folder.json("report last")["sprt"] == verdict);
}

#[test]
fn a_file_does_not_hide_a_level_or_a_kind_of_openings() {
    let folder = arena().with("tricky", "no bot");
    #[cfg(unix)]
    folder.write("central:2", "no openings");
    let games = folder.play("ttt tricky random --columns 4 --rows 4 --connect 4 --games 1 --openings central:2");
    assert_eq!((games[0]["bot1"].as_str(), games[0]["opening"].as_u64()), (Some("tricky"), Some(2)));
}
