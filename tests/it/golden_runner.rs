//! `inarow test`.

use insta::assert_snapshot;

use crate::support::{Folder, Ran, assert_contains, replies, utf16};

const SCRIPT: &str = "new connect4 columns=4 rows=1\nmove 0\nmvoe\nstatus\n";

fn check(script: &str, golden: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    Folder::new().with("a.moves", script).with("a.golden", golden).inarow(&[&["test", "a.moves"], flags].concat())
}

#[test]
fn what_editors_and_upgrades_change_is_ignored_unless_exact() {
    let golden = replies(SCRIPT);
    check(SCRIPT, &golden, &["--exact"]).clean();
    let forms: Vec<Vec<u8>> = vec![
        golden.replace('\n', "\r\n").into(),
        golden.replace('\n', "\r").into(),
        golden.replace(" \n", "\n").into(),
        golden.replace('\n', " \t\n").into(),
        golden.trim().into(),
        format!("\n\n{golden}\n \n\x1a").into(),
        format!("\u{feff}{golden}").into(),
        utf16(&golden, u16::to_le_bytes),
        golden.replace("is not a command", "is unheard of").into(),
    ];
    for form in forms {
        check(SCRIPT, &form, &[]).clean();
        check(SCRIPT, &form, &["--exact"]).with_status(1);
    }
}

#[test]
fn a_difference_is_shown_with_its_command() {
    let golden = replies(SCRIPT);
    let goldens = [
        golden.replace("|Y| |", "| |Y|"),
        golden.replace("unknown_command", "no_game"),
        golden.replace("IN_PROGRESS\n", ""),
        format!("{golden}\nDRAW\x1b\n"),
        golden.replace("IN_PROGRESS", "  IN_PROGRESS"),
        golden.replace("IN_PROGRESS", "\nIN_PROGRESS"),
    ];
    let reports: String = goldens.iter().map(|golden| check(SCRIPT, golden, &[]).with_status(1).stdout).collect();
    assert_snapshot!(reports + &check(SCRIPT, golden.replace(" \n", "\n"), &["--exact"]).with_status(1).stdout);
    check(SCRIPT, "", &[]).with_status(1);
}

#[test]
fn json_is_compared_by_the_goldens_keys() {
    let script = "format json\nshow\nnew ttt";
    let golden = r#"{"ok":true}
{"text": "Error: no_game: in other words\n", "ok": false}
{"state":{"turn":1,"moves":[]}}"#;
    check(script, golden, &[]).clean();
    for (right, wrong, cause) in [
        ("\"turn\":1", "\"turn\":2", "a.golden:3: the key `state.turn` is `1`, not `2`"),
        ("turn", "torn", "the reply has no key `state.torn`"),
        ("[]", "[0]", "the key `state.moves` is `[]`, not `[0]`"),
        ("\"moves\":[]", "\"legal\":[0,1,2,3,4,5,6,7,9]", "the key `state.legal[8]` is `8`, not `9`"),
        ("no_game", "occupied", "a.golden:2: the key `text` is"),
    ] {
        assert_contains(&check(script, golden.replace(right, wrong), &[]).with_status(1).stdout, cause);
    }
    let lacking = replies(script).replace("\"turn\":1,", "");
    assert_contains(
        &check(script, lacking, &["--exact"]).with_status(1).stdout,
        "the key `state.turn` is not expected",
    );
    let asserting = Folder::new().with("a.moves", "format json\nnew ttt #? {\"state\":{\"turn\":2}}");
    assert_contains(&asserting.inarow(&["test", "."]).with_status(1).stdout, "the key `state.turn` is `1`, not `2`");
}

#[test]
fn json_without_a_value_checks_nothing() {
    for empty in ["{}", "{ }", r#"{"state":{}}"#] {
        let in_golden = check("format json\nnew ttt", format!("{{\"ok\":true}}\n{empty}"), &[]);
        assert_contains(&in_golden.with_status(1).stdout, "a.golden:2: the expected object checks nothing");
        let asserting = Folder::new().with("a.moves", format!("format json\nnew ttt #? {empty}"));
        assert_contains(&asserting.inarow(&["test", "."]).with_status(1).stdout, "the expected object checks nothing");
    }
}

#[test]
fn assertions() {
    let folder = Folder::new()
        .with("after-quit.moves", "quit\nversion #? DRAW")
        .with("before-any.moves", "#? DRAW\nversion")
        .with(
            "deep/holds.moves",
            "new ttt #? IN_PROGRESS\nmove 0\n\n# note\n#? |X| | |\n#? Bot 1 :\nformat json\nturn #? 2",
        )
        .with("nothing.moves", "new ttt # ? IN_PROGRESS")
        .with("notes.txt", "no script")
        .with("part.moves", "new ttt\nstatus #? IN_PROG")
        .with("stale.moves", "new ttt\nturn\n#? IN_PROGRESS");
    assert_snapshot!(folder.inarow(&["test", ".", "part.moves"]).with_status(1).stdout.replace('\\', "/"));
}

