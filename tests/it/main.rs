//! The integration tests, linked as one program. Most of them drive the real binary.

// Some helpers serve only the tests that are marked for Unix.
#![cfg_attr(windows, allow(dead_code, unused_imports))]

mod architecture;
mod bad_bots;
mod boards;
mod class;
mod commands;
mod compatibility;
mod computer;
mod conform;
mod console_games;
mod diagnosing;
mod docs;
mod evidence;
mod explore;
#[cfg(target_os = "linux")]
mod fairness;
mod foreign_games;
mod golden_runner;
mod gomocup;
mod gomoku;
mod hardening;
mod info;
mod input;
mod judging;
mod matches;
mod notations;
mod nothing_lost;
mod own_bot;
mod own_referee;
mod pipes;
#[cfg(unix)]
mod play;
mod play_piped;
mod pool;
mod properties;
mod reading;
mod reasons;
mod records;
mod rules;
mod scripts;
#[cfg(unix)]
mod signals;
mod solver;
mod stop;
mod submissions;
mod suites;
mod support;
mod versions;
mod waiting;
#[cfg(windows)]
mod windows;
