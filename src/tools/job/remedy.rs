//! Changes of settings that would help. The lower modules say which one applies, and only `cli` knows its flag.

use crate::engine::notation::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    SmallerTable,
    FewerJobs,
    FairPlay,
    MoreMoveTime,
    BankTime,
    OwnClock,
    KaggleClock,
    OpeningSources,
    EasierOpenings,
    AddOpenings,
    MoreOpenings,
    ResumeMatch,
    AllowChangedBots,
    ResumeTest,
    UpdateGolden,
    Name(Setting),
    PoolMatches,
    ConsoleGame,
    ConsoleWords,
}

/// The words for each remedy that the running command offers. The default offers none.
#[derive(Clone, Debug, Default)]
pub struct Advice(pub Vec<(Remedy, &'static str)>);

impl Advice {
    /// The words to append to a message, with their leading punctuation. Empty if the remedy is not offered.
    pub fn on(&self, remedy: impl Into<Option<Remedy>>) -> &'static str {
        let remedy = remedy.into();
        self.0.iter().find(|(offered, _)| Some(*offered) == remedy).map_or("", |(_, words)| words)
    }
}
