//! Matches in a scratch folder, where `bots/` holds the fixtures.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{BINARY, Folder, PATIENCE, Ran, finish, project_file};

/// For bots that do answer, so that a busy machine cannot make them late.
pub const AMPLE: &str = "--move-ms 100000 --start-ms 100000";

const HABITS: &str = "always-column-0 answers-everything bad-bytes bare-number byte-at-a-time counts-ticks crashes-early crlf endless-chatter \
    endless-line exits-after-ready exits-mid-move good hangs-in-game-three hoards ignores-the-end \
    last-column learns leaves-a-child loose-spelling markup megabyte-of-stderr never-reads no-flush \
    no-line-end no-retry one-late-answer optimist plays-85 rambles second-try shares-a-lock slow-start split-by-stderr starts-once stubborn-child \
    takes-a-while thinks ticks two-answers wrong-stream yields";

pub fn arena() -> Folder {
    let folder = Folder::new();
    HABITS.split(' ').for_each(|habit| folder.install_bot(&format!("bots/{habit}")));
    // These do what only Unix has. A copy could not be run while another test's child still held it open.
    #[cfg(unix)]
    for script in std::fs::read_dir(project_file("tests/fixtures/bots")).unwrap().map(Result::unwrap) {
        std::os::unix::fs::symlink(script.path(), folder.path("bots").join(script.file_name())).unwrap();
    }
    folder
}

impl Folder {
    /// Runs `inarow` with the arguments in `line`, which may be quoted.
    pub fn call(&self, line: &str) -> Ran {
        self.call_with(line, "")
    }

    pub fn call_with(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let words = shlex::split(line).unwrap();
        assert!(!words.iter().any(|word| word.starts_with(['<', '>', '|', '$'])), "no shell runs {line}");
        finish(&mut assert_cmd::Command::from_std(self.command(BINARY, words)), input)
    }

    /// The same with a stdout whose reader has left, as after `| head`.
    pub fn call_unread(&self, line: &str) -> Ran {
        let (reader, mut writer) = std::io::pipe().unwrap();
        drop(reader);
        // Another test's child may hold the reader until it has started its program.
        eventually(|| std::io::Write::write(&mut writer, b" ").is_err());
        let output = self.command(BINARY, line.split(' ')).stdout(writer).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: String::new(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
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
        let mut command = self.command(BINARY, line.split(' '));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        // SAFETY: `signal` is async-signal-safe. The tests may have been started with these ignored, as by `nohup`.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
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
        processes.lines().for_each(|process| eventually(|| has_ended(process.parse().unwrap())));
    }

    /// The status of a process that a signal ends is minus that signal's number.
    #[cfg(unix)]
    pub fn signal(&self, child: Child, name: &str) -> Ran {
        use std::os::unix::process::ExitStatusExt;
        self.shell(&format!("kill -{name} {}", child.id())).clean();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap_or_else(|| -output.status.signal().unwrap()), stdout, stderr }
    }
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    // An orphan stays a zombie where nobody reaps it.
    let is_zombie = std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    is_zombie || rustix::process::test_kill_process(rustix::process::Pid::from_raw(process).unwrap()).is_err()
}

#[cfg(windows)]
fn has_ended(process: u32) -> bool {
    use windows_sys::Win32::Foundation::{CloseHandle, WAIT_TIMEOUT};
    use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject};
    // SAFETY: the calls refuse the null handle that a process which is gone gives.
    unsafe {
        let handle = OpenProcess(PROCESS_SYNCHRONIZE, 0, process);
        let state = WaitForSingleObject(handle, 0);
        CloseHandle(handle);
        state != WAIT_TIMEOUT
    }
}

#[track_caller]
pub fn eventually(mut is_true: impl FnMut() -> bool) {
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

/// Takes a snapshot without the times, the spaces that line them up, and the system's words for a missing file.
#[macro_export]
macro_rules! assert_untimed_snapshot {
    ($text:expr) => {
        insta::with_settings!({ filters => vec![(r" +\d+\.\d+ ms", " [time]"), (r" +\d+\.\d MB", " [memory]"), (r"; it got little CPU time \(\d+ ms\)[^(\n]*?( \(|\n)", "$1"), (r": [^:\n]* \(os error [23]\)", ": [not found]")] }, { insta::assert_snapshot!($text) })
    };
}

/// The same, with users' files of games and positions under `files/`.
pub fn with_files() -> Folder {
    let folder = arena();
    folder.copy_in("tests/fixtures/files", "files");
    folder
}
