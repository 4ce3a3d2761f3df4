//! `inarow explore`: a local server for a board in the browser. `http` admits the requests, `app`
//! answers them, and the rest do its jobs.

mod app;
mod bot;
mod error;
mod games;
mod http;
mod paste;
mod position;
mod searcher;
mod versions;

pub use app::App;
pub use bot::BotLink;
pub use games::Games;
pub use http::Server;
