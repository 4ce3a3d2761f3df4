use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::tools::job::path_name;
use crate::tools::os::has_extension;

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("cannot read {}", path_name(.0))]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("no script found in {}; a script's name ends in .moves", path_name(.0))]
    NoScript(PathBuf),
}

/// Each file is there once, in the order of the names.
pub struct TestFiles {
    pub scripts: Vec<PathBuf>,
    pub golden_files: Vec<PathBuf>,
}

/// Every `*.moves` and `*.golden` under `paths`. A path that holds no script is an error, so that a missing test is
/// noticed. It may be a golden file, though, as a shell's `*` names those too.
pub fn find_test_files(paths: &[PathBuf]) -> Result<TestFiles, DiscoveryError> {
    let (mut scripts, mut golden_files) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for root in paths {
        let mut is_idle = !has_extension(root, "golden");
        // Each folder is searched once, however many links lead to it.
        let mut searched = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            (entry.depth() == 0 || !is_hidden(entry.path()))
                && (!entry.file_type().is_dir()
                    || entry.path().canonicalize().map_or(true, |folder| searched.insert(folder)))
        };
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // The folder that the link leads back to is being searched already.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => {
                    let (path, depth) = (error.path().unwrap_or(root).to_owned(), error.depth());
                    match error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()) {
                        _ if depth > 0 && is_hidden(&path) => continue,
                        // A link that leads nowhere fails as a script if it is named like one.
                        _ if depth > 0 && path.is_symlink() && !path.exists() => path,
                        cause => return Err(DiscoveryError::Unreadable(path, cause)),
                    }
                }
            };
            if has_extension(&path, "moves") {
                is_idle = false;
                scripts.extend(seen.insert(identity(&path)).then_some(path));
            } else if has_extension(&path, "golden") {
                golden_files.extend(seen.insert(identity(&path)).then_some(path));
            }
        }
        if is_idle {
            return Err(DiscoveryError::NoScript(root.clone()));
        }
    }
    match paths.first() {
        Some(golden) if scripts.is_empty() => Err(DiscoveryError::NoScript(golden.clone())),
        _ => Ok(TestFiles { scripts, golden_files }),
    }
}

/// The script's golden file, which need not exist.
pub(super) fn golden_file_of(script: &Path) -> PathBuf {
    let spellings = ["golden", "GOLDEN", "Golden"].map(|extension| script.with_extension(extension));
    spellings.iter().find(|path| path.symlink_metadata().is_ok()).unwrap_or(&spellings[0]).clone()
}

/// Such as `.git`, an editor's `.#game.moves` and the `._game.moves` of macOS.
pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether the file is named as a script or a golden file.
pub fn is_test_file(path: &Path) -> bool {
    has_extension(path, "moves") || has_extension(path, "golden")
}

/// Links to one script are different tests when each has its own golden file, so only folders are resolved.
fn identity(path: &Path) -> PathBuf {
    let resolved = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or_else(|| path.to_owned())
}
