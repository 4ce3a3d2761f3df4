//! Reading the records of one match, a game at a time.

use std::io::Read;

use super::error::{ParseError, RecordError};
use super::line::{self, RecordLine};
use super::{Difference, GameIndex, Header, PlayedGame, Schedule};
use crate::engine::import::HEADER_START;
use crate::engine::text::LineReader;

/// Far above the longest line that a match writes.
const MAX_LINE_LEN: usize = 16 << 20;

/// What the records read so far have in common. Each game is handed on once.
#[derive(Default)]
pub struct Records {
    header: Option<(Header, Schedule)>,
    pub game_index: GameIndex,
    /// The header that was read first, as it was written.
    pub(super) first_header: Option<Header>,
    pub(super) header_count: usize,
}

impl Records {
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref().map(|(header, _)| header)
    }

    /// Gives `take` each game that is new, and returns the number of a torn last line.
    pub fn read<E: From<RecordError>>(
        &mut self,
        name: &str,
        mut input: impl Read,
        mut take: impl FnMut(&Header, PlayedGame) -> Result<(), E>,
    ) -> Result<Option<u64>, E> {
        self.read_parts(name, &mut input, &mut |_| {}, &mut take)
    }

    /// The same, but calls `begin_part` before each header that does not continue the one above it.
    pub(super) fn read_parts<E: From<RecordError>>(
        &mut self,
        name: &str,
        input: &mut dyn Read,
        begin_part: &mut dyn FnMut(&mut Self),
        take: &mut dyn FnMut(&Header, PlayedGame) -> Result<(), E>,
    ) -> Result<Option<u64>, E> {
        let damaged = |line: u64, cause| E::from(RecordError::Damaged { name: name.to_owned(), line, cause });
        let unreadable = |source| RecordError::Unreadable { name: name.to_owned(), source };
        let mut lines = LineReader::with_limit(input, MAX_LINE_LEN);
        let (mut torn, mut has_header, mut begins_as_record) = (None, false, true);
        let (mut shard, mut stored_digests) = (None, Vec::new());
        while let Some(line) = lines.next_line().map_err(unreadable)? {
            let Some(json) = Some(line.trimmed()).filter(|json| !json.is_empty()) else { continue };
            let before_header = || ParseError::TornBeforeHeader(shard);
            if let Some(line) = torn {
                let is_joined = has_header && json.starts_with(HEADER_START);
                return Err(damaged(line, if is_joined { before_header() } else { ParseError::Torn }));
            }
            let failed = |cause| damaged(line.number, cause);
            match line::parse(json) {
                _ if line.is_cut() => return Err(failed(ParseError::TooLong)),
                Err(ParseError::Torn) => {
                    begins_as_record = json.iter().zip(HEADER_START).all(|(byte, due)| byte == due);
                    torn = Some(line.number);
                }
                Err(ParseError::TornBeforeHeader(_)) => return Err(failed(before_header())),
                Err(cause) => return Err(failed(cause)),
                Ok(RecordLine::Header(header)) => {
                    if !(has_header && header.resumed) {
                        begin_part(self);
                    }
                    (has_header, shard) = (true, header.shard);
                    stored_digests = Vec::from_iter(header.settings.bots.iter().map(|bot| bot.digest.clone()));
                    self.adopt(*header).map_err(|what| failed(ParseError::OtherMatch(Box::new(what))))?;
                }
                Ok(RecordLine::Game(mut game)) => {
                    let known = self.header.as_mut().filter(|_| has_header);
                    let (header, schedule) = known.ok_or_else(|| failed(ParseError::GameBeforeHeader))?;
                    let digests = game.digests.take();
                    let game = game.verify(header, schedule).map_err(failed)?;
                    for (side, bot) in game.bots.into_iter().enumerate() {
                        let digest = digests.as_ref().map_or(&stored_digests[bot], |own| &own[side]);
                        header.settings.bots[bot].note_digest(digest.as_ref());
                    }
                    let conflict = |_| failed(ParseError::Conflict(game.index));
                    if self.game_index.enter(&game).map_err(conflict)? {
                        take(header, game)?;
                    }
                }
                Ok(RecordLine::Other) if has_header => {}
                Ok(RecordLine::Other) => begins_as_record = false,
            }
        }
        match (has_header, begins_as_record) {
            (true, _) => Ok(torn),
            (false, true) => Err(RecordError::Empty { name: name.to_owned() }.into()),
            (false, false) => Err(damaged(1, ParseError::NoHeader)),
        }
    }

    fn adopt(&mut self, mut header: Header) -> Result<(), Difference> {
        self.header_count += 1;
        self.first_header.get_or_insert_with(|| header.clone());
        // A program counts only once it has played a game.
        header.settings.bots.iter_mut().for_each(|bot| bot.digest = None);
        if let Some(mut merged) = self.header().cloned() {
            merged.merge(&header)?;
            header = merged;
        }
        let schedule = header.schedule();
        self.header = Some((header, schedule));
        Ok(())
    }
}
