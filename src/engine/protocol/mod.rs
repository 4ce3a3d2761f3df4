//! The line protocol: commands in, exact replies out. `PROTOCOL.md` specifies it.
//!
//! ```
//! use inarow::protocol::{Format, Session};
//!
//! let mut replies = Vec::new();
//! Session::new(&mut replies).format(Format::Framed).serve("status".as_bytes())?;
//! assert!(replies.ends_with(b"error no_game\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod arguments;
pub(crate) mod bots;
mod command;
mod engine;
mod error;
mod format;
mod json;
mod messages;
mod parser;
mod printer;
mod renderer;
mod reply;
mod searcher;
mod session;
mod signs;
mod stop;
mod verb;

pub use format::Format;
pub(crate) use parser::is_command;
pub use session::Session;
pub(crate) use session::{Ending, ServeError, Step};
pub(crate) use stop::{Watcher, is_next};
