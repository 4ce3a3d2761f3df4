//! From the welcome to the goodbye.

use super::console::{Console, Stop};
use super::opponent::Opponent;
use super::series::Series;
use super::setup::{self, Presets};
use super::{person, screen};
use crate::computer::Computer;
use crate::game::{Kind, Player};
use crate::search::Rng;

const GOODBYE: &str = "  Thanks for playing!\n";

pub fn play(console: &mut Console<'_>, presets: &Presets) -> Result<(), Stop> {
    match play_games(console, presets) {
        Ok(()) => console.write(GOODBYE),
        Err(Stop::Left) => console.write(&format!("\n{GOODBYE}")),
        failed => failed,
    }
}

fn play_games(console: &mut Console<'_>, presets: &Presets) -> Result<(), Stop> {
    let mut series = setup::arrange(console, presets)?;
    let mut dealer = Rng::new(presets.seed);
    let mut opponent = Opponent { computer: Computer::new(), delay: presets.delay };
    opponent.computer.seed(dealer.draw().into());
    let mut colour = series.participants[0].side;
    loop {
        series.start_game(match series.game.rules().kind() {
            Kind::TicTacToe => Player::BOTH[dealer.below(2)],
            Kind::ConnectFour => colour,
        });
        while let Some(side) = series.game.turn() {
            match series.participant_of(side).level {
                Some(level) => opponent.take_turn(console, &mut series, level)?,
                None => person::take_turn(console, &mut series, &mut opponent)?,
            }
        }
        series.count_result();
        if !wants_another(console, &series)? {
            return Ok(());
        }
        colour = colour.opponent();
    }
}

fn wants_another(console: &mut Console<'_>, series: &Series) -> Result<bool, Stop> {
    let draw = |complaint: Option<&str>| {
        screen::game(series, &screen::result(series), &format!("{}Play again? (y/n): ", complaint.unwrap_or_default()))
    };
    console.ask(draw, |answer| match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please type y for yes or n for no. "),
    })
}
