//! All the words for the reasons. Every front end shows these.

use serde::Serialize;

use super::explanation::{Ending, Explanation, Motif, Relation, Story};
use super::names::Names;
use super::threat::Threat;
use crate::engine::computer::Wdl;
use crate::engine::game::{Cell, Player};
use crate::engine::text::{all_of, any_of, counted, joined};

/// Its fields are keys of JSON, which programs rely on.
#[derive(Clone, Debug, Serialize)]
pub struct WordedReason {
    kind: &'static str,
    cells: Vec<[usize; 2]>,
    /// The side whose win or threat it is about.
    bot: u8,
    /// From the explained position to where it holds.
    moves: Vec<usize>,
    pub text: String,
}

/// What the first sentence calls the explained move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Named,
    /// The text before it has named the move and its outcome, so a sentence that only repeats those is left out.
    It,
}

struct Writer<'a> {
    names: &'a Names,
    mover: Player,
    played: Option<Cell>,
    subject: Subject,
    follows_a_verdict: bool,
    reasons: Vec<WordedReason>,
    line: Option<String>,
}

impl Explanation {
    pub fn reasons(&self, names: &Names) -> Vec<WordedReason> {
        self.written(names, Subject::Named).reasons
    }

    /// A sentence for each reason, and then the proved line if there is no short story.
    pub fn sentences(&self, names: &Names, subject: Subject) -> Vec<String> {
        let Writer { reasons, line, .. } = self.written(names, subject);
        reasons.into_iter().map(|reason| reason.text).chain(line).collect()
    }

    /// How the game ends. It counts the moves as `analyze` does: those of both sides, with the explained one.
    pub fn conclusion(&self, names: &Names) -> Option<String> {
        let lead = format!(
            "With perfect play{}",
            self.played.map(|cell| format!(" after {}", names.long(cell))).unwrap_or_default()
        );
        let drawing = (!self.drawing_moves.is_empty()).then(|| {
            format!(" Only {} keeps the draw.", any_of(self.drawing_moves.iter().map(|&cell| names.long(cell))))
        });
        let wins = |side: Player, plies: Option<usize>| {
            let length = plies.map(|plies| format!(" in {}, counting both sides", counted(plies, "move")));
            format!("{lead}, {} wins{}.", names.side(side), length.unwrap_or_default())
        };
        let verdict = match self.outcome.map(|proved| (proved.wdl(), proved.plies())) {
            Some((_, Some(1))) => return None,
            Some((Wdl::Win, plies)) => wins(self.mover, plies),
            Some((Wdl::Loss, plies)) => wins(self.mover.opponent(), plies),
            Some((Wdl::Draw, _)) => format!("{lead}, the game is drawn."),
            None => "Who wins with perfect play is not proved.".to_owned(),
        };
        Some(verdict + &drawing.unwrap_or_default())
    }

    fn written<'a>(&self, names: &'a Names, subject: Subject) -> Writer<'a> {
        let mut writer = Writer {
            names,
            mover: self.mover,
            played: self.played,
            subject,
            follows_a_verdict: subject == Subject::It && self.played.is_some(),
            reasons: Vec::new(),
            line: None,
        };
        self.motifs.iter().for_each(|motif| writer.motif(motif));
        writer
    }
}

