//! Finds the reasons. What the rules show needs no search, and is found whatever the limits are.

use std::time::Duration;

use super::explanation::{Ending, Explanation, Motif, Relation, Story};
use super::forcing::{ForcingWin, Pressure, forcing_win, pressure};
use super::threat::{Threat, cell_above, winning_cells};
use super::zugzwang::decisive_threats;
use crate::engine::computer::{Computer, Oracle, PositionSearch, Proved, SearchError, Wdl, moves_from_centre};
use crate::engine::game::{Cell, Game, Outcome, Player, Refusal, Rules};
use crate::engine::search::{LimitReached, SearchLimits, Window, outcome_of};

/// A line of no more moves than this is a shorter story than a zugzwang that comes later.
const SHORT_LINE: usize = 7;
/// For a forced win in gomoku, where most searches fail and would use any time that they got.
const THREAT_NODES: u64 = 1_000_000;

pub struct Explainer<'a> {
    oracle: &'a Oracle,
    threads: usize,
    limits: &'a SearchLimits,
    was_cut_short: std::cell::Cell<bool>,
}

impl<'a> Explainer<'a> {
    pub fn new(oracle: &'a Oracle, threads: usize, limits: &'a SearchLimits) -> Self {
        Self { oracle, threads, limits, was_cut_short: false.into() }
    }

    /// Gives `work` one that searches as `computer` does, for at most `time`.
    pub fn run<T>(
        computer: &mut Computer,
        rules: Rules,
        time: Duration,
        work: impl FnOnce(&Explainer<'_>) -> T,
    ) -> Result<T, SearchError> {
        let (threads, limits) = (computer.thread_count(), computer.limits(time));
        Ok(work(&Explainer::new(computer.prepare(rules)?, threads, &limits)))
    }

    /// Whether wider limits might have found more.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short.get() || self.limits.check().is_err()
    }

    /// `game` must not be over.
    pub fn position(&self, game: &Game) -> Explanation {
        let (board, mover) = (game.board(), game.side_to_move());
        let mut found =
            Explanation { mover, played: None, motifs: Vec::new(), outcome: None, drawing_moves: Vec::new() };
        if let [first, ..] = &Threat::playable(board, mover)[..] {
            found.motifs.push(Motif::Wins(first.cell, Threat::all_at(board, mover, first.cell).collect()));
            return Explanation { outcome: Some(Proved::Exactly(Outcome::Win(1))), ..found };
        }
        let wins_for_other = |cell: Cell| Threat::at_each(board, mover.opponent(), [cell]);
        match pressure(game) {
            Pressure::Single(cell) => found.motifs.push(Motif::Blocks(cell, wins_for_other(cell))),
            Pressure::Double(_) => {}
            Pressure::None => found.motifs.extend(game.legal_moves().filter_map(|number| {
                let cell = board.target(number).ok()?;
                let threats = wins_for_other(cell_above(game.rules(), cell)?);
                (!threats.is_empty()).then_some(Motif::AllowsWin(cell, threats))
            })),
        }
        let wdl = self.wdl(game);
        found.outcome = wdl.map(|wdl| self.measured(game, wdl, 0));
        match wdl {
            Some(Wdl::Draw) => found.drawing_moves = self.drawing_moves(game),
            Some(Wdl::Win) => found.motifs.push(Motif::ForcedWin(Relation::Keeps, self.win(game, None))),
            Some(Wdl::Loss) => found.motifs.push(Motif::ForcedWin(Relation::Keeps, self.loss(game))),
            None => {}
        }
        found
    }

    pub fn of_move(&self, game: &Game, number: usize) -> Result<Explanation, Refusal> {
        let mut next = game.clone();
        next.play(number)?;
        let after = self.wdl(&next).map(Wdl::reversed);
        let before = after.filter(|&after| after == Wdl::Win).or_else(|| self.wdl(game));
        let mut found = self.of_judged_move(game, number, before, after)?;
        found.outcome = after.map(|after| self.measured(&next, after, 1));
        if (before, after) == (Some(Wdl::Draw), Some(Wdl::Loss)) {
            found.drawing_moves = self.drawing_moves(game);
        }
        Ok(found)
    }

