//! A file of boards, each a drawing, a list or an object, or one line. It gives each board the text around it.

use std::collections::VecDeque;

use super::super::{Notation, NotationError, grammar};
use super::error::FileError;
use super::grid::SymbolGrid;
use super::line_kind::{LineKind, drawn_lines, kind, whole_board};
use super::record::{Data, Record};
use super::source::{SourceLine, SourceLines};
use super::{caption, drawing, json, literal, row};
use crate::engine::game::{Game, Rules};
use crate::engine::text::tidy;

/// For the lines of one list or object, as they lie in memory.
const MAX_VALUE_BYTES: usize = 64 << 20;
const MAX_CAPTIONS: usize = 64;

#[derive(Default)]
pub struct Boards {
    /// Whether the boards take several lines. Text between those is a caption, and between single lines an error.
    are_tall: bool,
    /// The text above the next board.
    captions: Vec<String>,
    /// Whether text that could belong to either of two boards belongs to the lower one. The first board decides that.
    are_captions_above: Option<bool>,
    /// Whether the last board was given out before the next line had arrived.
    was_hurried: bool,
    first_text: Option<(u64, String)>,
}

impl Boards {
    pub fn new(are_tall: bool) -> Self {
        Self { are_tall, ..Self::default() }
    }

    /// Reads on from the next line, and returns whether there was one.
    pub fn read(&mut self, source: &mut SourceLines, records: &mut VecDeque<Record>) -> Result<bool, FileError> {
        let (rules, takes_words) =
            (source.hints.game(), source.hints.first.or(source.hints.turn).or(source.hints.free).is_none());
        let takes_words = takes_words && source.hints.notation.is_none_or(|notation| notation == Notation::Board);
        let Some(line) = source.peek(0)? else {
            // Without a board, the text was no caption.
            let text = self.first_text.take().filter(|_| self.are_captions_above.is_none());
            let Some((line, text)) = text else { return Ok(false) };
            records.push_back(Record::new(line, text.clone(), Err(NotationError::Unknown(text))));
            return Ok(true);
        };
        // Batches come as the protocol's words, which need none of the work below.
        let word = Game::from_board(rules, &line.text).ok().filter(|_| takes_words && self.captions.is_empty());
        if word.is_some() || line.is_too_long {
            let data = word.map(|game| Data::Word(Box::new(game))).ok_or(NotationError::TooLong);
            records.extend(source.next()?.map(|line| Record::new(line.number, line.text, data)));
            return Ok(true);
        }
        let (number, text) = (line.number, line.text.clone());
        // Most lines of such a file are boards, and need not be looked at twice.
        let is_plain = !self.are_tall && !text.contains(['[', '{', '(']);
        let mut whole = is_plain
            .then(|| whole_board(line, rules).ok())
            .flatten()
            .filter(|(_, grid)| grid.is_plausible())
            .map(|(prefix, grid)| (prefix.to_owned(), grid));
        let kind = if whole.is_some() { LineKind::WholeBoard } else { kind(line, rules) };
        let is_caption = kind == LineKind::Comment || self.is_caption(&kind, &text, !self.captions.is_empty(), rules);
        if is_caption && kind == LineKind::Text {
            self.first_text.get_or_insert_with(|| (number, text.clone()));
        }
        if kind == LineKind::Blank || is_caption {
            if self.was_hurried
                && is_caption
                && caption::is_statement(line.written())
                && self.are_captions_above == Some(false)
            {
                records.push_back(Record::new(number, text, Err(NotationError::LateCaption)));
            } else if is_caption && self.captions.len() < MAX_CAPTIONS {
                self.captions.push(caption::leading(line.written()));
            }
            source.skip(1);
            return Ok(true);
        }
        let (mut found, length) = match kind {
            LineKind::Value(start) => self.value(source, start)?,
            LineKind::Drawn if self.are_tall || row::is_bare(&text) || drawing::is_row(line.written(), rules) => {
                self.drawing(source)?
            }
            _ => (Vec::new(), 0),
        };
        if length == 0
            && let Some(line) = source.peek(0)?.filter(|line| !line.is_blank())
        {
            let grid = match whole
                .take()
                .or_else(|| whole_board(line, rules).ok().map(|(prefix, grid)| (prefix.to_owned(), grid)))
            {
                Some((prefix, grid)) => {
                    self.captions.extend(Some(prefix).filter(|prefix| !prefix.is_empty()));
                    Ok(grid)
                }
                None if kind == LineKind::Text => Err(NotationError::Unknown(text.clone())),
                None => json::of_text(&text, rules).and(Err(NotationError::Unknown(text.clone()))),
            };
            found.push(Record::of_grid(number, text, grid));
        }
        for index in 0..length.max(1) {
            self.captions.extend(
                source
                    .peek(index)?
                    .and_then(SourceLine::comment)
                    .filter(|comment| caption::is_statement(comment))
                    .map(str::to_owned),
            );
        }
        source.skip(length.max(1));
        if !found.is_empty() {
            self.add_captions(source, &mut found)?;
        }
        records.extend(found);
        Ok(true)
    }

