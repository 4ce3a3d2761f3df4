//! What is particular to Windows.

use crate::support::arena::{AMPLE, arena};
use crate::support::assert_contains;

#[test]
fn a_fair_match_is_refused_with_the_cause() {
    assert_contains(
        &arena().call("match c4 easy random --fair").with_status(2).stderr,
        "--fair is refused: only on Linux",
    );
}

#[test]
fn a_backslash_is_no_escape_and_an_apostrophe_no_quote() {
    let folder = arena();
    folder.install_bot("O'Neil/good");
    folder.install_bot("my bots/good");
    folder.write("script/run.cmd", "@..\\bots\\good.exe\r\n");
    let bots = [r"O'Neil\good.exe --fast", r#""my bots\good" --fast"#, r"'my bots\good' --slow", r"script\"];
    let arguments = ["match", "ttt", "--games", "2", "--json"].into_iter().chain(AMPLE.split(' ')).chain(bots);
    assert_contains(&folder.inarow(&Vec::from_iter(arguments)).clean(), r#""forfeits":[]"#);
}

#[test]
fn patterns_are_expanded() {
    let folder = arena();
    for shard in 1..=2 {
        folder.call(&format!("match ttt easy random --games 4 --shard {shard}/2 --out shard-{shard}.jsonl")).clean();
    }
    assert_eq!(folder.json("report shard-*.jsonl")["games"], 4);
    for name in ["ann", "bob"] {
        folder.install_bot(&format!("subs/{name}/bot"));
        folder.write(&format!("subs/{name}/habit.txt"), "good");
    }
    assert_eq!(folder.json(&format!("match ttt subs/*/ --games 2 {AMPLE}"))["bots"][1]["name"], "bob");
}

#[test]
fn a_script_is_run_by_the_interpreter_of_its_extension() {
    let folder = arena().with("mine.rb", "");
    assert_contains(&folder.call("match ttt mine.rb easy --start-ms 1000").with_status(2).stderr, "mine cannot start");
    folder.install_bot("tools/ruby");
    let mut command = assert_cmd::Command::new(crate::support::BINARY);
    command.args(["check", "ttt", "mine.rb", "--move-ms", "100000"]).env("PATH", folder.path("tools"));
    crate::support::finish(command.current_dir(folder.path("")), "").clean();
}

#[test]
fn a_connectx_agent_starts_through_a_batch_file() {
    let folder = arena().with("agent.py", "").with("tools/python.bat", "@bots\\good.exe %*\r\n");
    let mut command = assert_cmd::Command::new(crate::support::BINARY);
    command.args(["match", "c4", "connectx:agent.py", "random", "--games", "2", "--json"]).args(AMPLE.split(' '));
    let ran = crate::support::finish(command.env("PATH", folder.path("tools")).current_dir(folder.path("")), "");
    assert_contains(&ran.clean(), r#""forfeits":[]"#);
}
