//! The words for each remedy, and the remedy for each error.

use std::error::Error;

use crate::engine::computer::SearchError;
use crate::engine::import::ImportError;
use crate::engine::notation::{FileError, Setting};
use crate::engine::solver::SolverError;
use crate::tools::arena::{ArenaError, OpeningsError, TournamentError};
use crate::tools::job::{Advice, Remedy};
use crate::tools::judge::ReviewError;
use crate::tools::process::SpecError;
use crate::tools::record::RecordError;

/// Each remedy, the flag that a subcommand needs to offer it, and its words.
const WORDS: &[(Remedy, Option<&str>, &str)] = &[
    (Remedy::SmallerTable, Some("hash"), "; give a smaller --hash"),
    (Remedy::FewerJobs, Some("jobs"), "; fewer --jobs may help"),
    (Remedy::FairPlay, Some("fair"), "; on a busy machine, use --fair or fewer --jobs"),
    (Remedy::MoreMoveTime, Some("move-ms"), ", or allow more with --move-ms"),
    (Remedy::OwnClock, Some("move-ms"), "; give it a clock of its own with --move-ms NAME=MS, as in --move-ms hard=10"),
    (Remedy::BankTime, Some("bank-ms"), ", or allow for overruns with --bank-ms"),
    (Remedy::KaggleClock, Some("clock"), ", as --clock kaggle does"),
    (Remedy::OpeningSources, Some("openings"), "; --openings takes none, random:N, balanced:N, central:N or a file"),
    (Remedy::EasierOpenings, Some("openings"), "; try --openings random:N, or fewer --games"),
    (Remedy::ResumeMatch, Some("resume"), "; add --resume to go on with that match, or name another file"),
    (
        Remedy::AllowChangedBots,
        Some("allow-changed-bots"),
        "; name another file, or add --allow-changed-bots to count those games too",
    ),
    (Remedy::UpdateGolden, Some("update"), ", or write the file with `inarow test --update`"),
    (Remedy::Name(Setting::Notation), Some("notation"), "; say which is meant with --notation NAME"),
    (
        Remedy::Name(Setting::Rules),
        Some("rules"),
        "; if it is of another game, name that with --rules, as in --rules tictactoe",
    ),
    (
        Remedy::Name(Setting::First),
        Some("turn"),
        " or in --rules, or give --turn SYMBOL if the same side is to move on every board",
    ),
    (Remedy::Name(Setting::Free), Some("free"), " or with --free SYMBOL"),
    (Remedy::PoolMatches, Some("pool"), "; to take different matches together, add --pool"),
    (
        Remedy::ConsoleGame,
        Some("console"),
        "; if it is a game for people, say how a move is typed, as in --console \"{column1}\"",
    ),
    (
        Remedy::ConsoleWords,
        Some("words"),
        ". See whether --console and --answers fit its prompts. If they do, give its words, as in --words \"first=X wins\" --words \"second=O wins\" --words draw=Tie",
    ),
    // A summary is about a match, whichever subcommand prints it.
    (Remedy::AddOpenings, None, " Vary them with --openings, as in --openings random:4."),
    (Remedy::MoreOpenings, None, " More or longer --openings would vary them."),
    (Remedy::ResumeTest, None, "; --resume goes on with a record"),
];

pub fn offered_by(command: &clap::Command) -> Advice {
    let has = |flag: &str| command.get_arguments().any(|argument| argument.get_long() == Some(flag));
    Advice(
        WORDS.iter().filter(|(_, flag, _)| flag.is_none_or(has)).map(|&(remedy, _, words)| (remedy, words)).collect(),
    )
}

pub fn remedy_for(error: &anyhow::Error) -> Option<Remedy> {
    error.chain().find_map(|cause| {
        let cause: &(dyn Error + 'static) = match cause.downcast_ref() {
            Some(ReviewError::Record(error)) => error,
            Some(ReviewError::Search(error)) => error,
            _ => cause,
        };
        let is_out_of_memory = matches!(cause.downcast_ref(), Some(SearchError::OutOfMemory(_)))
            || matches!(cause.downcast_ref(), Some(SolverError::Memory { .. }));
        is_out_of_memory
            .then_some(Remedy::SmallerTable)
            .or_else(|| matches!(cause.downcast_ref(), Some(SpecError::LevelWithWords(_))).then_some(Remedy::OwnClock))
            .or_else(|| cause.downcast_ref().and_then(ArenaError::remedy))
            .or_else(|| cause.downcast_ref().and_then(OpeningsError::remedy))
            .or_else(|| cause.downcast_ref().and_then(FileError::setting).map(Remedy::Name))
            .or_else(|| match cause.downcast_ref()? {
                ImportError::File(cause) => cause.setting().map(Remedy::Name),
                _ => None,
            })
            .or_else(|| cause.downcast_ref().and_then(RecordError::remedy))
            .or_else(|| cause.downcast_ref().and_then(TournamentError::remedy))
    })
}
