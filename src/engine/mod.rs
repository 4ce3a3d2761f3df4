//! The engine: all that needs no process, file or terminal. It compiles to WebAssembly.

pub mod computer;
pub mod explain;
pub mod explorer;
pub mod game;
pub mod import;
#[cfg(javascript)]
mod javascript;
pub mod mnk;
pub mod notation;
pub mod parallel;
pub mod protocol;
pub mod review;
pub mod search;
pub mod solver;
pub mod text;
