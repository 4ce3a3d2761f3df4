//! `inarow test`: the golden-test runner.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use clap::Args;

use super::super::console::{self, print_regardless};
use super::super::exit::Exit;
use super::super::flags::{SolverFlags, file_name};
use crate::golden::{Failure, TestMode, TestResult, check_script, find_scripts, is_test_file};
use crate::output::{CaseResult, OutputFile, OutputKind, junit_report};
use crate::text::{Advice, path_name};

/// Check move scripts against their golden files and `#?` assertions
#[derive(Args)]
#[command(after_help = "Examples:\n  inarow test --update my-tests\n  inarow test my-tests --junit results.xml")]
pub struct TestArgs {
    /// Scripts, or folders to search for *.moves
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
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
        let scripts = find_scripts(&self.paths)?;
        if let Some(path) = self.junit.as_deref().filter(|path| is_test_file(path)) {
            bail!("--junit {} would replace a test; name the report's own file", path_name(path));
        }
        let junit = self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, &scripts)).transpose()?;
        let (mut results, mut is_unsaved) = (Vec::new(), false);
        for script in scripts {
            let started = Instant::now();
            let warn = |warning: Failure| console::warn(warning.describe(&script).trim_end());
            let result = check_script(&script, self.mode(), self.solver.computer(0), advice, &warn);
            print_regardless(result.describe(&script))?;
            is_unsaved |= matches!(result, TestResult::Unsaved(_));
            results.push(result.test_case(&script, started.elapsed()));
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