    /// After other text, a number or two may be a move that was typed at a prompt.
    fn is_caption(&self, kind: &LineKind, text: &str, follows_text: bool, rules: Rules) -> bool {
        let is_board = |word: &str| {
            word.len() >= rules.cell_count() && json::of_text(word, rules).is_ok_and(|grid| grid.is_plausible())
        };
        let is_title = || self.are_captions_above.is_none() && text.to_lowercase().contains("board");
        match kind {
            LineKind::Text if text.split(' ').any(is_board) => false,
            LineKind::Text => self.are_tall || is_title() || text.ends_with(':') || caption::is_statement(text),
            LineKind::Drawn if self.are_tall && follows_text && rules.columns() > 2 && text.len() < 6 => {
                grammar::as_integers(text)
                    .is_some_and(|numbers| numbers.len() < 3 && numbers.iter().all(|number| number.text().len() < 3))
            }
            _ => false,
        }
    }

    /// The records of the drawing ahead, and its number of lines. Among single lines, a bad one is an error of its own.
    fn drawing(&mut self, source: &mut SourceLines) -> Result<(Vec<Record>, usize), FileError> {
        let lines = drawn_lines(source, 0)?;
        let (boards, first) =
            (drawing::read(&lines, source.hints.game()), source.peek(0)?.map_or(0, |line| line.number));
        if !self.are_tall && boards.iter().all(|(_, grid)| grid.is_err()) {
            return Ok((Vec::new(), 0));
        }
        self.are_tall = true;
        let record = |(place, grid): drawing::Drawn| {
            let text = if grid.is_ok() { String::new() } else { tidy(lines[place].as_bytes()) };
            Record::of_grid(first + place as u64, text, grid)
        };
        Ok((boards.into_iter().map(record).collect(), lines.len()))
    }

