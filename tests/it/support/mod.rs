pub mod arena;
pub mod live;
pub mod sample;
#[cfg(unix)]
pub mod terminal;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, process};

use assert_cmd::Command;
use inarow::game::{Game, Rules};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_inarow");
pub const FIXTURE_BOT: &str = env!("CARGO_BIN_EXE_fixture-bot");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Only there so that a hang fails its test; nothing is timed against it.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// The stdout of a run that succeeded with nothing on stderr.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!(self.stderr, "");
        self.with_status(0).stdout
    }
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let output = command.write_stdin(input.as_ref()).timeout(PATIENCE).output().unwrap();
    Ran {
        status: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn inarow(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    finish(Command::new(BINARY).args(arguments).current_dir(ROOT), input)
}

#[track_caller]
pub fn replies(script: impl AsRef<[u8]>) -> String {
    inarow(&[], script).clean()
}

/// Each command with its framed reply, so that a snapshot shows where replies begin and end.
#[track_caller]
pub fn transcript(script: &str) -> String {
    inarow(&["--echo", "--format", "framed"], script).clean()
}

#[track_caller]
pub fn last_line(script: &str) -> String {
    replies(script).lines().last().unwrap().to_owned()
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(ROOT).join(path)
}

/// A scratch folder to run the binary in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        // Beside the programs, so that it can hold hard links to them.
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// Makes `name` a program that plays as the fixture bot.
    pub fn install_bot(&self, name: &str) {
        self.install_bot_file(&format!("{name}{EXE_SUFFIX}"));
    }

    /// The same, with the file's whole name.
    pub fn install_bot_file(&self, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        match fs::hard_link(FIXTURE_BOT, self.path(name)) {
            // NTFS allows 1,023 links to a file, which two dozen tests at once use up.
            Err(error) if error.kind() == io::ErrorKind::TooManyLinks => {
                fs::copy(FIXTURE_BOT, self.path(name)).map(drop)
            }
            linked => linked,
        }
        .unwrap();
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn inarow(&self, arguments: &[&str]) -> Ran {
        finish(Command::new(BINARY).args(arguments).current_dir(self.0.path()), "")
    }

    /// Runs a shell script in which `inarow` is the binary under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        finish(&mut Command::from_std(self.command("sh", ["-c", script])), "")
    }

    /// It runs here, with the binary under test on its PATH.
    fn command(&self, program: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> process::Command {
        let (path, mut command) = (env::var_os("PATH").unwrap(), process::Command::new(program));
        let folders = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&path));
        command.args(arguments).env("PATH", env::join_paths(folders).unwrap()).current_dir(self.0.path());
        // A backtrace would push a fixture's last words out of sight.
        command.env_remove("RUST_BACKTRACE");
        command
    }

    /// Copies the files of a folder of the project to `name`.
    pub fn copy_in(&self, folder: &str, name: &str) {
        for entry in walkdir::WalkDir::new(project_file(folder)) {
            let source = entry.unwrap().into_path();
            let target = self.path(name).join(source.strip_prefix(project_file(folder)).unwrap());
            // A link would let a test change the project's file.
            if source.is_dir() { fs::create_dir_all(target) } else { fs::copy(source, target).map(drop) }.unwrap();
        }
    }

    /// The names in a folder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

/// Seeded random play.
pub struct Rng(rand_pcg::Pcg32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg32::new(seed, 1))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        rand_pcg::rand_core::Rng::next_u32(&mut self.0) as usize % limit
    }

    /// A game of `length` random moves, or fewer if it ends first.
    pub fn game(&mut self, rules: Rules, length: usize) -> Game {
        let mut game = Game::new(rules);
        while game.turn().is_some() && game.moves().len() < length {
            let legal: Vec<usize> = game.legal_moves().collect();
            game.play(legal[self.below(legal.len())]).unwrap();
        }
        game
    }
}
