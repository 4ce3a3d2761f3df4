//! Boards as programs print them and people paste them.

use inarow::game::{Cell, Game, Kind, Rules};
use serde_json::{Value, json};

use crate::reading::{boards, refusal, solve};
use crate::support::arena::with_files;
use crate::support::live::Live;
use crate::support::sample::sized;
use crate::support::{Rng, assert_contains, last_line, replies};

const DIAGONAL: &str = "1../.2./..1";
const FOUR_PIECES: &str = "......./......./......./......./...2.../..211..";

#[test]
fn boards_may_follow_each_other_with_or_without_a_gap() {
    let pretty = serde_json::to_string_pretty(&json!({"board": [[1, 0, 0], [0, 2, 0], [0, 0, 1]]})).unwrap();
    for text in [
        "[[1 0 0]\n [0 2 0]\n [0 0 1]]",
        "[[ 1.  0.  0.]\n [ 0. -1.  0.]\n [ 0.  0.  1.]]",
        "array([[1, 0, 0],\n       [0, 2, 0],\n       [0, 0, 1]], dtype=int8)",
        "tensor([[ 1,  0,  0],\n        [ 0, -1,  0],\n        [ 0,  0,  1]],\n       dtype=torch.int8)",
        "[\n  [1, 0, 0],  # the top\n  [0, 2, 0],\n  [0, 0, 1],\n]",
        "[['X', ' ', ' '],\n [' ', 'O', ' '],\n [' ', ' ', 'X']]",
        "[1 0 0 0 2\n 0 0 0 1]",
        "1 0 0\n0 2 0\n0 0 1",
        "1,0,0\n0,-1,0\n0,0,1",
        "x..\n.o.\n..x",
        "100\n020\n001",
        "|X| | | \n+-+-+-+\n| |O| | \n+-+-+-+\n| | |X| \n+-+-+-+",
        &pretty,
    ] {
        for gap in ["\n", "\n\n"] {
            assert_eq!(boards("ttt", &[text; 2].join(gap)), [DIAGONAL; 2], "{text}");
        }
    }
    assert_eq!(boards("ttt", "x..\n.o.\n..x\n1../.2./..1\n{\"board\": \"X___O___X\"}\nx..\n.o.\n..x"), [DIAGONAL; 4]);
    assert_eq!(boards("ttt", "[{\"board\": \"X___O___X\"},\n {\"board\": \"X___O___X\"}]"), [DIAGONAL; 2]);
    let drawing = replies("new c4\nposition 3 3 4 2").split_once("created.\n").unwrap().1.to_owned();
    assert_eq!(solve("", &drawing).clean(), format!("{FOUR_PIECES} -2\n"));
}

