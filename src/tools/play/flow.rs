//! From the welcome to the goodbye.

use super::console::Console;
use super::opponent::Opponent;
use super::recorder::GameRecorder;
use super::review::{Reviewed, review, yes_or_no};
use super::series::{Role, Series};
use super::setup::{self, Presets};
use super::stop::Stop;
use super::user_bot::{Recovery, ask_how_to_recover};
use super::{person, screen};
use crate::engine::computer::{Computer, Level};
use crate::engine::game::{Forfeit, Game, Kind, Player};
use crate::engine::search::Rng;
use crate::tools::arena::InteractiveBot;
use crate::tools::record::PlayedGame;

const GOODBYE: &str = "  Thanks for playing!\n";

#[derive(Default)]
pub struct Extras<'a> {
    pub user_bot: Option<InteractiveBot<'a>>,
    pub recorder: Option<GameRecorder<'a>>,
}

enum Next {
    NewGame,
    PlayOn(Box<Game>),
    Leave,
}

pub fn play(console: &mut Console<'_>, presets: &Presets, mut extras: Extras<'_>) -> Result<(), Stop> {
    match play_games(console, presets, &mut extras) {
        Ok(()) => console.write(GOODBYE),
        Err(Stop::Left) => console.write(&format!("\n{GOODBYE}")),
        failed => failed,
    }
}

fn play_games(console: &mut Console<'_>, presets: &Presets, extras: &mut Extras<'_>) -> Result<(), Stop> {
    let mut series =
        setup::arrange(console, presets, extras.user_bot.as_ref().map(|user_bot| user_bot.name().to_owned()))?;
    let mut dealer = Rng::new(presets.seed);
    let mut opponent = Opponent { computer: Computer::new(), delay: presets.delay };
    opponent.computer.seed(dealer.draw().into());
    let (mut colour, mut next) = (series.participants[0].side, Next::NewGame);
    for index in 0.. {
        match next {
            Next::Leave => break,
            Next::PlayOn(game) => series.game = *game,
            Next::NewGame => {
                series.start_game(match series.game.rules().kind() {
                    Kind::TicTacToe => Player::BOTH[dealer.below(2)],
                    Kind::ConnectFour => colour,
                });
                colour = colour.opponent();
            }
        }
        let mut failure = None;
        let ending = play_out(console, &mut series, &mut opponent, extras, &mut failure);
        // Leaving when a bot has failed still keeps that game, as a forfeit.
        if ending.is_ok() || failure.is_some() || series.game.turn().is_none() {
            conclude(&mut series, index, failure, extras)?;
        }
        ending?;
        next = ask_what_next(console, &series)?;
    }
    Ok(())
}

/// Plays until the game ends, on the board or by the `failure` of the user's bot.
fn play_out(
    console: &mut Console<'_>,
    series: &mut Series,
    opponent: &mut Opponent,
    extras: &mut Extras<'_>,
    failure: &mut Option<Forfeit>,
) -> Result<(), Stop> {
    while let Some(side) = series.game.turn() {
        match (series.participant_of(side).role, extras.user_bot.as_mut()) {
            (Role::Computer(level), _) => opponent.take_turn(console, series, level)?,
            (Role::UserBot, Some(user_bot)) => {
                let Err(forfeit) = opponent.ask_user_bot(console, series, user_bot)? else { continue };
                let recovery = ask_how_to_recover(console, series, failure.insert(forfeit))?;
                if matches!(recovery, Recovery::Forfeit) {
                    break;
                }
                *failure = None;
                if matches!(recovery, Recovery::Substitute) {
                    opponent.take_turn(console, series, Level::Hard)?;
                }
            }
            _ => person::take_turn(console, series, opponent)?,
        }
    }
    Ok(())
}

fn conclude(series: &mut Series, index: u64, failure: Option<Forfeit>, extras: &mut Extras<'_>) -> Result<(), Stop> {
    let bots = if series.participants[0].side == Player::One { [0, 1] } else { [1, 0] };
    let mut played = PlayedGame::of(&series.game, index, bots, series.start.moves().len(), &[]);
    if let Some(forfeit) = failure {
        played = played.forfeited_by(series.game.side_to_move(), forfeit);
    }
    series.count_result(played.winner);
    extras.user_bot.iter_mut().for_each(|user_bot| user_bot.end(&series.game, &played));
    let names = series.participants.each_ref().map(|participant| participant.name.as_str());
    extras.recorder.iter_mut().try_for_each(|recorder| recorder.record(series.game.rules(), names, &played))
}

fn ask_what_next(console: &mut Console<'_>, series: &Series) -> Result<Next, Stop> {
    let mut notice = "";
    loop {
        let draw = |complaint: Option<&str>| {
            screen::finished(
                series,
                &screen::result(series),
                &format!("{}Play again? (y/n): ", complaint.unwrap_or(notice)),
            )
        };
        let understand =
            |answer: &str| if answer.eq_ignore_ascii_case("review") { Ok(None) } else { yes_or_no(answer).map(Some) };
        notice = match console.ask(draw, understand)? {
            Some(wants_another) => return Ok(if wants_another { Next::NewGame } else { Next::Leave }),
            None => match review(console, series)? {
                Reviewed::PlayOn(game) => return Ok(Next::PlayOn(game)),
                Reviewed::Seen => "",
                Reviewed::NoMistake(why) => why,
            },
        };
    }
}