    /// The same, given what is proved of the mover's outcome `before` the move and `after` it.
    pub fn of_judged_move(
        &self,
        game: &Game,
        number: usize,
        before: Option<Wdl>,
        after: Option<Wdl>,
    ) -> Result<Explanation, Refusal> {
        let (mover, mut next) = (game.side_to_move(), game.clone());
        let played = next.play(number)?;
        let mut motifs = immediate_motifs(game, &next, played);
        let has = |is_it: fn(&Motif) -> bool| motifs.iter().any(is_it);
        let (misses_at_once, loses_at_once) =
            (has(|motif| matches!(motif, Motif::MissesWin(_))), has(|motif| matches!(motif, Motif::AllowsWin(..))));
        // What shows at once is the shortest story, so no other is told beside it.
        let story = |game: &Game, after: Option<Cell>| match misses_at_once || loses_at_once {
            true => Story::untold(game.side_to_move(), after, self.winning_move(game)),
            false => self.win(game, after),
        };
        let mut stories = Vec::new();
        match after {
            Some(Wdl::Win) if next.turn().is_some() => {
                motifs.retain(|motif| !matches!(motif, Motif::Threatens(..)));
                stories.push((Relation::Keeps, self.win_by(game, played)));
            }
            Some(Wdl::Loss) if !loses_at_once => {
                let relation = if before == after { Relation::Keeps } else { Relation::Allows };
                stories.push((relation, story(&next, Some(played))));
            }
            _ => {}
        }
        if before == Some(Wdl::Win) && after.is_some_and(|after| after != Wdl::Win) && !misses_at_once {
            stories.push((Relation::Misses, story(game, None)));
        }
        // One story is enough, and a board has room for no more.
        stories.sort_by_key(|(_, story)| story.difficulty());
        stories.iter_mut().skip(1).for_each(|(_, story)| *story = story.shortened());
        motifs.extend(stories.into_iter().rev().map(|(relation, story)| Motif::ForcedWin(relation, story)));
        Ok(Explanation {
            mover,
            played: Some(played),
            motifs,
            outcome: after.map(Proved::Weakly),
            drawing_moves: Vec::new(),
        })
    }

    /// A move that is proved to keep the outcome: the best one, if there is time to tell.
    pub fn sound_move(&self, game: &Game) -> Option<Cell> {
        match self.wdl(game)? {
            Wdl::Win => self.winning_move(game),
            // Where every move loses at once, a person would still block.
            wdl => winning_cells(game.board(), game.last_mover()).next().or_else(|| self.keeping(game, wdl)),
        }
    }

    fn winning_move(&self, game: &Game) -> Option<Cell> {
        let at_once = Threat::playable(game.board(), game.side_to_move()).first().map(|threat| threat.cell);
        let by_threats = || self.threat_line(game, game.side_to_move())?.first().copied();
        at_once
            .or_else(|| self.keeping(game, Wdl::Win))
            .or_else(by_threats)
            .or_else(|| self.win(game, None).cells().next())
    }

    /// For the side to move.
    fn wdl(&self, game: &Game) -> Option<Wdl> {
        let Some(mover) = game.turn() else {
            return Some(if game.status().winner().is_some() { Wdl::Loss } else { Wdl::Draw });
        };
        if !Threat::playable(game.board(), mover).is_empty() || forcing_win(game).is_some() {
            Some(Wdl::Win)
        } else if told_loss(game).is_some() {
            Some(Wdl::Loss)
        } else if game.rules().is_gomoku() {
            let sides = [(mover, Wdl::Win), (mover.opponent(), Wdl::Loss)];
            sides.into_iter().find(|&(side, _)| self.threat_line(game, side).is_some()).map(|(_, wdl)| wdl)
        } else {
            self.search(game, Wdl::of_position)
        }
    }

    /// With its length, if that can be proved. `wdl` is for the side that was to move, `played` moves before `game`.
    fn measured(&self, game: &Game, wdl: Wdl, played: usize) -> Proved {
        let rest = match wdl {
            Wdl::Draw => return Proved::Exactly(Outcome::Draw),
            _ if game.turn().is_none() => Some(0),
            _ => self.search(game, |search| outcome_of(search.score(Window::FULL).ok()?, game.board()).plies()),
        };
        let outcome = if wdl == Wdl::Win { Outcome::Win } else { Outcome::Loss };
        rest.map_or(Proved::Weakly(wdl), |rest| Proved::Exactly(outcome(played + rest)))
    }

