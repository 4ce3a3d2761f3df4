//! What the page's script is given. It holds cells, so that the script needs no rules.

use serde::Serialize;

use super::super::figures::{detail_lines, name_of};
use super::super::replay::place;
use super::super::summary::Standing;
use super::Page;
use super::names::Names;
use crate::engine::explorer::GameView;
use crate::engine::game::Player;
use crate::engine::notation::new_command;
use crate::engine::review::Review;
use crate::tools::record::{Header, Info, PlayedGame};

#[derive(Serialize)]
pub struct Data<'a> {
    columns: usize,
    rows: usize,
    gravity: bool,
    /// The command that starts such a game, and whether `analyze` is sure to answer in it.
    new: String,
    solvable: bool,
    bots: Vec<Bot<'a>>,
    author: Option<usize>,
    pool: bool,
    /// The results are bot 1's.
    totals: Totals,
    games: Vec<GameView>,
}

#[derive(Serialize)]
struct Bot<'a> {
    name: &'a str,
    short: &'a str,
    totals: Totals,
}

/// For each choice of the result filter, how many games the whole record has.
#[derive(Serialize)]
struct Totals {
    any: u64,
    won: u64,
    drawn: u64,
    lost: u64,
    forfeit: u64,
}

pub fn data<'a>(page: &Page<'a>, names: &'a Names) -> Data<'a> {
    let (rules, standings) = (page.header.settings.rules, &page.summary.bots);
    let sum = |count: fn(&Standing) -> u64| standings.iter().map(count).sum();
    let bots = standings.iter().zip(names.whole.iter().zip(&names.short)).map(|(bot, (name, short))| {
        let Standing { tally, forfeits, .. } = *bot;
        let totals =
            Totals { any: tally.games(), won: tally.wins, drawn: tally.draws, lost: tally.losses, forfeit: forfeits };
        Bot { name, short, totals }
    });
    Data {
        columns: rules.columns(),
        rows: rules.rows(),
        gravity: rules.has_gravity(),
        new: new_command(rules),
        solvable: rules.is_standard(),
        bots: bots.collect(),
        author: page.author,
        pool: !page.header.pooled().is_empty(),
        totals: Totals {
            any: page.summary.games,
            won: sum(|bot| bot.as_bot1.wins),
            drawn: sum(|bot| bot.as_bot1.draws),
            lost: sum(|bot| bot.as_bot1.losses),
            forfeit: sum(|bot| bot.forfeits),
        },
        games: page.games.iter().map(|(played, review)| viewed(page.header, played, review)).collect(),
    }
}

/// With what only a record knows.
fn viewed(header: &Header, played: &PlayedGame, review: &Review) -> GameView {
    let (game, names) =
        (played.position(header.settings.rules, played.moves.len()), played.bots.map(|bot| name_of(header, bot)));
    let mut infos = Vec::from_iter(played.moves.iter().map(|played| played.info.as_ref()));
    infos.truncate(if infos.iter().any(Option::is_some) { usize::MAX } else { 0 });
    GameView {
        index: played.index,
        bots: played.bots,
        winner: played.winner.map(Player::index),
        reason: played.reason,
        detail: detail_lines(played.detail.as_deref().unwrap_or_default()).collect(),
        place: place(header, played),
        scores: infos.iter().map(|info| info.and_then(Info::score)).collect(),
        infos: infos.iter().map(|info| info.map(Info::to_string)).collect(),
        ..GameView::new(&game, played.opening, played.notation(), &names, review)
    }
}
