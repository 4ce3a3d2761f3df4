use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::path_name;

/// Every `*.moves` under `paths`, once each, in the order of their names.
pub fn find_scripts(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut scripts = Vec::new();
    let mut seen = HashSet::new();
    for root in paths {
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // The folder that the link leads back to is being searched already.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => match (error.path().unwrap_or(root), error.io_error()) {
                    // A link to nothing fails as a script if it is named like one.
                    (path, Some(cause)) if error.depth() > 0 && cause.kind() == io::ErrorKind::NotFound => {
                        path.to_owned()
                    }
                    (path, Some(cause)) => return Err(format!("cannot read {}: {cause}", path_name(path))),
                    (path, None) => return Err(format!("cannot read {}", path_name(path))),
                },
            };
            if is_script(&path) && seen.insert(identity(&path)) {
                scripts.push(path);
            }
        }
    }
    Ok(scripts)
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("moves"))
}

/// Links to one script are different tests when each has its own golden file, so only folders are resolved.
fn identity(path: &Path) -> PathBuf {
    let resolved = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or_else(|| path.to_owned())
}
