//! From the bots' arguments to bots with distinct names.

use std::collections::HashSet;
use std::path::Path;

use super::program::Program;
use crate::game::{Kind, Rules};
use crate::text::quoted;

/// In characters. A log file's name must have room for it.
const MAX_NAME_LEN: usize = 48;
/// Leaves room for a folder and a number.
const MAX_PART_LEN: usize = 20;

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: String,
    /// As it was given, without the name.
    pub command: String,
    pub(super) program: Program,
}

pub fn name_bots(arguments: &[String], rules: Rules) -> Result<Vec<Bot>, String> {
    let mut bots = arguments.iter().map(|argument| read(argument)).collect::<Result<Vec<_>, _>>()?;
    if rules.kind() != Kind::ConnectFour && bots.iter().any(|bot| bot.program.is_connectx()) {
        return Err("a ConnectX agent plays connect4 only".to_owned());
    }
    let unnamed: Vec<usize> = (0..bots.len()).filter(|&bot| bots[bot].name.is_empty()).collect();
    let sources: Vec<&Path> = unnamed.iter().map(|&bot| bots[bot].program.source()).collect();
    let wishes: Vec<String> = sources.iter().map(|source| wish(source, &sources)).collect();
    for (&bot, wish) in unnamed.iter().zip(&wishes) {
        let is_taken = |name: &String| bots.iter().any(|other| other.name == *name);
        let is_sole = wishes.iter().filter(|&other| other == wish).count() == 1;
        let mut names = is_sole.then(|| wish.clone()).into_iter().chain((1..).map(|number| format!("{wish}-{number}")));
        bots[bot].name = names.find(|name| !is_taken(name)).unwrap_or_default();
    }
    Ok(bots)
}

fn is_for_names(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '.' | '-')
}

/// The name stays empty unless it is given.
fn read(argument: &str) -> Result<Bot, String> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(is_for_names) && !Path::new(argument).is_file();
    let (name, command) = argument.split_once('=').filter(|(name, _)| is_name(name)).unwrap_or(("", argument));
    if name.chars().count() > MAX_NAME_LEN {
        return Err(format!("the name {} is longer than {MAX_NAME_LEN} characters", quoted(name)));
    }
    Ok(Bot { name: name.to_owned(), command: command.to_owned(), program: Program::read(command)? })
}

/// The file's stem, after the nearest folder that tells it from the others with that stem.
fn wish(source: &Path, all: &[&Path]) -> String {
    let stem = |path: &Path| path.file_stem().map_or("bot".to_owned(), |stem| tamed(&stem.to_string_lossy()));
    let folder = |path: &Path, height: usize| {
        path.ancestors().nth(height).and_then(Path::file_name).map(|name| tamed(&name.to_string_lossy()))
    };
    let rivals: HashSet<&Path> =
        all.iter().copied().filter(|&other| other != source && stem(other) == stem(source)).collect();
    let tells_apart = |&height: &usize| rivals.iter().all(|rival| folder(rival, height) != folder(source, height));
    let height = (1..=source.components().count()).find(tells_apart).filter(|_| !rivals.is_empty());
    height
        .and_then(|height| folder(source, height))
        .map_or_else(|| stem(source), |folder| format!("{folder}-{}", stem(source)))
}

fn tamed(text: &str) -> String {
    text.chars().take(MAX_PART_LEN).map(|symbol| if is_for_names(symbol) { symbol } else { '-' }).collect()
}
