//! The commands' names and their help.

use std::fmt::Write;

use crate::engine::game::Rules;
use crate::engine::notation::grammar;
use crate::engine::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    New,
    Move,
    Place,
    Show,
    Status,
    Turn,
    Legal,
    History,
    Board,
    Undo,
    Position,
    Best,
    Go,
    Autoplay,
    Solve,
    Analyze,
    Pv,
    Explain,
    Stop,
    Seed,
    Format,
    Help,
    Version,
    Quit,
}

#[derive(Debug, PartialEq, Eq)]
pub struct CommandSpec {
    pub verb: Verb,
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    details: &'static str,
}

/// A word that names no command. It displays with a guess at what was meant.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a command; {}", quoted(.0), suggestion(.0))]
pub struct UnknownCommand(pub String);

fn suggestion(word: &str) -> String {
    if word.contains('\0') {
        "it holds NUL bytes; save text as UTF-8, or as UTF-16 with a byte-order mark".to_owned()
    } else if grammar::as_integer(word).is_some() {
        "to play a number, write `move N`".to_owned()
    } else if word.eq_ignore_ascii_case("inarow") {
        "that is typed in a shell, after `quit`".to_owned()
    } else if let Ok(rules) = Rules::named(word) {
        format!("did you mean `new {}`?", if rules.is_standard() { rules.kind().name() } else { "gomoku" })
    } else if let Some(name) = CommandSpec::nearest(word) {
        format!("did you mean `{name}`?")
    } else {
        "`help` lists the commands".to_owned()
    }
}

const fn spec(verb: Verb, name: &'static str, arguments: &'static str, summary: &'static str) -> CommandSpec {
    CommandSpec { verb, name, arguments, summary, details: "" }
}

const SEARCH_DETAILS: &str = "\
LEVEL is random, easy, medium, hard, perfect, tricky, or elo:0 to elo:1500. The
default is perfect on the two standard boards and hard on the others. ms limits
the whole command, in milliseconds (default 30000).
";

const PROOF_DETAILS: &str = "\
An outcome is for the bot to move, and counts both bots' moves to the end under
perfect play. With weak it has no count, which is much quicker. ms limits the
command, in milliseconds (default 30000); out of time, it refuses and never
guesses. Then `analyze partial` gives what it has proved, and `unknown`.
";

// `move` is first because it is looked up most.
const COMMANDS: &[CommandSpec] = &[
    CommandSpec {
        details: "A cell's number is row * columns + column.\n",
        ..spec(Verb::Move, "move", "N", "play column N, or in tictactoe cell N")
    },
    spec(Verb::Place, "place", "COLUMN ROW", "play that cell; 0 0 is the top left"),
    CommandSpec {
        details: "\
GAME is tictactoe or connect4. The keys are columns and rows (1 to 32), connect
(the winning length, 2 to the longer side) and first (bot 1's sign or colour:
x, o, yellow or red).
The game gomoku is short for: tictactoe columns=15 rows=15 connect=5
",
        ..spec(Verb::New, "new", "GAME [KEY=VALUE...]", "start tictactoe, connect4 or gomoku")
    },
    spec(Verb::Show, "show", "", "print the board"),
    spec(Verb::Status, "status", "", "print IN_PROGRESS, BOT 1 WON, BOT 2 WON or DRAW"),
    spec(Verb::Turn, "turn", "", "print the bot to move: 1, 2 or none"),
    spec(Verb::Legal, "legal", "", "print the legal moves"),
    spec(Verb::History, "history", "", "print the moves played"),
    spec(Verb::Board, "board", "", "print the board as one word"),
    spec(Verb::Undo, "undo", "[N]", "take back N moves (default 1)"),
    CommandSpec {
        details: "\
It takes what `history` or `board` prints, and keeps the current game's rules.
digits= takes columns counted from 1, digits0= from 0, and cells= letters and rows.
Examples: position 3 3 4, position digits=445, position board=1../.2./...
",
        ..spec(Verb::Position, "position", "[N...] | board=WORD", "replay these moves, or set up a board")
    },
    CommandSpec { details: SEARCH_DETAILS, ..spec(Verb::Best, "best", "[LEVEL] [ms=N]", "print the computer's move") },
    CommandSpec { details: SEARCH_DETAILS, ..spec(Verb::Go, "go", "[LEVEL] [ms=N]", "play the computer's move") },
    CommandSpec {
        details: SEARCH_DETAILS,
        ..spec(Verb::Autoplay, "autoplay", "[LEVEL [LEVEL]] [ms=N]", "let the computer play both bots to the end")
    },
    CommandSpec {
        details: PROOF_DETAILS,
        ..spec(Verb::Solve, "solve", "[weak] [ms=N]", "print win N, loss N or draw")
    },
    CommandSpec {
        details: PROOF_DETAILS,
        ..spec(Verb::Analyze, "analyze", "[weak] [partial] [ms=N]", "solve every legal move")
    },
    spec(Verb::Pv, "pv", "[ms=N]", "print perfect play to the end"),
    CommandSpec {
        details: "\
It changes nothing. Every reason is proved. ms limits the search for deep reasons,
in milliseconds (default 5000); out of time, it gives those that it has.
",
        ..spec(Verb::Explain, "explain", "[N] [ms=N]", "say what move N does, or what the position is about")
    },
    spec(Verb::Stop, "stop", "", "end the search of the command before it"),
    spec(Verb::Seed, "seed", "N", "seed the computer's random choices"),
    spec(Verb::Format, "format", "text|framed|json", "change the format of replies"),
    spec(Verb::Help, "help", "[COMMAND]", "list the commands, or explain one"),
    spec(Verb::Version, "version", "", "print the program's and the protocol's version"),
    spec(Verb::Quit, "quit", "", "end the process (also: exit)"),
];

impl CommandSpec {
    #[inline]
    pub fn named(word: &str) -> Option<&'static Self> {
        let find = |name: &str| COMMANDS.iter().find(|spec| spec.name == name);
        find(word).or_else(|| match word.to_ascii_lowercase().as_str() {
            "exit" => find("quit"),
            name => find(name),
        })
    }

    /// The command that `word` is most likely a typo for, if any is close.
    fn nearest(word: &str) -> Option<&'static str> {
        const MAX_TYPO_LEN: usize = 12;
        if word.len() > MAX_TYPO_LEN {
            return None;
        }
        let word = word.to_ascii_lowercase();
        let distances = COMMANDS.iter().map(|spec| (strsim::osa_distance(&word, spec.name), spec.name));
        let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
        (distance <= 2 && distance < word.len().min(name.len())).then_some(name)
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }

    pub fn help(&self) -> String {
        format!("{}: {}\n{}", self.usage(), self.summary, self.details)
    }
}

/// A line for each command, in the order of `Verb`.
pub fn overview() -> String {
    let mut specs: Vec<&CommandSpec> = COMMANDS.iter().collect();
    specs.sort_by_key(|spec| spec.verb as u8);
    let mut text = String::from("Commands, one a line. Everything counts from 0, and # starts a comment.\n");
    for spec in specs {
        let _ = writeln!(text, "{:<33}{}", spec.usage(), spec.summary);
    }
    text
}