#[test]
fn frames_labels_and_the_ways_to_print_a_list_are_seen_through() {
    for text in [
        "     |     |\n  X  |  -  |  -\n_____|_____|_____\n     |     |\n  -  |  O  |  -\n_____|_____|_____\n     |     |\n  -  |  -  |  X\n     |     |",
        "   |   |\n X |   |\n   |   |\n-----------\n   |   |\n   | O |\n   |   |\n-----------\n   |   |\n   |   | X\n   |   |",
        "_X_|___|___\n___|_O_|___\n   |   | X ",
        "---------\n| X     |\n|   O   |\n|     X |\n---------",
        "X 2 3\n4 O 6\n7 8 X",
        "X 8 9\n4 O 6\n1 2 X",
        "X # #\n# O #\n# # X",
        "|   | a | b | c |\n|---|---|---|---|\n| 1 | X |   |   |\n| 2 |   | O |   |\n| 3 |   |   | X |",
        "│ (index) │  0  │  1  │  2  │\n├─────────┼─────┼─────┼─────┤\n│    0    │ 'X' │ ' ' │ ' ' │\n│    1    │ ' ' │ 'O' │ ' ' │\n│    2    │ ' ' │ ' ' │ 'X' │",
        "```\nX..\n.O.\n..X\n```",
        "> X . .\n> . O .\n> . . X",
        "Row 1: X _ _\nRow 2: _ O _\nRow 3: _ _ X",
        "1 2 3\n\nX . .\n\n. O .\n\n. . X",
        "   0  1  2\n0  1  0  0\n1  0  2  0\n2  0  0  1",
        "     [,1] [,2] [,3]\n[1,]    1    0    0\n[2,]    0    2    0\n[3,]    0    0    1",
        ",0,1,2\n0,X,,\n1,,O,\n2,,,X",
        "board = [['X', None, None], [None, 'O', None], [None, None, 'X']]",
        "const board = ['X', 1, 2, 3, 'O', 5, 6, 7, 'X'];",
        "char board[3][3] = {{'X',' ',' '},{' ','O',' '},{' ',' ','X'}};",
        "[[X,  ,  ], [ , O,  ], [ ,  , X]]",
        "Board { cells: [Some(X), None, None, None, Some(O), None, None, None, Some(X)], turn: O }",
        "{1: 'X', 2: ' ', 3: ' ', 4: ' ', 5: 'O', 6: ' ', 7: ' ', 8: ' ', 9: 'X'}",
        "{\"state\": {\"grid\": \"X|_|_\\n_|O|_\\n_|_|X\"}}",
        "[1 0 0; 0 2 0; 0 0 1]",
        "Board: X___O___X",
        "X.. .O. ..X",
        "100020001",
        "X . .\n\n\n. O .\n\n\n. . X",
        "Which cell? (1-9)\n9\nX . .\n. O .\n. . X",
    ] {
        assert_eq!(boards("ttt", text), [DIAGONAL], "{text}");
    }
    let (red, yellow) = ("\x1b[31m●\x1b[0m", "\x1b[1;33m●\x1b[0m");
    for text in [
        format!("1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n{}⚫⚫⚫🟡⚫⚫⚫\n⚫⚫🟡🔴🔴⚫⚫", "⚫⚫⚫⚫⚫⚫⚫\n".repeat(4)),
        format!("1234567\n{}...Y...\n..YRR..", ".......\n".repeat(4)),
        format!("{}. . . {yellow} . . .\n. . {yellow} {red} {red} . .", ". . . . . . .\n".repeat(4)),
        format!("0 0 2 1 1 0 0\n0 0 0 2 0 0 0\n{}", "0 0 0 0 0 0 0\n".repeat(4)),
        "[[], [], [2], [1, 2], [1], [], []]".to_owned(),
        json!(
            [[0; 6], [0; 6], [0, 0, 0, 0, 0, 2], [0, 0, 0, 0, 2, 1], [0, 0, 0, 0, 0, 1], [0; 6], [0; 6]]
                .map(|column: [u8; 6]| column)
        )
        .to_string(),
    ] {
        assert_eq!(boards("c4 first=red", &text), [FOUR_PIECES], "{text}");
    }
}

#[test]
fn whose_turn_it_is_comes_from_the_counts_the_text_or_the_rules() {
    let (board, x_began, o_began) = ("X O .\n. . .\n. . .", "12./.../...", "21./.../...");
    for (rules, text, expected) in [
        ("ttt", board.to_owned(), x_began),
        ("ttt", format!("Current board:\n{board}\nYour move (1-9):"), x_began),
        ("ttt", format!("O played 2\n{board}"), x_began),
        ("ttt first=o", board.to_owned(), o_began),
        ("ttt", format!("# rules: ttt first=o\n{board}"), o_began),
        ("ttt", format!("{board}\nO to move"), o_began),
        ("ttt", format!("Player O's turn\n\n{board}"), o_began),
        ("ttt", format!("# O goes first\n{board}"), o_began),
        ("ttt", "[[1 2 0]\n [0 0 0]\n [0 0 0]]\nPlayer 2 make your selection (0-2):".to_owned(), o_began),
        (
            "ttt",
            "{ squares: ['X', 'O', null, null, null, null, null, null, null], xIsNext: false }".to_owned(),
            o_began,
        ),
        ("ttt", "{\"board\": \"XO.......\", \"next_move\": 2, \"turn\": 3}".to_owned(), x_began),
        ("ttt", "id,board,turn\n1,XO.......,O".to_owned(), o_began),
        ("ttt", "O . .\n. . .\n. . .".to_owned(), "1../.../..."),
    ] {
        assert_eq!(boards(rules, &text), [expected], "{text}");
    }
    assert_eq!(boards("ttt", &format!("{board}\nX to move\n\n{board}\nO to move")), [x_began, o_began]);
    assert_eq!(boards("ttt", &format!("O to move\n{board}\nX to move\n{board}")), [o_began, x_began]);
    let own_view = solve("--rules ttt --turn 1 --json", "[1,-1,0,0,0,0,0,0,0]\n[0,-1,0,0,0,0,0,0,0]\n").clean();
    assert!(own_view.contains(x_began) && own_view.contains(".1./.../..."), "{own_view}");

    for unclear in
        [format!("Spieler O ist am Zug\n{board}"), format!("{board}\nAda's turn"), "xo./.../... o".to_owned()]
    {
        assert_contains(&refusal("--rules ttt", &unclear), "say who began with first=x or first=o");
    }
    let colours = format!("{}...Y...\n..YRR..", ".......\n".repeat(4));
    assert_contains(&refusal("", &colours), "first=yellow or first=red");
    assert_eq!(boards("c4", &format!("{colours}\nRed's turn")), [FOUR_PIECES]);
    for (rules, text, cause) in [
        ("ttt first=o", "x../.../...", "`o` is said to have begun, but the pieces show that the other side did"),
        ("ttt first=red", "xo./.../...", "`red` is said to have begun, but the board's sides are `x` and `o`"),
        ("ttt first=x", "{\"board\": \"xo.......\", \"turn\": \"o\"}", "`o` is said to be the side to move, but"),
        ("ttt", "{\"board\": \"x........\", \"turn\": \"x\"}", "`x` is said to be the side to move, but"),
    ] {
        assert_contains(&solve(&format!("--rules '{rules}'"), text).with_status(1).stderr, cause);
    }
}

