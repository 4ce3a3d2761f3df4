use std::io;

use crate::engine::computer::SearchError;

/// Why the playing ends before its last question.
#[derive(Debug)]
pub enum Stop {
    Left,
    Input(io::Error),
    Output(io::Error),
    Search(SearchError),
    /// The machine cannot run the bot, or the record cannot be written.
    Other(Box<dyn std::error::Error + Send + Sync>),
}
