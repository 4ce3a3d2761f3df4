//! What bots take of the machine: it is measured, and it cannot make another bot lose.

use std::collections::HashSet;

use serde_json::json;

use crate::support::arena::{AMPLE, arena};
use crate::support::{Folder, Ran, assert_contains};

#[test]
fn a_fair_match_suspends_the_waiting_bot_and_keeps_a_job_on_one_core() {
    let folder = arena();
    let line =
        format!("match ttt bots/reports-neighbours.sh bots/spinning-children.sh --games 2 --jobs 1 --fair {AMPLE}");
    folder.call(&line).with_status(0);
    assert_eq!(HashSet::from_iter(folder.read("states").lines()), HashSet::from(["T"]));
    let cores = folder.read("cores");
    assert!(cores.lines().all(|line| cores.starts_with(line) && !line.contains([',', '-'])), "{cores}");
    folder.assert_none_left_running();
    for line in ["match c4 easy easy", "grade c4 easy"] {
        let refusal = folder.call(&format!("{line} --fair --jobs 1000")).with_status(2).stderr;
        assert_contains(&refusal, "1000 jobs cannot each have a core of their own");
    }
}

const ON_ONE_CORE: &str = r#"taskset -c "$(sed -n 's/^Cpus_allowed_list:.\([0-9]*\).*/\1/p' /proc/self/status)""#;

#[test]
fn a_bot_that_is_always_kept_from_running_loses_at_last_and_is_not_told_to_flush() {
    let (folder, bots) = (arena(), "bots/computes.sh bots/spinning-children.sh");
    let line = format!(
        "{ON_ONE_CORE} inarow match ttt {bots} --ponder --games 1 --move-ms 500 --start-ms 100000 --out record"
    );
    let summary = folder.shell(&line).clean();
    assert_contains(&summary, "within 500 ms; it got little CPU time (");
    assert_contains(&summary, "as other processes kept the cores busy; on a busy machine, use --fair or fewer --jobs");
    assert!(!summary.contains("flush"), "{summary}");
    assert_eq!(folder.games("record")[0]["restarts"], 2);
}

/// Calls `inarow`, after the words of `wrapper`, while other work keeps the first core busy.
fn with_load(wrapper: &str, call: &str) -> (Ran, Folder) {
    let (folder, spin) = (arena(), "sh -c 'while :; do :; done' >/dev/null 2>&1");
    ["plainly", "nice", "idle", "pinned"].iter().for_each(|how| folder.install_bot(&format!("bots/hangs-once-{how}")));
    let call = format!("{wrapper} inarow {call} --move-ms 2000 --start-ms 100000");
    (folder.shell(&format!("{ON_ONE_CORE} {spin} & {call}; status=$?; kill $!; exit $status")), folder)
}

const ONE_GAME: &str = "random --games 1 --out record --require no-forfeits";

#[test]
fn a_game_is_played_again_and_counted_if_other_work_held_the_core() {
    let (ran, folder) = with_load(ON_ONE_CORE, &format!("match ttt bots/hangs-once-plainly {ONE_GAME}"));
    assert_contains(&ran.clean(), "Played again, as a bot timed out while other work kept the cores busy: 1 game.");
    assert_eq!([&folder.games("record")[0]["restarts"], &folder.json("report record")["restarted_games"]], [1, 1]);
    assert_contains(
        &with_load(ON_ONE_CORE, "grade ttt bots/hangs-once-plainly --positions 1").0.clean(),
        " 0 failures",
    );
}

#[test]
fn a_bot_that_gave_up_the_cpu_itself_forfeits() {
    let lowered = "as it had lowered its own priority, or given up or yielded its cores";
    let mut cases = vec![
        (ON_ONE_CORE, "hangs-once-nice", lowered),
        (ON_ONE_CORE, "hangs-once-idle", lowered),
        (ON_ONE_CORE, "one-late-answer", "flush"),
    ];
    // With one core, a bot has none to give up.
    if rustix::thread::sched_getaffinity(None).unwrap().count() > 1 {
        cases.push(("", "hangs-once-pinned", lowered));
    }
    for (wrapper, bot, cause) in cases {
        let (ran, folder) = with_load(wrapper, &format!("match ttt bots/{bot} {ONE_GAME}"));
        assert_contains(&ran.with_status(1).stdout, cause);
        let game = folder.games("record").remove(0);
        assert_eq!((&game["restarts"], &game["reason"]), (&json!(null), &json!("timeout")), "{bot}");
    }
}

/// Some kernels give such a bot its share of the core all the same.
#[test]
fn a_bot_that_yields_all_its_time_is_not_starved() {
    let game = with_load(ON_ONE_CORE, &format!("match ttt bots/yields {ONE_GAME}")).1.games("record").remove(0);
    let is_blamed = game["restarts"].is_null() && game["detail"].as_str().unwrap().contains("yielded");
    assert!(is_blamed || game["cpu_ms"][0].as_f64().unwrap() > 40.0, "{game}");
}

#[test]
fn memory_is_summed_over_a_bots_processes() {
    let folder = arena();
    let line = format!("ttt bots/large-children.sh easy --games 1 {AMPLE}");
    let game = folder.play(&format!("{line} --memory-mb 200")).remove(0);
    assert!((80.0..120.0).contains(&game["peak_mb"][0].as_f64().unwrap()) && game["detail"].is_null(), "{game}");
    let game = folder.play(&format!("{line} --memory-mb 50")).remove(0);
    assert_eq!((&game["reason"], &game["status"]), (&json!("memory"), &json!("BOT 2 WON")));
    assert_contains(game["detail"].as_str().unwrap(), "MB of memory, and 50 MB are allowed");
    assert_eq!(folder.json("report last")["forfeits"][0]["reason"], "memory");
    let grade = folder.json(&format!("grade ttt bots/large-children.sh --positions 2 --memory-mb 50 {AMPLE}"));
    assert_eq!((&grade["failed"][0]["reason"], &grade["failures"]), (&json!("memory"), &json!(2)));
}

#[test]
fn a_large_table_is_resident_before_the_first_move_and_loses_under_a_limit() {
    let line = format!("c4 'inarow bot perfect --hash 200' easy --rows 4 --games 2 --jobs 1 {AMPLE}");
    let folder = arena();
    assert!((200.0..230.0).contains(&folder.play(&line)[0]["peak_mb"][0].as_f64().unwrap()));
    let games = folder.play(&format!("{line} --memory-mb 100"));
    assert!(games.iter().all(|game| game["reason"] == "memory") && games[0]["moves"] == json!([]));
}

#[test]
fn cpu_time_counts_children_that_have_ended_and_refusals_are_counted() {
    let folder = arena();
    let line = format!("match ttt bots/computes.sh bots/second-try --rows 1 --games 1 --out record {AMPLE}");
    let summary = folder.json(&line);
    let [busy, sloppy] = [0, 1].map(|bot| &summary["bots"][bot]);
    // Its child's second must count once. The kernel ends that child by sampled ticks, which is rough under load.
    assert!((500.0..1500.0).contains(&busy["cpu_ms"].as_f64().unwrap()), "{busy}");
    assert!(sloppy["cpu_ms"].as_f64().unwrap() < 100.0 && sloppy["peak_mb"].as_f64().unwrap() > 0.0, "{sloppy}");
    assert_eq!([&busy["refused"], &sloppy["refused"]], [0, 1]);
    assert_eq!(folder.json("report record"), summary);
    assert_eq!(folder.json(&format!("grade c4 bots/second-try --positions 7 {AMPLE}"))["refused"], 7);
}
