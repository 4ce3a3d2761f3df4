//! The arena stops when it is told to, and takes its bots with it.

use crate::support::arena::{AMPLE, arena, eventually};
use crate::support::terminal::Terminal;
use crate::support::{BINARY, Folder};

#[cfg(target_os = "linux")]
#[test]
fn a_child_in_its_own_session_does_not_outlive_kill_9() {
    let folder = arena();
    let running = folder.spawn(&format!("match c4 bots/escaping-child.sh easy --jobs 1 {AMPLE}"));
    folder.wait_for_file("waiting");
    folder.signal(running, "KILL").with_status(-9);
    assert_eq!(folder.read("started").lines().count(), 2);
    folder.assert_none_left_running();
}

#[test]
fn a_match_that_is_stuck_in_a_write_still_ends() {
    // Nobody reads the first one's stdout, or opens the second one's record.
    for flags in ["--watch --games 1000000", "--out fifo"] {
        let folder = arena();
        folder.shell("mkfifo fifo").clean();
        let mut running = folder.spawn(&format!("match c4 bots/good easy --jobs 1 {AMPLE} {flags}"));
        folder.wait_for_file("started");
        std::thread::sleep(std::time::Duration::from_millis(500));
        folder.shell(&format!("kill -TERM {}", running.id())).clean();
        assert_eq!(running.wait().unwrap().code(), Some(143));
        folder.assert_none_left_running();
    }
}

#[test]
fn a_second_signal_does_not_wait_for_the_first() {
    let folder = arena();
    folder.shell("mkfifo fifo").clean();
    let mut running = folder.spawn(&format!("match c4 bots/good easy --jobs 1 {AMPLE} --out fifo"));
    folder.wait_for_file("started");
    folder.shell(&format!("sleep 0.5; kill -TERM {0}; sleep 0.2; kill -INT {0}", running.id())).clean();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    folder.assert_none_left_running();
}

#[test]
fn grade_stops_while_it_draws_positions_on_the_largest_board() {
    let folder = arena();
    let running = folder.spawn(&format!("grade ttt bots/good --columns 32 --rows 32 --connect 9 {AMPLE}"));
    folder.wait_for_file("started");
    assert_eq!(folder.signal(running, "INT").with_status(130).stdout, "");
}

#[test]
fn a_huge_match_that_is_stopped_gets_its_summary() {
    let folder = arena();
    let running =
        folder.spawn(&format!("match c4 bots/hangs-in-game-three easy --games 99999999 --jobs 1 --json {AMPLE}"));
    folder.wait_for_file("waiting");
    assert!(folder.signal(running, "TERM").with_status(143).stdout.contains(r#""missing":[[2,99999998]]"#));
}

#[test]
fn an_inherited_ignore_stays() {
    let script = format!(
        "trap '' TERM; inarow match ttt bots/takes-a-while easy --games 1 --out record {AMPLE} >/dev/null &
        until [ -s record ]; do sleep 0.01; done; kill -TERM $!; wait $!"
    );
    let folder = arena();
    folder.shell(&script).clean();
    assert_eq!(folder.games("record").len(), 1);
}

fn at_a_terminal(folder: &Folder, bot: &str) -> Terminal {
    let terminal =
        Terminal::shell(folder, &format!("set -m; {BINARY} match c4 bots/{bot} easy --jobs 1 {AMPLE}; read -r _; fg"));
    folder.wait_for_file("waiting");
    terminal
}

#[test]
fn ctrl_c_at_a_terminal_is_died_of() {
    let folder = arena();
    let mut terminal =
        Terminal::shell(&folder, &format!("exec {BINARY} match c4 bots/hangs-in-game-three easy --jobs 1 {AMPLE}"));
    folder.wait_for_file("waiting");
    terminal.press("\x03");
    terminal.wait_for("98 games missing: 2-99");
    assert_eq!(terminal.wait_for_signal().as_deref().map(|name| name.starts_with("Interrupt")), Some(true));
    folder.assert_none_left_running();
}

#[test]
fn ctrl_z_suspends_the_bots_until_the_match_goes_on() {
    let folder = arena();
    let mut terminal = at_a_terminal(&folder, "stubborn-child");
    let child = folder.read("started");
    let state = || match cfg!(target_os = "linux") {
        true => folder.shell(&format!("cut -d ' ' -f 3 /proc/{}/stat", child.trim())).stdout,
        false => folder.shell(&format!("ps -o state= -p {child}")).stdout,
    };
    terminal.press("\x1a");
    eventually(|| state().starts_with('T'));
    terminal.press("\n");
    eventually(|| state().starts_with('S'));
    terminal.press("\x03");
    folder.assert_none_left_running();
}
