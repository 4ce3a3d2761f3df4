//! `inarow test`: the golden-test runner.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::Args;

use super::super::console::print_regardless;
use super::super::exit::Exit;
use super::super::flags::{SolverFlags, file_name};
use super::super::progress::Terminal;
use super::super::referee_flags::RefereeFlags;
use crate::engine::text::quoted;
use crate::tools::conform::{Compare, ConsoleCheck, StatusCheck};
use crate::tools::golden::{
    OutcomeCheck, Subject, TestFiles, TestMode, TestResult, TestRunner, find_orphans, find_test_files, is_test_file,
};
use crate::tools::job::{Advice, path_name};
use crate::tools::output::{CaseResult, OutputFile, OutputKind, junit_report};

/// Check move scripts against their golden files and `#?` assertions
#[derive(Args)]
#[command(
    after_help = "Examples:\n  inarow test --update my-tests\n  inarow test my-tests --junit results.xml\n  inarow test --program \"python3 referee.py\" my-tests"
)]
#[command(mut_group("RefereeFlags", |flags| flags.requires("program")))]
pub struct TestArgs {
    /// Scripts, or folders to search for *.moves
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Test this program instead of inarow: a file, a folder or a command in quotes
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,
    #[command(flatten)]
    referee: RefereeFlags,
    /// Compare bytes, and ignore no difference
    #[arg(long)]
    exact: bool,
    /// Write each script's output to NAME.golden, unless its assertions fail
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    junit: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
}

impl TestArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let TestFiles { scripts, golden_files } = find_test_files(&self.paths)?;
        if let Some(path) = self.junit.as_deref().filter(|path| is_test_file(path)) {
            bail!("--junit {} would replace a test; name the report's own file", path_name(path));
        }
        let referee = self.referee.referees(self.program.as_slice())?.pop();
        let inputs = scripts.iter().cloned().chain(referee.iter().flat_map(|referee| referee.program.files()));
        let junit = self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, inputs)).transpose()?;
        let console = self.referee.console();
        let outcomes = referee.as_ref().and_then(|referee| -> Option<Box<dyn OutcomeCheck>> {
            match &console {
                Some(console) => Some(Box::new(ConsoleCheck::new(referee, console, advice))),
                None => (self.referee.compare() == Compare::Status).then(|| Box::new(StatusCheck(referee)) as _),
            }
        });
        let subject = match (&outcomes, &referee) {
            (Some(_), _) if self.exact || self.update => {
                bail!(
                    "--exact and --update are about all of the output, so they go with neither --compare status nor --console"
                )
            }
            (Some(check), _) => Subject::Outcomes(check.as_ref()),
            (_, referee) => referee.as_ref().map_or(Subject::Engine, Subject::Program),
        };
        let runner = TestRunner { mode: self.mode(), subject, advice, monitor: &Terminal::default() };
        let (mut results, mut is_unsaved) = (Vec::new(), false);
        for script in &scripts {
            let started = Instant::now();
            let result = runner
                .check(script, self.solver.computer(0))
                .with_context(|| quoted(self.program.as_deref().unwrap_or_default()))?;
            print_regardless(result.describe(script))?;
            is_unsaved |= matches!(result, TestResult::Unsaved(_));
            results.push(result.test_case(script, started.elapsed()));
        }
        for golden in find_orphans(golden_files, &scripts, runner.monitor) {
            let result = TestResult::of_orphan(&golden);
            print_regardless(result.describe(&golden))?;
            results.push(result.test_case(&golden, Duration::ZERO));
        }
        let failed = results.iter().filter(|case| !matches!(case.result, CaseResult::Passed)).count();
        print_regardless(format_args!("{} passed, {failed} failed\n", results.len() - failed))?;
        if let Some(file) = junit {
            file.save(&junit_report(&results)?)?;
        }
        Ok(if is_unsaved { Exit::Error } else { Exit::success_if(failed == 0) })
    }

    fn mode(&self) -> TestMode {
        match (self.update, self.exact) {
            (true, _) => TestMode::Update,
            (false, true) => TestMode::Exact,
            (false, false) => TestMode::Lenient,
        }
    }
}