    /// It leaves a part of the time, for searches that need less. In gomoku it would prove nothing.
    fn search<T>(&self, game: &Game, search: impl FnOnce(&mut PositionSearch<'_>) -> Option<T>) -> Option<T> {
        let limits = self.limits.leaving(Duration::MAX);
        let found =
            (!game.rules().is_gomoku()).then(|| search(&mut self.oracle.search_at(game, self.threads, &limits)));
        self.was_cut_short.update(|was| was || limits.check().is_err());
        found?
    }

    fn keeping(&self, game: &Game, wdl: Wdl) -> Option<Cell> {
        let any = |search: &mut PositionSearch<'_>| {
            let mut moves = moves_from_centre(game).into_iter().filter(|_| wdl != Wdl::Loss);
            moves.find(|&number| wdl.is_kept_by(search, number) == Some(true))
        };
        let number = self.search(game, |search| search.best_move().ok()?).or_else(|| self.search(game, any))?;
        game.board().target(number).ok()
    }

    /// There are none if all moves draw, or if that is not proved of each.
    fn drawing_moves(&self, game: &Game) -> Vec<Cell> {
        let keeps = self.search(game, |search| {
            game.legal_moves().map(|number| Wdl::Draw.is_kept_by(search, number)).collect::<Option<Vec<_>>>()
        });
        let keeps = keeps.filter(|keeps| keeps.contains(&false)).unwrap_or_default();
        game.legal_moves()
            .zip(keeps)
            .filter(|&(_, keeps)| keeps)
            .flat_map(|(number, _)| game.board().target(number))
            .collect()
    }

    /// How the side to move wins, though not at once. The game has come there by the move `after`.
    fn win(&self, game: &Game, after: Option<Cell>) -> Story {
        let winner = game.side_to_move();
        if let Some(win) = forcing_win(game) {
            return story_of(win, winner, after);
        }
        Story { after, ..self.story_along(game, self.line(game, winner)) }
    }

    /// The same where its move `played` begins the win.
    fn win_by(&self, game: &Game, played: Cell) -> Story {
        let (winner, mut next) = (game.side_to_move(), game.clone());
        let _ = next.place(played);
        match told_loss(&next) {
            Some(mut story) => {
                match story.after.take() {
                    Some(block) => story.exchanges.insert(0, [played, block]),
                    None => story.last = Some(played),
                }
                story
            }
            None => self.story_along(game, [vec![played], self.line(&next, winner)].concat()),
        }
    }

    /// How the side to move loses.
    fn loss(&self, game: &Game) -> Story {
        let winner = game.last_mover();
        told_loss(game).unwrap_or_else(|| {
            let mut next = game.clone();
            if let Pressure::Single(block) = pressure(game)
                && next.place(block).is_ok()
            {
                return self.win(&next, Some(block));
            }
            let line = self.line(game, winner);
            Story {
                ending: zugzwang(game, &line).unwrap_or_else(|| line_ending(game, &line, 0)),
                ..Story::untold(winner, None, None)
            }
        })
    }

    /// Follows the winning `line` of the side to move while the replies are forced, and looks for a zugzwang there.
    fn story_along(&self, game: &Game, line: Vec<Cell>) -> Story {
        let (mut story, mut now) = (Story::untold(game.side_to_move(), None, line.first().copied()), game.clone());
        for (ply, &cell) in line.iter().enumerate().step_by(2) {
            let _ = now.place(cell);
            if let (Pressure::Single(block), Some(&reply)) = (pressure(&now), line.get(ply + 1))
                && block == reply
            {
                story.exchanges.push([cell, block]);
                let _ = now.place(block);
            } else if let Some(ending) = zugzwang(&now, &line[ply + 1..]) {
                return Story { last: Some(cell), ending, ..story };
            } else {
                break;
            }
        }
        Story { exchanges: Vec::new(), ending: line_ending(game, &line, 1), ..story }
    }

