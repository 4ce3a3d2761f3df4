//! `inarow play`, with its answers from a pipe.

use crate::support::{assert_contains, inarow};

#[test]
fn signs_are_dealt_at_random() {
    let header = |seed: u32| {
        let output = inarow(&["play", "ttt", "--name", "A", "--name", "B", "--seed", &seed.to_string()], "").clean();
        assert_eq!(output.contains("A (X)"), output.contains("A's turn"));
        output.lines().nth(1).unwrap().trim().to_owned()
    };
    let headers: std::collections::BTreeSet<String> = (0..12).map(header).collect();
    assert_eq!(Vec::from_iter(headers), ["A (O) vs B (X)", "A (X) vs B (O)"]);
}

#[test]
fn piped_answers_work_and_get_no_escape_codes() {
    let output =
        inarow(&["play"], "connect four\r\n1\r\nAda\r\n\r\nred\r\n1\r\n2\r\n1\r\n2\r\n1\r\n2\r\n1\r\n").clean();
    assert_contains(&output, "Player 2 wins! Score: Ada has 0, Player 2 has 1.");
    assert!(output.is_ascii() && !output.contains('\x1b'));
    assert_contains(&inarow(&["play", "--mode", "watch", "--name", "Ada"], "").with_status(2).stderr, "too many names");
}

#[test]
fn other_boards_and_a_hint_on_the_board() {
    let last_screen = |flags: &str, answers: &str| {
        let arguments = format!("play {flags} --name Ada --name Bob --colour yellow --seed 1");
        let output = inarow(&Vec::from_iter(arguments.split_whitespace()), answers).clean();
        output[output.rfind("  Ada (").unwrap()..].to_owned()
    };
    insta::assert_snapshot!(
        [
            last_screen("", "3\nh7\n8,6\nz9\n"),
            last_screen("c4 --columns 9 --rows 7", "9\n1\n9\n1\n9\nhint\n"),
            last_screen("c4 --columns 5 --rows 4", "1\n2\n1\n2\n1\nhint\n"),
            last_screen("ttt --columns 5 --rows 4 --connect 4", "4,3\nb0\n"),
        ]
        .concat()
    );
    assert_contains(&inarow(&["play", "--rows", "5"], "").with_status(2).stderr, "<GAME>");
}

#[test]
fn a_typed_cell_is_the_one_that_the_board_labels_so() {
    let play = |keys: &str| inarow(&["play", "gomoku", "--name", "Ada", "--name", "Bob", "--seed", "1"], keys).clean();
    for typed in ["b10", "B10", "b 10", "b,10", "1,10", "1 10"] {
        let output = play(&format!("{typed}\n{typed}\n"));
        let screen = Vec::from_iter(output[output.rfind("  Ada (").unwrap()..].lines());
        let row = screen.iter().find(|line| line.contains(">X<")).unwrap();
        let (place, letters) = (row.find('X').unwrap(), screen.iter().find(|line| line.contains(" a  b ")).unwrap());
        assert_eq!([&row[2..4], &screen[2][place..=place], &letters[place..=place]], ["10", "1", "b"], "{typed}");
        assert!(screen.len() <= 23);
        assert_contains(&output, "Ada played cell 1,10.");
        assert_contains(&output, "Cell 1,10 is taken.");
    }
    assert_contains(&play("a0\no14\n"), "Bob played cell 14,14.");
    for typed in ["a15", "p0", "a-1"] {
        assert_contains(&play(&format!("{typed}\n")), "That cell is not on the board.");
    }
}
