//! Golden files that no script is compared with. A script that is renamed or deleted leaves one behind.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::discovery::{golden_file_of, is_hidden};
use crate::tools::job::{Monitor, path_name};
use crate::tools::os::has_extension;

/// The orphans among `golden_files`. Other tools use the extension too, so a folder without any script only gets a warning.
pub fn find_orphans(golden_files: Vec<PathBuf>, scripts: &[PathBuf], monitor: &dyn Monitor) -> Vec<PathBuf> {
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    for file in golden_files {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        by_folder.entry(folder.to_owned()).or_default().push(file);
    }
    let (linked, mut orphans) = (link_targets(scripts), Vec::new());
    for (folder, mut files) in by_folder {
        // The command line may have named only some of the folder's scripts.
        let neighbours = scripts_in(&folder);
        let names = HashSet::<_>::from_iter(neighbours.iter().map(|script| script.file_stem()));
        let linked_here = link_targets(&neighbours);
        files.retain(|file| {
            let is_linked = |file: PathBuf| linked.contains(&file) || linked_here.contains(&file);
            !names.contains(&file.file_stem()) && !file.canonicalize().is_ok_and(is_linked)
        });
        if !neighbours.is_empty() {
            orphans.extend(files);
        } else if !files.is_empty() {
            monitor.warn(format_args!("{} holds no script, so its golden files are not checked", path_name(&folder)));
        }
    }
    orphans
}

/// Several scripts may share one golden file through links.
fn link_targets(scripts: &[PathBuf]) -> HashSet<PathBuf> {
    scripts.iter().filter_map(|script| golden_file_of(script).canonicalize().ok()).collect()
}

fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| has_extension(path, "moves") && !is_hidden(path)).collect()
}