impl Writer<'_> {
    fn motif(&mut self, motif: &Motif) {
        let (names, mover, other) = (self.names, self.mover, self.mover.opponent());
        let (own, rival) = (names.side(mover), names.side(other));
        let cells = |threats: &[Threat]| Vec::from_iter(threats.iter().map(|threat| threat.cell));
        match *motif {
            Motif::Wins(cell, ref threats) => {
                let mut line = Vec::from_iter(threats.iter().flat_map(|threat| threat.line.iter().copied()));
                line.sort_unstable();
                line.dedup();
                let text = format!("{} wins for {own}, {}.", self.subject(cell), along(threats));
                self.add("wins", mover, &line, &[cell], text);
            }
            Motif::Blocks(cell, ref threats) => {
                let threat = format!("{}, {}", names.at(cell), along(threats));
                let text = match self.played {
                    Some(_) if !names.rules().has_gravity() => {
                        format!("{} blocks {rival}'s win {}.", self.subject(cell), along(threats))
                    }
                    Some(_) => format!("{} blocks {rival}'s win {threat}.", self.subject(cell)),
                    None => format!("{rival} threatens to win {threat}, so {own} must block there."),
                };
                self.add("blocks", other, &[cell], &[cell], text);
            }
            Motif::AllowsWin(cell, ref threats) => {
                let text = format!("{} lets {rival} win {}.", self.subject(cell), self.places(threats));
                self.add("allows_win", other, &cells(threats), &[cell], text);
            }
            Motif::Threatens(cell, ref threat) => {
                let place = self.places(std::slice::from_ref(threat));
                let text = format!("{} threatens to win {place}, so {rival} must block there.", self.subject(cell));
                self.add("forcing", mover, &[threat.cell], &[cell, threat.cell], text);
            }
            Motif::MissesWin(ref threats) => {
                let text = format!("{} misses a win {}.", self.explained_move(), self.places(threats));
                self.add("misses_win", mover, &cells(threats), &[], text);
            }
            Motif::ForcedWin(relation, ref story) => self.forced_win(relation, story),
        }
    }

    fn forced_win(&mut self, relation: Relation, story: &Story) {
        let (names, winner, first) = (self.names, self.names.side(story.winner), story.cells().next());
        let is_own_move = relation == Relation::Keeps && self.played.is_some() && story.winner == self.mover;
        let is_untold = story.ending == Ending::Untold;
        let start =
            first.filter(|_| is_untold && !is_own_move).map(|cell| format!(", which begins with {}", names.long(cell)));
        // A double threat on the board is a forced win that needs no announcing.
        let is_plain = matches!(story.ending, Ending::DoubleThreat(_))
            && (first.is_none() || is_own_move && story.exchanges.is_empty());
        let heading = match relation {
            _ if is_plain || self.follows_a_verdict && (is_untold || is_own_move) => None,
            Relation::Allows => {
                Some(("allows_forced_win", format!("{} lets {winner} force a win", self.explained_move())))
            }
            Relation::Misses => Some(("misses_forced_win", format!("{} misses a forced win", self.explained_move()))),
            Relation::Keeps if is_own_move => Some(("forced_win", format!("{} forces a win", self.explained_move()))),
            Relation::Keeps if story.winner == self.mover => Some(("forced_win", format!("{winner} can force a win"))),
            Relation::Keeps => {
                Some(("forced_win", format!("{winner} can force a win, whatever {} plays", names.side(self.mover))))
            }
        };
        if let Some((kind, text)) = heading {
            let text = format!("{text}{}.", start.unwrap_or_default());
            self.add(kind, story.winner, first.as_slice(), story.after.as_slice(), text);
        }
        let instead = match relation {
            Relation::Misses => "Instead, ",
            _ if self.played.is_none() && story.after.is_some() => "After the block, ",
            _ => "",
        };
        self.exchanges(story, instead);
        let lead = if story.exchanges.is_empty() { instead } else { "Then " };
        self.ending(story, relation, (!is_own_move || !story.exchanges.is_empty()).then_some(lead));
    }

    fn exchanges(&mut self, story: &Story, lead: &str) {
        let names = self.names;
        let (winner, loser) = (names.side(story.winner), names.side(story.winner.opponent()));
        let text = match story.exchanges[..] {
            [] => return,
            [[threat, block]] => {
                format!("{lead}{winner} plays {}, and {loser} must block {}.", names.long(threat), names.at(block))
            }
            ref several => {
                let each = several
                    .iter()
                    .map(|&[threat, block]| format!("{}, then {}", names.short(threat), names.short(block)));
                format!(
                    "{lead}{winner} makes one threat after another, and {loser} must block each: {}.",
                    joined(each, "; ")
                )
            }
        };
        let blocks = Vec::from_iter(story.exchanges.iter().map(|&[_, block]| block));
        let moves = Vec::from_iter(story.after.into_iter().chain(story.exchanges.iter().flatten().copied()));
        self.add("forcing", story.winner, &blocks, &moves, text);
    }

    /// Its sentence begins with `lead`. There is none if the explained move itself brings the ending about.
    fn ending(&mut self, story: &Story, relation: Relation, lead: Option<&str>) {
        let names = self.names;
        let (winner, loser) = (names.side(story.winner), names.side(story.winner.opponent()));
        let plays = lead.zip(story.last).map(|(lead, cell)| format!("{lead}{winner} plays {}", names.long(cell)));
        let (kind, threats, text) = match &story.ending {
            Ending::DoubleThreat(threats) => {
                let lead = match plays {
                    Some(plays) => format!("{plays}, which makes"),
                    None if lead.is_none() => format!("{} makes", self.explained_move()),
                    None => format!("{winner} has"),
                };
                let text = match &threats[..] {
                    [lower, upper] if names.rules().has_gravity() && lower.cell.column == upper.cell.column => format!(
                        "{lead} two threats, one above the other: if {loser} blocks {}, {winner} wins at {}.",
                        names.at(lower.cell),
                        names.exact(upper.cell)
                    ),
                    _ => {
                        let count = if threats.len() == 2 { "two".to_owned() } else { threats.len().to_string() };
                        let places = all_of(threats.iter().map(|threat| names.at(threat.cell)));
                        format!("{lead} {count} threats, {places}, and {loser} can block only one.")
                    }
                };
                ("double_threat", threats, text)
            }
            Ending::Zugzwang(threats) => {
                let lead = plays.map(|plays| format!("{plays}. ")).unwrap_or_default();
                let cells = any_of(threats.iter().map(|threat| format!("directly under {}", names.exact(threat.cell))));
                let how = if threats.len() == 1 { format!(" {}", along(threats)) } else { String::new() };
                let text = format!(
                    "{lead}{loser} runs out of safe moves, and must finally play {cells}, where {winner} wins{how}."
                );
                ("zugzwang", threats, text)
            }
            Ending::Line { rest, win, ends_in_zugzwang } => {
                let moves = story.after.into_iter().chain(story.cells()).chain(rest.iter().copied());
                let line = joined(moves.map(|cell| names.short(cell)), " ");
                let name = if relation == Relation::Misses { "The missed line" } else { "The proved line" };
                let end = match ends_in_zugzwang {
                    true => {
                        format!("{loser} has no safe move left, and plays directly under {}", names.exact(win.cell))
                    }
                    false => format!("{winner} wins {}", self.places(std::slice::from_ref(win))),
                };
                self.line = Some(format!("{name}, from {}'s move: {line}. At its end, {end}.", names.side(self.mover)));
                return;
            }
            Ending::Untold => return,
        };
        let cells = Vec::from_iter(threats.iter().map(|threat| threat.cell));
        self.add(kind, story.winner, &cells, &Vec::from_iter(story.after.into_iter().chain(story.cells())), text);
    }

    /// `at 5,1, along the rising diagonal`, or `at 1,5 or at 5,5`.
    fn places(&self, threats: &[Threat]) -> String {
        let places = any_of(threats.iter().map(|threat| self.names.at(threat.cell)));
        if threats.len() == 1 { format!("{places}, {}", along(threats)) } else { places }
    }

    fn explained_move(&mut self) -> String {
        self.played.map_or("It".to_owned(), |cell| self.subject(cell))
    }

    /// The explained move is named only once.
    fn subject(&mut self, cell: Cell) -> String {
        let is_named = self.played.is_none() || std::mem::replace(&mut self.subject, Subject::It) == Subject::Named;
        if is_named { self.names.subject(cell) } else { "It".to_owned() }
    }

    fn add(&mut self, kind: &'static str, side: Player, cells: &[Cell], moves: &[Cell], text: String) {
        let cells = cells.iter().map(|cell| [cell.column, cell.row]).collect();
        let moves = moves.iter().map(|&cell| self.names.rules().move_to(cell)).collect();
        self.reasons.push(WordedReason { kind, cells, bot: side.number(), moves, text });
    }
}

fn along(threats: &[Threat]) -> String {
    format!("along {}", all_of(threats.iter().map(|threat| format!("the {}", threat.direction.noun()))))
}
