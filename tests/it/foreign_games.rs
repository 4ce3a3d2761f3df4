//! Games from other tools' files, in `review`, `replay` and `report`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::arena::with_files;
use crate::support::{Ran, assert_contains, last_line, utf16};

#[test]
fn each_kind_of_file_gives_its_game() {
    let folder = with_files();
    for (file, moves, winner) in [
        ("episode.json", "3 3 4 4 5 5 6", "north"),
        ("digits.txt", "2 2 3 3 4 4 5", "bot1"),
        ("five.psq", "109 0 110 2 111 4 112 6 113", "bot1"),
        ("five.sgf", "112 127 113 128 114 129 115 111 116", "ash"),
    ] {
        let script = folder.call(&format!("replay files/games/{file}")).clean();
        assert_eq!(last_line(&(script.clone() + "history")), moves);
        let summary = folder.json(&format!("report files/games/{file}"));
        assert_eq!((&summary["bots"][0]["name"], &summary["bots"][0]["wins"]), (&json!(winner), &json!(1)));
        folder
            .write("wide", utf16(&folder.read(&format!("files/games/{file}")).replace('\n', "\r\n"), u16::to_le_bytes));
        assert_eq!(folder.json("report wide"), summary);
        folder.write("script", script);
        assert_eq!(folder.json("report script")["bots"][0]["wins"], 1);
    }
}