#[test]
fn a_finished_board_says_who_has_won() {
    let ran = with_files().call("solve --json files/positions/who-won.txt").with_status(1);
    let row: Value = ran.stdout.parse().unwrap();
    assert_eq!(
        (&row["status"], &row["winning_cells"]),
        (&json!("BOT 1 WON"), &json!([[2, 5], [3, 4], [4, 3], [5, 2]]))
    );
    assert_contains(&ran.stderr, "the game is over: bot 1 has won, with 2,5 3,4 4,3 5,2");
    for (text, words) in [
        ("XXX\nOO.\n...", "bot 1 (`x`) has won, with 0,0 1,0 2,0"),
        ("XXX\nOO.\nO..\nPlayer X's turn", "bot 2 (`x`) has won"),
        ("XOX\nXOO\nOXX", "it is a draw"),
    ] {
        assert_contains(&solve("--rules ttt", text).with_status(1).stderr, words);
    }
}

#[test]
fn what_is_no_board_of_the_game_is_one_error_with_its_cause() {
    for (rules, text, cause) in [
        ("ttt", "XXX\nOOO\n...", "both sides have won"),
        ("ttt", "XXX\n...\n...", "the piece counts are 3 for `x` and 0 for `o`"),
        ("ttt", "XXX\nOO.\nOO.", "`x` has a line, but the piece counts show that `o` moved after it"),
        ("ttt", "2../.../...", "the piece counts are 0 for bot 1 and 1 for bot 2"),
        ("c4", &format!("{}...O...\n.......\n..OXX..", ".......\n".repeat(3)), "column 3, row 3 floats"),
        ("ttt", "[[1 0]\n [0 2]\n [0 0]]", "3 rows of 2 cells, and this game has 3 of 3"),
        ("ttt", "[[1 0 2]\n [0 7 0]\n [0 1 2]]", "cell 5, `7`"),
        ("ttt", "[[1 0 2]\n [0 1 2]", "not a whole list"),
        ("ttt", "[[[1 0 0]\n  [0 0 0]\n  [0 0 0]]\n\n [[0 0 0]\n  [0 0 0]\n  [0 0 0]]]", "so it is not one board"),
        ("ttt", "[[1, 2, 0], [1, -1, 0], [0, 0, 0]]", "only two sides"),
        ("ttt", "X O ~\n~ ~ ~\n~ ~ ~", "`# free: SYMBOL` or with --free SYMBOL"),
        ("ttt", "0 0 0\n1 0 2", "the board has 2 rows"),
        ("ttt", "| | | |\n| | | |\n| | | |\n|X| | |", "the board has 4 rows"),
        ("ttt", "X . .\n. O\n. . X", "`. O` is not a row of 3 cells"),
        ("ttt", "{\"board\": \"x........\", \"inarow\": 4}", "`inarow` is 4, and in this game it is 3"),
        (
            "c4",
            "  0 1 2\n0 X . .\n1 . O .\n2 . . X",
            "3 rows of 3 cells, and this game has 6 of 7; if it is of another game",
        ),
        ("c4", &format!("{}0 0 1 2 1 0 0 0", "0 0 0 0 0 0 0 0\n".repeat(5)), "6 rows of 8 cells"),
    ] {
        let ran = solve(&format!("--rules {rules}"), text).with_status(1);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{text}");
        assert_contains(&ran.stderr, cause);
    }
    for numbers in ["1 0 0\n0 2 0\n0 0 1", "100\n020\n001", "[1,0,0,0,2,0,0,0,1]"] {
        assert_contains(&refusal("", numbers), "as a board of another size");
    }
}

