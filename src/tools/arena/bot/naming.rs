//! From the bots' arguments to bots with distinct names.

use std::collections::HashSet;
use std::path::Path;

use super::super::dialect;
use super::{Backend, BotSpec};
use crate::engine::computer::{Level, UnknownLevel};
use crate::engine::game::Rules;
use crate::engine::text::is_unprintable;
use crate::tools::os::find_program;
use crate::tools::process::SpecError;
use crate::tools::record::OwnClock;

/// In characters. A log file's name must have room for it.
const MAX_NAME_LEN: usize = 48;
/// Leaves room for a folder and a number.
const MAX_PART_LEN: usize = 20;
const MAX_FOLDER_BYTES: usize = 150;

pub fn name_bots(arguments: &[String], rules: Rules) -> Result<Vec<BotSpec>, SpecError> {
    let mut bots = arguments.iter().map(|argument| read(argument, rules)).collect::<Result<Vec<_>, _>>()?;
    let mut names = HashSet::new();
    if let Some(bot) = bots.iter().find(|bot| !bot.name.is_empty() && !names.insert(&bot.name)) {
        return Err(SpecError::SameName(bot.name.clone()));
    }
    let unnamed: Vec<usize> = (0..bots.len()).filter(|&bot| bots[bot].name.is_empty()).collect();
    let sources: Vec<NameSource<'_>> = unnamed.iter().map(|&bot| source(&bots[bot])).collect();
    let defaults: Vec<String> = sources.iter().map(|&source| default_name(source, &sources)).collect();
    for (&bot, default) in unnamed.iter().zip(&defaults) {
        let is_taken = |name: &String| bots.iter().any(|other| other.name == *name);
        let is_sole = defaults.iter().filter(|&other| other == default).count() == 1;
        let mut names =
            is_sole.then(|| default.clone()).into_iter().chain((1..).map(|number| format!("{default}-{number}")));
        bots[bot].name = names.find(|name| !is_taken(name)).unwrap_or_default();
    }
    Ok(bots)
}

fn is_for_names(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '.' | '-')
}

/// The name stays empty unless it is given.
fn read(argument: &str, rules: Rules) -> Result<BotSpec, SpecError> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(is_for_names) && !Path::new(argument).exists();
    let (name, command) = argument.split_once('=').filter(|(name, _)| is_name(name)).unwrap_or(("", argument));
    if name.chars().count() > MAX_NAME_LEN {
        return Err(SpecError::LongName { name: name.to_owned(), max: MAX_NAME_LEN });
    }
    let backend = match (command.parse(), dialect::split_prefix(command)) {
        (Ok(level), _) => Backend::Builtin(level),
        _ if let Some(error) = misnamed_level(command) => return Err(error),
        (_, (dialect, rest)) => Backend::External(dialect, dialect.program(rest, rules)?.into()),
    };
    Ok(BotSpec { name: name.to_owned(), command: command.to_owned(), clock: OwnClock::default(), backend })
}

/// For a command that names no program, but is nearly a level.
fn misnamed_level(command: &str) -> Option<SpecError> {
    let word = command.split(' ').next().filter(|word| !Path::new(command).exists() && find_program(word).is_none())?;
    match word.parse::<Level>() {
        Ok(_) => Some(SpecError::LevelWithWords(command.to_owned())),
        Err(UnknownLevel) => word
            .to_ascii_lowercase()
            .starts_with("elo:")
            .then(|| SpecError::NoLevel(command.to_owned(), UnknownLevel.to_string())),
    }
}

#[derive(Clone, Copy)]
struct NameSource<'a> {
    path: &'a Path,
    level: Option<Level>,
    is_folder: bool,
}

impl NameSource<'_> {
    /// A folder is often named after a person, so its name is kept as it is.
    fn stem(self) -> String {
        if let Some(level) = self.level {
            return level.to_string();
        }
        let name = if self.is_folder { self.path.file_name() } else { self.path.file_stem() };
        match name.map(|name| name.to_string_lossy()) {
            None => "bot".to_owned(),
            Some(name) if !self.is_folder => sanitised(&name),
            Some(name) => name[..name.floor_char_boundary(MAX_FOLDER_BYTES)].replace(is_unprintable, "-"),
        }
    }
}

fn source(bot: &BotSpec) -> NameSource<'_> {
    match &bot.backend {
        Backend::Builtin(level) => NameSource { path: Path::new(&bot.command), level: Some(*level), is_folder: false },
        Backend::External(_, program) => {
            NameSource { path: &program.source, level: None, is_folder: program.invocation.folder.is_some() }
        }
    }
}

/// The stem, after the nearest folder that tells it from the others with that stem.
fn default_name(own: NameSource<'_>, all: &[NameSource<'_>]) -> String {
    let (source, stem) = (own.path, own.stem());
    let folder = |path: &Path, height: usize| {
        path.ancestors().nth(height).and_then(Path::file_name).map(|name| sanitised(&name.to_string_lossy()))
    };
    let namesakes: HashSet<&Path> =
        all.iter().filter(|other| other.path != source && other.stem() == stem).map(|other| other.path).collect();
    let tells_apart =
        |&height: &usize| namesakes.iter().all(|namesake| folder(namesake, height) != folder(source, height));
    let height = (1..=source.components().count()).find(tells_apart).filter(|_| !namesakes.is_empty());
    height.and_then(|height| folder(source, height)).map(|folder| format!("{folder}-{stem}")).unwrap_or(stem)
}

fn sanitised(text: &str) -> String {
    text.chars().take(MAX_PART_LEN).map(|symbol| if is_for_names(symbol) { symbol } else { '-' }).collect()
}
