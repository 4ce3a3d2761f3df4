//! What every subcommand must do: explain itself, and end cleanly when its surroundings fail.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use crate::support::arena::{arena, eventually};
use crate::support::{BINARY, Folder, assert_contains, inarow, replies};

/// A call of each subcommand that writes to stdout, and the file that it reads, if any.
const CALLS: [(&str, &str); 18] = [
    ("", ""),
    ("play ttt --mode watch --level easy --delay-ms 0", ""),
    ("run a.moves", "a.moves"),
    ("test a.moves", "a.moves"),
    ("check ttt bots/good --move-ms 100000", ""),
    ("match ttt bots/good easy --games 2 --watch --openings openings", "openings"),
    ("diagnose ttt medium", ""),
    ("grade ttt bots/good --positions 5", ""),
    ("conform c4 \"bots/good referee\" --games 0", ""),
    ("review record", "record"),
    ("report record", "record"),
    ("replay record 0", "record"),
    ("bot easy", ""),
    ("solve positions", "positions"),
    ("positions ttt --count 5", ""),
    ("bench positions", "positions"),
    ("book book --plies 1 --positions 0", "book"),
    ("completions zsh", ""),
];

fn prepared() -> Folder {
    let folder = arena()
        .with("a.moves", "new ttt #? IN_PROGRESS")
        .with("openings", "4")
        .with("positions", "- 1")
        .with("input", "hello\n");
    folder.call("match ttt easy random --games 2 --out record").clean();
    folder
}

fn subcommands() -> Vec<String> {
    let help = inarow(&["--help"], "").clean();
    let groups = help.lines().skip_while(|&line| line != "Play:").take_while(|&line| line != "Options:");
    groups.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn every_subcommand_has_an_example_and_completes() {
    let names = subcommands();
    let called = CALLS[1..].iter().map(|(call, _)| call.split(' ').next().unwrap());
    // `explore` runs until it is stopped.
    assert_eq!(BTreeSet::from_iter(called.chain(["explore"])), names.iter().map(String::as_str).collect());
    let scripts = ["bash", "zsh", "fish"].map(|shell| inarow(&["completions", shell], "").clean());
    for name in &names {
        let help = inarow(&[name, "--help"], "").clean();
        assert_contains(
            &help[help.find("\nExample").unwrap()..],
            &format!("inarow {}", if name == "bot" { "match" } else { name }),
        );
        assert!(scripts.iter().all(|script| script.contains(name) && script.contains("move-ms")));
    }
}

#[test]
fn a_closed_pipe_ends_every_subcommand_quietly() {
    let folder = prepared();
    for (call, _) in CALLS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(call).unwrap())
            .current_dir(folder.path(""))
            .stdin(fs::File::open(folder.path("input")).unwrap());
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""), "{call}");
    }
    folder.assert_none_left_running();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2_in_every_subcommand() {
    let folder = prepared();
    for (call, _) in CALLS {
        assert_contains(
            &folder.shell(&format!("inarow {call} <input >/dev/full")).with_status(2).stderr,
            "No space left",
        );
        folder.shell(&format!("inarow {call} <input >/dev/full 2>&1")).with_status(2);
    }
    for call in ["test a.moves --junit", "report record --html", "match ttt bots/good easy --out"] {
        assert_contains(&folder.call(&format!("{call} /dev/full")).with_status(2).stderr, "cannot write /dev/full");
    }
    folder.assert_none_left_running();
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_is_named_by_every_subcommand() {
    for (call, file) in CALLS.into_iter().filter(|(_, file)| !file.is_empty()) {
        let folder = prepared();
        folder.shell(&format!("rm -f {file}; ln -s {file} {file}")).clean();
        assert_contains(&folder.call(call).with_status(2).stderr, &format!("cannot read {file}: "));
    }
    for call in ["", "bot", "solve", "play"] {
        assert_contains(&prepared().shell(&format!("inarow {call} <.")).with_status(2).stderr, "Is a directory");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder =
        prepared().with("out/a.moves", "new c4\n".repeat(99)).with("out/a.golden", "old").with("out/page", "old");
    for call in ["test --update out", "report record --html out/page"] {
        folder.shell(&format!("ulimit -f 2; inarow {call}")).with_status(2);
    }
    assert_eq!(folder.shell("ls -A out; cat out/a.golden out/page").clean(), "a.golden\na.moves\npage\noldold");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_half_written_golden_file() {
    let script = "new c4 columns=32 rows=32\n".repeat(100);
    let (folder, whole) = (Folder::new(), replies(&script));
    (0..300).for_each(|number| folder.write(&format!("{number:03}.moves"), &script));
    // The last script never comes, so the run cannot end before the signal.
    folder.shell("mkfifo last.moves").clean();
    for (signal, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        folder.shell("rm -f *.golden").clean();
        let running = folder.spawn("test --update .");
        folder.wait_for_file("000.golden");
        assert_eq!(folder.signal(running, signal).with_status(-number).stderr, "");
        for name in folder.shell("ls -A").clean().lines().filter(|name| !name.ends_with(".moves")) {
            assert!(name.ends_with(".golden") && folder.read(name) == whole, "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_bot_running() {
    for (call, signal, status) in [
        ("match ttt bots/stubborn-child bots/stubborn-child --jobs 3", "QUIT", 131),
        ("check ttt bots/stubborn-child", "INT", 130),
        ("grade ttt bots/stubborn-child", "TERM", 143),
    ] {
        let folder = arena();
        let running = folder.spawn(&format!("{call} --move-ms 1000000"));
        folder.wait_for_file("waiting");
        assert_eq!(folder.signal(running, signal).with_status(status).stderr, "");
        folder.assert_none_left_running();
    }
}

#[cfg(unix)]
#[test]
fn a_match_under_nohup_survives_a_hang_up() {
    let folder = arena();
    folder.shell("trap '' HUP; inarow match ttt bots/takes-a-while easy --games 2 --jobs 1 --move-ms 100000 --out record >summary 2>&1 & echo $! >job").clean();
    folder.wait_for_file("record");
    folder.shell("kill -HUP $(cat job)");
    eventually(|| folder.read("summary").contains("games"));
    assert_eq!(folder.games("record").len(), 2);
}

#[test]
fn help_gives_each_subcommands_own_number_of_threads() {
    let help = inarow(&["bot", "--help"], "").clean();
    assert!(help.contains("[default: 1]") && !help.contains("all cores"), "{help}");
}

#[cfg(unix)]
#[test]
fn advice_names_only_flags_that_the_subcommand_has() {
    let folder = prepared();
    for board in ["", "--columns 5"] {
        let refusal = folder.call(&format!("grade c4 easy {board} --hash 4000000000")).with_status(2).stderr;
        assert!(
            refusal.contains("cannot get 4000000000 MB") && refusal.ends_with("give a smaller --hash\n"),
            "{refusal}"
        );
    }
    if cfg!(target_os = "linux") {
        let refusal = folder.shell("ulimit -v 60000; inarow match c4 perfect easy --jobs 1").with_status(2).stderr;
        assert!(refusal.contains("cannot get 64 MB") && !refusal.contains("--hash"), "{refusal}");
    }
}
