//! A waiting bot takes no time from a thinking one, on any system, and a sound one is not harmed.

use crate::support::arena::{AMPLE, arena};
use crate::support::assert_contains;

#[test]
fn a_busy_waiting_bot_is_suspended_unless_it_may_ponder() {
    for (flags, has_run) in [("", "false"), ("--ponder", "true")] {
        let folder = arena();
        folder.play(&format!("ttt bots/counts-ticks bots/ticks --rows 1 --games 1 --jobs 1 {flags} {AMPLE}"));
        assert_eq!(Vec::from_iter(folder.read("seen").lines()), [has_run; 2]);
    }
}

/// The second job soon has no game left, and its bots wait.
#[test]
fn so_is_one_of_another_job() {
    let folder = arena();
    folder.play(&format!("ttt random bots/counts-ticks bots/ticks --gauntlet --rows 1 --games 1 --jobs 2 {AMPLE}"));
    assert_eq!(folder.read("seen"), "false\n");
}

/// Every way in which bots wait: for an opponent, beside another job, on a core of their own, and between pairings.
fn assert_no_forfeit(bots: &str) {
    let fair = cfg!(target_os = "linux").then_some("--jobs 1 --fair");
    for flags in ["--jobs 1", "--jobs 2", "random --jobs 1"].into_iter().chain(fair) {
        let clock = "--move-ms 20000 --start-ms 100000";
        arena().call(&format!("match ttt {bots} {flags} --games 4 --require no-forfeits {clock}")).with_status(0);
    }
}

#[test]
fn a_suspended_bot_runs_while_the_thinker_waits_for_its_lock() {
    assert_no_forfeit("a=bots/shares-a-lock b=bots/shares-a-lock");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_that_only_waits_is_never_interrupted() {
    assert_no_forfeit("bots/no-retry bots/thinks");
}

#[test]
fn work_after_the_end_of_a_game_gets_done() {
    let folder = arena();
    folder.play(&format!("ttt bots/learns bots/takes-a-while --rows 1 --games 4 --jobs 2 {AMPLE}"));
    assert_eq!(folder.read("learnt").lines().count(), 4);
}

#[test]
fn a_record_says_whether_bots_pondered_and_an_older_one_resumes_either_way() {
    let (folder, line) = (arena(), "match ttt easy random --out record --resume");
    folder.call(&format!("{line} --games 2")).clean();
    assert_contains(&folder.call(&format!("{line} --ponder")).with_status(2).stderr, "no --ponder, not --ponder");
    let older = folder.read("record").replace(r#""ponder":false,"#, "");
    for flags in ["", "--ponder"] {
        folder.write("record", &older);
        assert_eq!(folder.json(&format!("{line} --games 4 {flags}"))["games"], 4);
    }
    folder.call("match ttt easy random --ponder --fair").with_status(2);
}
