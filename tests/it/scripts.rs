//! `inarow run`, and the example scripts.

use std::fs;

use crate::support::{Folder, assert_contains, inarow, project_file, replies};

#[test]
fn every_example_prints_its_golden_file_byte_for_byte() {
    let paths = fs::read_dir(project_file("scripts/examples")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = paths.filter(|path| path.extension().unwrap() == "moves").collect();
    assert!(scripts.len() >= 19);
    for script in &scripts {
        let golden = fs::read_to_string(script.with_extension("golden")).expect("every script has a golden file");
        assert_eq!(replies(fs::read(script).unwrap()), golden, "{}", script.display());
    }
    let report = inarow(&["test", "--exact", "scripts/examples"], "").clean();
    assert!(report.ends_with(&format!("\n{} passed, 0 failed\n", scripts.len())));
}

#[test]
fn each_file_starts_fresh_and_quit_ends_only_its_own() {
    let folder = Folder::new().with("a", "format framed\nnew ttt\nquit\nshow").with("b", "status");
    let expected = replies("format framed\nnew ttt\nquit") + &replies("status") + &replies("version");
    assert_eq!(folder.call_with("run a b -", "version").clean(), expected);
}

#[test]
fn strict_stops_at_the_first_refusal_and_names_its_line() {
    let folder = Folder::new().with("a.moves", "new ttt\r\n\r\n# note\r\nmove 9\r\nmove 0\r\n");
    let ran = folder.inarow(&["run", "--strict", "a.moves", "a.moves"]).with_status(1);
    assert_eq!(ran.stderr, "a.moves:4: Cell is out of bounderies!\n");
    assert_eq!(ran.stdout, replies("new ttt\nmove 9"));
    assert!(inarow(&["--strict"], "\nshow").with_status(1).stderr.starts_with("<stdin>:2: Error: no_game: "));
    inarow(&["--strict"], "new ttt").clean();
}

#[test]
fn an_unreadable_file_is_status_2() {
    assert_contains(&inarow(&["run", "absent.moves"], "").with_status(2).stderr, "cannot read absent.moves: ");
    assert_contains(&inarow(&["run", "src"], "").with_status(2).stderr, "cannot read src: ");
}

#[test]
fn a_wrong_call_is_status_2() {
    for call in [&["run"][..], &["--format", "xml"], &["--seed", "-1"], &["--fast"], &["rnu"]] {
        let ran = inarow(call, "version").with_status(2);
        assert!(ran.stdout.is_empty() && ran.stderr.starts_with("error: "), "{ran:?}");
    }
}
