//! A folder for the lines to and from the bots.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::tools::job::{AccessError, cannot_write, path_name};
use crate::tools::output::{OutputKind, check_replaceable};

pub struct LogFolder(PathBuf);

impl LogFolder {
    pub fn create(path: &Path) -> Result<Self, AccessError> {
        let what = format!("cannot make the folder {}", path_name(path));
        fs::create_dir_all(path).map_err(|error| AccessError { what, source: error.into() })?;
        Ok(Self(path.to_owned()))
    }

    /// `subject` says what the bot was doing, as in `game-7`.
    pub fn save(&self, subject: &str, bot: &str, text: &str) -> Result<(), AccessError> {
        // Windows allows no colon in a file's name, and the level `elo:N` has one.
        let path = self.0.join(format!("{subject}-{bot}.log").replace(':', "-"));
        let checked = check_replaceable(&path, OutputKind::Log).map_err(io::Error::other);
        checked.and_then(|()| fs::write(&path, text)).map_err(cannot_write(&path))
    }
}
