//! Ratings across matches, anchors, and rows for a spreadsheet.

use serde_json::{Value, json};

use crate::support::arena::{AMPLE, arena};
use crate::support::{Folder, assert_contains};

fn record(folder: &Folder, name: &str, bots: &str) {
    folder.call(&format!("match ttt {bots} --openings random:2 --out {name}")).with_status(0);
}

fn column<'a>(summary: &'a Value, key: &str) -> Vec<&'a Value> {
    summary["bots"].as_array().unwrap().iter().map(|bot| &bot[key]).collect()
}

fn warnings(summary: &Value) -> String {
    summary["warnings"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn a_pool_joins_bots_by_name_and_counts_each_game_once() {
    let folder = arena();
    record(&folder, "a", "easy random --games 20");
    record(&folder, "a-half", "easy random --games 20 --shard 1/2");
    record(&folder, "b1", "medium random easy --gauntlet --games 10 --shard 1/2");
    record(&folder, "b2", "medium random easy --gauntlet --games 10 --shard 2/2");
    assert_contains(&folder.call("report a b1").with_status(2).stderr, "add --pool");
    let summary = folder.json("report --pool a-half b1 a b2 a");
    assert_eq!((&summary["games"], &summary["missing_games"]), (&json!(40), &json!(0)));
    assert_eq!(column(&summary, "name"), ["easy", "random", "medium"]);
    assert_eq!(summary["matches"], json!([{"file": "a-half", "first_index": 0}, {"file": "b1", "first_index": 20}]));
    let joined = ["a", "b1", "b2"].map(|name| folder.read(name)).concat();
    let piped: Value = serde_json::from_str(&folder.call_with("report --pool - --json", joined).clean()).unwrap();
    assert_eq!(column(&piped, "elo"), column(&summary, "elo"));
    assert_contains(&warnings(&folder.json("report --pool a b1")), "The match in b1 lacks 10 games.");

    assert_eq!(column(&folder.json("review --pool a b1 b2 a"), "games"), [30, 30, 20]);
    assert_contains(&folder.call("review --pool a b1 b2 --game 23").clean(), "Game 23 (b1, game 3): easy vs medium");
}

#[test]
fn one_match_has_the_same_figures_in_a_pool() {
    let folder = arena();
    record(&folder, "a", "easy random medium --games 21");
    let [alone, pooled] = ["report a", "report --pool a"].map(|call| folder.json(call));
    assert_eq!((&alone["bots"], &alone["pairings"]), (&pooled["bots"], &pooled["pairings"]));
}

#[test]
fn a_replay_in_another_match_is_no_new_evidence() {
    let folder = arena();
    for games in [1, 2] {
        for seed in 1..=3 {
            let bots = "bots/good bots/last-column";
            folder.call(&format!("match c4 {bots} {AMPLE} --games {games} --seed {seed} --out {games}-{seed}")).clean();
        }
        let summary = folder.json(&format!("report --pool {games}-1 {games}-2 {games}-3"));
        assert_eq!((&summary["games"], &summary["pairings"][0]["samples"]), (&json!(3 * games), &json!(1.0)));
    }
}

#[test]
fn a_pool_refuses_other_rules_and_warns_of_other_clocks_and_programs() {
    let folder = arena();
    record(&folder, "a", "mine=easy random --games 4");
    record(&folder, "b", "mine=medium random --games 4 --move-ms 500");
    record(&folder, "wide", "mine=easy random --games 4 --columns 4");
    let refusal = folder.call("report --pool a wide").with_status(2).stderr;
    assert_contains(&refusal, "a is of `tictactoe` and wide of `tictactoe columns=4");
    let text = warnings(&folder.json("report --pool a b"));
    assert_contains(&text, "1000 ms a move in a; 500 ms a move in b");
    assert_contains(&text, "mine stands for different programs, which are rated as one: `easy` in a; `medium` in b");
    assert_contains(&folder.call("review --pool a b").with_status(0).stderr, "different clocks");

    // The same call, with the bot's file edited in between.
    folder.install_bot("mine/bot");
    for (name, habit) in [("v1", "good"), ("v2", "last-column")] {
        folder.write("mine/habit.txt", habit);
        folder.write("mine/helper.py", name);
        folder.call(&format!("match c4 mine random {AMPLE} --games 4 --out {name}")).clean();
    }
    let summary = folder.json("report --pool v1 v2");
    assert_eq!(summary["games"], 8);
    assert_contains(&warnings(&summary), "`mine` in v1; `mine` in v2. Their files differ");

    // A namesake makes the second match call it `subs-ada`.
    for place in ["subs", "late"] {
        folder.install_bot(&format!("{place}/ada/bot"));
        folder.write(&format!("{place}/ada/habit.txt"), "good");
    }
    for (name, bots) in [("c", "subs/ada random"), ("d", "late/ada subs/ada"), ("e", "x=subs/ada y=subs/ada")] {
        folder.call(&format!("match c4 {bots} {AMPLE} --games 2 --out {name}")).clean();
    }
    let renamed = "`subs/ada` has different names, which are rated apart: ada in c; subs-ada in d.";
    assert_contains(&warnings(&folder.json("report --pool c d")), renamed);
    assert!(!warnings(&folder.json("report --pool e")).contains("different names"));
}

#[test]
fn bots_that_no_game_connects_are_named_and_not_rated() {
    let folder = arena();
    record(&folder, "a", "x=random y=random --games 20");
    record(&folder, "b", "easy random medium --games 20");
    let rated = |summary: &Value| Vec::from_iter(column(summary, "elo").iter().map(|elo| elo.is_number()));
    let summary = folder.json("report --pool a b");
    assert_eq!((rated(&summary), &summary["unconnected"]), (vec![false, false, true, true, true], &json!(["x", "y"])));
    assert_contains(&warnings(&summary), "without a rating: x, y.");
    assert_eq!(rated(&folder.json("report --pool a b --anchor y=0")), [true, true, false, false, false]);
    assert_eq!(rated(&folder.json("report --pool a b --anchor y=0 --anchor random=0")), [true; 5]);
}

#[test]
fn an_anchor_shifts_the_ratings() {
    let folder = arena();
    let elos = |call: &str| Vec::from_iter(column(&folder.json(call), "elo").iter().map(|elo| elo.as_f64().unwrap()));
    for bots in ["easy random", "easy random medium"] {
        let call = format!("match ttt {bots} --openings random:2 --games 40");
        for (anchor, name) in ["easy", "random"].into_iter().enumerate() {
            let (plain, anchored) = (elos(&call), elos(&format!("{call} --anchor {name}=-1500.5")));
            let is_shifted = |(plain_elo, elo): (&f64, &f64)| (plain_elo - plain[anchor] - 1500.5 - elo).abs() < 1e-3;
            assert!(plain.iter().zip(&anchored).all(is_shifted), "{plain:?} {anchored:?}");
        }
    }
    for (anchor, cause) in [
        ("esy=0", "no bot is named `esy`; there are `easy`, `random`"),
        ("easy", "as in random=0"),
        ("easy=nan", "a rating lies between"),
        ("easy=0 --anchor easy=1", "names `easy` twice"),
    ] {
        assert_contains(
            &folder.call(&format!("match ttt easy random --out never --anchor {anchor}")).with_status(2).stderr,
            cause,
        );
    }
    assert!(!folder.path("never").exists());
    folder.call("match ttt easy random medium --anchor easy=100000 --anchor random=-100000").clean();
}

#[test]
fn a_legend_tells_namesakes_apart() {
    let text = arena().call(&format!("match ttt 'inarow bot easy' 'inarow bot hard' --games 2 {AMPLE}")).clean();
    assert_contains(&text, "inarow-1 is `inarow bot easy`\ninarow-2 is `inarow bot hard`\n");
}

#[test]
fn shuffled_openings_follow_the_seed() {
    let folder = arena().with("openings", (0..7).map(|column| format!("{column} {column}\n")).collect::<String>());
    let order = |flags: &str| {
        let games = folder.play(&format!("c4 easy random --openings openings --games 14 {flags}"));
        Vec::from_iter(games.iter().step_by(2).map(|game| game["moves"][0].as_u64().unwrap()))
    };
    let (plain, mut shuffled) = (order(""), order("--shuffle"));
    assert!(shuffled != plain && shuffled != order("--shuffle --seed 1") && shuffled == order("--shuffle --jobs 1"));
    shuffled.sort();
    assert_eq!(shuffled, plain);
    let resumed = folder.call("match c4 easy random --openings openings --games 14 --out last --resume");
    assert_contains(&resumed.with_status(2).stderr, ":shuffled, not --openings file:");
    assert_contains(
        &folder.call("match c4 easy random --shuffle").with_status(2).stderr,
        "is for a file of --openings",
    );
}

#[test]
fn csv_has_every_key_of_the_json_and_no_formula() {
    let folder = arena().with("=1+1;@x/notes.txt", "");
    let played = folder
        .call("match ttt --keep-going --games 4 --out a --csv -- -x=easy random =1+1';'@x/")
        .with_status(0)
        .stdout;
    assert_eq!(played, folder.call("report a --csv").with_status(0).stdout);
    for command in ["report", "review"] {
        let (text, summary) = (folder.call(&format!("{command} a --csv")).stdout, folder.json(&format!("{command} a")));
        let rows: Vec<std::collections::BTreeMap<String, String>> =
            csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["name"])), ["'-x", "random", "'=1+1;'@x"]);
        assert_contains(&rows[2]["left_out"], "its folder has no program");
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string().replace("null", ""), str::to_owned);
        let cells = summary["bots"][1].as_object().unwrap().iter().flat_map(|(key, value)| match value.as_object() {
            Some(inner) => inner.iter().map(|(part, value)| (format!("{key}_{part}"), cell(value))).collect(),
            None => vec![(key.clone(), cell(value))],
        });
        let cells = std::collections::BTreeMap::from_iter(cells);
        assert!(rows[1].keys().eq(cells.keys()));
        assert!(cells.iter().all(|(key, cell)| rows[1][key] == *cell || key.starts_with("elo") || key == "score"));
    }
}

