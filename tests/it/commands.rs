//! Every command, refusal and format.

use insta::assert_snapshot;

use crate::support::{assert_contains, inarow, last_line, replies, transcript};

#[test]
fn tictactoe_commands() {
    assert_snapshot!(transcript(
        "new tictactoe\nhistory\nmove 4\nplace 2 0\nshow\nstatus\nturn\nlegal\nhistory\nboard\nundo\nseed 7\nquit\nshow"
    ));
}

#[test]
fn connect_four_commands() {
    assert_snapshot!(transcript(
        "new connect4 columns=4 rows=2 connect=2 first=red\nmove 3\nplace 3 0\nlegal\nmove 2\nturn\nlegal\nundo 3\nexit"
    ));
}

#[test]
fn positions() {
    assert_snapshot!(transcript(
        "new ttt first=o\nposition 4 0 8\nhistory\nposition board=12./.1./...\nturn\nhistory\nundo\nmove 2\nundo\n\
         position board=111/22./...\nstatus\nposition none\nposition"
    ));
}

#[test]
fn refusals_of_the_rules() {
    assert_snapshot!(transcript(
        "new c4 columns=3 rows=2 connect=2\nundo\nmove 3\nplace 0 0\nposition 0 0\nmove 0\nplace 0 1\nundo 3\n\
         move 1\nmove 2\nmove 99\nplace 0 1"
    ));
}

#[test]
fn commands_that_need_a_game() {
    for command in ["move 0", "move -1", "place 0 0", "show", "status", "turn", "legal", "history", "board", "undo"] {
        assert!(replies(command).starts_with("Error: no_game: "), "{command}");
    }
    assert_snapshot!(transcript("position 1\nposition board=x\nmove x"));
}

#[test]
fn unknown_commands() {
    assert_snapshot!(transcript("mvoe 3\nSTAUTS\n3\nconnect4\nxyzzy\n\x1b[2J\nm\0o\0\n=\n(\nmove3"));
}

#[test]
fn bad_arguments() {
    assert_snapshot!(transcript(
        "new\nnew chess\nnew c4 now\nnew c4 rows=5 now\nnew c4 size=3\nnew c4 rows=\nnew c4 rows=x\nnew c4 rows=4 ROWS=5\n\
         new c4 columns=0\nnew c4 rows=33\nnew c4 rows=-1\nnew c4 connect=1\nnew c4 connect=8\nnew c4 columns=3 rows=3\n\
         new c4 first=x\nnew ttt first=red\nmove\nmove 1 2\nmove 1.5\nmove 1,\nplace 1\nplace 1 2 3\nplace 1,,2\n\
         place (1 2\nplace a b\nshow all\nundo 0\nundo -1\nposition 1 x\nposition 1 board=.\nposition board=\n\
         position none 1\nseed\nseed -1\nseed 18446744073709551616\nformat\nformat xml\nhelp mvoe\nversion 2\nquit now"
    ));
}

#[test]
fn bad_positions() {
    assert_snapshot!(transcript(
        "new c4 columns=3 rows=2 connect=2\nposition 0 0 0\nposition 01 10\nposition -1\nposition 0 0 1 2\n\
         position board=...\nposition board=.../....\nposition board=.../z..\nposition board=1../...\n\
         position board=.../2..\nposition board=.../1.1\nposition board=2.2/121\nposition board=1../122\nposition board=2../112\nboard"
    ));
}

#[test]
fn help_and_version() {
    assert_snapshot!(transcript("help\nhelp new\nhelp MOVE\nhelp exit"));
    assert_eq!(replies("version"), format!("inarow {} protocol 1\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn json_format() {
    assert_snapshot!(replies(
        "format json\nshow\nnew c4 columns=3 rows=2 connect=2\nposition board=.../12.\nmove 7\nmove 0\n\"\\\nseed 1\n\
         position board=.../...\nformat text\nturn\nformat framed\nformat json\nquit"
    ));
}

#[test]
fn winning_cells_cover_every_line() {
    let reply = last_line("format json\nnew ttt\nposition 0 1 2 3 6 5 8 7 4");
    assert_contains(&reply, r#""winning_cells":[[0,0],[0,2],[1,1],[2,0],[2,2]]"#);
}

#[test]
fn every_spelling_names_its_game() {
    for name in ["tic-tac-toe", "Tic  Tac Toe", "TTT"] {
        assert_eq!(replies(format!("new {name} rows=4")), replies("new tictactoe rows=4"));
    }
    for name in ["connect-4", "connect 4", "connect-four", "Connect Four", "connectfour", "c4"] {
        assert_eq!(replies(format!("new {name} connect=5")), replies("new connect4 connect=5"));
    }
}

#[test]
fn a_new_game_is_drawn_in_its_own_signs() {
    assert!(replies("new ttt\nmove 0\nnew ttt first=o\nmove 0").ends_with(&replies("new ttt first=o\nmove 0")));
}

#[test]
fn the_largest_board_plays_to_its_corners() {
    let start = "new ttt columns=32 rows=32 connect=2\n";
    assert_eq!(last_line(&format!("{start}position 1023 0 990\nstatus")), "BOT 1 WON");
    assert_eq!(last_line(&format!("{start}position 992 0 961\nstatus")), "BOT 1 WON");
    assert_eq!(last_line(&format!("{start}position 31 1023 32\nstatus")), "IN_PROGRESS");
    assert_eq!(last_line(&format!("{start}move 1024")), "Cell is out of bounderies!");
    let tower = format!("new c4 columns=1 rows=32\nposition{}\nstatus", " 0".repeat(32));
    assert_eq!(last_line(&tower), "DRAW");
}

#[test]
fn echo_follows_the_format_of_the_reply() {
    let echoed = inarow(&["--echo"], "  seed\t1 # why\n\nformat json\nseed 2\nformat text").clean();
    let object = r#"{"ok":true,"text":"","state":null}"#;
    assert_eq!(echoed, format!("> seed 1\n{object}\n{object}\n> format text\n"));
}