#[test]
fn text_with_no_board_in_it_is_never_passed_over() {
    assert_contains(&solve("--notation board", "My board:\n").with_status(1).stderr, "neither moves nor a board");
    assert_eq!(boards("ttt", "x..\n.o.\n..x\nIt fails for XO..X...O too:\nx..\n.o.\n..x"), [DIAGONAL, "!", DIAGONAL]);
    let labels = " 0 1 2 3 4 5 6 7 8 91011121314\n";
    assert_eq!(boards("gomoku", &(labels.to_owned() + &" + + +\n".repeat(15))), ["!"]);
}

#[test]
fn another_symbol_may_be_free() {
    assert_contains(&refusal("--rules ttt", "[[1 0 0] [-1 1 1] [-1 -1 -1]]"), "with `-1` as a free cell");
    assert_eq!(boards("ttt", "# free: -1\n[[1 0 0] [-1 1 1] [-1 -1 -1]]"), ["122/.11/..."]);
    assert_eq!(boards("ttt", "# free: 2\n2,2,2,2,1,2,2,2,2"), [".../.1./..."]);
}

#[test]
fn a_client_that_sends_a_board_and_waits_gets_its_answer() {
    for board in [DIAGONAL, "[1, 0, 0, 0, 2, 0, 0, 0, 1]", "[[1 0 0]\n [0 2 0]\n [0 0 1]]", "x..\n.o.\n..x\n"] {
        let mut solver = Live::start(&["solve", "--rules", "ttt"]);
        for _ in 0..2 {
            solver.send(format!("{board}\n"));
            assert!(solver.line().ends_with(" 0"), "{board}");
        }
    }
}

#[test]
fn the_protocol_takes_signs_and_colours() {
    for (game, word, board) in [
        ("ttt", "x../.O./__x", DIAGONAL),
        ("ttt first=o", "o../.x./..o", DIAGONAL),
        ("c4 rows=1 first=red", "ryR....", "121...."),
        ("c4 rows=1", "xox....", "121...."),
    ] {
        assert_eq!(last_line(&format!("new {game}\nposition board={word}\nboard")), board);
    }
    assert_contains(&last_line("new ttt\nposition board=o../.../..."), "give `new` the key first=o");
}

type Writer<'a> = &'a dyn Fn(&Game) -> String;

fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.below(choices.len())]
}