fn standing<'a>(summary: &'a Value, name: &str) -> &'a Value {
    summary["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == name).unwrap()
}

#[test]
fn a_bot_that_took_every_point_or_none_has_a_bound_and_moves_nobody() {
    let folder = arena();
    for (record, bots) in [
        ("base", "medium easy random --games 60 --openings random:8"),
        ("lost", "crashes=bots/exits-mid-move medium --games 2"),
        ("won", "perfect easy --games 4"),
    ] {
        folder.call(&format!("match c4 {bots} --out {record} {AMPLE}")).clean();
    }
    for anchor in ["", "--anchor random=0"] {
        let [base, all] =
            ["base", "base lost won"].map(|files| folder.json(&format!("report --pool {files} {anchor}")));
        for (name, key) in ["medium", "easy", "random"].into_iter().flat_map(|name| [(name, "elo"), (name, "elo_low")])
        {
            assert_eq!(standing(&all, name)[key], standing(&base, name)[key], "{name} {anchor}");
        }
        assert!(standing(&all, "medium")["elo"].is_number());
        let known = |name: &str| ["elo", "elo_low", "elo_high"].map(|key| standing(&all, name)[key].is_number());
        assert_eq!([known("crashes"), known("perfect")], [[false, false, true], [false, true, false]]);
    }
    let text = folder.call("report --pool base lost won").clean();
    let order = Vec::from_iter(text.lines().skip(3).take(5).map(|row| row.split(' ').next().unwrap()));
    assert_eq!(order, ["perfect", "medium", "easy", "random", "crashes"]);
}

