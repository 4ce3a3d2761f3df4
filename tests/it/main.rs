//! The integration tests, linked as one program. Most of them drive the real binary.

mod commands;
mod computer;
mod docs;
mod golden_runner;
mod input;
mod pipes;
mod play;
mod properties;
mod rules;
mod scripts;
mod solver;
mod support;
