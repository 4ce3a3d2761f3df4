//! Imports point one way: down the table in docs/architecture.md.

use std::collections::HashMap;
use std::fs;

use walkdir::WalkDir;

use crate::support::project_file;

#[test]
fn a_module_uses_only_the_rows_below_it() {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `cli`")).take_while(|line| !line.is_empty());
    let mut rows = HashMap::new();
    for (row, line) in table.enumerate() {
        rows.extend(line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(|module| (module, row)));
    }
    let mut imports = 0;
    for entry in WalkDir::new(project_file("src")).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(project_file("src")).unwrap().to_str().unwrap();
        let module = path.split(['/', '.']).next().unwrap();
        if !path.ends_with(".rs") || ["lib", "main"].contains(&module) {
            continue;
        }
        for rest in fs::read_to_string(entry.path()).unwrap().split("crate::").skip(1) {
            let used = rest.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap();
            assert!(used == module || rows[used] > rows[module], "{path} uses {used}");
            imports += 1;
        }
    }
    assert!(imports > 100);
}