    /// The same for the list or object that begins at the byte `start` of the next line.
    fn value(&mut self, source: &mut SourceLines, start: usize) -> Result<(Vec<Record>, usize), FileError> {
        let Some(first) = source.peek(0)? else { return Ok((Vec::new(), 0)) };
        let (number, line, mut length) = (first.number, first.text.clone(), 1);
        // In JSON, `#` begins no comment.
        let whole = |line: &SourceLine| {
            if line.text.matches('"').count() % 2 == 1 { tidy(line.written().as_bytes()) } else { line.text.clone() }
        };
        let mut text = whole(first).split_off(start);
        let opening = |text: &str| text.find(|sign| !"[{(".contains(sign)).map(|end| text[..end].to_owned());
        let (mut depth, rules) = (literal::depth(&text), source.hints.game());
        // A line that was cut short must not take the next board with it.
        let own_opening = opening(&line).filter(|opening| !opening.is_empty());
        let is_next = |next: &SourceLine| {
            own_opening.is_some() && opening(next.written()) == own_opening
                || Game::from_board(rules, &next.text).is_ok() && rules.rows() > 1
        };
        while depth > 0
            && text.len() + length * size_of::<SourceLine>() <= MAX_VALUE_BYTES
            && (self.are_tall || !line.starts_with("{\"") || source.has_begun_line(length))
            && let Some(next) = source.peek(length)?.filter(|next| !is_next(next) && !next.is_too_long)
        {
            text.extend(["\n", &whole(next)]);
            (depth, length) = (depth + literal::depth(&whole(next)), length + 1);
        }
        self.captions.push(line[..start].to_owned());
        let Some((value, rest)) = literal::read(&text) else {
            return Ok((
                vec![Record::of_grid(number, line, Err(NotationError::Json))],
                if self.are_tall { length } else { 1 },
            ));
        };
        let rest = Vec::from_iter(rest.split([' ', ',', ';']).filter(|field| !field.is_empty()));
        let grids = if rest.iter().any(|field| field.contains(['[', '{'])) {
            vec![Err(NotationError::List)]
        } else {
            json::grids(&value, rules)
        };
        let is_alone = length == 1 && grids.len() == 1;
        let record = |grid: Result<SymbolGrid, NotationError>| {
            let text = if is_alone || grid.is_err() { line.clone() } else { String::new() };
            Record::of_grid(
                number,
                text,
                grid.map(|grid| if rest.is_empty() { grid } else { json::with_rest(grid, &rest) }),
            )
        };
        Ok((grids.into_iter().map(record).collect(), length))
    }

    /// Gives `found` the text above it, and that part of the text below which is not the next board's.
    fn add_captions(&mut self, source: &mut SourceLines, found: &mut [Record]) -> Result<(), FileError> {
        let above = std::mem::take(&mut self.captions);
        let are_above = *self.are_captions_above.get_or_insert(above.iter().any(|text| caption::is_statement(text)));
        // Several boards in one list share their text, but not the drawings of one run.
        let (first, last) = (found[0].line, found[found.len() - 1].line);
        found.iter_mut().filter(|record| record.line == first).for_each(|record| record.add_captions(&above));
        let (rules, mut paragraphs, mut length) = (source.hints.game(), vec![Vec::new()], 0);
        // A client that sends a board and waits must get its answer. It sends no captions.
        let may_wait = above.iter().any(|text| row::has_word(text)) && self.are_tall;
        let mut is_last = true;
        while length < MAX_CAPTIONS
            && (may_wait || source.has_begun_line(length))
            && let Some(line) = source.peek(length)?
        {
            let is_data = line.is_too_long || !self.are_tall && !line.is_blank() && !row::has_word(&line.text);
            let (kind, count) = (if is_data { LineKind::WholeBoard } else { kind(line, rules) }, paragraphs.len());
            let (texts, written) = (&mut paragraphs[count - 1], line.written().to_owned());
            match (self.is_caption(&kind, &line.text, !texts.is_empty(), rules), kind) {
                (_, LineKind::Blank) => paragraphs.push(Vec::new()),
                (true, LineKind::Drawn) => {
                    texts.last_mut().into_iter().for_each(|prompt: &mut String| prompt.extend([" ", &written]))
                }
                (true, _) | (_, LineKind::Comment) => texts.push(written),
                (false, LineKind::Text) => break,
                _ => is_last = false,
            }
            if !is_last {
                break;
            }
            length += 1;
        }
        self.was_hurried = length == 0 && is_last;
        source.skip(length);
        let count = paragraphs.len();
        for (place, texts) in paragraphs.into_iter().enumerate() {
            let touches = [place == 0, place + 1 == count];
            if is_last && (!are_above || touches[0])
                || touches == [true, false]
                || touches != [false, true] && !are_above
            {
                found.iter_mut().filter(|record| record.line == last).for_each(|record| record.add_captions(&texts));
            } else {
                self.captions.extend(texts.iter().map(|text| caption::leading(text)));
            }
        }
        Ok(())
    }
}
