use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::path_name;

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("cannot read {}", path_name(.0))]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("no script found in {}; a script's name ends in .moves", path_name(.0))]
    NoScript(PathBuf),
}

/// Every `*.moves` under `paths`, once each, in the order of their names. A path that holds none is
/// an error, so that a missing test is noticed. A golden file is skipped, as a shell's `*` names those too.
pub fn find_scripts(paths: &[PathBuf]) -> Result<Vec<PathBuf>, DiscoveryError> {
    let mut scripts = Vec::new();
    let mut seen = HashSet::new();
    for root in paths {
        let mut is_idle = !has_extension(root, "golden");
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // The folder that the link leads back to is being searched already.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => {
                    let (path, depth) = (error.path().unwrap_or(root).to_owned(), error.depth());
                    match error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()) {
                        // A link to nothing fails as a script if it is named like one.
                        cause if depth > 0 && cause.kind() == io::ErrorKind::NotFound => path,
                        cause => return Err(DiscoveryError::Unreadable(path, cause)),
                    }
                }
            };
            if has_extension(&path, "moves") {
                is_idle = false;
                scripts.extend(seen.insert(identity(&path)).then_some(path));
            }
        }
        if is_idle {
            return Err(DiscoveryError::NoScript(root.clone()));
        }
    }
    match paths.first() {
        Some(golden) if scripts.is_empty() => Err(DiscoveryError::NoScript(golden.clone())),
        _ => Ok(scripts),
    }
}

/// Whether the file is named as a script or a golden file.
pub fn is_test_file(path: &Path) -> bool {
    has_extension(path, "moves") || has_extension(path, "golden")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Links to one script are different tests when each has its own golden file, so only folders are resolved.
fn identity(path: &Path) -> PathBuf {
    let resolved = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or_else(|| path.to_owned())
}
