//! The protocol typed by hand: a hint, a prompt, and line editing with history.

use std::io::{self, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::engine::protocol::{Ending, ServeError, Session, Step};
use crate::engine::text::Line;

const HINT: &str = "Type `help` for the commands. For pictures, `quit` and run `inarow play`.\n";

pub fn interact(mut session: Session<impl Write>, is_strict: bool) -> Result<Ending, ServeError> {
    let unreadable = |error| ServeError::Read(io::Error::other(error));
    let mut editor = DefaultEditor::new().map_err(unreadable)?;
    session.output().write_all(HINT.as_bytes()).map_err(ServeError::Write)?;
    let mut line = 0;
    loop {
        let typed = match editor.readline("inarow> ") {
            Ok(typed) => typed,
            // Ctrl-C drops the line being typed, as in a shell.
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                session.output().write_all(b"That was not UTF-8 text.\n").map_err(ServeError::Write)?;
                continue;
            }
            Err(ReadlineError::Eof) => return Ok(Ending::Finished),
            Err(error) => return Err(unreadable(error)),
        };
        // A paste can hold several lines.
        for command in typed.lines() {
            line += 1;
            editor.add_history_entry(command).map_err(unreadable)?;
            match session.answer(&Line::new(command.as_bytes())).map_err(ServeError::Write)? {
                Step::Quit => return Ok(Ending::Finished),
                Step::Refused(error) if is_strict => return Ok(Ending::Refused { line, error }),
                _ => {}
            }
        }
    }
}