#[test]
fn update_writes_golden_files_unless_an_assertion_fails() {
    let folder = Folder::new().with("a.moves", SCRIPT).with("b.moves", "version #? DRAW").with("b.golden", "kept");
    assert!(folder.inarow(&["test", "--update", "."]).with_status(1).stdout.ends_with("1 passed, 1 failed\n"));
    assert_eq!(folder.read("a.golden"), replies(SCRIPT));
    assert_eq!(folder.read("b.golden"), "kept");
    assert_eq!(folder.list(""), ["a.golden", "a.moves", "b.golden", "b.moves"]);
}

#[test]
fn a_golden_file_that_cannot_be_read_or_written_is_named() {
    let folder = Folder::new().with("a.moves", SCRIPT).with("a.golden/in-the-way", "");
    assert_contains(
        &folder.inarow(&["test", "."]).with_status(1).stdout,
        &format!("cannot read .{}a.golden", std::path::MAIN_SEPARATOR),
    );
    assert_contains(
        &folder.inarow(&["test", "--update", "."]).with_status(2).stdout,
        &format!("cannot write .{}a.golden", std::path::MAIN_SEPARATOR),
    );
}

#[cfg(unix)]
#[test]
fn junit_keeps_users_text_as_text() {
    let folder =
        Folder::new().with("<a&b>.moves", "seed 1 #? ]]>\"<x>\x01").with("good.moves", "new ttt #? IN_PROGRESS");
    folder.inarow(&["test", ".", "--junit", "out.xml"]).with_status(1);
    insta::with_settings!({ filters => [(r#"time="[0-9.]+""#, r#"time="T""#)] }, {
        assert_snapshot!(folder.read("out.xml"));
    });
}

#[test]
fn finding_no_script_is_status_2() {
    let folder = Folder::new().with("a.txt", "");
    assert_contains(&folder.inarow(&["test", "."]).with_status(2).stderr, "no script found");
    assert_contains(&folder.inarow(&["test", "absent"]).with_status(2).stderr, "cannot read absent");
}

#[test]
fn nothing_that_checks_nothing_passes() {
    let folder = Folder::new()
        .with("a.moves", "version")
        .with("b.txt", "")
        .with("bare.moves", "new c4 #?")
        .with("mute.moves", "seed 1")
        .with("mute.golden", "");
    assert_contains(&folder.inarow(&["test", "a.moves", "b.txt"]).with_status(2).stderr, "no script found in b.txt");
    assert_contains(&folder.inarow(&["test", "bare.moves"]).with_status(1).stdout, "the assertion is empty");
    for flag in ["--exact", "--update"] {
        assert_contains(
            &folder.inarow(&["test", flag, "mute.moves", "mute.golden"]).with_status(1).stdout,
            "it prints nothing",
        );
    }
}

#[test]
fn no_test_is_replaced_by_a_report_or_by_a_lack_of_memory() {
    let folder = Folder::new().with("a.moves", "new c4\nsolve").with("a.golden", "old");
    folder.inarow(&["test", "--junit", "a.moves", "."]).with_status(2);
    folder.inarow(&["test", "--update", "--hash", "4000000000", "."]).with_status(1);
    assert_eq!((folder.read("a.moves"), folder.read("a.golden")), ("new c4\nsolve".to_owned(), "old".to_owned()));
}

#[test]
fn an_assertion_may_follow_a_remark_and_a_misspelt_one_is_warned_of() {
    let folder = Folder::new()
        .with("a.moves", "new ttt\nmove 0  # opening  #? BOT 1 WON\nturn #? 2\n")
        .with("b.moves", "new ttt\nstatus  # ? DRAW\nstatus  #\u{ff1f} DRAW\n# move 0 #? DRAW\nturn #? 1 \n# why?\n");
    assert_contains(&folder.inarow(&["test", "a.moves"]).with_status(1).stdout, "has no line `BOT 1 WON`");
    for comment in ["#note#? DRAW", "##? DRAW"] {
        folder.write("c.moves", format!("new ttt\nturn #? 1\nstatus {comment}\n"));
        assert_contains(&folder.inarow(&["test", "c.moves"]).with_status(1).stdout, "has no line `DRAW`");
    }
    let warnings = folder.inarow(&["test", "b.moves"]).with_status(0).stderr;
    let places =
        Vec::from_iter(warnings.lines().map(|line| line.split(": this looks like an assertion").next().unwrap()));
    assert_eq!(places, [2, 3, 4].map(|line| format!("inarow: warning: b.moves:{line}")));
}

#[test]
fn a_golden_file_in_capitals_is_compared_and_updated() {
    let folder = Folder::new().with("T.MOVES", "new ttt\nturn #? 1\n").with("T.GOLDEN", "other\n");
    folder.inarow(&["test", "."]).with_status(1);
    folder.inarow(&["test", "--update", "."]).clean();
    assert!(folder.read("T.GOLDEN").ends_with("1\n"));
}

#[cfg(unix)]
#[test]
fn hidden_files_and_tangled_links_do_not_disturb_the_search() {
    let folder = Folder::new().with("t/a.moves", "new ttt\n").with("t/._a.moves", "\0\x05").with("t/.old/b.moves", "");
    let links = "cd t; ln -s nobody .#a.moves; ln -s loop loop; ln -s ../kept a.golden; mkdir $(seq 14)
        for from in $(seq 14); do for to in $(seq 14); do ln -s ../$to $from/$to; done; done";
    folder.shell(links).clean();
    assert_eq!(folder.inarow(&["test", "--update", "t"]).clean(), "updated t/a.moves\n1 passed, 0 failed\n");
    assert!(folder.path("t/a.golden").is_symlink() && folder.read("kept").contains("+-+-+-+"));
}

#[test]
fn a_golden_file_that_has_lost_its_script_fails() {
    let folder = Folder::new()
        .with("t/new.moves", "new ttt #? IN_PROGRESS")
        .with("t/old.golden", "kept")
        .with("t/.hidden.golden", "")
        .with("t/other.moves", SCRIPT)
        .with("t/other.golden", replies(SCRIPT));
    let failure = "FAILED  t/old.golden\nt/old.golden: checks nothing: there is no old.moves; rename it";
    for arguments in ["t --junit out.xml", "t t --update", "t/new.moves t/old.golden t/other.golden"] {
        let ran = folder.inarow(&Vec::from_iter(["test"].into_iter().chain(arguments.split(' ')))).with_status(1);
        assert_contains(&ran.stdout.replace('\\', "/"), failure);
        assert!(ran.stdout.ends_with(" passed, 1 failed\n"), "{}", ran.stdout);
    }
    assert_contains(&folder.read("out.xml"), "there is no old.moves");
    assert_eq!(folder.read("t/old.golden"), "kept");
    folder.inarow(&["test", "t/new.moves"]).clean();
}

#[test]
fn golden_files_far_from_any_script_only_get_a_warning() {
    let folder = Folder::new().with("t/a.moves", "new ttt #? IN_PROGRESS").with("t/testdata/page.golden", "");
    assert_contains(&folder.inarow(&["test", "t"]).with_status(0).stderr, "testdata holds no script");
}

#[cfg(unix)]
#[test]
fn a_golden_file_that_scripts_share_through_links_is_no_orphan() {
    let folder = Folder::new().with("t/a.moves", SCRIPT).with("t/b.moves", SCRIPT);
    ["t/common.golden", "t/expected/b.golden"].iter().for_each(|name| folder.write(name, replies(SCRIPT)));
    folder.shell("cd t; ln -s common.golden a.golden; ln -s expected/b.golden b.golden").clean();
    folder.inarow(&["test", "t"]).clean();
}

#[test]
fn update_names_and_writes_only_what_has_changed() {
    let (script, folder) = ("new ttt\nturn\n", Folder::new());
    let right = replies(script);
    for (name, golden) in [("same", &right[..]), ("longer", &format!("{right}1\n")), ("shorter", right.trim_end())] {
        folder.write(&format!("{name}.moves"), script);
        folder.write(&format!("{name}.golden"), golden);
    }
    let file = std::fs::File::options().write(true).open(folder.path("same.golden")).unwrap();
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    file.set_modified(long_ago).unwrap();
    drop(file);
    let update = || folder.inarow(&["test", "--update", "longer.moves", "same.moves", "shorter.moves"]).clean();
    assert_eq!(update(), "updated longer.moves\nupdated shorter.moves\n3 passed, 0 failed\n");
    assert_eq!(update(), "3 passed, 0 failed\n");
    assert_eq!([folder.read("longer.golden"), folder.read("shorter.golden")], [right.clone(), right]);
    assert_eq!(folder.path("same.golden").metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn update_warns_when_it_pins_an_unknown_command() {
    for format in ["text", "framed", "json"] {
        let folder = Folder::new().with("a.moves", format!("format {format}\nhelp\nmove 0\n{SCRIPT}"));
        assert_eq!(
            folder.inarow(&["test", "--update", "a.moves"]).with_status(0).stderr,
            "inarow: warning: a.moves:6: the golden file now expects `unknown_command` for `mvoe`; is it misspelt?\n"
        );
        folder.inarow(&["test", "--update", "a.moves"]).clean();
    }
}
