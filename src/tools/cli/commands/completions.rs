//! `inarow completions`: shell completion.

use clap::{Args, Command};
use clap_complete::Shell;

use super::super::console::print;
use super::super::exit::Exit;

/// Print the script that completes inarow's arguments in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  inarow completions bash > ~/.local/share/bash-completion/completions/inarow")]
pub struct CompletionsArgs {
    /// The shell that is to run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, mut command: Command) -> anyhow::Result<Exit> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "inarow", &mut script);
        print(String::from_utf8_lossy(&script))?;
        Ok(Exit::Success)
    }
}
