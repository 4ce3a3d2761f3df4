//! A client that waits for each reply, and a person at a terminal.

use crate::support::live::Live;
#[cfg(unix)]
use crate::support::terminal::Terminal;
use crate::support::{Folder, utf16};

#[test]
fn a_waiting_client_gets_each_reply() {
    let mut engine = Live::start(&[]);
    engine.send("format framed\n");
    assert_eq!(engine.reply(), ["ok"]);
    engine.send("new ttt\r");
    assert_eq!(engine.reply().len(), 9);
    engine.send("\nturn\n# a comment, then half a command\nsta");
    assert_eq!(engine.reply(), ["1", "ok"]);
    engine.send("tus\n");
    assert_eq!(engine.reply(), ["IN_PROGRESS", "ok"]);
}

#[test]
fn a_first_line_shorter_than_a_mark_is_answered() {
    let mut engine = Live::start(&["--format", "framed"]);
    engine.send(b"\xff\n");
    assert_eq!(engine.reply()[1], "error unknown_command");
}

#[test]
fn utf16_may_arrive_a_byte_at_a_time() {
    let mut engine = Live::start(&["--format", "framed"]);
    utf16("seed 1\r", u16::to_le_bytes).into_iter().for_each(|byte| engine.send([byte]));
    assert_eq!(engine.reply(), ["ok"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_not_stored() {
    let mut engine = Live::start(&["--format", "framed"]);
    engine.send("seed 1\n");
    engine.reply();
    let before = engine.peak_kilobytes();
    (0..50).for_each(|_| engine.send(vec![b'x'; 1 << 20]));
    engine.send("\n");
    assert_eq!(engine.reply()[1], "error line_too_long");
    assert!(engine.peak_kilobytes() < before + 2048);
}

#[cfg(unix)]
#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let ran = Folder::new().shell("yes 'new c4' 2>/dev/null | { inarow; echo $? >&2; } | head -n 2");
    assert_eq!((&*ran.stdout, &*ran.stderr), ("\nConnect Four game starts\n", "0\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_status_2() {
    let ran = Folder::new().shell("echo version | inarow >/dev/full").with_status(2);
    crate::support::assert_contains(&ran.stderr, "cannot write to stdout: No space left");
}

#[cfg(unix)]
#[test]
fn lines_typed_ahead_at_a_terminal_are_all_answered() {
    let mut terminal = Terminal::start(&[], &[]);
    terminal.wait_for("inarow>");
    terminal.press("new ttt\rmove 4\rmove 0\rhistory\r");
    terminal.wait_for("4 0\ninarow>");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_hint_a_prompt_and_history() {
    let mut terminal = Terminal::start(&[], &[]);
    terminal.wait_for("inarow>");
    terminal.press("new ttt\r");
    terminal.wait_for("IN_PROGRESS\ninarow>");
    terminal.press("urn\x01t\r");
    terminal.wait_for("1\ninarow>");
    terminal.press("\x1b[A\r");
    insta::assert_snapshot!(terminal.wait_for("1\ninarow> turn\n1\ninarow>"));
    terminal.press("\x04");
    assert_eq!(terminal.wait_for_exit(), 0);
}