fn symbols_of(game: &Game, symbols: [&'static str; 3]) -> Vec<Vec<&'static str>> {
    let (rules, board) = (game.rules(), game.board());
    let symbol = |column, row| symbols[board.piece(Cell { column, row }).map_or(0, |side| side.number().into())];
    (0..rules.rows()).map(|row| (0..rules.columns()).map(|column| symbol(column, row)).collect()).collect()
}

fn any_game(rng: &mut Rng, rules: Rules) -> Game {
    let length = 1 + rng.below(rules.columns() * rules.rows());
    rng.game(rules, length)
}

/// The board of each entry of `text`, with no time spent on its score.
fn read(kind: Kind, text: &str) -> Vec<String> {
    let ran = solve(&format!("--json --weak --ms 1 --hash 1 --rules {}", kind.name()), text);
    assert_ne!(ran.status, 2, "{text}\n{}", ran.stderr);
    ran.stdout.lines().map(|row| row.parse::<Value>().unwrap()["board"].as_str().unwrap_or("!").to_owned()).collect()
}

#[test]
fn any_mix_of_symbols_bars_rules_and_labels_is_read() {
    let mut rng = Rng::new(1);
    for _ in 0..sized(40, 300) {
        let kind = *pick(&mut rng, &[Kind::TicTacToe, Kind::ConnectFour]);
        let symbols =
            *pick(&mut rng, &[[".", "X", "O"], [" ", "X", "O"], ["_", "x", "o"], ["0", "1", "2"], ["⬜", "❌", "⭕"]]);
        let styles = [
            ["|", "|", "|"],
            [" ", " | ", ""],
            ["│ ", " │ ", " │"],
            ["[", "][", "]"],
            ["['", "', '", "']"],
            ["| ", " ", " |"],
            ["", " ", ""],
        ];
        let [left, between, right] = *pick(&mut rng, &styles[..styles.len() - usize::from(symbols[0] == " ")]);
        let (rule, first_label) = (*pick(&mut rng, &["", "-----------\n", "+---+---+---+\n"]), rng.below(4));
        let (labels_at, title) = (rng.below(3), *pick(&mut rng, &["", "Current board:\n"]));
        let games = [(); 3].map(|()| any_game(&mut rng, Rules::standard(kind)));
        let drawing = |game: &Game| {
            let label = |row: usize| if first_label < 2 { format!("{} ", row + first_label) } else { String::new() };
            let rows = symbols_of(game, symbols).into_iter().enumerate();
            let rows = Vec::from_iter(
                rows.map(|(row, cells)| format!("{}{left}{}{right}\n", label(row), cells.join(between))),
            );
            let labels = String::from_iter((1..=game.rules().columns()).map(|column| format!("  {column}"))) + "\n";
            let [above, below] = [0, 1].map(|place| if labels_at == place { labels.as_str() } else { "" });
            format!("{title}{above}{}{below}", rows.join(rule))
        };
        let text = games.each_ref().map(drawing).join("\n");
        assert_eq!(read(kind, &text), games.map(|game| game.board().to_string()), "{text}");
    }
}

#[test]
fn every_line_of_data_gives_one_answer_or_one_error() {
    let mut rng = Rng::new(2);
    for round in 0..sized(56, 280) {
        let kind = *pick(&mut rng, &[Kind::TicTacToe, Kind::ConnectFour]);
        let rules = Rules::standard(kind);
        let names = Vec::from_iter((0..rules.columns() * rules.rows()).map(|place| format!("c{place}"))).join(",");
        let cells = |game: &Game, symbols| symbols_of(game, symbols).concat().join(",");
        let moves =
            |game: &Game, first: usize| Vec::from_iter(game.moves().iter().map(|number| (number + first).to_string()));
        let shapes: [(String, Writer); 7] = [
            (String::new(), &|game| moves(game, 1).concat()),
            ("# notation: moves\n".to_owned(), &|game| moves(game, 0).join(" ")),
            (String::new(), &|game| game.board().to_string()),
            (String::new(), &|game| format!("{{\"id\": 1, \"board\": [{}]}}", cells(game, ["0", "1", "2"]))),
            (String::new(), &|game| cells(game, [".", "x", "o"]) + ",win"),
            (format!("Boards\n{names},note\n"), &|game| cells(game, ["-", "x", "o"]) + ",\"a, b\""),
            ("id;position;note\n".to_owned(), &|game| format!("7;{};board", moves(game, 1).concat())),
        ];
        let (mut text, line_of) = shapes[round % shapes.len()].clone();
        let mut expected = Vec::new();
        for place in 0..12 {
            let game = any_game(&mut rng, rules);
            let good = line_of(&game);
            let bad = [
                good.replace(|sign: char| sign.is_ascii_digit() || sign == 'x', "?") + "z",
                "garbage".into(),
                "NA,NA,NA".into(),
                "{\"board\": [1, 0".into(),
                "n/a;;;x".into(),
                "x o".into(),
            ];
            let is_bad = place > 0 && rng.below(3) == 0;
            text.extend([
                if is_bad { pick(&mut rng, &bad) } else { &good }.as_str(),
                "\n",
                *pick(&mut rng, &["", "", "\n", "# a remark\n"]),
            ]);
            expected.push(if is_bad { "!".to_owned() } else { game.board().to_string() });
        }
        assert_eq!(read(kind, &text), expected, "{text}");
    }
}
