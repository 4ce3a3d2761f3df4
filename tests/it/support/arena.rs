//! Matches in a scratch folder, where `bots/` holds the fixtures.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{BINARY, Folder, PATIENCE, Ran, project_file};

/// For bots that do answer, so that a busy machine cannot make them late.
pub const AMPLE: &str = "--move-ms 100000 --start-ms 100000";

pub fn arena() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(project_file("tests/fixtures/bots"), folder.path("bots")).unwrap();
    folder
}

impl Folder {
    /// Runs `inarow` with the arguments in `line`.
    pub fn call(&self, line: &str) -> Ran {
        self.shell(&format!("inarow {line}"))
    }

    pub fn call_with(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        super::finish(assert_cmd::Command::new(BINARY).args(line.split(' ')).current_dir(self.path("")), input)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.call(&format!("{line} --json")).clean()).unwrap()
    }

    /// The record's games, by index.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<Value> =
            self.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["index"].as_u64());
        games
    }

    pub fn untimed_games(&self, name: &str) -> Vec<Value> {
        self.games(name).into_iter().map(untimed).collect()
    }

    /// Plays a match into a record of its own, and gives its games.
    #[track_caller]
    pub fn play(&self, line: &str) -> Vec<Value> {
        let _ = std::fs::remove_file(self.path("last"));
        self.call(&format!("match {line} --out last")).clean();
        self.games("last")
    }

    pub fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(self.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
        // SAFETY: `signal` is async-signal-safe. The tests may have been started with these ignored, as by `nohup`.
        unsafe {
            command.pre_exec(|| {
                for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            })
        };
        command.spawn().unwrap()
    }

    #[track_caller]
    pub fn wait_for_file(&self, name: &str) {
        eventually(|| self.path(name).exists());
    }

    /// Of the processes that fixtures have listed in `started`.
    #[track_caller]
    pub fn assert_none_left_running(&self) {
        let processes = self.read("started");
        assert_ne!(processes, "");
        for process in processes.lines() {
            // An orphan stays a zombie where nobody reaps it.
            let is_zombie =
                || std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| stat.contains(") Z "));
            eventually(|| self.shell(&format!("kill -0 {process}")).status != 0 || is_zombie());
        }
    }

    /// The status of a process that a signal ends is minus that signal's number.
    pub fn signal(&self, child: Child, name: &str) -> Ran {
        self.shell(&format!("kill -{name} {}", child.id())).clean();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap_or_else(|| -output.status.signal().unwrap()), stdout, stderr }
    }
}

#[track_caller]
pub fn eventually(is_true: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed() < PATIENCE, "it never came true");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A game or a summary, without what differs from run to run.
pub fn untimed(mut value: Value) -> Value {
    let is_measured = |key: &str| key == "ms" || key.ends_with("_ms") || key == "peak_mb";
    value.as_object_mut().unwrap().retain(|key, _| !is_measured(key));
    for bot in value.get_mut("bots").and_then(Value::as_array_mut).into_iter().flatten() {
        bot.as_object_mut().unwrap().retain(|key, _| !is_measured(key));
    }
    value
}

pub fn numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Takes a snapshot with the times, and the spaces that line them up, left out.
#[macro_export]
macro_rules! assert_untimed_snapshot {
    ($text:expr) => {
        insta::with_settings!({ filters => vec![(r" +\d+\.\d+ ms", " [time]"), (r" +\d+\.\d MB", " [memory]"), (r"; it got little CPU time \(\d+ ms\)[^(\n]*?( \(|\n)", "$1")] }, { insta::assert_snapshot!($text) })
    };
}

/// The same, with users' files of games and positions under `files/`.
pub fn with_files() -> Folder {
    let folder = arena();
    std::os::unix::fs::symlink(project_file("tests/fixtures/files"), folder.path("files")).unwrap();
    folder
}