    /// Both sides' moves to the end of the game, which `winner` wins. There are none if no line is proved.
    fn line(&self, game: &Game, winner: Player) -> Vec<Cell> {
        let perfect = self.search(game, |search| search.principal_variation().ok());
        perfect.map(|moves| cells_of(game, &moves)).or_else(|| self.threat_line(game, winner)).unwrap_or_default()
    }

    fn threat_line(&self, game: &Game, winner: Player) -> Option<Vec<Cell>> {
        let search = |limits: &SearchLimits| -> Result<_, LimitReached> {
            self.oracle.threats_at(game, limits).map_or(Ok(None), |mut search| search.line(game.side_to_move(), winner))
        };
        Some(cells_of(game, &self.limits.share(THREAT_NODES, search).ok()???))
    }
}

/// What the move on `played` does by the rules alone. It leads from `game` to `next`.
fn immediate_motifs(game: &Game, next: &Game, played: Cell) -> Vec<Motif> {
    let (board, mover) = (game.board(), game.side_to_move());
    if next.status().winner().is_some() {
        return vec![Motif::Wins(played, Threat::all_at(board, mover, played).collect())];
    }
    let found = |threats: Vec<Threat>| Some(threats).filter(|threats| !threats.is_empty());
    let threat = match pressure(next) {
        Pressure::Single(cell) => Threat::all_at(next.board(), mover, cell).next(),
        _ => None,
    };
    let motifs = [
        found(Threat::playable(board, mover)).map(Motif::MissesWin),
        found(Threat::all_at(board, mover.opponent(), played).collect()).map(|threats| Motif::Blocks(played, threats)),
        found(Threat::playable(next.board(), mover.opponent())).map(|threats| Motif::AllowsWin(played, threats)),
        // A win that was there before is no threat of this move's making.
        threat
            .filter(|threat| {
                board.target(board.rules().move_to(threat.cell)) != Ok(threat.cell)
                    || !board.completes_line(mover, threat.cell)
            })
            .map(|threat| Motif::Threatens(played, threat)),
    ];
    motifs.into_iter().flatten().collect()
}

/// The loss of the side to move, if threats alone force it.
fn told_loss(game: &Game) -> Option<Story> {
    let (winner, mut next) = (game.last_mover(), game.clone());
    match pressure(game) {
        Pressure::None => None,
        Pressure::Double(threats) => {
            Some(Story { ending: Ending::DoubleThreat(threats), ..Story::untold(winner, None, None) })
        }
        Pressure::Single(block) => {
            next.place(block).ok()?;
            Some(story_of(forcing_win(&next)?, winner, Some(block)))
        }
    }
}

fn story_of(ForcingWin { exchanges, last, threats }: ForcingWin, winner: Player, after: Option<Cell>) -> Story {
    Story { winner, after, exchanges, last: Some(last), ending: Ending::DoubleThreat(threats) }
}

/// The zugzwang of the side to move, unless the `line` of perfect play soon ends in another way.
fn zugzwang(game: &Game, line: &[Cell]) -> Option<Ending> {
    let threats = decisive_threats(game)?;
    let ends_elsewhere = line.last().is_some_and(|last| threats.iter().all(|threat| threat.cell != *last));
    (line.len() >= SHORT_LINE || !ends_elsewhere).then_some(Ending::Zugzwang(threats))
}

/// The `line` from `game` to its end, without the first `told` moves.
fn line_ending(game: &Game, line: &[Cell], told: usize) -> Ending {
    let (&[ref start @ .., reply, last], mut end) = (line, game.clone()) else { return Ending::Untold };
    let _ = start.iter().try_for_each(|&cell| end.place(cell));
    let was_free = matches!(pressure(&end), Pressure::None);
    let _ = end.place(reply);
    let win = Threat::all_at(end.board(), end.side_to_move(), last).next();
    let ends_in_zugzwang = was_free && cell_above(game.rules(), reply) == Some(last);
    win.map_or(Ending::Untold, |win| Ending::Line { rest: line[told..].to_vec(), win, ends_in_zugzwang })
}

fn cells_of(game: &Game, moves: &[usize]) -> Vec<Cell> {
    let mut game = game.clone();
    moves.iter().map_while(|&number| game.play(number).ok()).collect()
}
