//! `inarow explore`: a local server for a board in the browser. `http` admits the requests, and `app` gives them to the
//! engine, with the user's bot, suite and files of games.

mod app;
mod bot;
mod games;
mod http;
mod versions;

pub use app::App;
pub use bot::BotLink;
pub use games::Games;
pub use http::Server;
