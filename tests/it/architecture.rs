//! The rules of docs/architecture.md, held against the source.

use std::collections::HashMap;
use std::fs;

use walkdir::WalkDir;

use crate::support::project_file;

/// Each Rust file's path under `src`, and its text.
fn sources() -> Vec<(String, String)> {
    let root = project_file("src");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        (path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), fs::read_to_string(&path).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(source).collect()
}

fn module_of(file: &str) -> Vec<&str> {
    file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect()
}

/// The absolute paths that a file names through `crate::` or `super::`, up to the first item of each group member.
fn paths_used<'a>(file: &'a str, text: &'a str) -> Vec<Vec<&'a str>> {
    let word =
        |text: &'a str| text.trim_start().split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').next();
    let tests_start = text.find("mod tests {").unwrap_or(text.len());
    let mut paths = Vec::new();
    for (start, _) in text.match_indices("crate::").chain(text.match_indices("super::")) {
        if text[..start].ends_with("::") {
            continue;
        }
        let (mut path, mut rest) = (module_of(file), &text[start..]);
        path.extend((start > tests_start).then_some("tests"));
        while let Some(name) = word(rest).filter(|name| !name.is_empty()) {
            match name {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                _ => path.push(name),
            }
            rest = rest[name.len()..].strip_prefix("::").unwrap_or_default();
        }
        match rest.strip_prefix('{').and_then(|group| group.split(';').next()) {
            Some(group) => paths.extend(group.split(',').filter_map(word).map(|name| [&path[..], &[name]].concat())),
            None => paths.push(path),
        }
    }
    paths
}

/// Checks the modules under `parent` against the table whose first row is `first`, and counts the paths checked.
fn check_layers(parent: &[&str], first: &str) -> usize {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let table =
        page.lines().skip_while(|line| !line.starts_with(&format!("| `{first}`"))).take_while(|line| !line.is_empty());
    let mut rows = HashMap::new();
    for (row, line) in table.enumerate() {
        rows.extend(line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(|module| (module, row)));
    }
    let mut checked = 0;
    for (file, text) in sources().iter().filter(|(file, _)| !["lib.rs", "main.rs"].contains(&file.as_str())) {
        let Some(&[module, ..]) = module_of(file).strip_prefix(parent) else { continue };
        for path in paths_used(file, text) {
            // An item that the parent re-exports starts with a capital.
            if let Some(&[used, ..]) = path.strip_prefix(parent)
                && used.starts_with(char::is_lowercase)
            {
                assert!(used == module || rows[used] > rows[module], "{file} uses {used}");
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn a_module_uses_only_the_rows_below_it() {
    assert!(check_layers(&["tools"], "cli") > 100);
    assert!(check_layers(&["engine"], "javascript") > 100);
    assert!(check_layers(&["tools", "arena"], "tournament") > 30);
}

#[test]
fn the_engine_needs_no_tool_process_file_or_terminal() {
    let outside =
        ["tools::", "std::fs", "std::path", "std::process", "std::net", "stdin(", "stdout(", "stderr(", "println!"];
    for (file, text) in sources().iter().filter(|(file, _)| file.starts_with("engine/") && !file.ends_with("tests.rs"))
    {
        // Examples and tests may print.
        let code = text.split("#[cfg(test)]\n    pub fn").next().unwrap().split("mod tests {").next().unwrap();
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!outside.iter().any(|name| line.contains(name)), "{file}: {line}");
        }
    }
    assert_eq!(files_with(|line| line.contains("feature = \"cli\"")), ["lib.rs"]);
}

#[test]
fn these_rooms_have_no_circle_of_imports() {
    for room in
        ["engine/solver", "engine/mnk", "engine/explorer", "tools/play", "tools/conform", "tools/arena/openings"]
    {
        let (parent, mut imports) = (Vec::from_iter(room.split('/')), HashMap::<String, Vec<String>>::new());
        for (file, text) in sources() {
            let Some(&[module]) = module_of(&file).strip_prefix(&parent[..]).filter(|rest| rest != &["tests"]) else {
                continue;
            };
            let used_modules = imports.entry(module.to_owned()).or_default();
            for path in paths_used(&file, &text).iter().filter_map(|path| path.strip_prefix(&parent[..])) {
                let used = path.first().copied().unwrap_or(module);
                assert!(used.starts_with(char::is_lowercase), "{file} takes {used} from the room, not from its file");
                used_modules.extend((used != module).then(|| used.to_owned()));
            }
        }
        assert!(imports.len() > 4, "{room}");
        while let Some(leaf) =
            imports.keys().find(|module| imports[*module].iter().all(|used| !imports.contains_key(used)))
        {
            imports.remove(&leaf.clone());
        }
        assert!(imports.is_empty(), "{room}: {imports:?}");
    }
}

#[test]
fn paths_are_resolved_however_they_are_written() {
    let text = "use super::super::cli::Exit; use crate::{play, report::Summary}; let x = super::Rules::new();";
    let mut paths: Vec<String> = paths_used("game/board.rs", text).iter().map(|path| path.join("::")).collect();
    paths.sort();
    assert_eq!(paths, ["cli::Exit", "game::Rules::new", "play", "report"]);
}

/// The files that hold `is_found` in any line.
fn files_with(is_found: impl Fn(&str) -> bool) -> Vec<String> {
    let mut files: Vec<String> =
        sources().into_iter().filter(|(_, text)| text.lines().any(&is_found)).map(|(file, _)| file).collect();
    files.sort();
    files
}

#[test]
fn only_the_command_line_names_flags_or_returns_untyped_errors() {
    let names_a_flag = |line: &str| {
        line.split([' ', '`']).any(|word| word.len() > 2 && word.starts_with("--") && !word.starts_with("---"))
    };
    let is_untyped =
        |line: &str| line.contains("anyhow") || (line.contains("-> Result<") && line.contains(", String>"));
    for files in [files_with(names_a_flag), files_with(is_untyped), files_with(|line| line.contains("clap::"))] {
        assert!(!files.is_empty() && files.iter().all(|file| file.starts_with("tools/cli/")), "{files:?}");
    }
}

#[test]
fn a_dialect_is_one_file_and_a_platform_one_module() {
    let names_it = Vec::from_iter(
        files_with(|line| line.contains("ConnectX")).into_iter().filter(|file| !file.starts_with("engine/import/")),
    );
    assert_eq!(names_it, ["tools/arena/dialect/connectx.rs", "tools/arena/dialect/mod.rs"]);
    assert_eq!(
        files_with(|line| line.contains("Stdio") || line.contains("PollFd")),
        ["tools/os/unix/terminal.rs", "tools/process/unix/mod.rs", "tools/process/unix/supervisor.rs"]
    );
    let names_a_system =
        |line: &str| ["windows_sys", "rustix", "libc::", "std::os::"].iter().any(|name| line.contains(name));
    let is_in_its_place = |file: &String| file.starts_with("tools/os/") || file.starts_with("tools/process/");
    assert!(files_with(names_a_system).iter().all(is_in_its_place));
}

#[test]
fn every_output_flag_goes_through_the_guard() {
    let writes = |line: &str| {
        ["save_atomically(", "File::create", "fs::write(", "OpenOptions"].iter().any(|call| line.contains(call))
    };
    assert_eq!(Vec::from_iter(files_with(writes).into_iter().filter(|file| file.starts_with("tools/cli/"))), [""; 0]);
    assert!(files_with(writes).contains(&"tools/output/overwrite.rs".to_owned()));
}
