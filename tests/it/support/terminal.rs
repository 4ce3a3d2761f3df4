//! The binary in a real pseudo-terminal of 80×24.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{BINARY, Folder, PATIENCE};

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    master: Box<dyn MasterPty + Send>,
    settings_at_start: String,
}

impl Terminal {
    pub fn start(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments);
        Self::run(command, environment)
    }

    pub fn shell(folder: &Folder, script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script]);
        command.cwd(folder.path(""));
        Self::run(command, &[])
    }

    pub fn wait_for_signal(&mut self) -> Option<String> {
        self.child.wait().unwrap().signal().map(str::to_owned)
    }

    fn run(mut command: CommandBuilder, environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"].into_iter().for_each(|name| command.env_remove(name));
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let settings_at_start = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            child,
            keyboard,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            master: pair.master,
            settings_at_start,
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        let rows: Vec<String> = self.screen().rows(0, 80).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    /// The screen, once new output has left it ending in `ending`.
    #[track_caller]
    pub fn wait_for(&mut self, ending: &str) -> String {
        self.wait_for_both("", ending)
    }

    /// The same, but only after the screen has been cleared.
    #[track_caller]
    pub fn wait_for_redraw(&mut self, ending: &str) -> String {
        self.wait_for_both("\x1b[2J", ending)
    }

    #[track_caller]
    fn wait_for_both(&mut self, sequence: &str, ending: &str) -> String {
        let mut received = String::new();
        while received.is_empty() || !received.contains(sequence) || !self.text().ends_with(ending) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen never ended in {ending:?}:\n{}", self.text());
            };
            self.parser.process(&bytes);
            received += &String::from_utf8_lossy(&bytes);
        }
        self.text()
    }

    /// The exit status, having checked that the terminal is as it was.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let status = self.child.wait().unwrap();
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings_at_start);
        assert!(!self.screen().hide_cursor() && !self.screen().alternate_screen());
        assert_eq!((self.screen().fgcolor(), self.screen().bold()), (vt100::Color::Default, false));
        status.exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
