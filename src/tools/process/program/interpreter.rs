//! What runs or compiles a file, by its extension.

use crate::tools::os::find_program;

pub fn python() -> &'static str {
    // On Windows, `python3` and `python` may be stubs that only open the Microsoft Store.
    first_installed(if cfg!(windows) { &["py", "python"] } else { &["python3"] })
}

/// The words that go before the file.
pub fn interpreter_for(extension: &str) -> Option<Vec<&'static str>> {
    Some(match extension {
        "py" => vec![python()],
        "js" | "mjs" | "cjs" => vec!["node"],
        // Many scripts that are named so need bash.
        "sh" => vec![first_installed(&["bash", "sh"])],
        "rb" => vec!["ruby"],
        "pl" => vec!["perl"],
        "java" => vec!["java"],
        "jar" => vec!["java", "-jar"],
        _ => return None,
    })
}

pub fn compiler_for(extension: &str) -> Option<&'static str> {
    match extension {
        "c" => Some("cc -O2"),
        "cc" | "cpp" | "cxx" => Some("c++ -O2"),
        "rs" => Some("rustc -O"),
        "go" => Some("go build"),
        "hs" => Some("ghc -O2"),
        _ => None,
    }
}

/// Or else the last.
fn first_installed(names: &[&'static str]) -> &'static str {
    names.iter().find(|name| find_program(name).is_some()).or(names.last()).copied().unwrap_or_default()
}
