//! The tools around the engine: all that starts a process, opens a file or uses the terminal.

pub mod arena;
pub mod cli;
pub mod conform;
pub mod diagnose;
pub mod explore;
pub mod game_batch;
pub mod games;
pub mod golden;
pub mod job;
pub mod judge;
pub mod os;
pub mod output;
pub mod play;
pub mod process;
pub mod record;
pub mod report;
pub mod stats;
pub mod web;
