//! What holds for any rules, any moves and any bytes.

use std::io::Read;

use inarow::game::{Cell, Game, Kind, Rules, Status};
use inarow::protocol::{Format, Session};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::{Rng, inarow};

fn any_game() -> impl Strategy<Value = Game> {
    let side = prop_oneof![4 => 1..8_usize, 1 => 1..=32_usize];
    (select(&[Kind::TicTacToe, Kind::ConnectFour][..]), side.clone(), side, 2..7_usize, any::<u64>(), 0..200_usize)
        .prop_filter_map("the line must fit", |(kind, columns, rows, connect, seed, length)| {
            Some(Rng::new(seed).game(Rules::new(kind, columns, rows, connect).ok()?, length))
        })
}

fn any_command() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => "move -?[0-9]",
        3 => "place -?[0-7] [0-7]",
        1 => "undo [0-4]",
        1 => "position( [0-8]){0,12}",
        1 => "position board=[.12]{3}/[.12]{3}/[.12]{3}",
        1 => "new (ttt|c4)( (rows|columns|connect)=[0-5]){0,2}",
        1 => "(move|place|show|new|undo|position|help) [ -\"$-~]{0,6}",
    ]
}

/// The winning cells, found by trying every line.
fn plain_winning_cells(game: &Game) -> Vec<Cell> {
    let rules = game.rules();
    let mut found = std::collections::BTreeSet::new();
    for (column, row) in (0..rules.columns()).flat_map(|column| (0..rules.rows()).map(move |row| (column, row))) {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let cell = |step: usize| Cell {
                column: column + step * right,
                row: row.wrapping_add_signed(step as isize * down),
            };
            let owner = game.board().piece(cell(0));
            if owner.is_some() && (0..rules.connect()).all(|step| game.board().piece(cell(step)) == owner) {
                found.extend((0..rules.connect()).map(cell));
            }
        }
    }
    found.into_iter().collect()
}

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

fn json_replies(input: impl Read) -> Vec<Value> {
    let mut output = Vec::new();
    Session::new(&mut output).format(Format::Json).serve(input).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn wins_agree_with_trying_every_line(game in any_game()) {
        let cells = plain_winning_cells(&game);
        prop_assert_eq!(matches!(game.status(), Status::Won(_)), !cells.is_empty());
        prop_assert_eq!(game.board().winning_cells(), cells);
    }

    #[test]
    fn undo_reverses_a_move(game in any_game()) {
        for number in game.legal_moves().take(40) {
            let mut copy = game.clone();
            copy.play(number).unwrap();
            copy.undo(1).unwrap();
            prop_assert_eq!(&copy, &game);
        }
    }

    #[test]
    fn a_board_word_sets_up_the_same_position(game in any_game()) {
        let copy = Game::from_board(game.rules(), &game.board().to_string()).unwrap();
        prop_assert_eq!((copy.board(), copy.status(), copy.turn()), (game.board(), game.status(), game.turn()));
    }

    #[test]
    fn a_refused_command_changes_nothing(commands in vec(any_command(), 40)) {
        let replies = json_replies(format!("new ttt\n{}", commands.join("\n")).as_bytes());
        prop_assert_eq!(replies.len(), 41);
        for pair in replies.windows(2).filter(|pair| pair[1]["ok"] == false) {
            prop_assert_eq!(&pair[0]["state"], &pair[1]["state"]);
        }
    }

    #[test]
    fn any_bytes_get_one_reply_for_each_command(
        lines in vec((select(&["x", "move ", "place ", "new c4 ", "position board="][..]), vec(any::<u8>(), 0..20)), 0..20)
    ) {
        let mut input = Vec::new();
        for (start, bytes) in &lines {
            input.extend(start.bytes().chain(bytes.iter().copied().filter(|byte| !b"\r\n".contains(byte))));
            input.extend(b"\n \n#\xff\r");
        }
        let output = inarow(&["--format", "framed", "--echo"], input).clean();
        prop_assert_eq!(output.lines().filter(|line| *line == "ok" || line.starts_with("error ")).count(), lines.len());
    }

    #[test]
    fn how_input_is_cut_into_reads_does_not_matter(
        input in vec(prop_oneof![any::<u8>(), select(&b"\r\n\0\xff\xfe#"[..])], 0..60),
        mark in select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]),
        size in 1..4_usize,
    ) {
        let input = [mark, &input].concat();
        prop_assert_eq!(json_replies(Trickle(&input, size)), json_replies(&input[..]));
    }
}
