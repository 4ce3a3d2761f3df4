//! The server of `inarow explore`, through plain sockets. tests/external/explore.cjs drives its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::arena::{arena, eventually};
use crate::support::{Folder, PATIENCE, assert_contains};

struct Server {
    child: Option<Child>,
    host: String,
    token: String,
}

impl Server {
    fn start(folder: &Folder, flags: &str) -> Self {
        let (mut child, mut address) = (folder.spawn(format!("explore --no-open {flags}").trim()), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let ["http:", "", host, token, "\n"] = Vec::from_iter(address.split('/'))[..] else { panic!("{address}") };
        Self { host: host.to_owned(), token: token.to_owned(), child: Some(child) }
    }

    /// In HTTP 1.0, an answer is not cut into chunks.
    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let _ = stream.write_all(
            format!("{target} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        );
        stream
    }

    fn begin(&self, name: &str, body: &Value) -> TcpStream {
        self.send(&format!("POST /{}/{name}", self.token), &format!("Host: {}\r\n", self.host), &body.to_string())
    }

    fn get(&self, name: &str) -> (u16, String) {
        answer(self.send(&format!("GET /{}/{name}", self.token), &format!("Host: {}\r\n", self.host), ""))
    }

    #[track_caller]
    fn ask(&self, name: &str, body: &Value) -> Value {
        let (status, text) = answer(self.begin(name, body));
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn refusal(&self, name: &str, body: &Value) -> String {
        let (status, text) = answer(self.begin(name, body));
        assert_eq!(status, 400, "{text}");
        text
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }
}

/// The status is 0 if the connection is closed without one.
fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    let _ = stream.read_to_string(&mut text);
    text.split_once("\r\n\r\n")
        .map_or((0, text.clone()), |(head, body)| (head[9..12].parse().unwrap(), body.to_owned()))
}

fn connect4(moves: &[usize]) -> Value {
    json!({ "rules": "connect4", "moves": moves })
}

#[test]
fn only_its_token_host_and_origin_are_admitted() {
    let folder = arena().with("secret.txt", "secret");
    let (server, other) = (Server::start(&folder, ""), Server::start(&folder, ""));
    let (Server { host, token, .. }, own) = (&server, format!("Host: {}\r\n", server.host));
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && *token != other.token);
    let page = format!("GET /{token}/");
    for (target, headers, status) in [
        (&page, format!("{own}Origin: http://{host}\r\n"), 200),
        (&page, format!("Host: localhost{0}\r\nOrigin: http://localhost{0}\r\n", &host[9..]), 200),
        (&page, "Host: 127.0.0.1:8\r\nOrigin: http://127.0.0.1:8\r\n".to_owned(), 200),
        (&page, "Host: [::1]:8\r\nOrigin: http://[::1]:8\r\n".to_owned(), 200),
        (&page, "Host: LocalHost\r\n".to_owned(), 200),
        (&format!("GET /{}/", other.token), "Host: localhost:8\r\n".to_owned(), 403),
        (&page, "Host: localhost:8\r\nOrigin: http://localhost:9\r\n".to_owned(), 403),
        (&page, "Host: example.com:8\r\nOrigin: http://example.com:8\r\n".to_owned(), 403),
        (&page, "Host: localhost.example.com:8\r\n".to_owned(), 403),
        (&page, "Host: 127.0.0.1.example.com\r\n".to_owned(), 403),
        (&page, "Host: localhost:8@example.com\r\n".to_owned(), 403),
        (&"GET /".to_owned(), own.clone(), 403),
        (&format!("GET /{}/", other.token), own.clone(), 403),
        (&format!("GET /{}/", &token[..31]), own.clone(), 403),
        (&page, String::new(), 403),
        (&page, "Host: example.com\r\n".to_owned(), 403),
        (&page, format!("{own}Host: example.com\r\n"), 403),
        (&page, format!("{own}Origin: http://{}\r\n", other.host), 403),
        (&page, format!("{own}Origin: null\r\n"), 403),
        (&format!("GET /{token}/secret.txt"), own.clone(), 404),
        (&format!("GET /{token}/../secret.txt"), own.clone(), 404),
        (&format!("GET /{token}/save"), own.clone(), 404),
    ] {
        assert_eq!(answer(server.send(target, &headers, "")).0, status, "{target} {headers}");
    }
    #[cfg(target_os = "linux")]
    {
        let port = format!(":{:04X}", host.rsplit(':').next().unwrap().parse::<u16>().unwrap());
        let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
        assert_contains(&table, &format!(" 0100007F{port} 00000000:0000 0A "));
    }
    assert_contains(&folder.call(&format!("explore --port {}", &host[10..])).with_status(2).stderr, "cannot listen");
    assert_contains(&folder.call("explore absent.jsonl").with_status(2).stderr, "absent.jsonl");
}

#[test]
fn a_request_is_limited_and_names_no_command_or_file() {
    let folder = arena().with("game.txt", "4453");
    let server = Server::start(&folder, "");
    let pasted = |text: &str| json!({ "rules": "connect4", "text": text });
    for (name, body, cause) in [
        ("move", json!({ "rules": "connect4", "moves": [], "level": "bots/good" }), "the levels are"),
        ("bot", json!({ "rules": "connect4", "moves": [], "bot": "bots/good" }), "no bot was named"),
        ("save", json!({ "rules": "connect4", "moves": [], "suite": "new.txt" }), "no suite was named"),
        ("paste", pasted("game.txt"), "`game.txt`"),
        ("paste", pasted("new c4 columns=10 rows=10\nautoplay perfect ms=86400000"), "are not run here"),
        ("position", connect4(&[0, 7]), "move 2 cannot be played"),
        ("position", json!({ "rules": "connect4 rows=99", "moves": [] }), "rows must be"),
        ("analyze", connect4(&[0, 1, 0, 1, 0, 1, 0]), "the game is over"),
        ("analyze", json!([1]), "malformed"),
    ] {
        assert_contains(&server.refusal(name, &body), cause);
    }
    assert!(!folder.path("started").exists() && !folder.path("new.txt").exists());
    // A server that closes with input unread may reset the connection before its answer is seen.
    assert!([0, 413].contains(&answer(server.begin("paste", &pasted(&"4453\n".repeat(500_000)))).0));
    let long_header = format!("Host: {}\r\nCookie: {}\r\n", server.host, "x".repeat(100_000));
    assert!([0, 431].contains(&answer(server.send(&format!("GET /{}/", server.token), &long_header, "")).0));
    let idle = Vec::from_iter((0..64).map(|_| TcpStream::connect(&server.host).unwrap()));
    assert_eq!(server.get("").0, 0);
    drop(idle);
    eventually(|| server.get("").0 == 200);
}

#[test]
fn scores_come_as_they_are_proved() {
    let folder = arena();
    let server = Server::start(&folder, "");
    let (_, text) = answer(server.begin("analyze", &connect4(&[3, 3, 2])));
    assert!(
        text.contains(r#"{"move":4,"outcome":"win","plies":37}"#) && text.ends_with("{\"is_complete\":true}\n"),
        "{text}"
    );
    assert_eq!(server.ask("line", &connect4(&[3, 3, 2, 0])).as_array().unwrap().len(), 3);
    assert_eq!(
        server.ask("line", &json!({ "rules": "gomoku", "moves": [112, 0, 113, 2, 114, 4] })).as_array().unwrap().len(),
        3
    );
    let review = server.ask("review", &connect4(&[3, 3, 2, 0, 4]));
    assert_eq!(
        (&review["lengths"][0], &review["lengths"][5], &review["deciding"]),
        (&json!(41), &json!(2), &Value::Null)
    );
    assert_eq!(review["mistakes"].as_array().unwrap().last().unwrap()["best"], json!([1, 4]));
}

#[test]
fn a_search_ends_with_its_own_connection_and_not_with_another_request() {
    let folder = arena();
    let server = Server::start(&folder, "--threads 1 --hash 1");
    let endless = json!({ "rules": "connect4 columns=10 rows=10", "moves": [0, 5, 0, 5, 0, 5], "is_long": true });
    let start = || {
        let mut stream = BufReader::new(server.begin("analyze", &endless));
        assert!((&mut stream).lines().any(|line| line.unwrap() == r#"{"move":0,"outcome":"win","plies":1}"#));
        stream
    };
    let mut kept = start();
    // That is more than can run at once, so each must have ended.
    (0..5).for_each(|_| drop(start()));
    assert_eq!(server.ask("analyze", &connect4(&[3]))["is_complete"], true);
    kept.get_ref().set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let mut rest = String::new();
    assert!(kept.read_to_string(&mut rest).is_err(), "{rest}");
}

#[test]
fn what_inarow_reads_can_be_pasted() {
    let folder = arena();
    let game = &folder.play("ttt easy random --games 2 --jobs 1")[0];
    let server = Server::start(&folder, "");
    for (text, rules, moves) in [
        ("445", "connect4", json!([3, 3, 4])),
        ("https://connect4.gamesolver.org/?pos=445", "connect4", json!([3, 3, 4])),
        ("position 3 3 4\nanalyze", "connect4", json!([3, 3, 4])),
        ("1212121", "connect4", json!([0, 1, 0, 1, 0, 1, 0])),
        ("new ttt\nplace 1 1", "tictactoe", json!([4])),
        ("# rules: gomoku\nh8 i9", "tictactoe columns=15 rows=15 connect=5", json!([112, 128])),
        ("(;FF[4]GM[4]CA[gbk]SZ[15]C[黑];B[hh];W[ii])", "tictactoe columns=15 rows=15 connect=5", json!([112, 128])),
        (&folder.read("last"), "tictactoe", game["moves"].clone()),
    ] {
        let read = server.ask("paste", &json!({ "rules": "connect4", "text": text }));
        assert_eq!((read["rules"].as_str(), &read["moves"]), (Some(rules), &moves), "{text}");
    }
    assert_contains(&server.refusal("paste", &json!({ "rules": "connect4", "text": "3 3" })), "`moves`");
    assert_eq!(
        server.ask("paste", &json!({ "rules": "connect4", "text": "3 3", "notation": "moves" }))["moves"],
        json!([3, 3])
    );
}

#[test]
fn a_pasted_board_gets_no_history() {
    let folder = arena();
    let server = Server::start(&folder, "--bot bots/always-column-0 --move-ms 100000 --suite suite.txt");
    let board = "......./......./......./......./...2.../...11..";
    let drawing = crate::support::replies("new c4\nposition 3 3 4");
    for (text, moves) in [
        (board, json!([])),
        (drawing.rsplit("created.\n").next().unwrap(), json!([])),
        (&format!("position board={board}\nmove 0"), json!([0])),
    ] {
        let read = server.ask("paste", &json!({ "rules": "connect4", "text": text }));
        assert_eq!((read["board"].as_str(), &read["moves"]), (Some(board), &moves), "{text}");
    }
    let after = |moves: &[usize]| json!({ "rules": "connect4", "board": board, "moves": moves });
    let review = server.ask("review", &after(&[0]));
    let [mistake] = &review["mistakes"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!((&mistake["ply"], &mistake["best"]), (&json!(0), &json!([2, 5])));
    assert_eq!((&review["starter"], &review["outlook"]), (&json!(1), &json!("21")));
    let commands = server.ask("position", &after(&[0]))["commands"].as_str().unwrap().to_owned();
    assert_eq!(crate::support::last_line(&(commands + "board")), board.replace("...11..", "2..11.."));
    assert_eq!(server.ask("bot", &after(&[1]))["move"], 0);
    assert_contains(server.ask("save", &after(&[1])).as_str().unwrap(), "1 position added");
    assert_contains(&folder.read("suite.txt"), "3 3 4 1  #");
}

#[test]
fn a_pasted_board_may_be_finished_but_not_impossible() {
    let folder = arena();
    let server = Server::start(&folder, "");
    let pasted = |text: &str| json!({ "rules": "tictactoe", "text": text });
    for (board, winner, line) in [("xxx/oo./...", json!(0), json!([0, 1, 2])), ("xox/xoo/oxx", Value::Null, json!([]))]
    {
        let view = server.ask("position", &server.ask("paste", &pasted(board)));
        assert_eq!([&view["turn"], &view["game"]["winner"], &view["game"]["line"]], [&Value::Null, &winner, &line]);
    }
    let view = server.ask("position", &server.ask("paste", &pasted("o../.../...")));
    assert_eq!((&view["turn"], &view["board"]["bots"][1]["name"]), (&json!(1), &json!("X")));
    assert_eq!(view["commands"], "new tictactoe first=o\nposition board=1../.../...\n");
    for board in ["xxx/x../...", "xxx/ooo/..."] {
        let cause = server.refusal("paste", &pasted(board));
        assert_contains(&folder.call_with("solve --rules tictactoe", board).stderr, &cause);
    }
}

#[test]
fn a_given_opening_is_not_reviewed() {
    let folder = arena().with("opening", "0 1");
    folder.play("ttt perfect random --games 1 --openings opening");
    let server = Server::start(&folder, "");
    let mut game = server.ask("paste", &json!({ "rules": "ttt", "text": folder.read("last") }));
    assert_eq!((&game["opening"], &server.ask("review", &game)["mistakes"]), (&json!(2), &json!([])));
    game["opening"] = json!(0);
    assert_eq!(server.ask("review", &game)["mistakes"][0]["ply"], 1);
}

#[test]
fn it_follows_a_record_and_adds_to_the_suite() {
    let folder = arena().with("notes.txt", "my notes");
    folder.call("match ttt easy random --games 2 --out record").clean();
    let server = Server::start(&folder, "record --suite suite.txt");
    let version = server.ask("version", &json!({}));
    assert_contains(&server.get("").1, "2 games, ");
    folder.call("match ttt easy random --games 4 --out record --resume").clean();
    folder.write("record", folder.read("record") + r#"{"type":"game","ind"#);
    assert_ne!(server.ask("version", &json!({})), version);
    for part in ["4 games, ", r#"data-rewrites="0""#] {
        assert_contains(&server.get("").1, part);
    }
    assert_contains(&server.get("board").1, r#""home":"tictactoe""#);
    for added in ["1 position added, 1 in all", "0 positions added, 1 in all"] {
        assert_contains(server.ask("save", &json!({ "rules": "ttt", "moves": [4, 1] })).as_str().unwrap(), added);
    }
    assert_contains(&server.refusal("save", &connect4(&[3])), "the suite is for `tictactoe`");
    assert_eq!(folder.json("grade ttt perfect --suite suite.txt")["answers"][0]["moves"], json!([4, 1]));
    for suite in ["notes.txt", "record"] {
        folder.call(&format!("explore record --suite {suite}")).with_status(2);
    }
    assert_eq!(folder.read("notes.txt"), "my notes");
}

#[test]
fn a_record_that_is_replaced_or_deleted_leaves_no_game_on_show() {
    let folder = arena();
    folder.call("match ttt easy random --games 4 --out whole").clean();
    folder.call("match c4 random easy --games 2 --out other").clean();
    let whole = folder.read("whole");
    folder.write("record", String::from_iter(whole.split_inclusive('\n').take(3)));
    let server = Server::start(&folder, "record");
    let assert_shows = |parts: &[&str]| parts.iter().for_each(|part| assert_contains(&server.get("").1, part));
    folder.write("record", &whole);
    assert_shows(&["4 games, ", r#"data-rewrites="0""#]);
    folder.write("record", folder.read("other"));
    assert_shows(&["2 games, ", r#"data-rewrites="1""#, r#""new":"new connect4""#]);
    std::fs::remove_file(folder.path("record")).unwrap();
    assert_shows(&["No games to show", "cannot read record"]);
    folder.write("record", "<b>notes");
    assert_shows(&["No games to show", "none of the files that hold games"]);
    folder.write("record", &whole);
    assert_shows(&["4 games, ", r#"data-rewrites="2""#]);
}

#[test]
fn a_bot_says_what_it_thinks_or_why_it_has_failed() {
    let folder = arena();
    let server = Server::start(&folder, "--bot bots/optimist --move-ms 100000");
    assert_eq!(server.ask("bot", &connect4(&[0; 6])), json!({ "move": 1, "info": r"score=4 note=<b>\u{1b}[2J" }));
    assert_contains(&server.refusal("bot", &json!({ "rules": "ttt", "moves": [] })), "was started for `connect4`");
    let server = Server::start(&folder, "--bot bots/always-column-0 --move-ms 100000");
    assert_eq!(server.ask("bot", &connect4(&[0; 6]))["reason"], "illegal");
    assert_eq!(server.ask("bot", &connect4(&[]))["move"], 0);
    assert_contains(&folder.call("explore --bot ./absent").with_status(2).stderr, "absent cannot start");
}

#[cfg(unix)]
#[test]
fn an_edited_bot_answers_with_its_new_code() {
    let bot = |column: &str| {
        format!(
            "#!/bin/sh\necho >>starts; . ./imported.sh\nwhile read -r word _; do case $word in hello) echo ready;; turn) echo move {column};; esac; done\n"
        )
    };
    let folder = arena().with("bot.sh", bot("1")).with("imported.sh", "column=5");
    folder.shell("chmod +x bot.sh").clean();
    let server = Server::start(&folder, "--bot ./bot.sh --move-ms 100000");
    let (ask, starts) = (|moves| server.ask("bot", &connect4(moves))["move"].clone(), || folder.read("starts").len());
    assert_eq!(ask(&[]), 1);
    let before = starts();
    assert_eq!((ask(&[1, 0]), starts()), (json!(1), before));
    folder.write("bot.sh", bot("$column"));
    assert_eq!(ask(&[1, 0, 1, 0]), 5);
    folder.write("imported.sh", "column=6");
    assert_eq!(ask(&[1, 0, 1, 0]), 6);
    folder.write("bot.sh", "#!/bin/sh\nexit 3");
    assert_contains(&server.ask("bot", &connect4(&[]))["detail"].to_string(), "status 3");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_bot_behind() {
    let folder = arena();
    let mut server = Server::start(&folder, "--bot bots/stubborn-child --move-ms 100000");
    let _waiting = server.begin("bot", &connect4(&[]));
    folder.wait_for_file("waiting");
    assert_eq!(folder.signal(server.child.take().unwrap(), "INT").status, 130);
    folder.assert_none_left_running();
}
