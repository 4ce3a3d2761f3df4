//! The integration tests, linked as one program. Most of them drive the real binary.

mod architecture;
mod bad_bots;
mod commands;
mod compatibility;
mod computer;
mod docs;
mod golden_runner;
mod hardening;
mod input;
mod judging;
mod matches;
mod pipes;
mod play;
mod properties;
mod records;
mod rules;
mod scripts;
mod solver;
mod support;
