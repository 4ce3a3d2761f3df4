//! No output replaces a user's file, and a resumed record stays the file that it was.

use crate::support::arena::{AMPLE, arena, with_files};
use crate::support::{assert_contains, utf16};

#[cfg(unix)]
#[test]
fn no_output_replaces_a_record_or_a_script() {
    let folder = arena().with("t.moves", "new c4\nturn #? 1\n").with("script.txt", "# mine\n\nNEW connect4\n");
    for shard in 1..=2 {
        folder.call(&format!("match c4 easy random --games 4 --shard {shard}/2 --out shard-{shard}.jsonl")).clean();
    }
    folder.write("wide", utf16(&folder.read("shard-1.jsonl"), u16::to_le_bytes));
    folder.shell("ln -s shard-1.jsonl link.html; cp t.moves u.moves; ln -s shard-2.jsonl u.golden").clean();
    let everything = || folder.shell("cksum shard* wide t.moves script.txt").clean();
    let before = everything();
    for (line, kind) in [
        ("report --html shard-*.jsonl", "match record"),
        ("report - --html shard-1.jsonl <shard-1.jsonl", "match record"),
        ("report shard-2.jsonl --html link.html", "match record"),
        ("report shard-2.jsonl --html wide", "match record"),
        ("report shard-2.jsonl --html t.moves", "move script"),
        ("test t.moves --junit shard-1.jsonl", "match record"),
        ("test t.moves --junit script.txt", "move script"),
        ("test --update u.moves", "match record"),
    ] {
        let ran = folder.shell(&format!("inarow {line}")).with_status(2);
        assert_contains(&(ran.stderr + &ran.stdout), &format!("it is a {kind}, which is never replaced"));
    }
    assert_eq!(everything(), before);
    for _ in 0..2 {
        folder.shell("inarow report shard-1.jsonl --html page && inarow test t.moves --junit results").clean();
    }
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let folder = with_files().with("t.moves", "new c4\nturn #? 1\n").with("empty", "").with("games", "4453\n");
    let episode = folder.read("files/games/episode.json");
    let others = [
        ("ep1.json", episode.as_str()),
        ("bot.py", "print('ready')\n"),
        ("index.html", "<!DOCTYPE html><p>Mine"),
        ("pytest.xml", "<?xml version=\"1.0\"?><testsuites name=\"pytest\"/>"),
        ("notes", "3 3 4\nto do\n"),
    ];
    others.iter().for_each(|(name, text)| folder.write(name, text));
    let calls = ["report games --html", "test t.moves --junit", "grade c4 random --positions 1 --junit"];
    for call in calls.into_iter().chain(["review games --bot bot1 --save-mistakes", "book --positions 1"]) {
        for (name, text) in others {
            assert_eq!(folder.call(&format!("{call} {name}")).with_status(2).stdout, "");
            assert_eq!(folder.read(name), text);
        }
    }
    for call in calls {
        folder.write("output", "");
        (0..2).for_each(|_| drop(folder.call(&format!("{call} output")).clean()));
    }
    folder.call("report games --html output").with_status(2);
    for call in [
        "review games --bot bot1 --save-mistakes ./games",
        "report games empty --html ./empty",
        "grade c4 'bots/good empty' --junit empty",
        "grade c4 'bots/good empty' --save-mistakes empty",
    ] {
        assert_contains(&folder.call(call).with_status(2).stderr, "which is never changed");
    }
    folder.write("logs/game-0-easy.log", "mine");
    folder.call("match c4 easy random --games 1 --logs logs").with_status(2);
    assert_eq!(["empty", "games", "logs/game-0-easy.log"].map(|name| folder.read(name)), ["", "4453\n", "mine"]);
}

#[cfg(unix)]
#[test]
fn a_golden_file_that_is_a_link_replaces_no_other_file() {
    let folder = arena().with("t.moves", "new ttt\n").with("bot.py", "import sys\n");
    folder.shell("ln -s bot.py t.golden; inarow test --update t.moves").with_status(2);
    assert_eq!(folder.read("bot.py"), "import sys\n");
}

