//! `stop` and `analyze partial`. The searches here would take far longer than the tests wait.

use std::thread::sleep;
use std::time::Duration;

use crate::support::live::Live;
use crate::support::{BINARY, Folder, assert_contains, last_line, replies};

const HUGE: &str = "new connect4 columns=10 rows=10\n";

fn engine(setup: &str) -> Live {
    let mut engine = Live::start(&["--format", "framed"]);
    engine.send(setup);
    setup.lines().for_each(|_| drop(engine.reply()));
    engine
}

#[test]
fn stop_ends_each_kind_of_search_whenever_it_comes() {
    for setup in [HUGE, "new gomoku\nmove 112\n", "new connect4 columns=12 rows=12 connect=5\n"] {
        let mut engine = engine(setup);
        for (command, ending) in [
            ("solve", "error unsolved"),
            ("analyze weak", "error unsolved"),
            ("pv", "error unsolved"),
            ("best perfect", "ok"),
            ("analyze partial", "ok"),
        ] {
            for pause in [0, 40] {
                engine.send(format!("{command} ms=86400000\n"));
                sleep(Duration::from_millis(pause));
                engine.send("\n# enough\r\n STOP\n");
                assert_eq!(
                    (engine.reply().pop().unwrap(), engine.reply()),
                    (ending.to_owned(), vec!["ok".to_owned()]),
                    "{command}"
                );
            }
        }
        engine.send("autoplay perfect ms=86400000\nstop\nturn\n");
        assert_eq!([0; 3].map(|_| engine.reply())[2], ["none", "ok"]);
    }
}

#[test]
fn at_any_other_time_it_does_nothing() {
    let hard = "new c4\nposition 3 3 3 3 3 0 0 0 6 6 6 1 5\n";
    assert_eq!(last_line(&format!("stop\n{hard}stop\nanalyze\nturn\nstop\nsolve")), last_line(&format!("{hard}solve")));
    // Neither a later `stop` nor the end of the input interrupts a search.
    for rest in ["turn\nstop\n", "stop now\n", ""] {
        assert_contains(&replies(format!("{HUGE}solve ms=100\n{rest}")), "no proof after 100 ms");
    }
    let mut engine = engine(HUGE);
    engine.send("solve ms=50\n");
    engine.reply();
    engine.send("stop\nsolve ms=60\n");
    engine.reply();
    assert_contains(&engine.reply()[0], "after 60 ms");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "long; .ci/run runs it"]
fn reading_ahead_takes_bounded_memory() {
    let mut engine = engine("new connect4 columns=12 rows=12 connect=5\n");
    engine.send("solve ms=300\n");
    engine.reply();
    let before = engine.peak_kilobytes();
    engine.send(format!("solve ms=300\n{}turn\n", "# a comment\n".repeat(10_000_000)));
    assert_eq!([0; 2].map(|_| engine.reply())[1], ["1", "ok"]);
    assert!(engine.peak_kilobytes() < before + 70_000);
}

#[test]
fn a_partial_analysis_gives_what_is_proved() {
    for script in ["new c4\nposition 3 3 2 4 4 4 4 1 0 0 5 5 6", "new ttt\nmove 1", "new ttt columns=4 rows=4\nmove 0"]
    {
        for weak in ["", "weak"] {
            assert_eq!(
                replies(format!("{script}\nanalyze partial {weak}")),
                replies(format!("{script}\nanalyze {weak}"))
            );
        }
    }
    let output = replies(format!("{HUGE}position 9 5 9 5 9 5\nanalyze partial ms=500"));
    assert!(output.ends_with("\n8 loss 2\n9 win 1\n") && output.contains("\n5 unknown\n"), "{output}");
    let json = last_line("new gomoku\nposition 220 0 221 2 222 4 223 6\nformat json\nanalyze weak partial ms=1");
    assert_contains(&json, r#"{"move":224,"outcome":"win","plies":null}"#);
    assert_contains(&json, r#""outcome":"unknown","plies":null}"#);
}

#[test]
fn a_script_means_the_same_in_a_pipe_a_run_and_a_test() {
    let script = format!(
        "{HUGE}solve ms=86400000 #? Error: unsolved\n\n# enough\nSTOP\nturn #? 1\nnew ttt\nsolve #? draw\nturn\nstop\n"
    );
    let piped = replies(&script);
    assert_contains(&piped, "as the search was stopped");
    let folder = Folder::new().with("a.moves", &script).with("a.golden", &piped);
    assert_eq!(folder.inarow(&["run", "a.moves"]).clean(), piped);
    folder.inarow(&["test", "--exact", "a.moves"]).clean();
    assert_contains(&folder.inarow(&["test", "--update", "a.moves"]).with_status(1).stdout, "this search was stopped");
    // With `--echo` its output is not inarow's own, so the script is run again up to each assertion.
    let program = format!("\"{BINARY}\" --echo");
    let unpinned = Folder::new().with("a.moves", &script);
    unpinned.inarow(&["test", "a.moves", "--timeout-ms", "100000", "--program", &program]).clean();
}
