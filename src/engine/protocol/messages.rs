//! The exact text of every reply. Users pin these bytes, trailing spaces included.

use std::fmt::Display;
use std::io::Write;

use super::command::Query;
use super::renderer::Renderer;
use super::reply::{CurrentGame, Reply};
use super::verb;
use crate::engine::explain::Subject;
use crate::engine::game::Kind;

const PROTOCOL_VERSION: u32 = 1;
const NONE: &str = "none";

pub fn write_reply(out: &mut Vec<u8>, renderer: &mut Renderer, reply: &Reply<'_>) {
    match *reply {
        Reply::Nothing => {}
        Reply::Started(current) => write_start(out, renderer, current),
        Reply::Moved(current) | Reply::Played(current, _) => write_move(out, renderer, current),
        Reply::Queried(current, query) => write_answer(out, renderer, current, query),
        Reply::Chosen(choice) => write_line(out, choice.number),
        Reply::Solved(outcome) => write_line(out, outcome),
        Reply::Analyzed(moves) => {
            moves.iter().for_each(|(number, outcome)| write_line(out, format_args!("{number} {outcome}")))
        }
        Reply::Variation(moves) => write_numbers(out, moves.iter().copied()),
        Reply::Explained(current, explanation) => {
            let names = current.names();
            let sentences = explanation.sentences(&names, Subject::Named);
            sentences.into_iter().chain(explanation.conclusion(&names)).for_each(|line| write_line(out, line));
        }
        Reply::Help(topic) => push(out, [&topic.map_or_else(verb::overview, verb::CommandSpec::help)]),
        Reply::Version => {
            write_line(out, format_args!("inarow {} protocol {PROTOCOL_VERSION}", env!("CARGO_PKG_VERSION")));
        }
    }
}

pub fn write_line(out: &mut Vec<u8>, text: impl Display) {
    // Writing to memory cannot fail.
    let _ = writeln!(out, "{text}");
}

#[inline(always)]
fn push<const N: usize>(out: &mut Vec<u8>, parts: [&str; N]) {
    parts.into_iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
}

fn write_start(out: &mut Vec<u8>, renderer: &mut Renderer, current: &CurrentGame) {
    let kind = current.game.rules().kind();
    let (gap, closing) = match kind {
        Kind::TicTacToe => ("", current.game.status().as_str()),
        Kind::ConnectFour => ("\n", "Empty rack is created."),
    };
    push(out, [gap, kind.title(), " game starts\n", gap]);
    out.extend_from_slice(renderer.of(current));
    push(out, [gap, closing, "\n"]);
}

fn write_move(out: &mut Vec<u8>, renderer: &mut Renderer, current: &CurrentGame) {
    let CurrentGame { game, signs } = current;
    match game.rules().kind() {
        Kind::TicTacToe => {
            push(out, ["Bot ", itoa::Buffer::new().format(game.last_mover().number()), " :\n"]);
            out.extend_from_slice(renderer.of(current));
            push(out, [game.status().as_str(), "\n"]);
        }
        Kind::ConnectFour => {
            push(out, ["\n", signs.of(game.last_mover()).name, " has placed a token\n\n"]);
            out.extend_from_slice(renderer.of(current));
            match game.turn() {
                Some(next) => push(out, ["\nIt is ", signs.of(next).name, "'s turn.\n"]),
                None => push(out, ["\n", game.status().as_str(), "\n"]),
            }
        }
    }
}

fn write_answer(out: &mut Vec<u8>, renderer: &mut Renderer, current: &CurrentGame, query: Query) {
    let game = &current.game;
    match query {
        Query::Drawing => out.extend_from_slice(renderer.of(current)),
        Query::Status => push(out, [game.status().as_str(), "\n"]),
        Query::Turn => write_numbers(out, game.turn().map(|player| player.number().into())),
        Query::Legal => write_numbers(out, game.legal_moves()),
        Query::History => write_numbers(out, game.moves().iter().copied()),
        Query::Word => write_line(out, game.board()),
    }
}

fn write_numbers(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) {
    let mut separator = "";
    for number in numbers {
        push(out, [separator, itoa::Buffer::new().format(number)]);
        separator = " ";
    }
    push(out, [if separator.is_empty() { NONE } else { "" }, "\n"]);
}