#[cfg(unix)]
#[test]
fn a_resume_writes_in_place() {
    let folder = arena();
    folder.call("match c4 easy random --games 8 --out record").clean();
    folder.shell("ln record same").clean();
    folder.call("match c4 easy random --games 1000 --out record --resume").clean();
    assert_eq!((folder.games("same").len(), folder.shell("ls -A").clean().as_str()), (1000, "bots\nrecord\nsame\n"));
    assert_contains(folder.read("record").lines().next().unwrap(), r#""games":1000,"#);
}

#[test]
fn a_header_with_no_room_is_followed_by_a_new_one() {
    let folder = arena();
    let line = "match c4 easy random late=late/good --keep-going --out record --resume";
    folder.call(&format!("{line} --games 2")).clean();
    let text = folder.read("record") + r#"{"type":"game","ind"#;
    folder.write("record", utf16(&text, u16::to_le_bytes));
    folder.install_bot("late/good");
    let summary = folder.call(&format!("{line} --games 4 --json")).with_status(0).stdout;
    assert_eq!(folder.call("report record --json").clean(), summary);
    assert!(summary.contains(r#""games":12,"#) && !summary.contains("no file"), "{summary}");
}

#[test]
fn an_edited_bot_is_named_in_every_later_summary() {
    let folder = arena().with("weights", "1");
    let line =
        |games: u32| format!("match c4 'b=bots/good w=weights' easy --games {games} --out record --resume {AMPLE}");
    folder.call(&line(2)).clean();
    assert!(!folder.call(&line(4)).clean().contains("changed"));
    folder.write("weights", "2");
    let ran = folder.call(&format!("{} --allow-changed-bots", line(6))).with_status(0);
    assert_contains(&ran.stderr, "warning: b: its files have changed since the match began");
    folder.write("weights", "1");
    folder.call(&line(8)).with_status(2);
    let later = folder.call(&format!("{} --allow-changed-bots", line(8))).clean();
    for summary in [ran.stdout, folder.call("report record").clean(), later] {
        assert_contains(&summary, "The files of b changed during the match");
    }
}

#[test]
fn a_match_is_not_resumed_once_a_bot_that_has_played_has_changed() {
    let folder = arena().with("weights", "1");
    let line =
        format!("match c4 'b=bots/good weights' easy --games 2 --out record --resume --require no-forfeits {AMPLE}");
    folder.call(&line).clean();
    let (record, started) = (folder.read("record"), folder.read("started"));
    folder.write("weights", "2");
    assert_eq!(
        folder.call(&line).with_status(2).stderr,
        "inarow: cannot resume record: it has games that were played before the files of `b` changed; \
         name another file, or add --allow-changed-bots to count those games too\n"
    );
    assert_eq!((&folder.read("record"), &folder.read("started")), (&record, &started));

    folder.write("record", record.replace(r#""digest""#, r#""unknown""#));
    folder.call(&line).clean();

    // Only its header has seen the old program.
    folder.write("record", record.split_inclusive('\n').next().unwrap());
    for _ in 0..2 {
        assert!(!folder.call(&line).clean().contains("changed"));
    }
}

#[cfg(unix)]
#[test]
fn nor_if_that_bot_is_on_the_path() {
    let call = format!("PATH=$PWD/bin:$PATH inarow match c4 mine easy --games 2 --out record --resume {AMPLE}");
    let folder = arena().with("source", "#!/bin/sh\nexec bots/good\n");
    folder.shell(&format!("mkdir bin; cp source bin/mine; chmod +x bin/mine; {call} && {call}")).clean();
    assert_contains(
        &folder.shell(&format!("echo >>bin/mine; {call}")).with_status(2).stderr,
        "files of `mine` changed",
    );
}

#[test]
fn a_torn_shard_among_joined_ones_is_named() {
    let folder = arena();
    for shard in 1..=3 {
        folder.call(&format!("match c4 easy random --games 6 --shard {shard}/3 --out {shard}")).clean();
    }
    let whole = folder.read("2");
    for ending in ["", "\n"] {
        folder.write("2", whole[..whole.len() - 30].to_owned() + ending);
        let message =
            folder.call_with("report -", ["1", "2", "3"].map(|name| folder.read(name)).concat()).with_status(2).stderr;
        assert_contains(&message, "<stdin>:6: shard 2/3 ends here in a torn line");
    }
}