#[test]
fn an_anchor_or_a_gauntlet_of_sweeps_still_gives_a_scale() {
    let folder = arena();
    let line = format!("match c4 a=random b=random c=bots/exits-mid-move --games 20 --anchor c=0 {AMPLE}");
    let summary = folder.json(&line);
    for bot in ["a", "b"].map(|name| standing(&summary, name)) {
        assert!(
            bot["elo"].as_f64() > bot["elo_low"].as_f64()
                && bot["elo_low"].as_f64() > Some(0.0)
                && bot["elo_high"].is_null()
        );
    }
    assert_contains(
        summary["warnings"][0].as_str().unwrap(),
        "or lost every game: c. To put them on one scale, one more game",
    );
    let text = folder
        .call(&format!("match c4 random a=bots/exits-mid-move b=bots/exits-mid-move --gauntlet --games 4 {AMPLE}"))
        .clean();
    assert_contains(&text, "Elo is relative to random.");
    assert_eq!(text.matches("at most").count(), 2);
}

#[test]
fn four_games_give_no_certainty() {
    let summary = arena().json("match ttt a=random b=random --games 4 --seed 231");
    let pairing = &summary["pairings"][0];
    assert!(
        pairing["elo_low"].as_f64() < Some(0.0) && (0.5..0.85).contains(&pairing["los"].as_f64().unwrap()),
        "{pairing}"
    );
}
