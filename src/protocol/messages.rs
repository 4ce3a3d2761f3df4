//! The exact text of every reply. Users pin these bytes, trailing spaces included.

use std::fmt::Display;
use std::io::Write;

use super::command::Query;
use super::reply::{Reply, Table};
use super::verb;
use crate::game::{Kind, Player, Rules};

const PROTOCOL_VERSION: u32 = 1;
const NONE: &str = "none";

pub fn write_reply(out: &mut Vec<u8>, reply: &Reply<'_>) {
    match *reply {
        Reply::Nothing => {}
        Reply::Started(table) => write_start(out, table),
        Reply::Moved(table) => write_move(out, table),
        Reply::Told(table, query) => write_answer(out, table, query),
        Reply::Help(topic) => push(out, [&topic.map_or_else(verb::overview, verb::Entry::help)]),
        Reply::Version => {
            write_line(out, format_args!("inarow {} protocol {PROTOCOL_VERSION}", env!("CARGO_PKG_VERSION")));
        }
    }
}

pub fn write_line(out: &mut Vec<u8>, text: impl Display) {
    // Writing to memory cannot fail.
    let _ = writeln!(out, "{text}");
}

#[inline]
fn push<const N: usize>(out: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        out.extend_from_slice(part.as_bytes());
    }
}

fn write_start(out: &mut Vec<u8>, table: &Table) {
    let kind = table.game.rules().kind();
    let (gap, closing) = match kind {
        Kind::TicTacToe => ("", table.game.status().as_str()),
        Kind::ConnectFour => ("\n", "Empty rack is created."),
    };
    push(out, [gap, kind.title(), " game starts\n", gap]);
    write_picture(out, table);
    push(out, [gap, closing, "\n"]);
}

fn write_move(out: &mut Vec<u8>, table: &Table) {
    let Table { game, signs } = table;
    match game.rules().kind() {
        Kind::TicTacToe => {
            write_line(out, format_args!("Bot {} :", game.last_mover().number()));
            write_picture(out, table);
            push(out, [game.status().as_str(), "\n"]);
        }
        Kind::ConnectFour => {
            push(out, ["\n", signs.of(game.last_mover()).name, " has placed a token\n\n"]);
            write_picture(out, table);
            match game.turn() {
                Some(next) => push(out, ["\nIt is ", signs.of(next).name, "'s turn.\n"]),
                None => push(out, ["\n", game.status().as_str(), "\n"]),
            }
        }
    }
}

fn write_answer(out: &mut Vec<u8>, table: &Table, query: Query) {
    let game = &table.game;
    match query {
        Query::Picture => write_picture(out, table),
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

/// Copies the empty grid and fills in the pieces, which is quicker than drawing cell by cell.
fn write_picture(out: &mut Vec<u8>, Table { game, signs }: &Table) {
    let rules = game.rules();
    let start = out.len();
    let row_length = write_empty_grid(out, rules);
    for (row, text) in out[start..].chunks_exact_mut(row_length).enumerate() {
        for player in Player::BOTH {
            let mut pieces = game.board().row_of(player, row);
            while pieces != 0 {
                text[2 * pieces.trailing_zeros() as usize + 1] = signs.of(player).letter;
                pieces &= pieces - 1;
            }
        }
    }
}

/// Returns the length of one row with its rule.
fn write_empty_grid(out: &mut Vec<u8>, rules: Rules) -> usize {
    let start = out.len();
    (0..=rules.columns()).for_each(|_| out.extend_from_slice(b"| "));
    out.push(b'\n');
    (0..rules.columns()).for_each(|_| out.extend_from_slice(b"+-"));
    out.extend_from_slice(b"+\n");
    let row = start..out.len();
    (1..rules.rows()).for_each(|_| out.extend_from_within(row.clone()));
    row.len()
}
