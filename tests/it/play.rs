//! `inarow play`, in a real pseudo-terminal.

use insta::assert_snapshot;
use vt100::Color;

use crate::support::assert_contains;
use crate::support::terminal::Terminal;

const CELL: &str = "1 to 9:";
const COLUMN: &str = "1 to 7:";
const AGAIN: &str = "(y/n):";

fn start(flags: &str, first_prompt: &str) -> Terminal {
    let mut terminal = Terminal::start(&[vec!["play"], flags.split_whitespace().collect()].concat(), &[]);
    terminal.wait_for(first_prompt);
    terminal
}

fn two_players(game: &str, prompt: &str) -> Terminal {
    start(&format!("{game} --name Ada --name Bob --colour red --seed 1"), prompt)
}

impl Terminal {
    fn answer(&mut self, text: &str, next_prompt: &str) -> String {
        self.press(&format!("{text}\r"));
        self.wait_for_redraw(next_prompt)
    }

    /// Plays a move for each digit, and gives the screen at the end of the game.
    fn finish_game(&mut self, moves: &str, prompt: &str) -> String {
        let (early, last) = moves.split_at(moves.len() - 1);
        early.chars().for_each(|digit| drop(self.answer(&digit.to_string(), prompt)));
        self.answer(last, AGAIN)
    }
}

fn last_lines(screen: &str) -> String {
    screen.lines().skip(screen.lines().count() - 2).map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_questions_lead_to_a_game() {
    let mut terminal = start("--seed 1 --delay-ms 0", "1 to 3:");
    let screens = [
        terminal.answer("chess", "1 to 3:"),
        terminal.answer("2", "1 to 3:"),
        terminal.answer("2", "Player 1):"),
        terminal.answer("", "1 to 6:"),
        terminal.answer("Easy", "1 or 2:"),
        terminal.answer("y", COLUMN),
    ];
    assert_snapshot!(screens.join("\n~~~~~~~~\n"));
}

#[test]
fn a_tictactoe_win_changes_the_shape_of_its_line() {
    let mut terminal = two_players("tictactoe", CELL);
    assert_snapshot!(terminal.finish_game("52139", CELL));
    terminal.press("no\r");
    assert_eq!(terminal.wait_for_exit(), 0);
    assert!(terminal.text().ends_with("Thanks for playing!"));
}

#[test]
fn a_connect_four_win_then_another_game_with_the_colours_swapped() {
    let mut terminal = two_players("connect4", COLUMN);
    let won = terminal.finish_game("23344545575", COLUMN);
    let puzzled = last_lines(&terminal.answer("maybe", AGAIN));
    assert_snapshot!([won, puzzled, terminal.answer("Y", COLUMN)].join("\n~~~~~~~~\n"));
    assert_contains(&terminal.finish_game("1212121", COLUMN), "Ada wins! Score: Ada has 1, Bob has 1.");
}

#[test]
fn arrow_keys_edit_the_answer() {
    let mut terminal = two_players("c4", COLUMN);
    terminal.press("nt\x1b[D\x1b[Dhi\x1b[A\x1b[B");
    assert!(!terminal.wait_for("hint").contains("^["));
    assert_contains(&terminal.answer("", COLUMN), "Hint: try column 4.");
}

#[test]
fn a_draw() {
    assert_snapshot!(two_players("ttt", CELL).finish_game("123546879", CELL));
}

#[test]
fn bad_answers_get_their_message_and_the_same_player_again() {
    let mut messages = String::new();
    for (game, prompt, answers) in [
        ("ttt", CELL, &["undo", "5", "5", "five", "", "0", "10", "-1", "99999999999999999999999", "hint", "undo"][..]),
        ("c4", COLUMN, &["1", "1", "1", "1", "1", "1", "1", "8", "1 2"]),
    ] {
        let mut terminal = two_players(game, prompt);
        for answer in answers {
            messages += &format!("{answer:?}\n{}", last_lines(&terminal.answer(answer, prompt)));
        }
    }
    assert_snapshot!(messages);
}

#[test]
fn a_game_against_the_computer() {
    let mut terminal = start("c4 --mode computer --name Ada --level perfect --color red --delay-ms 0", COLUMN);
    let opening = terminal.text();
    assert_contains(&terminal.answer("undo", COLUMN), "no move to take back");
    terminal.answer("1", COLUMN);
    assert_eq!(terminal.answer("undo", COLUMN), opening);
    assert_snapshot!(terminal.finish_game("117", COLUMN));
}

#[test]
fn two_computers_play_to_the_end() {
    let terminal = start("ttt --mode watch --level perfect --delay-ms 0", AGAIN);
    assert_contains(&terminal.text(), "It's a draw! Score: Computer 1 has 0, Computer 2 has 0.");
}

#[test]
fn names_in_any_script_fit_the_screen() {
    let mut screens = Vec::new();
    for names in
        [["山田太郎山田太郎山田太郎", "Zoe\u{308} Éléonore de la Fontaine"], ["a\x1b[31m\x07d\u{202e}a", "ADA"]]
    {
        let mut terminal =
            Terminal::start(&["play", "c4", "--name", names[0], "--name", names[1], "--colour", "yellow"], &[]);
        terminal.wait_for(COLUMN);
        screens.push(terminal.finish_game("1212121", COLUMN));
        assert!((0..24).all(|row| !terminal.screen().row_wrapped(row)));
    }
    assert_snapshot!(screens.join("\n~~~~~~~~\n"));
}

#[test]
fn leaving_works_at_a_question_and_while_the_computer_waits() {
    for (flags, prompt) in [("", "1 to 3:"), ("c4 --mode watch --level easy --delay-ms 86400000", "turn.")] {
        for keys in ["\x04", "quit\r", "\x03"] {
            let mut terminal = start(flags, prompt);
            terminal.press(keys);
            assert_eq!(terminal.wait_for_exit() == 0, keys != "\x03");
        }
    }
}

#[test]
fn colour_follows_no_color() {
    for (no_color, colour) in [("", Color::Idx(3)), ("1", Color::Default)] {
        let mut terminal = Terminal::start(
            &["play", "c4", "--name", "A", "--name", "B", "--colour", "yellow"],
            &[("NO_COLOR", no_color)],
        );
        terminal.wait_for(COLUMN);
        assert!(terminal.answer("1", COLUMN).starts_with("  A (Yellow) vs B (Red)\n"));
        assert_eq!(terminal.screen().cell(0, 2).unwrap().fgcolor(), colour);
    }
}

#[test]
fn the_header_stays_when_enter_is_pressed_out_of_turn() {
    let mut terminal = start("c4 --mode watch --level easy --delay-ms 86400000", "turn.");
    let before = terminal.text();
    (0..3).for_each(|_| assert_eq!(terminal.answer("", "turn."), before));
}