#[test]
fn a_review_names_moves_as_they_came() {
    let folder = with_files();
    let reviews =
        ["44536627", "3 3 4 2 5 5 1 6", "d1d2e1c1f1f2b1g1"].map(|game| folder.call_with("review -", game).clean());
    assert_snapshot!(reviews.join("\n"));
    assert_eq!(folder.json("review files/games/digits.txt")["games"][0]["mistakes"][0]["move"], 2);
    folder.call("report files/games/digits.txt files/games/episode.json --html page").clean();
    assert_contains(&folder.read("page"), r#""names":["3","3","4","4","5","5","6"]"#);
}

#[test]
fn a_bad_line_is_named_and_the_other_games_are_read() {
    let folder = with_files()
        .with("lines", "4455667\n4499\n\n445\n")
        .with("script", "new c4\nmove 3\nmove 9\nnew ttt\nmove 4\nnew c4\nposition board=......./......./......./......./......./...12..\nmove 3\n");
    let ran = folder.call("report lines script --json").with_status(1);
    let summary: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (&summary["games"], &summary["bots"][0]["wins"], &summary["bots"][0]["draws"]),
        (&json!(4), &json!(1), &json!(0))
    );
    assert_eq!(summary["warnings"], json!(["Unfinished, and so not in the standings: 3 games."]));

    let episode = folder.read("files/games/episode.json");
    let mut messages = ran.stderr;
    for (content, flags) in [
        (&b"\x1f\x8b\x08\0\0"[..], ""),
        (b"Dear diary,", ""),
        (br#"{"board": [0]}"#, ""),
        (&episode.as_bytes()[..500], ""),
        (episode.replacen(r#""action": 4"#, r#""action": 1"#, 1).as_bytes(), ""),
        (episode.replace("inarow", "size").as_bytes(), ""),
        (b"Piskvorky 15x15, 8:8, 0\n1,1,0\n1,1,0\n", ""),
        (b"445\n", "--notation board"),
        (format!("```json\n{episode}```").as_bytes(), ""),
    ] {
        folder.write("bad", content);
        messages += &folder.call(&format!("review bad {flags}")).with_status(2).stderr;
    }
    assert_snapshot!(messages);
}

/// Each bot's name, wins, draws and forfeits.
fn standings(summary: &Value) -> Vec<String> {
    let row =
        |bot: &Value| format!("{} {} {} {}", bot["name"].as_str().unwrap(), bot["wins"], bot["draws"], bot["forfeits"]);
    summary["bots"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn gomocups_forfeits_and_early_draws_are_in_the_standings() {
    let folder = with_files();
    for (file, reason) in [("no-answer", "no answer"), ("taken-cell", "illegal")] {
        let text = folder.read(&format!("files/games/{file}.psq"));
        for result in ["1,Free", "2,Free"] {
            folder.write("game", text.replace("1,Free", result));
            let summary = folder.json("report game");
            assert_eq!(standings(&summary), ["ASH.zip 0 0 1", "BIRCH.zip 1 0 0"]);
            assert_eq!(summary["forfeits"][0]["reason"], reason);
        }
    }
    assert_contains(&folder.call("report game").clean(), "its move `9,9,1311` cannot be played: the cell is occupied");
    folder.write("draw", folder.read("files/games/no-answer.psq").replace("1,Free", "0,Free"));
    assert_eq!(standings(&folder.json("report draw")), ["ASH.zip 0 1 0", "BIRCH.zip 0 1 0"]);
    for file in ["game", "draw"] {
        folder.write("game.moves", folder.call(&format!("replay {file}")).clean());
        folder.call("test game.moves").clean();
    }
}

#[test]
fn the_organisers_stones_are_not_judged() {
    let folder = with_files();
    let text = folder.read("files/games/given-opening.psq");
    for text in [text.clone(), text.replace("7,8,0", "7,8,4").replace("13,2,0", "13,2,1")] {
        folder.write("game", text);
        assert_eq!(folder.call("replay game").clean().matches("# opening").count(), 8);
        let review = folder.json("review game");
        assert_eq!((&review["games"][0]["missed_wins"], &review["games"][0]["mistakes"]), (&json!([]), &json!([])));
        assert_eq!(folder.json("report game")["bots"][1]["mean_ms"], 1037.0);
    }
}

#[test]
fn a_league_with_other_rules_is_refused() {
    let folder = with_files();
    for (league, rule) in [("Renju", "plays renju"), ("Standard1", "exactly five"), ("CARO", "plays caro")] {
        folder.write("game", folder.read("files/games/renju.psq").replace("Renju", league));
        assert_contains(&folder.call("review game").with_status(2).stderr, rule);
    }
    folder.write("game", folder.read("files/games/given-opening.psq").replace("2,Free", "0,Free"));
    assert_contains(&folder.call("report game").with_status(2).stderr, "the result is a draw, but the moves make five");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_list_is_one_error_in_little_memory() {
    let (start, zeros) = (r#"{"configuration":{"columns":7,"rows":6,"inarow":4},"steps":["#, "0,".repeat(1 << 20));
    let objects = r#"{"a":0},"#.repeat(1 << 20);
    for text in [format!(r#"["steps",{zeros}0]"#), format!("{start}{zeros}0]}}"), format!("{start}{objects}0]}}")] {
        let ran = with_files().with("long", text).shell("ulimit -v 300000; inarow report long").with_status(2);
        assert!(ran.stderr.lines().count() <= 3 && ran.stderr.ends_with("no game could be read\n"), "{}", ran.stderr);
    }
}

#[test]
fn a_file_that_is_named_twice_counts_once() {
    let folder = with_files();
    for file in ["episode.json", "digits.txt", "five.psq"] {
        assert_eq!(folder.json(&format!("report files/games/{file} ./files/../files/games/{file}"))["games"], 1);
    }
}

#[test]
fn a_file_that_is_no_game_yields_no_games() {
    let folder = with_files();
    let moves = folder.read("files/games/old-format.rec").replace("ash\nbirch\n", "");
    let folder = folder.with("triples", moves).with("column", "4\n4\n5\n").with("diary", "2024 was good\n44\n");
    for (call, cause) in [
        ("files/games/old-format.rec --rules gomoku", "it is none of the files that hold games: a match record,"),
        ("diary", "it is none of the files"),
        ("triples --rules gomoku", "one move on each line"),
        ("column", "one move on each line"),
    ] {
        for command in ["report", "review"] {
            let ran = folder.call(&format!("{command} {call}")).with_status(2);
            assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
            assert_contains(&ran.stderr, cause);
        }
    }
    assert_eq!(folder.json("report column --notation digits")["games"], 3);
    assert_contains(&folder.call("review files/positions/link.txt").clean(), "position digits=44");
}

#[test]
fn sgf_gives_its_openings_times_and_results() {
    let folder = with_files();
    let summary = folder.json("report files/games/league.sgf");
    let (ash, birch) = (&summary["bots"][0], &summary["bots"][1]);
    assert_eq!([&ash["wins"], &ash["draws"], &birch["forfeits"], &birch["mean_ms"]], [2.0, 1.0, 1.0, 30.0]);
    let review = folder.json("review files/games/league.sgf --game 0 --solve-ms 1");
    assert_eq!(review["games"][0]["unknown"][0], 2, "the opening is not judged");

    // The main line is each first variation, however deep, and a comment may hold anything.
    let nested = format!(
        "(\n;GM[4]SZ[9:8]C[a \\] and a # )];B[aa]{};W[bb]{}(;W[cc]))",
        "(".repeat(200_000),
        ")".repeat(200_000)
    );
    assert_eq!(last_line(&(folder.call_with("replay -", nested).clean() + "history")), "0 10");
}

#[test]
fn sgf_that_cannot_be_judged_is_refused_with_its_cause() {
    let games = [
        "(;GM[1]SZ[19];B[dd])",
        "(;GM[4]RU[4]SZ[15];B[hh])",
        "(;GM[4];B[hh])",
        "(;GM[4]SZ[15]AB[aa][bb];W[hh])",
        "(;GM[4]SZ[15];B[hh];B[ii])",
        "(;GM[4]SZ[15];B[hh];W[hh])",
        "(;GM[4]SZ[15];B[hh];W[])",
        "(;GM[4]SZ[15]RE[W+1];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])",
        "(;GM[4]SZ[15]RE[soon];B[hh])",
        "(;GM[4]SZ[15];B[hh];W[tt])",
        "(;GM[4]SZ[15];B[hh];W[HH])",
        "(;GM[4]SZ[15];B[hh];W[h8])",
        "(;GM[4]SZ[15]RE[B+];b[hh])",
        "(;GM[4]SZ[15]CA[Klingon]PB[Zoë]PW[b];B[hh])",
        "(;GM[4]SZ[15];B[hh])",
        "(;GM[4]SZ[15];B[hh]",
    ];
    let ran = with_files().call_with("report - --json", games.join("\n")).with_status(1);
    assert_eq!(ran.stdout.parse::<Value>().unwrap()["games"], 1);
    assert_snapshot!(ran.stderr);
}

#[test]
fn sgf_is_read_as_its_standard_says() {
    let folder = with_files();
    for (file, ending) in [
        ("freestyle", "a vs b, a won in 9 moves"),
        ("softbreak", "Alexander vs bob, Alexander won in 9 moves"),
        ("tesuji", "a vs b, a won by forfeit (timeout) after 3 moves"),
        ("ff3", "a vs b, a won in 9 moves"),
    ] {
        let text = folder.read(&format!("files/games/{file}.sgf"));
        for line_end in ["\n", "\r\n", "\r"] {
            assert_contains(&folder.call_with("replay -", text.replace('\n', line_end)).clean(), ending);
        }
    }
    let wide = folder.call_with("replay -", "(;GM[4]SZ[32];B[zA];W[Fa];B[tt])").clean();
    assert_eq!(last_line(&(wide + "history")), format!("{} 31 {}", 26 * 32 + 25, 19 * 32 + 19));
}

#[test]
fn sgf_names_are_in_the_character_set_of_their_game() {
    let folder = with_files();
    assert_eq!(
        standings(&folder.json("report files/games/latin-1.sgf")),
        ["Möller 1 0 0", "ann 0 0 0", "Müller 1 0 0"]
    );
    let game = |label: &str, name: &[u8]| {
        [b"(;GM[4]SZ[15]PB[", name, format!("]PW[ann]{label}RE[B+R];B[hh])\n").as_bytes()].concat()
    };
    // The second bytes in Shift JIS are those of `\` and `]`.
    let games = [
        game("", "Zoë".as_bytes()),
        game("CA[Shift_JIS]", b"\x95\x5c\x95\x5d"),
        game("CA[gb2312]", b"\xcd\xf5"),
        game("CA[windows-1251]", b"\xcd\xf5"),
        game("CA[Klingon]", b"Worf"),
        game("CA[UTF-8]", b"M\xf6ller"),
    ];
    let names = |ran: Ran| {
        Vec::from_iter(
            standings(&ran.stdout.parse().unwrap()).iter().map(|row| row.split(' ').next().unwrap().to_owned()),
        )
    };
    let ran = folder.call_with("report - --json", games.concat()).with_status(1);
    assert_contains(&ran.stderr, "<stdin>:6: the name in PB cannot be decoded");
    assert_eq!(names(ran), ["Zoë", "ann", "表評", "王", "Нх", "Worf"]);
    let resaved = String::from_utf8(game("CA[ISO-8859-1]", "Zoë".as_bytes())).unwrap();
    for bytes in [format!("\u{feff}{resaved}").into_bytes(), utf16(&resaved, u16::to_be_bytes)] {
        assert_eq!(names(folder.call_with("report - --json", bytes).with_status(0)), ["Zoë", "ann"]);
    }
}

#[test]
fn a_resignation_or_an_adjudication_is_no_forfeit() {
    let folder = with_files();
    for (result, ending, forfeits) in [
        ("RE[B+R]", "by resignation", 0),
        ("RE[B+Resign]", "by resignation", 0),
        ("RE[B+1]TE[Black win by adjudication]", "by adjudication", 0),
        ("RE[b+time]", "by forfeit (timeout)", 1),
        ("RE[B+T]TE[Black wins]", "by forfeit (timeout)", 1),
        ("RE[B+F]", "by forfeit (no answer)", 1),
    ] {
        folder.write("game", format!("(;GM[4]SZ[15]PB[a]PW[b]{result};B[hh])"));
        assert_eq!(standings(&folder.json("report game")), ["a 1 0 0".to_owned(), format!("b 0 0 {forfeits}")]);
        folder.write("game.moves", folder.call("replay game").clean());
        assert_contains(&folder.read("game.moves"), &format!("a won {ending} after 1 move"));
        folder.call("test game.moves").clean();
    }
}

/// The first player wins in column `won`, while the second fills column `idle`.
fn won_game(won: usize, idle: usize) -> String {
    format!("{}{won}\n", format!("{won}{idle}").repeat(3))
}

#[test]
fn repeated_games_are_discounted() {
    let folder = with_files();
    let report = |games: &str| folder.call_with("report - --json", games).clean().parse::<Value>().unwrap();
    let six = String::from_iter((2..8).map(|idle| won_game(1, idle)));
    let (once, repeated) = (report(&six), report(&six.repeat(40)));
    for figure in ["samples", "elo_low", "los"] {
        assert_eq!(repeated["pairings"][0][figure], once["pairings"][0][figure]);
    }
    assert_eq!([&once["pairings"][0]["samples"], &repeated["pairings"][0]["wins"]], [6.0, 240.0]);
    let warning = "234 of 240 games repeat another, move for move, so the figures count 240 games as 6.";
    assert_eq!([&once["warnings"], &repeated["warnings"]], [&json!([]), &json!([warning])]);

    // A few copies are taken as chance.
    let twelve = six.clone() + &String::from_iter((1..7).map(|idle| won_game(7, idle)));
    let samples = |games: String| report(&games)["pairings"][0]["samples"].as_f64().unwrap().round();
    assert_eq!([samples(twelve.clone() + &won_game(1, 2)), samples(twelve + &six)], [13.0, 12.0]);
}

#[test]
fn so_are_different_games_whose_opening_decides_them() {
    let games = |mark: &str| {
        let game = |(opening, result): (&str, &str), reply: char| {
            format!("(;GM[4]SZ[15]RE[{result}];B[{opening}]C[{mark}];W[{reply}a])\n")
        };
        let openings = [("hh", "B+R"), ("hi", "B+R"), ("hj", "W+R"), ("hk", "W+R")];
        String::from_iter(openings.into_iter().flat_map(|opening| ('a'..='j').map(move |reply| game(opening, reply))))
    };
    let samples = |mark: &str| {
        let summary = with_files().call_with("report - --json", games(mark)).clean().parse::<Value>().unwrap();
        summary["pairings"][0]["samples"].as_f64().unwrap().round()
    };
    assert_eq!([samples(""), samples("opening move")], [40.0, 3.0]);
}
